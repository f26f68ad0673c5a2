package kernel

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

// smallIntegers makes every dot product exact, and many of them equal.
func smallIntegers(random *rand.Rand, rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = float32(random.IntN(7) - 3)
		}
	}
	return m
}

func TestNearestMatchesAFullSort(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	type shape struct{ queries, candidates, cols, k int }
	shapes := []shape{{300, 500, 20, 10}, {2, 3*minShardRows + 1, 9, 25}, {3, 4, 5, 9}, {3, 0, 5, 2}, {0, 4, 5, 2}, {3, 4, 5, 0}}
	for cols := 1; cols <= 330; cols++ {
		shapes = append(shapes, shape{1 + cols%35, 7 + cols%6, cols, 3})
	}
	atEachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for _, s := range shapes {
			queries, candidates := smallIntegers(random, s.queries, s.cols), smallIntegers(random, s.candidates, s.cols)
			got := Nearest(queries, candidates, s.k)
			for q := range s.queries {
				want := make([]Neighbor, s.candidates)
				for i := range want {
					want[i] = Neighbor{uint32(i), dotPortable(queries.Row(q), candidates.Row(i))}
				}
				slices.SortStableFunc(want, func(a, b Neighbor) int { return cmp.Compare(b.Similarity, a.Similarity) })
				if want = want[:min(s.k, len(want))]; !slices.Equal(got[q], want) {
					t.Fatalf("%+v, query %d:\ngot  %v\nwant %v", s, q, got[q], want)
				}
			}
		}
	})
}

func BenchmarkNearest(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	candidates := randomMatrix(random, 50_000, 100)
	for name, rows := range map[string]int{"one": 1, "many": 25_000} {
		b.Run(name, func(b *testing.B) {
			queries := randomMatrix(random, rows, 100)
			for b.Loop() {
				Nearest(queries, candidates, 10)
			}
			b.ReportMetric(2*100*50_000*float64(rows*b.N)/float64(b.Elapsed()), "GFLOPS")
		})
	}
}
