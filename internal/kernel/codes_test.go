package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCodesKeepAVector(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 8))
		for n := 1; n <= 330; n++ {
			x, y, codes := randomVector(random, n), randomVector(random, n), make([]int8, n)
			x[random.IntN(n)] *= float32(n % 40) // one may be 0, or tower over the others
			before, top := slices.Clone(y), float64(max(slices.Max(x), -slices.Min(x)))
			AddCodes(Encode(codes, x), codes, y)
			for i, want := range x {
				// The step between two codes near x is 2·sqrt(x·top)/127.
				limit := 1.5*math.Sqrt(math.Abs(float64(want))*top)/127 + 1e-6
				if got := y[i] - before[i]; !(math.Abs(float64(got-want)) <= limit) {
					t.Fatalf("length %d: %v came back as %v", n, want, got)
				}
			}
			if !math.IsNaN(float64(y[:n+1][n])) {
				t.Fatalf("wrote past a vector at length %d", n)
			}
		}
	})
}
