package features

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	// maxClasses is how many of the most held values get a model of their own.
	maxClasses = 256
	// MaxTeachers is how many subjects the families learn from.
	MaxTeachers = 100000
)

// A Relation is a knowledge base beside the sources. It is safe for concurrent use.
type Relation struct {
	*Sources
	Name    string
	KB      *data.KB
	Grammar Grammar
	// Holders counts each value's subjects, and Subjects all of them.
	Holders  []Tally
	Subjects Tally
	// Classes are the values that get a model of their own, the most held first.
	Classes []uint32
	// KBDigest names the knowledge base, and LexiconDigest the phrases of its values.
	KBDigest, LexiconDigest store.Digest

	classOf      map[uint32]uint32
	teachers     store.Array[uint32]
	lexicon      *lexicon.Lexicon
	values       sync.Map
	classVectors func() [][]float32
}

type census struct {
	Subjects Tally
	Classes  []uint32
}

// OpenRelation finds or builds what the families share about a knowledge base.
// Aliases pair a value's tidy name with another phrase for it.
func OpenRelation(sources *Sources, name string, kb *store.Stage, aliases []lexicon.Alias) (*Relation, error) {
	r := &Relation{Sources: sources, Name: name, KB: data.OpenKB(kb), KBDigest: kb.Digest, Grammar: newGrammar(sources.Index)}
	stage, err := r.Stage("census", r.takeCensus)
	if err != nil {
		return nil, err
	}
	var c census
	stage.Value("census", &c)
	r.Subjects, r.Classes = c.Subjects, c.Classes
	r.Holders, r.teachers = store.Get[Tally](stage, "holders").All(), store.Get[uint32](stage, "teachers")
	r.classOf = map[uint32]uint32{}
	for class, value := range r.Classes {
		r.classOf[value] = uint32(class)
	}
	r.classVectors = sync.OnceValue(func() (vectors [][]float32) {
		for _, value := range r.Classes {
			vectors = append(vectors, r.Words.Direction(ContentWords(r.KB.Values.At(int(value)))))
		}
		return vectors
	})

	stage, err = r.Stage("lexicon", func(w *store.Writer) error {
		store.Put(w, "phrases", r.phrases(aliases))
		return nil
	}, sources.Index.Digest, sources.Words.Digest, aliases, lexicon.TableDigest())
	if err != nil {
		return nil, err
	}
	r.lexicon, r.LexiconDigest = lexicon.New(store.Get[lexicon.Phrase](stage, "phrases").All()), stage.Digest
	return r, nil
}

// Stage finds or builds a stage that depends on the knowledge base, and on inputs.
func (r *Relation) Stage(name string, build func(*store.Writer) error, inputs ...any) (*store.Stage, error) {
	return r.Stages.Stage(r.Name+"."+name, store.Key(r.KBDigest, inputs), build)
}

func (r *Relation) takeCensus(w *store.Writer) error {
	var c census
	holders := make([]Tally, r.KB.Values.Len())
	teachers, hashes := make([]uint32, r.KB.Subjects.Len()), make([]uint64, r.KB.Subjects.Len())
	for subject := range teachers {
		name := r.KB.Subjects.At(subject)
		teachers[subject], hashes[subject] = uint32(subject), xxh3.HashStringSeed(name, 1)
		part := PartOf(name)
		c.Subjects[part]++
		for _, value := range r.KB.Held(subject) {
			holders[value][part]++
		}
	}
	for value := range holders {
		c.Classes = append(c.Classes, uint32(value))
	}
	if len(c.Classes) > maxClasses {
		slices.SortStableFunc(c.Classes, func(a, b uint32) int {
			return cmp.Compare(len(r.KB.Holders(int(b))), len(r.KB.Holders(int(a))))
		})
		c.Classes = c.Classes[:maxClasses]
	}
	slices.SortFunc(teachers, func(a, b uint32) int { return cmp.Compare(hashes[a], hashes[b]) })
	w.PutValue("census", c)
	store.Put(w, "holders", holders)
	store.Put(w, "teachers", teachers[:min(len(teachers), MaxTeachers)])
	return nil
}

// A Lesson is what one subject of the knowledge base teaches.
type Lesson[T any] struct {
	Part int
	Held []uint32
	Data T
}

// Study reads up to limit subjects of the knowledge base, or all teachers if limit is 0, in a
// fixed pseudo-random order. It leaves out those for which read says no.
func Study[T any](r *Relation, task string, limit int, read func(s *Subject, held []uint32) (T, bool)) []Lesson[T] {
	teachers := r.teachers.All()
	if limit > 0 {
		teachers = teachers[:min(len(teachers), limit)]
	}
	meter := r.Meter.Start(r.Name+" "+task, int64(len(teachers)))
	defer meter.Done()
	lessons := make([]Lesson[T], len(teachers))
	parallel.For(len(teachers), func(i int) {
		s, held := r.Subject(r.KB.Subjects.At(int(teachers[i]))), r.KB.Held(int(teachers[i]))
		if found, ok := read(s, held); ok {
			lessons[i] = Lesson[T]{s.Part, held, found}
		}
		meter.Add(1)
	})
	return slices.DeleteFunc(lessons, func(l Lesson[T]) bool { return l.Held == nil })
}

// ClassesOf returns the classes of those values that have one.
func (r *Relation) ClassesOf(values []uint32) []uint32 {
	var classes []uint32
	for _, value := range values {
		if class, ok := r.classOf[value]; ok {
			classes = append(classes, class)
		}
	}
	return classes
}

// Frequency is the smoothed share of subjects that hold a value, outside two parts.
func (r *Relation) Frequency(v *Value, part, another int) float64 {
	return (v.Holders.Without(part, another) + 0.5) / (r.Subjects.Without(part, another) + 1)
}

// DrawUnheld draws a value that is not among held. It draws by frequency, so that a model
// learns nothing from how common a value is. It fails if few other values are held at all.
func (r *Relation) DrawUnheld(random *rand.Rand, held []uint32) (value uint32, ok bool) {
	for range 8 {
		if value = r.KB.RowValue(random.IntN(r.KB.Rows())); !slices.Contains(held, value) {
			return value, true
		}
	}
	return 0, false
}
