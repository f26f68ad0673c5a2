package models

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// A Learner is the settings of a method of regression.
type Learner interface {
	// Fit learns to predict y[i] from the row x[i]. It changes and keeps neither.
	// It needs at least one row and one column, and finite numbers.
	Fit(x [][]float64, y []float64) (Model, error)
	// Empty returns a pointer to decode a stored model into.
	Empty() Model
}

// A Model is a fitted Learner. It is safe for concurrent use.
type Model interface {
	// Predict sets dst[i] to the prediction for x[i], which never depends on the other rows.
	Predict(dst []float64, x [][]float64)
}

// Sparse is one sparse row: Values[k] stands in column Columns[k].
type Sparse struct {
	Columns []uint32
	Values  []float32
}

func checkData(x [][]float64, y []float64) error {
	switch {
	case len(x) == 0:
		return errors.New("no rows to fit")
	case len(x) != len(y):
		return fmt.Errorf("%d rows but %d targets", len(x), len(y))
	case len(x[0]) == 0:
		return errors.New("no columns to fit")
	}
	for i, row := range x {
		if len(row) != len(x[0]) {
			return fmt.Errorf("row %d has %d columns, not %d", i, len(row), len(x[0]))
		}
		if notFinite(y[i]) || slices.ContainsFunc(row, notFinite) {
			return fmt.Errorf("row %d holds a number that is not finite", i)
		}
	}
	return nil
}

// checkClasses is checkData for classifiers.
func checkClasses(x [][]float64, y []float64, classes int) error {
	for i, class := range y {
		if class != math.Trunc(class) || class < 0 || class >= float64(classes) {
			return fmt.Errorf("row %d has the target %v, not a class in 0..%d", i, class, classes-1)
		}
	}
	return checkData(x, y)
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }

// thin returns limit of the rows, drawn the same way each time, or all if there are no more.
func thin(x [][]float64, y []float64, limit int) ([][]float64, []float64) {
	if len(x) <= limit {
		return x, y
	}
	fewX, fewY := make([][]float64, limit), make([]float64, limit)
	for k, i := range newRandom(0).Perm(len(x))[:limit] {
		fewX[k], fewY[k] = x[i], y[i]
	}
	return fewX, fewY
}

// column copies column j of x into dst, and returns dst.
func column(dst []float64, x [][]float64, j int) []float64 {
	for i, row := range x {
		dst[i] = row[j]
	}
	return dst
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// indices returns 0, 1, ..., n-1.
func indices(n int) []uint32 {
	all := make([]uint32, n)
	for i := range all {
		all[i] = uint32(i)
	}
	return all
}

// draw moves a random one of items[k:] to items[k] and returns it: one step of a shuffle.
func draw(random *rand.Rand, items []uint32, k int) uint32 {
	other := k + random.IntN(len(items)-k)
	items[k], items[other] = items[other], items[k]
	return items[k]
}
