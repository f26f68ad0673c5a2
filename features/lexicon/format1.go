package lexicon

import "github.com/triplescore/triplescore/data/document"

// A Format1Phrase is how a model of format 1 stores a phrase.
type Format1Phrase struct {
	Tokens [8]document.Token
	Value  uint32
	Length uint8
	Kind   uint8
	Parts  uint16
}

var format1Kinds = [...]Kind{Literal, Given, Learned, Loose}

// FromFormat1 keeps the meaning that the phrases had when the model was fitted: all their matches
// count, however they overlap, and any value may be an origin.
func FromFormat1(phrases []Format1Phrase) *Lexicon {
	entries := make([]Entry, len(phrases))
	var starts []key
	for i, p := range phrases {
		var k key
		for j, token := range p.Tokens[:p.Length] {
			if j > 0 {
				starts = append(starts, k)
			}
			k = k.then(token)
		}
		entries[i] = Entry{k, p.Value, format1Kinds[p.Kind], country | overlaps, p.Parts}
	}
	sortEntries(entries)
	return newLexicon(entries, starts)
}
