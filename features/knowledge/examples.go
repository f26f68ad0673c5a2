package knowledge

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
)

// MaxExamples is how many subjects the families learn from.
const MaxExamples = 100000

// An Example is what was read of one subject of the knowledge base.
type Example[T any] struct {
	Part int
	Held []uint32
	Data T
}

// Examples reads up to limit subjects of the knowledge base, and at most MaxExamples, in a fixed
// pseudo-random order. It leaves out those for which read says no.
func Examples[T any](r *Relation, task string, limit int, read func(s *features.Subject, held []uint32) (T, bool)) []Example[T] {
	return readExamples(r, task, limit, r.Index.EntityDocument, read)
}

// Leads is Examples for a reader that has no use for the mentions of a subject that has an article.
func Leads[T any](r *Relation, task string, limit int, read func(s *features.Subject, held []uint32) (T, bool)) []Example[T] {
	return readExamples(r, task, limit, r.Index.LeadDocument, read)
}

func readExamples[T any](r *Relation, task string, limit int, documentOf func(entity int) *features.Document, read func(*features.Subject, []uint32) (T, bool)) []Example[T] {
	examples := make([]Example[T], min(len(r.sample()), limit))
	meter := r.Meter.Start(r.Name+" "+task, int64(len(examples)))
	defer meter.Done()
	sample := slices.DeleteFunc(slices.Clone(r.sample()), func(s sampled) bool { return s.place >= limit })
	parallel.For(len(sample), func(i int) {
		s, held := r.subject(sample[i].name, sample[i].entity, documentOf), r.KB.Held(sample[i].subject)
		if found, ok := read(s, held); ok {
			examples[sample[i].place] = Example[T]{s.Part, held, found}
		}
		meter.Add(1)
	})
	return slices.DeleteFunc(examples, func(e Example[T]) bool { return e.Held == nil })
}

// sampled is a subject that the families learn from, with its place in their order.
type sampled struct {
	name                         string
	place, subject, part, entity int
}

// locateSample puts them in the order that is quickest to read: each part has models of its own,
// and the index is by entity.
func (r *Relation) locateSample() []sampled {
	subjects := store.Get[uint32](r.part(censusStage), "sample").All()
	sample := make([]sampled, len(subjects))
	parallel.For(len(sample), func(i int) {
		name := r.KB.Subjects.At(int(subjects[i]))
		sample[i] = sampled{name, i, int(subjects[i]), features.PartOf(name), r.Index.Entity(name)}
	})
	slices.SortFunc(sample, func(a, b sampled) int { return cmp.Or(a.part-b.part, a.entity-b.entity, a.subject-b.subject) })
	return sample
}

// DrawUnheld draws a value that is not among held. It draws by frequency, so that a model
// learns nothing from how common a value is. It fails if few other values are held at all.
func (r *Relation) DrawUnheld(random *rand.Rand, held []uint32) (value uint32, ok bool) {
	// By cumulative counts, one more row changes few of the draws.
	cumulative := r.values.cumulativeHolders()
	for range 8 {
		i, _ := slices.BinarySearch(cumulative, (1-random.Float64())*cumulative[len(cumulative)-1])
		if value = uint32(i); !slices.Contains(held, value) {
			return value, true
		}
	}
	return 0, false
}

func (r *Relation) cumulativeHolders() []float64 {
	counts := make([]float64, r.KB.Values.Len())
	for value := range counts {
		counts[value] = float64(len(r.KB.Holders(value)))
	}
	return floats.CumSum(counts, counts)
}
