package models

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Blend weighs columns that each predict y. It minimises
//
//	|y - intercept - x·w|² + lambda * |w - prior|²   subject to w ≥ 0
//
// and gives an unused column a weight of exactly zero. prior has a weight for each
// column, none negative; without rows, it is the answer.
func Blend(x [][]float64, y, prior []float64, lambda float64) (weights []float64, intercept float64) {
	if len(x) == 0 {
		return slices.Clone(prior), 0
	}
	if len(prior) == 0 {
		return nil, stat.Mean(y, nil)
	}
	centering := Scaler{Means: columnMeans(x), Scales: slices.Repeat([]float64{1}, len(prior))}
	equations := newNormalEquations(centering.matrix(x), y, lambda)
	equations.moments.AddScaledVec(equations.moments, lambda, mat.NewVecDense(len(prior), prior))
	weights = equations.solveNonNegative()
	return weights, stat.Mean(y, nil) - floats.Dot(weights, centering.Means)
}

// solveNonNegative is the active-set method of Lawson and Hanson ("Solving Least
// Squares Problems", 1974, chapter 23), which collinear columns do not slow down.
func (e normalEquations) solveNonNegative() []float64 {
	weights := make([]float64, e.moments.Len())
	for range 10 * len(weights) { // only rounding could make it cycle
		entering, ok := e.steepestUnused(weights)
		if !ok {
			break
		}
		free := append(positive(weights), entering)
		for {
			target, ok := e.solve(free)
			if !ok {
				return weights
			}
			if advance(weights, target) {
				break
			}
			free = positive(weights)
		}
	}
	return weights
}

// steepestUnused finds the zero weight whose growth lowers the error fastest, if any does.
func (e normalEquations) steepestUnused(weights []float64) (best uint32, ok bool) {
	var fitted mat.VecDense
	fitted.MulVec(e.gram, mat.NewVecDense(len(weights), weights))
	steepest := 1e-12 * e.moments.Norm(1)
	for j, weight := range weights {
		if descent := e.moments.AtVec(j) - fitted.AtVec(j); weight == 0 && descent > steepest {
			steepest, best, ok = descent, uint32(j), true
		}
	}
	return best, ok
}

// advance moves weights towards target until they arrive or one falls to zero.
func advance(weights, target []float64) (arrived bool) {
	step, blocking := 1.0, -1
	for j, weight := range weights {
		if target[j] < 0 && weight/(weight-target[j]) <= step {
			step, blocking = weight/(weight-target[j]), j
		}
	}
	for j, weight := range weights {
		weights[j] = max(0, (1-step)*weight+step*target[j])
	}
	if blocking >= 0 {
		weights[blocking] = 0
	}
	return blocking < 0
}

func positive(weights []float64) []uint32 {
	return slices.DeleteFunc(indices(len(weights)), func(j uint32) bool { return weights[j] == 0 })
}
