package mapping

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/models"
)

// A Target is the measure to favour.
type Target string

// The targets. Balanced minimises ASD + 2 (1 − ACC) + 2 TAU; each other weighs one term ten times as much.
const (
	Balanced Target = "balanced"
	ACC      Target = "acc"
	ASD      Target = "asd"
	TAU      Target = "tau"
)

// Targets lists the targets.
var Targets = []Target{Balanced, ACC, ASD, TAU}

// Validate accepts the empty target, which stands for the model's own.
func (t Target) Validate() error {
	if t != "" && !slices.Contains(Targets, t) {
		return fmt.Errorf("unknown target %q; choose one of %v", t, Targets)
	}
	return nil
}

// Loss is what the target minimises.
func (t Target) Loss(f measures.Figures) float64 {
	acc, asd, tau := 2*(1-f.ACC), f.ASD, 2*f.TAU
	switch t {
	case ACC:
		acc *= 10
	case ASD:
		asd *= 10
	case TAU:
		tau *= 10
	}
	return acc + asd + tau
}

const scores = data.MaxScore + 1

// A Calibration says how true scores are spread for a given estimate. The zero Calibration
// has seen no judgment: it takes the estimate for the share of seven judges who agree.
type Calibration struct{ Model *models.OrdinalModel }

// Calibrate fits a proportional-odds model to out-of-fold estimates and their true scores.
func Calibrate(estimates, truth []float64) (Calibration, error) {
	model, err := models.Ordinal{Lambda: 0.1, Classes: scores}.Fit(slices.Collect(slices.Chunk(estimates, 1)), truth)
	if err != nil {
		return Calibration{}, err
	}
	return Calibration{model.(*models.OrdinalModel)}, nil
}

// best is the score with the least expected loss.
func (c Calibration) best(estimate float64, target Target) (best int) {
	var probabilities [scores]float64
	if c.Model != nil {
		c.Model.Probabilities(probabilities[:], []float64{estimate})
	} else {
		probabilities = jury(estimate / data.MaxScore)
	}
	least := math.Inf(1)
	for score := range scores {
		var expected measures.Figures
		for truth, p := range probabilities {
			difference := max(score-truth, truth-score)
			if expected.ASD += p * float64(difference); difference <= measures.Delta {
				expected.ACC += p
			}
		}
		if loss := target.Loss(expected); loss < least {
			best, least = score, loss
		}
	}
	return best
}

// juryConfidence is how many judges' opinions an estimate without judgments is taken to be worth.
const juryConfidence = 4

// jury is the beta-binomial distribution of seven votes, with mean share.
func jury(share float64) (probabilities [scores]float64) {
	rising := func(x float64, n int) float64 {
		product := 1.0
		for i := range n {
			product *= x + float64(i)
		}
		return product
	}
	yes, no := juryConfidence*share, juryConfidence*(1-share)
	for votes := range probabilities {
		probabilities[votes] = float64(combin.Binomial(data.MaxScore, votes)) *
			rising(yes, votes) * rising(no, data.MaxScore-votes) / rising(juryConfidence, data.MaxScore)
	}
	return probabilities
}
