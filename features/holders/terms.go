package holders

import (
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/salience"
	"github.com/triplescore/triplescore/models"
)

// A term is the hash of a word's stem, or of a fact. So it needs no dictionary, and means the same in any text.
const (
	termCount = 1 << 18
	noTerm    = 0
	maxFacts  = 64
)

// Up to maxWords of a text are read, and one at the place wordHalf counts half, as a fact does.
const maxWords, wordHalf, factWeight = 1000, 40, 0.5

func termOf(hash uint64) uint32 { return 1 + uint32(hash%(termCount-1)) }

// A counter counts a subject's terms. It is safe for concurrent use.
type counter struct {
	language *language.Language
	// graph is nil in a model without facts.
	graph *facts.Graph
}

// slots is well above the terms that are read of one subject, and few enough to stay in the cache.
const slots = 1 << 13

// A tally sums the weights of terms, in order of first appearance.
type tally struct {
	models.Sparse
	// places is open-addressed, and has each term's place plus one.
	places [slots]uint16
}

var tallies = sync.Pool{New: func() any { return new(tally) }}

func (t *tally) add(term uint32, weight float32) {
	slot := term % slots
	for t.places[slot] != 0 && t.Columns[t.places[slot]-1] != term {
		slot = (slot + 1) % slots
	}
	if t.places[slot] == 0 {
		t.Columns, t.Values = append(t.Columns, term), append(t.Values, 0)
		t.places[slot] = uint16(len(t.Columns))
	}
	t.Values[t.places[slot]-1] += weight
}

// take returns the sums, and leaves the tally empty.
func (t *tally) take() models.Sparse {
	for _, term := range t.Columns {
		for slot := term % slots; t.places[slot] != 0; slot = (slot + 1) % slots {
			t.places[slot] = 0
		}
	}
	sums := models.Sparse{Columns: slices.Clone(t.Columns), Values: slices.Clone(t.Values)}
	t.Columns, t.Values = t.Columns[:0], t.Values[:0]
	return sums
}

// count weighs a subject's words by their place. Facts stand in for an article that it lacks.
func (c *counter) count(s *features.Subject) models.Sparse {
	d, t := s.Document(), tallies.Get().(*tally)
	for token, place := range salience.Words(s, maxWords) {
		if term := s.Reader.Stems.Of(token, func() uint32 { return c.term(d, token) }); term != noTerm {
			t.add(term, float32(1/(1+place/wordHalf)))
		}
	}
	if len(d.Article) == 0 && c.graph != nil && !s.Anonymous {
		edges := c.graph.EdgesOf(s.Name)
		for i := range min(len(edges), maxFacts) {
			edge := edges[i*len(edges)/min(len(edges), maxFacts)]
			predicate := xxh3.HashStringSeed(c.graph.Predicate(edge.Step), 1+uint64(features.Indicator(edge.Step.IsInverse())))
			t.add(termOf(predicate), factWeight)
			t.add(termOf(xxh3.HashStringSeed(c.graph.Nodes.At(int(edge.Node)), predicate)), factWeight)
		}
	}
	bag := t.take()
	tallies.Put(t)
	return bag
}

func (c *counter) term(d *features.Document, token document.Token) uint32 {
	word, isEntity := d.Word(token)
	if initial, _ := utf8.DecodeRuneInString(word); isEntity || !unicode.IsLetter(initial) || c.language.IsFunctionWord(word) {
		return noTerm
	}
	return termOf(xxh3.HashString(c.language.Stem(word)))
}
