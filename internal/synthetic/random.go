package synthetic

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/zeebo/xxh3"
)

type random struct{ *rand.Rand }

// newRandom opens one of the independent streams of a seed.
func newRandom(seed uint64, purpose string, part int) *random {
	stream := xxh3.HashStringSeed(purpose+strconv.Itoa(part), seed)
	return &random{rand.New(rand.NewPCG(seed, stream))}
}

func (r *random) chance(p float64) bool { return r.Float64() < p }

// zipf draws k from [0, n) with a probability of about 1 / (k + 1).
func (r *random) zipf(n int) int {
	return min(int(math.Exp(r.Float64()*math.Log(float64(n+1))))-1, n-1)
}

func pickZipf[T any](r *random, items []T) T { return items[r.zipf(len(items))] }
