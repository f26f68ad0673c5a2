package models

import (
	"math"
	"slices"
	"testing"

	"github.com/triplescore/triplescore/internal/kernel"
)

func TestSubspaceKeepsLowRankRowsAndIgnoresColumnNumbers(t *testing.T) {
	const columns = 40
	random, keys, reversedKeys := newRandom(3), make([]uint64, columns), make([]uint64, columns)
	for j := range keys {
		keys[j], reversedKeys[columns-1-j] = uint64(j), uint64(j)
	}
	var rows, reversed []Sparse
	for i := range 200 {
		row := Sparse{indices(columns), make([]float32, columns)}
		for j := range row.Values {
			row.Values[j] = float32(0.01 * random.NormFloat64())
		}
		row.Values[i%5]++
		back := Sparse{indices(columns), row.Values}
		slices.Reverse(back.Columns)
		rows, reversed = append(rows, row), append(reversed, back)
	}
	a, b := make([]float32, 8), make([]float32, 8)
	Subspace(rows, keys, 8).Project(a, rows[0])
	Subspace(reversed, reversedKeys, 8).Project(b, reversed[0])
	// A corner of a regular simplex of five is at the squared distance 4/5 from its centre.
	if length := kernel.Dot(a, a); math.Abs(float64(length)-0.8) > 0.05 || math.Abs(float64(kernel.Dot(a, b)-length)) > 1e-3 {
		t.Errorf("the projections are %v and %v", a, b)
	}
}
