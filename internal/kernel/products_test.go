package kernel

import (
	"math/rand/v2"
	"testing"
)

// Small whole numbers make every order of summing exact.
func TestProducts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	filled := func(rows, cols int) Matrix {
		m := NewMatrix(rows, cols)
		for i := range rows * cols {
			m.Row(i / cols)[i%cols] = float32(random.IntN(9) - 4)
		}
		return m
	}
	for _, shape := range [][3]int{{1, 1, 1}, {33, 7, 20}, {70, 12, 131}, {3, 0, 5}} {
		queries, candidates, got := filled(shape[0], shape[2]), filled(shape[1], shape[2]), NewMatrix(shape[0], shape[1])
		Products(got, queries, candidates)
		for q := range queries.Rows {
			for c := range candidates.Rows {
				if want := Dot(queries.Row(q), candidates.Row(c)); got.Row(q)[c] != want {
					t.Fatalf("shape %v, at %d, %d: got %v, want %v", shape, q, c, got.Row(q)[c], want)
				}
			}
		}
	}
}
