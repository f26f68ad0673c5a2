package features

import (
	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/models"
)

// Parts is the number of cross-fitting parts.
const Parts = 4

// PartOf is the part that a subject is in.
func PartOf(subject string) int { return int(xxh3.HashString(data.Fold(subject)) % Parts) }

// A Tally is a count for each part.
type Tally [Parts]uint32

// Without sums the parts other than those given.
func (t Tally) Without(part, another int) float64 {
	var sum uint32
	for p, count := range t {
		if p != part && p != another {
			sum += count
		}
	}
	return float64(sum)
}

// For is the count that a subject may see.
func (t Tally) For(s *Subject) float64 { return t.Without(s.Part, s.Part) }

// A Subject is the evidence about one subject, for one relation. Each piece is
// gathered when it is first asked for, so a Subject belongs to one goroutine.
type Subject struct {
	Name string
	Part int
	// Entity is its number in the index, or -1 if the index does not hold its text.
	Entity int

	relation *Relation
	document lazy[*corpus.Document]
	profile  lazy[models.Sparse]
	edges    lazy[[]facts.Edge]
	opening  lazy[Opening]
	listed   lazy[map[uint32]*Witnesses]
}

type lazy[T any] struct {
	value T
	known bool
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.known {
		l.value, l.known = compute(), true
	}
	return l.value
}

// Subject starts on the subject with this tidy name.
func (r *Relation) Subject(name string) *Subject {
	return &Subject{Name: name, Part: PartOf(name), Entity: r.Index.Entity(name), relation: r}
}

// SubjectWithArticle is Subject with an article that the index has not seen.
func (r *Relation) SubjectWithArticle(name, article string) *Subject {
	s := r.Subject(name)
	d := r.Index.WithArticle(name, article)
	s.Entity, s.document = -1, lazy[*corpus.Document]{&d, true}
	return s
}

// Document is the subject's text.
func (s *Subject) Document() *corpus.Document {
	return s.document.get(func() *corpus.Document {
		d := s.relation.Index.Document(s.Name)
		return &d
	})
}

// Profile is the subject's weightiest terms by TF-IDF, in descending order and at unit length.
func (s *Subject) Profile() models.Sparse {
	return s.profile.get(func() models.Sparse {
		terms := s.relation.Terms
		if s.Entity < 0 {
			return terms.profile(s.Document())
		}
		return models.Sparse{Columns: terms.columns.At(s.Entity), Values: terms.weights.At(s.Entity)}
	})
}

// Edges are the subject's facts.
func (s *Subject) Edges() []facts.Edge {
	return s.edges.get(func() []facts.Edge { return s.relation.Graph.EdgesOf(s.Name) })
}

// A Witness is a place where a subject's text names a value.
type Witness struct {
	Sentence int
	lexicon.Match
}

// Witnesses are those of one value, in order, in a Document's two lists of sentences.
type Witnesses struct{ Article, Mentions []Witness }

// AllWitnesses returns those of each listed value that has any.
func (s *Subject) AllWitnesses() map[uint32]*Witnesses {
	return s.listed.get(func() map[uint32]*Witnesses { return s.search(s.relation.lexicon) })
}

// Witnesses returns those of any value.
func (s *Subject) Witnesses(v *Value) Witnesses {
	var found *Witnesses
	if v.Listed() {
		found = s.AllWitnesses()[v.Number]
	} else {
		found = s.search(v.lexicon)[v.Number]
	}
	if found == nil {
		return Witnesses{}
	}
	return *found
}

func (s *Subject) search(l *lexicon.Lexicon) map[uint32]*Witnesses {
	found := map[uint32]*Witnesses{}
	var matches []lexicon.Match
	scan := func(sentences []corpus.Sentence, list func(*Witnesses) *[]Witness) {
		for i, sentence := range sentences {
			matches = l.Find(matches[:0], sentence.Tokens, s.Part)
			for _, m := range matches {
				w := found[m.Value]
				if w == nil {
					w = &Witnesses{}
					found[m.Value] = w
				}
				*list(w) = append(*list(w), Witness{i, m})
			}
		}
	}
	scan(s.Document().Article, func(w *Witnesses) *[]Witness { return &w.Article })
	scan(s.Document().Mentions, func(w *Witnesses) *[]Witness { return &w.Mentions })
	return found
}

// CountSentences counts the sentences that have a witness of this kind or a surer one.
func CountSentences(witnesses []Witness, kind lexicon.Kind) int {
	count, last := 0, -1
	for _, w := range witnesses {
		if w.Kind <= kind && w.Sentence != last {
			count, last = count+1, w.Sentence
		}
	}
	return count
}
