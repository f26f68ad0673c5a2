package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/triplescore/triplescore/ensemble/labelfree"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/models"
)

// The signals of the two utilities. The weight of those that only votes move is held at 0: it has
// one sign in one relation, and the other in the next.
var (
	documentSignals = signals{fitted: []string{"salience.order", "salience.similar", "salience.support", "salience.beside", "salience.title"}, doubts: true}
	trainedSignals  = signals{
		fitted: []string{
			"salience.order", "salience.similar", "salience.beside", "salience.title",
			"holders.likeness", "holders.implicit", "holders.leads", "holders.company",
		},
		byVotes: []string{"salience.early", "salience.count", "salience.support", "holders.named", "holders.usual", "holders.frequency"},
	}
)

type signals struct {
	fitted, byVotes []string
	// doubts says that the scale learns from false triples too, since anything may be asked of one text.
	doubts bool
}

const (
	// subjectsInAll is the weight of all sets together, against a prior of deviation 1 on each weight.
	subjectsInAll = 5000
	// cupShare is the weight of each of the Cup's relations, beside 1 for a set: they are small.
	cupShare = 0.4
	// confidenceSubjects is how many subjects of each set calibrate the confidence.
	confidenceSubjects = 250
	// usualRival is about the score of a subject's second value.
	usualRival = 4
)

// fit learns the order from the sets that may train and are not of the domain that is left out.
// Only the Cup has scores from 0 to 7, so the scale is always its own.
func (s signals) fit(sets []*set, leftOut string) (w labelfree.Weights, err error) {
	training := slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return !s.trains || s.domain == leftOut })
	for _, name := range slices.Concat(s.fitted, s.byVotes) {
		w.Signals = append(w.Signals, labelfree.Signal{Name: name})
	}
	if err := fitUtility(w.Signals, len(s.fitted), training); err != nil {
		return w, err
	}
	if w.Scale, w.Calibration, err = s.fitScale(w, sets); err != nil {
		return w, err
	}
	var groups []*stack.Group
	var estimates stack.Estimates
	for _, one := range training {
		few := one.groups[:min(len(one.groups), confidenceSubjects)]
		scored, err := one.run(w.Fixed("fitted"), nil, few)
		if err != nil {
			return w, err
		}
		groups, estimates = append(groups, few...), append(estimates, scored.estimates...)
	}
	if w.Confidence = stack.DefaultConfidence.Fit(groups, estimates); s.doubts {
		w.Confidence.Rival = usualRival
	}
	return w, nil
}

// fitUtility sets the weights of the first signals, and the deviations of all. Subjects count alike within a
// set, and a domain counts as the square root of its number of sets.
func fitUtility(signals []labelfree.Signal, fitted int, training []*set) error {
	var rankings []models.Ranking
	var importance []float64
	var total float64
	variances := make([]float64, len(signals))
	for _, one := range training {
		selection, err := one.schema.Select(labelfree.Weights{Signals: signals}.Inputs()[:len(signals)]...)
		if err != nil {
			return err
		}
		share := one.share(training) / float64(len(one.groups))
		for _, g := range one.groups {
			rows, ranking := selection.Of(g.Rows), models.Ranking{Votes: numbers(g.Votes)}
			for _, vote := range g.Votes {
				ranking.Rows = append(ranking.Rows, rows[vote.Place][:fitted])
			}
			for j := range variances {
				variances[j] += share * stat.PopVariance(stack.Column(rows, j), nil)
			}
			rankings, importance, total = append(rankings, ranking), append(importance, share/math.Sqrt(unequalPairs(ranking.Votes))), total+share
		}
	}
	for i := range importance {
		importance[i] *= subjectsInAll / total
	}
	model, err := models.Ranker{Prior: make([]float64, fitted), Spread: slices.Repeat([]float64{1}, fitted)}.Fit(rankings, importance)
	if err != nil {
		return err
	}
	for j := range signals {
		if signals[j].Deviation = math.Sqrt(variances[j] / total); j < fitted {
			signals[j].Weight = model.Weights[j]
		}
	}
	return nil
}

func (s *set) share(among []*set) float64 {
	var alike float64
	for _, other := range among {
		if other.domain == s.domain {
			alike++
		}
	}
	if s.source == cup {
		return cupShare / math.Sqrt(alike)
	}
	return 1 / math.Sqrt(alike)
}

// unequalPairs is at least 1.
func unequalPairs(votes []float64) (pairs float64) {
	for i, a := range votes {
		for _, b := range votes[:i] {
			if a != b {
				pairs++
			}
		}
	}
	return max(pairs, 1)
}

func (s signals) fitScale(w labelfree.Weights, sets []*set) (scale labelfree.Scale, calibration mapping.Calibration, err error) {
	var positions []labelfree.Position
	var scores, estimates []float64
	for _, set := range sets {
		selection, err := set.schema.Select(w.Inputs()...)
		if err != nil {
			return scale, calibration, err
		} else if set.source != cup {
			continue
		}
		groups := set.groups
		if s.doubts {
			groups = slices.Concat(groups, set.falsehoods)
		}
		for _, g := range groups {
			all := w.Model().Positions(stack.Group{Names: g.Names, Rows: selection.Of(g.Rows)})
			for _, vote := range g.Votes {
				positions, scores = append(positions, all[vote.Place]), append(scores, vote.Number)
			}
		}
	}
	if scale, err = labelfree.FitScale(positions, scores); err != nil {
		return scale, calibration, err
	}
	for _, position := range positions {
		estimates = append(estimates, scale.Score(position))
	}
	calibration, err = mapping.Calibrate(estimates, scores)
	return scale, calibration, err
}
