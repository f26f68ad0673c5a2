package labelfree

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/models"
)

// A Position is a value's utility beside those of the subject's other values.
type Position struct {
	// Text is how much of it there is about the subject, from 0 to 1.
	Text float64
	// Gap is the utility less the best of the group, and Excess less its mean.
	Gap, Excess float64
	// Strength is the best utility: how clearly the evidence speaks for any of the values.
	Strength float64
	// Sign is how clearly the text speaks of the value, but no more than of any value above it. So the
	// score follows the utility. FirstSign is that of the best value.
	Sign, FirstSign float64
}

// clearSign is about the least that a value has which the text names, or has a near synonym of.
const clearSign = 0.8

// A Scale turns a Position into a score of 7 σ(logit), where
//
//	logit = Usual + (1 − text) · Excess · excess
//	      + text · (Read + Gap · gap + Top · exp(gap) + Strength · strength + Sign · sign + Lack · max(clearSign − first sign, 0))
//
// So with little text a score stays near the usual one, and with text that has no sign of a value it is low.
type Scale struct {
	Usual    float64 `json:"usual"`
	Excess   float64 `json:"excess"`
	Read     float64 `json:"read"`
	Gap      float64 `json:"gap"`
	Top      float64 `json:"top"`
	Strength float64 `json:"strength"`
	Sign     float64 `json:"sign"`
	Lack     float64 `json:"lack"`
}

func (s Position) terms() []float64 {
	terms := []float64{0, 1, s.Gap, math.Exp(s.Gap), s.Strength, s.Sign, max(clearSign-s.FirstSign, 0)}
	floats.Scale(s.Text, terms)
	terms[0] = (1 - s.Text) * s.Excess
	return terms
}

func (c Scale) logit(s Position) float64 {
	return c.Usual + floats.Dot(s.terms(), []float64{c.Excess, c.Read, c.Gap, c.Top, c.Strength, c.Sign, c.Lack})
}

// Score is from 0 to 7.
func (c Scale) Score(s Position) float64 { return points(c.logit(s)) }

func points(logit float64) float64 { return top / (1 + math.Exp(-logit)) }

// FitScale fits a scale to scores from 0 to 7.
func FitScale(positions []Position, scores []float64) (Scale, error) {
	rows := make([][]float64, len(positions))
	for i, s := range positions {
		rows[i] = s.terms()
	}
	model, err := models.Logistic{Lambda: 0.3, Top: top}.Fit(rows, scores)
	if err != nil {
		return Scale{}, err
	}
	line := model.(*models.LogisticModel).Linear
	w := line.Weights
	c := Scale{line.Intercept - floats.Dot(w, line.Means), w[0], w[1], w[2], w[3], w[4], w[5], w[6]}
	if c.Excess < 0 || c.Gap <= 0 || c.Top < 0 || c.Sign < 0 {
		return c, errors.New("the scores do not rise with the utility")
	}
	return c, nil
}
