package holders

import (
	"cmp"
	"math"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/salience"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	// Of the values that have minHolders, the maxProfiles most held get a profile.
	minHolders, maxProfiles = 4, 8000
	// smoothing is how many imagined holders pull a value's rates towards the relation's.
	smoothing = 3
)

// centroidShrinkage is added to a centroid's squared length, so that one of few or unlike holders stays short.
const centroidShrinkage = 10

// A profile is what a value's holders outside one part have in common.
type profile struct {
	// Centroid is their weighted mean direction. In bytes, its rounding would change more scores than new text does.
	Centroid packed[int16]
	Rates    rates
}

// rates are means over holders.
type rates struct {
	// Named is how often their text names the value, and Leads how much more than an even share its
	// place there gives it. Likeness is theirs to the centroid.
	Named, Leads, Likeness float32
}

// A holding is one row of the knowledge base, as its subject's text has it.
type holding struct {
	part   int
	vector []float32
	// share is the chance that the value is the subject's main one by order of mention, and even that by none.
	share, even float32
	// read says that the subject has a lead and several values, and named that its text names this one.
	named, read bool
}

func fit(r *knowledge.Relation, w *store.Writer) error {
	c := newCounter(r)
	sp := fitSpace(r, c)
	examples := knowledge.Leads(r, "holders", knowledge.MaxExamples, func(s *features.Subject, held []uint32) ([]holding, bool) {
		vector, holdings := sp.place(c.count(s)), make([]holding, len(held))
		if len(held) == 1 {
			return []holding{{part: s.Part, vector: vector, share: 1, even: 1}}, true
		}
		shares, named := salience.Shares(s, r.ListedValues(held))
		for i, share := range shares {
			holdings[i] = holding{s.Part, vector, float32(share), 1 / float32(len(held)), named[i], s.Opening().Tokens != nil}
		}
		return holdings, true
	})
	byValue := make([][]holding, r.KB.Values.Len())
	var all []holding
	for _, e := range examples {
		for i, value := range e.Held {
			byValue[value] = append(byValue[value], e.Data[i])
		}
		all = append(all, e.Data...)
	}
	var usual [features.Parts]rates
	for part := range usual {
		usual[part].Named = meanRates(all, part, rates{Named: 0.5}).Named
	}
	values := mostHeld(byValue)
	profiles := make([][features.Parts]profile, len(values))
	parallel.For(len(values), func(i int) {
		for part := range features.Parts {
			profiles[i][part] = profileOf(byValue[values[i]], part, usual[part])
		}
	})
	sp.put(w)
	store.Put(w, "values", values)
	store.Put(w, "profiles", profiles)
	store.Put(w, "usual", usual[:])
	putPairs(w, r)
	return nil
}

// mostHeld returns the values that get a profile, in order.
func mostHeld(byValue [][]holding) (values []uint32) {
	for value, holdings := range byValue {
		if len(holdings) >= minHolders {
			values = append(values, uint32(value))
		}
	}
	slices.SortStableFunc(values, func(a, b uint32) int { return cmp.Compare(len(byValue[b]), len(byValue[a])) })
	values = values[:min(len(values), maxProfiles)]
	slices.Sort(values)
	return values
}

// profileOf trains on the knowledge base alone: a holder weighs more if its own text names the value early.
func profileOf(holdings []holding, part int, usual rates) profile {
	sum, count := make([]float32, dimension), 0
	for _, h := range holdings {
		if h.part != part {
			if count++; h.vector != nil {
				kernel.Axpy((h.share+h.even)/2, h.vector, sum)
			}
		}
	}
	if count < minHolders {
		return profile{Rates: usual}
	}
	p := profile{pack[int16](sum, math.MaxInt16), meanRates(holdings, part, usual)}
	p.Centroid.Step /= float32(math.Sqrt(float64(kernel.Dot(sum, sum) + centroidShrinkage)))
	for _, h := range holdings {
		if h.part != part {
			p.Rates.Likeness += p.Centroid.dot(h.vector) / float32(count+smoothing)
		}
	}
	return p
}

// meanRates is over the holdings outside a part that were read. It leaves Likeness at 0.
func meanRates(holdings []holding, part int, usual rates) rates {
	named, leads, count := smoothing*usual.Named, float32(0), float32(smoothing)
	for _, h := range holdings {
		if h.part != part && h.read {
			named, leads, count = named+float32(features.Indicator(h.named)), leads+h.share-h.even, count+1
		}
	}
	return rates{Named: named / count, Leads: leads / count}
}
