package labelfree

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/models"
)

// A Standing is a value's utility beside those of the subject's other values.
type Standing struct {
	// Text is how much of it there is about the subject, from 0 to 1.
	Text float64
	// Gap is the utility less the best of the group, and Excess less its mean.
	Gap, Excess float64
	// Strength is the best utility: how clearly the evidence speaks for any of the values.
	Strength float64
	Values   int
}

// A Scale turns a Standing into a score of 7 σ(logit), where
//
//	logit = Usual + (1 − text) · Excess · excess + text · (Read + Gap · gap + Strength · strength + Values · ln values)
//
// So with little text a score stays near the usual one, and still follows the utility.
type Scale struct {
	Usual    float64 `json:"usual"`
	Excess   float64 `json:"excess"`
	Read     float64 `json:"read"`
	Gap      float64 `json:"gap"`
	Strength float64 `json:"strength"`
	Values   float64 `json:"values"`
}

func (s Standing) terms() [5]float64 {
	return [...]float64{(1 - s.Text) * s.Excess, s.Text, s.Text * s.Gap, s.Text * s.Strength, s.Text * math.Log(float64(s.Values))}
}

func (c Scale) logit(s Standing) float64 {
	terms := s.terms()
	return c.Usual + floats.Dot(terms[:], []float64{c.Excess, c.Read, c.Gap, c.Strength, c.Values})
}

// slope is that of the logit by the utility.
func (c Scale) slope(text float64) float64 { return (1-text)*c.Excess + text*c.Gap }

func points(logit float64) float64 { return top / (1 + math.Exp(-logit)) }

// FitScale fits a scale to scores from 0 to 7.
func FitScale(standings []Standing, scores []float64) (Scale, error) {
	rows := make([][]float64, len(standings))
	for i, s := range standings {
		terms := s.terms()
		rows[i] = terms[:]
	}
	model, err := models.Logistic{Lambda: 0.05, Top: top}.Fit(rows, scores)
	if err != nil {
		return Scale{}, err
	}
	line := model.(*models.LogisticModel).Linear
	w := line.Weights
	c := Scale{line.Intercept - floats.Dot(w, line.Means), w[0], w[1], w[2], w[3], w[4]}
	if c.Excess < 0 || c.Gap <= 0 {
		return c, errors.New("the scores do not rise with the utility")
	}
	return c, nil
}
