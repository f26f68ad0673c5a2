// Package holders compares a subject with the others that hold a value: whether its text is like theirs,
// whether their texts put the value first, and whether they hold the subject's other values too.
//
// It learns from the knowledge base alone, and what it learns scores a new text without the corpus.
package holders

import (
	"math"
	"slices"
	"sync"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
)

// Family has the signals of a value's other holders.
var Family = knowledge.Family{Name: "holders", Stages: []*knowledge.Stage{stage}, Load: load}

var stage = &knowledge.Stage{Name: "holders", Version: 1, Reads: knowledge.Text | knowledge.Names | knowledge.AnyFacts, Fit: fit}

// Two signals suit themselves to the relation, by the share of all its triples that their text names. Where
// few are, likeness is most of what there is to go by, and the order in other texts says little.
const (
	likeness  = iota // the cosine of the subject's text and the holders' centroid
	implicit         // likeness, times the share that are not named
	leads            // how much more than other values its holders' texts put it first, times the share that are named
	company          // how much more often than by chance it is held with the group's other values
	named            // the share of its holders' texts that name it
	usual            // the mean likeness of its holders
	frequency        // log of the number of its holders
	only             // the knowledge base gives the subject no other value
)

var columns = []features.Column{
	likeness:  {Name: "likeness"},
	implicit:  {Name: "implicit"},
	leads:     {Name: "leads"},
	company:   {Name: "company"},
	named:     {Name: "named"},
	usual:     {Name: "usual"},
	frequency: {Name: "frequency"},
	only:      {Name: "only", Flags: features.Private},
}

type extractor struct {
	counter  *counter
	subjects features.Tally
	// values are those with profiles, in order.
	values   []uint32
	profiles store.Array[[features.Parts]profile]
	usual    []rates
	space    func() *space
	pairs    func() []pair
}

func newCounter(r *knowledge.Relation) *counter {
	return &counter{language: r.Reader.Corpus.Language(), graph: r.Graph}
}

func load(r *knowledge.Relation) features.Extractor {
	stored := r.Stage(stage)
	e := &extractor{
		counter: newCounter(r), subjects: r.Subjects,
		values: store.Get[uint32](stored, "values").All(), profiles: store.Get[[features.Parts]profile](stored, "profiles"),
		usual: store.Get[rates](stored, "usual").All(),
		space: sync.OnceValue(func() *space { return openSpace(stored) }), pairs: sync.OnceValue(store.Get[pair](stored, "pairs").All),
	}
	return features.Extractor{Columns: columns, Prepare: e.prepare}
}

func (e *extractor) prepare(s *features.Subject) features.Fill {
	vector, pairs, naming := e.space().place(e.counter.count(s)), e.pairs(), float64(e.usual[s.Part].Named)
	return func(group []*features.Value, rows [][]float64) {
		for i, v := range group {
			row, p := rows[i], &profile{Rates: e.usual[s.Part]}
			if number, ok := slices.BinarySearch(e.values, v.Number); ok {
				p = &e.profiles.Slice(number, number+1)[0][s.Part]
			}
			row[likeness], row[company] = float64(p.Centroid.dot(vector)), e.company(s, v, group, pairs)
			row[implicit], row[leads] = row[likeness]*(1-naming), float64(p.Rates.Leads)*naming
			row[named], row[usual] = float64(p.Rates.Named), float64(p.Rates.Likeness)
			row[frequency], row[only] = math.Log1p(v.Holders.For(s)), features.Indicator(s.InKB && len(group) == 1)
		}
	}
}
