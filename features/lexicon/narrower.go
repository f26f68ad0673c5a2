package lexicon

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/language"
)

// Narrows returns a test of whether a name shows its value to be a kind of the broad one, by having
// that for its head: "Theoretical Physicist" of Physicist, "hard rock" of rock music. No country is a
// kind of another.
func Narrows(lang *language.Language, broad string) func(name string) bool {
	b := &Builder{lang: lang, heads: lang.Heads}
	whole := properWords(broad)
	if len(whole) == 0 || lang.CountryNamed(whole) != nil {
		return func(string) bool { return false }
	}
	core := b.withoutHead(whole)
	return func(name string) bool {
		words := properWords(name)
		modifiers := b.modifiers(words, whole)
		if modifiers == nil && !slices.Equal(core, whole) {
			modifiers = b.modifiers(b.withoutHead(words), core)
		}
		return modifiers != nil && !slices.ContainsFunc(modifiers, func(word string) bool { return lang.NotNarrowing[word] })
	}
}

// modifiers returns the words that qualify a head in a name, or nil if the name has another head.
func (b *Builder) modifiers(words, head []string) []string {
	if slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(b.lang.Conjunctions, word) && !slices.Contains(head, word)
	}) {
		return nil // "rhythm and blues"
	}
	if rest := cutPrefix(words, head); b.lang.HeadFirst || len(rest) > 1 && b.isConnector(rest[0]) {
		return rest
	}
	if rest := cutSuffix(words, head); rest != nil && !slices.ContainsFunc(rest, b.isConnector) {
		return rest
	}
	if b.lang.Compounds && len(words) == 1 && len(head) == 1 && len(head[0]) > minPart {
		if rest, ok := strings.CutSuffix(words[0], head[0]); ok && len(rest) >= minPart {
			return []string{rest}
		}
	}
	return nil
}
