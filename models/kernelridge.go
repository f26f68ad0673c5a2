package models

import (
	"cmp"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/triplescore/triplescore/internal/kernel"
)

// KernelRidge is kernel ridge regression with a sum of two Gaussian kernels, so that it
// fits one smooth function of the first columns plus another of the last Tail:
//
//	K(a, b) = exp(-Gamma * |head(a) - head(b)|²) + TailWeight * exp(-TailGamma * |tail(a) - tail(b)|²)
//
// The head is standardised, and the tail is taken as it is.
type KernelRidge struct {
	Lambda, Gamma         float64
	Tail                  int
	TailWeight, TailGamma float64
	MaxRows               int // as in SVR
}

// KernelRidgeModel is the sum of two kernel expansions.
type KernelRidgeModel struct{ Head, Tail SVRModel }

// Empty implements Learner.
func (KernelRidge) Empty() Model { return new(KernelRidgeModel) }

// Fit implements Learner. It solves (K + Lambda * I) c = y - mean(y).
func (k KernelRidge) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	if k.Lambda <= 0 || k.Tail < 1 || k.Tail >= len(x[0]) {
		return nil, errors.New("kernel ridge needs a positive Lambda, and columns in both head and tail")
	}
	x, y = thin(x, y, cmp.Or(k.MaxRows, len(x)))
	heads, tails := splitColumns(x, len(x[0])-k.Tail)
	head := SVRModel{Scaler: fitScaler(heads), Intercept: stat.Mean(y, nil)}
	tail := SVRModel{Scaler: Scaler{make([]float64, k.Tail), slices.Repeat([]float64{1}, k.Tail)}}
	head.Support, tail.Support = newRBF(&head.Scaler, heads, k.Gamma), newRBF(&tail.Scaler, tails, k.TailGamma)

	gram, centred := mat.NewSymDense(len(x), nil), mat.NewVecDense(len(x), nil)
	sum, second := make([]float32, len(x)), make([]float32, len(x))
	for i := range x {
		head.Support.evaluate(sum, head.Support.Points.Row(i))
		tail.Support.evaluate(second, tail.Support.Points.Row(i))
		kernel.Axpy(float32(k.TailWeight), second, sum)
		for j := i; j < len(x); j++ {
			gram.SetSym(i, j, float64(sum[j]))
		}
		gram.SetSym(i, i, float64(sum[i])+k.Lambda)
		centred.SetVec(i, y[i]-head.Intercept)
	}
	var cholesky mat.Cholesky
	var coefficients mat.VecDense
	if !cholesky.Factorize(gram) {
		return nil, errors.New("kernel ridge: the kernel matrix is not positive definite")
	}
	if err := cholesky.SolveVecTo(&coefficients, centred); err != nil {
		return nil, err
	}
	for _, c := range coefficients.RawVector().Data {
		head.Coefficients = append(head.Coefficients, float32(c))
		tail.Coefficients = append(tail.Coefficients, float32(k.TailWeight*c))
	}
	return &KernelRidgeModel{head, tail}, nil
}

// Predict implements Model.
func (m *KernelRidgeModel) Predict(dst []float64, x [][]float64) {
	heads, tails := splitColumns(x, len(m.Head.Scaler.Means))
	fromTails := make([]float64, len(x))
	m.Head.Predict(dst, heads)
	m.Tail.Predict(fromTails, tails)
	for i, part := range fromTails {
		dst[i] += part
	}
}

func splitColumns(x [][]float64, at int) (heads, tails [][]float64) {
	heads, tails = make([][]float64, len(x)), make([][]float64, len(x))
	for i, row := range x {
		heads[i], tails[i] = row[:at], row[at:]
	}
	return heads, tails
}
