package models

import (
	"errors"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Ridge minimises |y - intercept - z·w|² + Lambda * |w|², where z is x standardised.
type Ridge struct{ Lambda float64 }

// RidgeModel predicts its linear score.
type RidgeModel struct{ Linear }

// Empty implements Learner.
func (Ridge) Empty() Model { return new(RidgeModel) }

// Fit implements Learner.
func (r Ridge) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	scaler := fitScaler(x)
	weights, ok := newNormalEquations(scaler.matrix(x), y, r.Lambda).solve(indices(len(x[0])))
	if !ok {
		return nil, errors.New("the ridge equations are singular")
	}
	return &RidgeModel{newLinear(scaler, weights, stat.Mean(y, nil))}, nil
}

// Predict implements Model.
func (m *RidgeModel) Predict(dst []float64, x [][]float64) {
	for i, row := range x {
		dst[i] = m.score(row)
	}
}

// normalEquations are gram·w = moments, which hold at the least penalised squared error.
type normalEquations struct {
	gram    *mat.SymDense // zᵀz + lambda*I
	moments *mat.VecDense // zᵀ(y - mean)
}

// newNormalEquations needs z to have centred columns.
func newNormalEquations(z *mat.Dense, y []float64, lambda float64) normalEquations {
	e := normalEquations{new(mat.SymDense), new(mat.VecDense)}
	e.gram.SymOuterK(1, mat.DenseCopyOf(z.T()))
	lambda = max(lambda, minLambda, 1e-13*e.gram.Trace()) // less would be lost in rounding
	for j := range e.gram.SymmetricDim() {
		e.gram.SetSym(j, j, e.gram.At(j, j)+lambda)
	}
	mean, centered := stat.Mean(y, nil), mat.NewVecDense(len(y), nil)
	for i, v := range y {
		centered.SetVec(i, v-mean)
	}
	e.moments.MulVec(z.T(), centered)
	return e
}

// solve returns the best weights when all but the free ones are held at zero.
func (e normalEquations) solve(free []uint32) (weights []float64, ok bool) {
	weights = make([]float64, e.moments.Len())
	if len(free) == 0 {
		return weights, true
	}
	gram, solution := mat.NewSymDense(len(free), nil), mat.NewVecDense(len(free), nil)
	for a, j := range free {
		solution.SetVec(a, e.moments.AtVec(int(j)))
		for b, k := range free[:a+1] {
			gram.SetSym(a, b, e.gram.At(int(j), int(k)))
		}
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(gram) || cholesky.SolveVecTo(solution, solution) != nil {
		return nil, false
	}
	for a, j := range free {
		weights[j] = solution.AtVec(a)
	}
	return weights, true
}
