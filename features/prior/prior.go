// Package prior says what the set of a subject's values shows by itself: how common each is,
// which is the general and which the specific, and which of two is usually the one that
// a defining sentence names. It is all that there is for a subject with no text.
package prior

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
)

// Family has the signals of the set of values.
var Family = knowledge.Family{Name: "prior", Reads: knowledge.Vectors, Stages: []*knowledge.Stage{stage}, Load: load}

var stage = &knowledge.Stage{Name: "prior", Reads: knowledge.Text | knowledge.Names, Fit: fit}

const (
	frequency = iota // log share of subjects that hold the value
	alone            // share of its holders that hold nothing else
	named            // share of its holders with several values whose definition names it
	general          // the largest P(value | another of the group)
	specific         // the largest P(another of the group | value)
	cohesion         // mean pointwise mutual information with the others
	nearest          // cosine to the closest of the others
	central          // mean cosine to the others
	wins             // mean share of definitions that name it rather than the other, of those that hold both
)

var columns = []features.Column{
	frequency: {Name: "frequency", Flags: features.Ranked},
	alone:     {Name: "alone", Flags: features.Ranked},
	named:     {Name: "named", Flags: features.Ranked},
	general:   {Name: "general"},
	specific:  {Name: "specific"},
	cohesion:  {Name: "cohesion", Flags: features.Ranked},
	nearest:   {Name: "nearest"},
	central:   {Name: "central", Flags: features.Ranked},
	wins:      {Name: "wins"},
}

const (
	// smoothing is how many imagined subjects pull each rate towards its default.
	smoothing = 5
	// maxPaired keeps the pairs of a subject with very many values out of the table.
	maxPaired = 32
)

type single struct{ Held, Alone, Described, Named features.Tally }

type pair struct {
	Key        uint64
	Both, Wins features.Tally
}

func keyOf(a, b uint32) uint64 { return uint64(a)<<32 | uint64(b) }

type extractor struct {
	*knowledge.Relation
	singles []single // for each listed value, and last the sum of all
	pairs   []pair
}

func load(r *knowledge.Relation) features.Extractor {
	stored := r.Stage(stage)
	e := extractor{r, store.Get[single](stored, "singles").All(), store.Get[pair](stored, "pairs").All()}
	return features.Extractor{Columns: columns, Prepare: e.prepare}
}

func fit(r *knowledge.Relation, w *store.Writer) error {
	examples := knowledge.Leads(r, "value sets", knowledge.MaxExamples, func(s *features.Subject, held []uint32) (named []bool, ok bool) {
		if len(held) == 1 || s.Opening().Tokens == nil {
			return nil, true
		}
		for _, v := range r.ListedValues(held) {
			_, defines := s.Reader.Defines(s.Opening(), s.Witnesses(v))
			named = append(named, defines)
		}
		return named, true
	})
	singles := make([]single, r.KB.Values.Len()+1)
	both, won := map[uint64]*features.Tally{}, map[uint64]*features.Tally{}
	for _, x := range examples {
		for i, value := range x.Held {
			for _, s := range []*single{&singles[value], &singles[len(singles)-1]} {
				s.Held[x.Part]++
				s.Alone[x.Part] += uint32(features.Indicator(len(x.Held) == 1))
				s.Described[x.Part] += uint32(features.Indicator(x.Data != nil))
				s.Named[x.Part] += uint32(features.Indicator(x.Data != nil && x.Data[i]))
			}
			for j, other := range x.Held {
				if i != j && len(x.Held) <= maxPaired {
					features.TallyOf(both, keyOf(value, other))[x.Part]++
					features.TallyOf(won, keyOf(value, other))[x.Part] += uint32(features.Indicator(x.Data != nil && x.Data[i] && !x.Data[j]))
				}
			}
		}
	}
	store.Put(w, "singles", singles)
	pairs := store.NewStream[pair](w, "pairs")
	for _, key := range slices.Sorted(maps.Keys(both)) {
		pairs.Append(pair{key, *both[key], *won[key]})
	}
	return nil
}

func (e extractor) single(v *features.Value) single {
	if !v.Listed() {
		return single{}
	}
	return e.singles[v.Number]
}

func (e extractor) pair(a, b *features.Value) pair {
	i, ok := slices.BinarySearchFunc(e.pairs, keyOf(a.Number, b.Number), func(p pair, key uint64) int { return cmp.Compare(p.Key, key) })
	if !ok {
		return pair{}
	}
	return e.pairs[i]
}

func smooth(hits, trials, fallback float64) float64 {
	return (hits + smoothing*fallback) / (trials + smoothing)
}

func (e extractor) prepare(s *features.Subject) features.Fill {
	all := e.singles[len(e.singles)-1]
	return func(group []*features.Value, rows [][]float64) {
		for i, v := range group {
			own := e.single(v)
			rows[i][frequency] = math.Log(e.Frequency(v, s.Part, s.Part))
			rows[i][alone] = smooth(own.Alone.For(s), own.Held.For(s), smooth(all.Alone.For(s), all.Held.For(s), 0.5))
			rows[i][named] = smooth(own.Named.For(s), own.Described.For(s), smooth(all.Named.For(s), all.Described.For(s), 0.5))
		}
		// In a large group, a value is compared with some that are spread evenly over it.
		others := min(len(group)-1, maxPaired)
		for i := range group {
			for k := range others {
				j := (i + 1 + k*(len(group)-1)/others) % len(group)
				e.relate(s, group[i], group[j], rows[i], rows[j], 1/float64(others))
			}
		}
	}
}

func (e extractor) relate(s *features.Subject, v, other *features.Value, row, otherRow []float64, share float64) {
	forward, backward := e.pair(v, other), e.pair(other, v)
	both, base := forward.Both.For(s), math.Exp(row[frequency])
	given := smooth(both, e.single(other).Held.For(s), base)
	cosine := float64(kernel.Dot(v.Direction, other.Direction))
	row[general] = max(row[general], given)
	row[specific] = max(row[specific], smooth(both, e.single(v).Held.For(s), math.Exp(otherRow[frequency])))
	row[cohesion] += share * math.Log(given/base)
	row[nearest] = max(row[nearest], cosine)
	row[central] += share * cosine
	won, lost := forward.Wins.For(s), backward.Wins.For(s)
	row[wins] += share * (smooth(won, won+lost, row[named]/(row[named]+otherRow[named])) - 0.5)
}
