package knowledge

import (
	"cmp"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// maxClasses is how many of the most held values get a model of their own.
const maxClasses = 256

// The stages that every relation has.
const (
	kbStage      = "kb"
	censusStage  = "census"
	lexiconStage = "lexicon"
)

// A Relation is a knowledge base beside the resources. It is safe for concurrent use.
type Relation struct {
	Resources
	Name   string
	KB     *data.KB
	Reader features.Reader
	// Holders counts each value's subjects, and Subjects all of them.
	Holders  []features.Tally
	Subjects features.Tally
	// Classes are the values that get a model of their own: all, or the most held.
	Classes []uint32

	classOf map[uint32]uint32
	values  *valueCache
	sample  func() []sampled
}

type census struct {
	Subjects features.Tally
	Classes  []uint32
}

// KBSpec declares the stage of a relation's knowledge base.
func KBSpec(relation string, content data.KBContent) store.Spec {
	return store.Spec{Name: relation + "." + kbStage, Settings: content}
}

// FitRelation finds or builds what the families share about a knowledge base that is stored.
// Aliases pair a value's tidy name with another phrase for it.
func FitRelation(resources *Resources, name string, aliases []lexicon.Alias, builder Builder) (*Relation, error) {
	r := newRelation(resources, name)
	if _, err := builder.Build(store.Spec{Name: name + "." + censusStage, Inputs: []store.Digest{r.part(kbStage).Digest}}, r.takeCensus); err != nil {
		return nil, err
	}
	r.loadCensus()
	err := r.build(builder, &Stage{
		Name: lexiconStage, Version: 2, Reads: Text | Vectors, Settings: []any{aliases, language.Digest()},
		Fit: func(r *Relation, w *store.Writer) error {
			r.fitLexicon(w, aliases)
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	r.loadLexicon()
	return r, nil
}

// LoadRelation maps what FitRelation stored.
func LoadRelation(resources *Resources, name string) *Relation {
	r := newRelation(resources, name)
	r.loadCensus()
	r.loadLexicon()
	return r
}

func newRelation(resources *Resources, name string) *Relation {
	r := &Relation{Resources: *resources, Name: name, Reader: resources.reader}
	r.KB = data.OpenKB(r.part(kbStage))
	return r
}

func (r *Relation) part(name string) *store.Stage { return r.Stage(&Stage{Name: name}) }

func (r *Relation) loadCensus() {
	var c census
	stage := r.part(censusStage)
	stage.Value("census", &c)
	r.Subjects, r.Classes, r.Holders = c.Subjects, c.Classes, store.Get[features.Tally](stage, "holders").All()
	r.classOf, r.sample = map[uint32]uint32{}, sync.OnceValue(r.locateSample)
	for class, value := range r.Classes {
		r.classOf[value] = uint32(class)
	}
	r.values = &valueCache{classVectors: sync.OnceValue(r.classVectors), cumulativeHolders: sync.OnceValue(r.cumulativeHolders)}
}

func (r *Relation) loadLexicon() {
	stage := r.part(lexiconStage)
	if stage.Has("phrases") {
		r.Reader.Lexicon = lexicon.FromFormat1(store.Get[lexicon.Format1Phrase](stage, "phrases").All())
		return
	}
	r.Reader.Lexicon = &lexicon.Lexicon{Entries: store.Get[lexicon.Entry](stage, "entries").All(), Filter: store.Get[uint64](stage, "filter").All()}
}

func (r *Relation) takeCensus(w *store.Writer) error {
	var c census
	holders := make([]features.Tally, r.KB.Values.Len())
	sample, hashes := make([]uint32, r.KB.Subjects.Len()), make([]uint64, r.KB.Subjects.Len())
	for subject := range sample {
		name := r.KB.Subjects.At(subject)
		sample[subject], hashes[subject] = uint32(subject), xxh3.HashStringSeed(name, 1)
		part := features.PartOf(name)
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
	slices.SortFunc(sample, func(a, b uint32) int { return cmp.Compare(hashes[a], hashes[b]) })
	w.PutValue("census", c)
	store.Put(w, "holders", holders)
	store.Put(w, "sample", sample[:min(len(sample), MaxExamples)])
	return nil
}

// Subject starts on the subject with this tidy name.
func (r *Relation) Subject(name string) *features.Subject {
	return r.subject(name, r.Index.Entity(name), r.Index.EntityDocument)
}

func (r *Relation) subject(name string, entity int, documentOf func(entity int) *features.Document) *features.Subject {
	var s *features.Subject
	s = r.Reader.Subject(name, func() *features.Document {
		if s.Entity < 0 {
			return r.Index.Document(name)
		}
		return documentOf(s.Entity)
	})
	if r.Index != nil {
		s.Entity = entity
	}
	return s
}

// SubjectWithArticle is Subject with an article that the index has not seen.
func (r *Relation) SubjectWithArticle(name, article string) *features.Subject {
	return r.Reader.Subject(name, func() *features.Document { return r.Index.WithArticle(name, article) })
}

var (
	profileMemo features.Memo[models.Sparse]
	edgesMemo   features.Memo[[]facts.Edge]
)

// Profile is a subject's weightiest terms by TF-IDF, in descending order and at unit length.
func (r *Relation) Profile(s *features.Subject) models.Sparse {
	return profileMemo.Of(s, func() models.Sparse {
		if s.Entity < 0 {
			return r.Terms.profile(s.Document())
		}
		return r.Terms.stored(s.Entity)
	})
}

// Edges are a subject's facts.
func (r *Relation) Edges(s *features.Subject) []facts.Edge {
	return edgesMemo.Of(s, func() []facts.Edge {
		if s.Anonymous {
			return nil
		}
		return r.Graph.EdgesOf(s.Name)
	})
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
func (r *Relation) Frequency(v *features.Value, part, another int) float64 {
	return (v.Holders.Without(part, another) + 0.5) / (r.Subjects.Without(part, another) + 1)
}
