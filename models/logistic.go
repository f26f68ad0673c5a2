package models

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
)

// Logistic is logistic regression on the soft label y / Top, for y in 0..Top. It minimises
// the summed cross-entropy + Lambda/2 * |w|², over standardised columns.
type Logistic struct{ Lambda, Top float64 }

// LogisticModel predicts Top * sigmoid(score).
type LogisticModel struct {
	Linear
	Top float64
}

// Empty implements Learner.
func (Logistic) Empty() Model { return new(LogisticModel) }

// Fit implements Learner.
func (l Logistic) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	if l.Top <= 0 || floats.Min(y) < 0 || floats.Max(y) > l.Top {
		return nil, fmt.Errorf("logistic regression needs a positive Top and targets in 0..%v", l.Top)
	}
	linear, intercept, err := fitLinear(x, l.Lambda, logisticLoss(y, l.Top), []float64{0})
	if err != nil {
		return nil, err
	}
	linear.Intercept = intercept[0]
	return &LogisticModel{Linear: linear, Top: l.Top}, nil
}

// logisticLoss is Σ softplus(logit) - logit * y/top. Its one parameter is the intercept.
func logisticLoss(y []float64, top float64) scoreLoss {
	return func(slopes, gradient, scores, intercept []float64) (loss float64) {
		for i, score := range scores {
			logit, label := score+intercept[0], y[i]/top
			value, probability := softplus(logit)
			loss += value - logit*label
			slopes[i] = probability - label
		}
		gradient[0] = floats.Sum(slopes)
		return loss
	}
}

// Predict implements Model.
func (m *LogisticModel) Predict(dst []float64, x [][]float64) {
	for i, row := range x {
		dst[i] = m.Top * sigmoid(m.score(row))
	}
}
