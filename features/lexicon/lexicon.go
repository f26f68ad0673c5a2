// Package lexicon finds the places where text names a value.
package lexicon

import (
	"slices"

	"github.com/triplescore/triplescore/data/document"
)

// A Kind says how surely a phrase names its value. The surest comes first.
type Kind uint8

const (
	// Literal is a name of one word, exactly: all that the method of Booth (2018) finds.
	Literal Kind = iota
	// Given is the whole name, an alias from a table, or the plural of either.
	Given
	// Learned is a word that goes with the value in the corpus, and resembles its name.
	Learned
	// Loose is the last word of a longer name, or any other word that goes with the value.
	Loose
)

// Sure is the weakest kind that counts as naming a value.
const Sure = Learned

// maxPhraseTokens is how much of a long name has to match.
const maxPhraseTokens = 8

// A Phrase is a run of tokens that stands for a value.
type Phrase struct {
	Tokens [maxPhraseTokens]document.Token
	Value  uint32
	Length uint8
	Kind   Kind
	// Parts has a bit for each cross-fitting part that may use the phrase.
	Parts uint16
}

// A Match says that Tokens[Start:End] of a sentence stand for a value.
type Match struct {
	Value      uint32
	Start, End int32
	Kind       Kind
}

// A Lexicon is safe for concurrent use.
type Lexicon struct {
	// opens rules out nearly all tokens by their low bits, before the map is asked.
	opens   [1 << 10]uint64
	byFirst map[document.Token][]Phrase
}

// New indexes phrases.
func New(phrases []Phrase) *Lexicon {
	l := &Lexicon{byFirst: map[document.Token][]Phrase{}}
	for _, p := range phrases {
		l.opens[uint16(p.Tokens[0])>>6] |= 1 << (p.Tokens[0] & 63)
		l.byFirst[p.Tokens[0]] = append(l.byFirst[p.Tokens[0]], p)
	}
	return l
}

// Find appends all matches to dst, by their start. They may overlap: "singer-songwriter"
// names three professions.
func (l *Lexicon) Find(dst []Match, tokens []document.Token, part int) []Match {
	for i, token := range tokens {
		if l.opens[uint16(token)>>6]>>(token&63)&1 == 0 {
			continue
		}
		phrases := l.byFirst[token]
		for j := range phrases {
			p := &phrases[j]
			if end := i + int(p.Length); p.Parts>>part&1 == 1 && end <= len(tokens) && slices.Equal(tokens[i:end], p.Tokens[:p.Length]) {
				dst = append(dst, Match{p.Value, int32(i), int32(end), p.Kind})
			}
		}
	}
	return dst
}
