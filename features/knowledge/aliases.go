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

// phrases gathers every value's name and aliases, given or learned.
func (r *Relation) phrases(aliases []lexicon.Alias) []lexicon.Phrase {
	given := map[string][]string{}
	for _, a := range aliases {
		given[a.Value] = append(given[a.Value], a.Phrase)
	}
	var phrases []lexicon.Phrase
	for value := range r.KB.Values.Len() {
		name := r.KB.Values.At(value)
		phrases = append(phrases, lexicon.Phrases(r.Index, uint32(value), name, given[name])...)
	}
	taken := map[document.Token]bool{}
	for _, p := range phrases {
		taken[p.Tokens[0]] = taken[p.Tokens[0]] || p.Length == 1 && p.Kind <= lexicon.Given
	}
	return append(phrases, r.learnAliases(taken)...)
}

// learnAliases finds the words that, in a defining sentence, mostly go with one value:
// "footballer" with Soccer Player, "Bhutanese" with Bhutan.
func (r *Relation) learnAliases(taken map[document.Token]bool) []lexicon.Phrase {
	examples := Examples(r, "aliases", MaxExamples, func(s *features.Subject, _ []uint32) ([]document.Token, bool) {
		words := slices.Compact(slices.Sorted(slices.Values(s.Opening().Predicate())))
		return slices.DeleteFunc(words, func(t document.Token) bool { return taken[t] }), len(words) > 0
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
	var learned []lexicon.Phrase
	for _, key := range slices.Sorted(maps.Keys(withBoth)) {
		token, value := document.Token(key>>32), uint32(key)
		p := lexicon.Phrase{Value: value, Length: 1, Kind: lexicon.Loose}
		p.Tokens[0] = token
		for part := range features.Parts {
			both := withBoth[key].Without(part, part)
			precision := both / (withWord[token].Without(part, part) + 1)
			if both >= aliasSupport && precision >= aliasPrecision &&
				precision >= aliasLift*holders[value].Without(part, part)/all.Without(part, part) {
				p.Parts |= 1 << part
			}
		}
		if p.Parts == 0 {
			continue
		}
		if word, isEntity := r.Index.Word(token); !isEntity && !r.Index.Language().IsFunctionWord(word) {
			if resembles(word, r.Vectors.Direction([]string{word}), r.ListedValue(value)) {
				p.Kind = lexicon.Learned
			}
			learned = append(learned, p)
		}
	}
	return learned
}

func resembles(word string, direction []float32, v *features.Value) bool {
	if len(v.Words) != 1 {
		return false // a word close to one of several is only a part of the value
	}
	return kernel.Dot(direction, v.Direction) >= aliasCosine || len(word) >= aliasPrefix && strings.HasPrefix(v.Words[0], word[:aliasPrefix])
}
