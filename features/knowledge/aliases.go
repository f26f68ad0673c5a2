package knowledge

import (
	"maps"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	aliasSupport   = 3
	aliasPrecision = 0.7
	aliasLift      = 1.5
	// A learned word is as sure as a given alias if it also resembles the value's name.
	aliasCosine = 0.65
	aliasPrefix = 4
)

// otherNames are what a lexicon has beside the values' own. They are stored as words, so that a
// pack can make the lexicon again without the corpus's tokens.
type otherNames struct {
	Given   []lexicon.Alias
	Learned []learnedAlias
}

type learnedAlias struct {
	Value uint32
	Word  string
	Kind  lexicon.Kind
	Parts uint16
}

// fitLexicon gathers every value's name and aliases, given or learned.
func (r *Relation) fitLexicon(w *store.Writer, aliases []lexicon.Alias) {
	b := lexicon.NewBuilder(r.Index, r.valueNames(), aliases)
	learned := r.learnAliases(b.Lexicon())
	w.PutValue("aliases", otherNames{aliases, learned})
	putLexicon(w, b, learned)
}

func (r *Relation) valueNames() []string {
	names := make([]string, r.KB.Values.Len())
	for value := range names {
		names[value] = r.KB.Values.At(value)
	}
	return names
}

func putLexicon(w *store.Writer, b *lexicon.Builder, learned []learnedAlias) {
	for _, a := range learned {
		b.Learn(a.Value, a.Word, a.Kind, a.Parts)
	}
	l := b.Lexicon()
	store.Put(w, "entries", l.Entries)
	store.Put(w, "filter", l.Filter)
}

// learnAliases finds the words that, in a defining sentence, mostly go with one value:
// "footballer" with Soccer Player, "Bengali" with India.
func (r *Relation) learnAliases(given *lexicon.Lexicon) (learned []learnedAlias) {
	examples := Leads(r, "aliases", MaxExamples, func(s *features.Subject, _ []uint32) ([]document.Token, bool) {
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
			learned = append(learned, learnedAlias{value, word, kind, parts})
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
