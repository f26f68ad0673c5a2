package holders

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	// maxCompany is how many of a subject's values each is paired with.
	maxCompany = 32
	// maxPairs is how many of the most frequent pairs are kept.
	maxPairs = 200000
)

// A pair counts the subjects that hold both of two values.
type pair struct {
	Key  uint64
	Both features.Tally
}

func keyOf(a, b uint32) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }

// putPairs leaves out those that are seen once, which company cannot tell from none.
func putPairs(w *store.Writer, r *knowledge.Relation) {
	tallies := map[uint64]features.Tally{}
	for subject := range r.KB.Subjects.Len() {
		held := r.KB.Held(subject)
		if len(held) < 2 || len(held) > maxCompany {
			continue
		}
		part := features.PartOf(r.KB.Subjects.At(subject))
		for i, a := range held {
			for _, b := range held[:i] {
				tally := tallies[keyOf(a, b)]
				tally[part]++
				tallies[keyOf(a, b)] = tally
			}
		}
	}
	total := func(t features.Tally) float64 { return t.Without(-1, -1) }
	maps.DeleteFunc(tallies, func(_ uint64, t features.Tally) bool { return total(t) < 2 })
	pairs := make([]pair, 0, len(tallies))
	for key, tally := range tallies {
		pairs = append(pairs, pair{key, tally})
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(total(b.Both), total(a.Both)), cmp.Compare(a.Key, b.Key))
	})
	pairs = pairs[:min(len(pairs), maxPairs)]
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.Key, b.Key) })
	store.Put(w, "pairs", pairs)
}

// company is the mean, over the group's other values, of a smoothed pointwise mutual information with v.
func (e *extractor) company(s *features.Subject, v *features.Value, group []*features.Value, pairs []pair) float64 {
	var sum, others float64
	for _, other := range group[:min(len(group), maxCompany)] {
		if other == v {
			continue
		}
		both := 1.0
		if i, ok := slices.BinarySearchFunc(pairs, keyOf(v.Number, other.Number), func(p pair, key uint64) int { return cmp.Compare(p.Key, key) }); ok {
			both = max(pairs[i].Both.For(s), 1)
		}
		expected := v.Holders.For(s) * other.Holders.For(s) / (e.subjects.For(s) + 1)
		sum, others = sum+math.Log(both/(expected+1)), others+1
	}
	return sum / max(others, 1)
}
