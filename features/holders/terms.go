package holders

import (
	"sync/atomic"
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
	// recent holds a token above its term, at the token's low bits, since stemming is slow.
	recent [1 << 17]atomic.Uint64
}

// slots is well above the terms that are read of one subject, and few enough to stay in the cache.
const slots = 1 << 13

// count weighs a subject's words by their place. Facts stand in for an article that it lacks.
func (c *counter) count(s *features.Subject) (bag models.Sparse) {
	d := s.Document()
	var places [slots]uint16 // open-addressed: each term's place in the bag, plus one
	add := func(term uint32, weight float32) {
		slot := term % slots
		for places[slot] != 0 && bag.Columns[places[slot]-1] != term {
			slot = (slot + 1) % slots
		}
		if places[slot] == 0 {
			bag.Columns, bag.Values = append(bag.Columns, term), append(bag.Values, 0)
			places[slot] = uint16(len(bag.Columns))
		}
		bag.Values[places[slot]-1] += weight
	}
	for token, place := range salience.Words(s, maxWords) {
		if term := c.term(d, token); term != noTerm {
			add(term, float32(1/(1+place/wordHalf)))
		}
	}
	if len(d.Article) == 0 && c.graph != nil && !s.Anonymous {
		edges := c.graph.EdgesOf(s.Name)
		for i := range min(len(edges), maxFacts) {
			edge := edges[i*len(edges)/min(len(edges), maxFacts)]
			predicate := xxh3.HashStringSeed(c.graph.Predicate(edge.Step), 1+uint64(features.Indicator(edge.Step.IsInverse())))
			add(termOf(predicate), factWeight)
			add(termOf(xxh3.HashStringSeed(c.graph.Nodes.At(int(edge.Node)), predicate)), factWeight)
		}
	}
	return bag
}

func (c *counter) term(d *features.Document, token document.Token) uint32 {
	slot, key := &c.recent[token%uint32(len(c.recent))], uint64(token)+1
	if known := slot.Load(); known/termCount == key {
		return uint32(known % termCount)
	}
	term := uint32(noTerm)
	word, isEntity := d.Word(token)
	if initial, _ := utf8.DecodeRuneInString(word); !isEntity && unicode.IsLetter(initial) && !c.language.IsFunctionWord(word) {
		term = termOf(xxh3.HashString(c.language.Stem(word)))
	}
	slot.Store(key*termCount + uint64(term))
	return term
}
