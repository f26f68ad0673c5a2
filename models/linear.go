package models

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// Linear is the score Intercept + Σ Weights[j] * (row[j] - Means[j]).
type Linear struct {
	Means     []float64 // of the training rows
	Weights   []float64 // for the columns as given, not standardised
	Intercept float64   // the score of the mean row
}

// minLambda stands in for a smaller penalty, so that there is always one finite solution.
const minLambda = 1e-6

// newLinear converts weights that were fitted to standardised columns.
func newLinear(scaler Scaler, weights []float64, intercept float64) Linear {
	unscaled := floats.DivTo(make([]float64, len(weights)), weights, scaler.Scales)
	return Linear{Means: scaler.Means, Weights: unscaled, Intercept: intercept}
}

func (l *Linear) score(row []float64) float64 {
	score := l.Intercept
	for j := range l.Weights {
		score += l.term(j, row)
	}
	return score
}

func (l *Linear) term(j int, row []float64) float64 { return l.Weights[j] * (row[j] - l.Means[j]) }

// A scoreLoss is a loss on the rows' scores, with parameters of its own. It sets
// slopes and gradient to its derivatives by the scores and by those parameters.
type scoreLoss func(slopes, gradient, scores, parameters []float64) float64

// An objective returns its value at a point, and sets gradient.
type objective func(gradient, point []float64) float64

// penalize returns the objective (loss(z·w, parameters) + lambda/2 * |w|²) / rows,
// at points that hold w and then the parameters.
func penalize(loss scoreLoss, z *mat.Dense, lambda float64) objective {
	rows, columns := z.Dims()
	scores, slopes := mat.NewVecDense(rows, nil), mat.NewVecDense(rows, nil)
	return func(gradient, point []float64) float64 {
		weights := point[:columns]
		scores.MulVec(z, mat.NewVecDense(columns, weights))
		value := loss(slopes.RawVector().Data, gradient[columns:], scores.RawVector().Data, point[columns:])
		mat.NewVecDense(columns, gradient[:columns]).MulVec(z.T(), slopes)
		floats.AddScaled(gradient[:columns], lambda, weights)
		floats.Scale(1/float64(rows), gradient)
		return (value + lambda/2*floats.Dot(weights, weights)) / float64(rows)
	}
}

// fitLinear minimises a penalised loss over standardised columns, from zero weights
// and the given parameters of the loss. It returns the score and the best parameters.
func fitLinear(x [][]float64, lambda float64, loss scoreLoss, parameters []float64) (Linear, []float64, error) {
	scaler, columns := fitScaler(x), len(x[0])
	start := append(make([]float64, columns), parameters...)
	best, err := minimize(penalize(loss, scaler.matrix(x), max(lambda, minLambda)), start)
	if err != nil {
		return Linear{}, nil, err
	}
	return newLinear(scaler, best[:columns], 0), best[columns:], nil
}

// minimize runs L-BFGS.
func minimize(f objective, start []float64) ([]float64, error) {
	var value float64
	var last []float64
	gradient := make([]float64, len(start))
	evaluate := func(point []float64) float64 { // gonum asks for value and gradient apart
		if !slices.Equal(point, last) {
			value, last = f(gradient, point), append(last[:0], point...)
		}
		return value
	}
	problem := optimize.Problem{Func: evaluate, Grad: func(dst, point []float64) {
		evaluate(point)
		copy(dst, gradient)
	}}
	settings := &optimize.Settings{GradientThreshold: 1e-5, MajorIterations: 300}
	result, err := optimize.Minimize(problem, start, settings, &optimize.LBFGS{})
	// A line search that stalls is an error to gonum, but its best point is good.
	if err != nil && (result == nil || notFinite(result.F)) {
		return nil, fmt.Errorf("minimizing the loss: %w", err)
	}
	return result.X, nil
}

func sigmoid(v float64) float64 { return 1 / (1 + math.Exp(-v)) }

// softplus returns log(1 + exp(v)) without overflow, and its slope, sigmoid(v).
func softplus(v float64) (value, slope float64) {
	small := math.Exp(-math.Abs(v))
	if v > 0 {
		return v + math.Log(1+small), 1 / (1 + small)
	}
	return math.Log(1 + small), small / (1 + small)
}
