package knowledge

import (
	"maps"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/kernel"
)

const (
	aliasSupport   = 3
	aliasPrecision = 0.7
	aliasLift      = 1.5
	// A learned word is as sure as a given alias if it also resembles the value's name.
	aliasCosine = 0.65
	aliasPrefix = 4
)

// buildLexicon gathers every value's name and aliases, given or learned.
func (r *Relation) buildLexicon(aliases []lexicon.Alias) *lexicon.Lexicon {
	names := make([]string, r.KB.Values.Len())
	for value := range names {
		names[value] = r.KB.Values.At(value)
	}
	b := lexicon.NewBuilder(r.Index, names, aliases)
	r.learnAliases(b)
	return b.Lexicon()
}

// learnAliases finds the words that, in a defining sentence, mostly go with one value:
// "footballer" with Soccer Player, "Bengali" with India.
func (r *Relation) learnAliases(b *lexicon.Builder) {
	given := b.Lexicon()
	examples := Examples(r, "aliases", MaxExamples, func(s *features.Subject, _ []uint32) ([]document.Token, bool) {
		words := slices.Compact(slices.Sorted(slices.Values(s.Opening().Predicate())))
		return slices.DeleteFunc(words, given.Names), len(words) > 0
	})
	var all features.Tally
	holders := make([]features.Tally, r.KB.Values.Len())
	withWord, withBoth := map[document.Token]*features.Tally{}, map[uint64]*features.Tally{}
	for _, e := range examples {
		all[e.Part]++
		for _, value := range e.Held {
			holders[value][e.Part]++
		}
		for _, token := range e.Data {
			features.TallyOf(withWord, token)[e.Part]++
			for _, value := range e.Held {
				features.TallyOf(withBoth, uint64(token)<<32|uint64(value))[e.Part]++
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(withBoth)) {
		token, value := document.Token(key>>32), uint32(key)
		kind, parts := lexicon.Loose, uint16(0)
		for part := range features.Parts {
			both := withBoth[key].Without(part, part)
			precision := both / (withWord[token].Without(part, part) + 1)
			if both >= aliasSupport && precision >= aliasPrecision &&
				precision >= aliasLift*holders[value].Without(part, part)/all.Without(part, part) {
				parts |= 1 << part
			}
		}
		if parts == 0 {
			continue
		}
		if word, isEntity := r.Index.Word(token); !isEntity && !r.Index.Language().IsFunctionWord(word) {
			if resembles(word, r.Vectors.Direction([]string{word}), r.ListedValue(value)) {
				kind = lexicon.Learned
			}
			b.Learn(value, token, kind, parts)
		}
	}
}

func resembles(word string, direction []float32, v *features.Value) bool {
	if len(v.Words) != 1 {
		return false // a word close to one of several is only a part of the value
	}
	return kernel.Dot(direction, v.Direction) >= aliasCosine || len(word) >= aliasPrefix && strings.HasPrefix(v.Words[0], word[:aliasPrefix])
}
