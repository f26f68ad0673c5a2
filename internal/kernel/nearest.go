package kernel

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/internal/parallel"
)

// A Neighbor is a candidate row and its dot product with a query.
type Neighbor struct {
	Row        uint32
	Similarity float32
}

// Nearest returns, for each query, the k candidates with the largest dot product.
func Nearest(queries, candidates Matrix, k int) [][]Neighbor {
	out := make([][]Neighbor, queries.Rows)
	parallel.For(queries.Rows, func(q int) {
		var best []Neighbor
		for i := range candidates.Rows {
			s := Dot(queries.Row(q), candidates.Row(i))
			if len(best) < k || k > 0 && s > best[k-1].Similarity {
				best = append(best, Neighbor{uint32(i), s})
				slices.SortStableFunc(best, func(a, b Neighbor) int { return cmp.Compare(b.Similarity, a.Similarity) })
				best = best[:min(k, len(best))]
			}
		}
		out[q] = best
	})
	return out
}
