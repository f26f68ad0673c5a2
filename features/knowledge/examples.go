package knowledge

import (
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
	subjects := store.Get[uint32](r.part(censusStage), "sample").All()
	subjects = subjects[:min(len(subjects), limit)]
	meter := r.Meter.Start(r.Name+" "+task, int64(len(subjects)))
	defer meter.Done()
	examples := make([]Example[T], len(subjects))
	parallel.For(len(subjects), func(i int) {
		s, held := r.subject(r.KB.Subjects.At(int(subjects[i])), documentOf), r.KB.Held(int(subjects[i]))
		if found, ok := read(s, held); ok {
			examples[i] = Example[T]{s.Part, held, found}
		}
		meter.Add(1)
	})
	return slices.DeleteFunc(examples, func(e Example[T]) bool { return e.Held == nil })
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
