package lexicon

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

// minPart is the least number of bytes in a part of a word, or in a word that tells values apart.
const minPart = 3

func properWords(name string) []string {
	proper, _ := data.SplitName(name)
	return text.Words(proper)
}

func (b *Builder) addValue(name string, words, aliases []string) {
	c, isName := b.lang.CountryNamed(words), true
	if c == nil {
		c, isName = b.lang.CountryOfDemonym(words), false
	}
	if c != nil {
		b.flags[b.value] = country
	}
	if len(words) == 1 {
		b.add(Literal, 0, words...)
	}
	whole := introduces
	if c != nil {
		whole = 0
	}
	b.add(Given, whole, string(text.EntityMark)+text.EntityName(name))
	for _, alias := range aliases {
		b.addInflected(Given, text.Words(alias))
	}
	switch {
	case c != nil:
		b.add(Given, 0, words...)
		b.addCountry(c, isName)
	case len(words) > 0:
		b.addName(words)
	}
}

func (b *Builder) addCountry(c *language.Country, isName bool) {
	// To a value such as "French", which may be a language, France is only a hint.
	names, implied := Given, Related
	if !isName {
		names, implied = Loose, Partial
	}
	for _, words := range c.Names {
		b.add(names, 0, words...)
		b.addUnaccented(names, words)
	}
	addDemonyms := func(kind Kind, f flags, demonyms [][]string) {
		for _, words := range demonyms {
			b.add(kind, f, words...)
			b.addVaried(kind, f, words, len(words)-1, b.lang.Inflections(words[len(words)-1]))
			b.addUnaccented(kind, words)
		}
	}
	addDemonyms(Given, 0, c.Demonyms)
	addDemonyms(implied, 0, c.Implied)
	if isName {
		addDemonyms(Given, blocks, b.lang.Lookalikes(c))
	}
}

func (b *Builder) addName(words []string) {
	b.addSpellings(Given, words)
	core := b.withoutHead(words)
	if len(core) > 1 {
		b.add(Given, introduces|silent, core...)
	}
	if !slices.Equal(core, words) {
		b.addSpellings(Headless, core)
	}
	head := b.headOf(core)
	b.addVaried(Related, 0, core, head, b.lang.Derivations(core[head]))
	content := slices.DeleteFunc(slices.Clone(core), func(word string) bool { return b.lang.IsFunctionWord(word) || len(word) == 1 })
	if len(core) > 1 && len(content) > 0 {
		b.addPieces(core, content, core[head])
	}
	if b.lang.Compounds && len(words) == 1 {
		b.addCompoundPieces(words[0])
	}
	b.addAcronym(words)
}

// addSpellings adds a name, its aliases, and the ways of writing it: "synth-pop" and "synthpop".
func (b *Builder) addSpellings(kind Kind, words []string) {
	b.addInflected(kind, words)
	b.addUnaccented(kind, words)
	for _, alias := range b.lang.Aliases(words) {
		b.addInflected(kind, alias)
	}
	switch word := words[0]; len(words) {
	case 1:
		for cut := minPart; cut <= len(word)-minPart; cut++ {
			if utf8.RuneStart(word[cut]) && b.isWorthKeeping(word[:cut]) && b.isWorthKeeping(word[cut:]) {
				b.add(kind, 0, word[:cut], word[cut:])
			}
		}
	case 2:
		if joined := word + words[1]; b.isWorthKeeping(joined) {
			b.addInflected(kind, []string{joined})
		}
	}
}

// addInflected adds a phrase, and its plural and female forms. An adjective after the head agrees with it.
func (b *Builder) addInflected(kind Kind, words []string) {
	if len(words) == 0 {
		return
	}
	head := b.headOf(words)
	forms := b.lang.Inflections(words[head])
	b.add(kind, 0, words...)
	b.addVaried(kind, 0, words, head, forms)
	if next := head + 1; b.lang.HeadFirst && next < len(words) && words[next] != "" && !b.lang.IsFunctionWord(words[next]) {
		agreeing := slices.Clone(words)
		for _, agreeing[next] = range b.lang.Inflections(words[next]) {
			b.addVaried(kind, 0, agreeing, head, forms)
		}
	}
}

func (b *Builder) addUnaccented(kind Kind, words []string) {
	joined := strings.Join(words, " ")
	if bare := text.Unaccented(joined); bare != joined {
		b.add(kind, 0, strings.Fields(bare)...)
	}
}

// addPieces adds what is left of a name of several words when text does not keep them together.
func (b *Builder) addPieces(words, content []string, head string) {
	if len(content) == 2 {
		b.addInflected(Split, []string{content[0], "", content[1]})
		for _, alias := range b.lang.Aliases(content[:1]) {
			if len(alias) == 1 && !b.lang.HeadFirst {
				b.addInflected(Split, []string{alias[0], "", content[1]}) // "movie producer"
			}
		}
	}
	if len(words) == 2 && !b.lang.HeadFirst && !b.frugal && len(b.lang.Connectors) > 0 {
		turned := []string{words[1], b.lang.Connectors[0], words[0]} // "professor of law"
		b.addVaried(Split, 0, turned, 2, append(b.lang.Inflections(words[0]), words[0]))
	}
	if at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(b.lang.Conjunctions, word) }); at >= 0 {
		for _, half := range [][]string{words[:at], words[at+1:]} {
			if len(half) > 1 {
				b.addInflected(Split, half) // "computer vision" and "pattern recognition"
			}
		}
	}
	for _, word := range content {
		if word == head {
			b.addInflected(Loose, []string{word})
		} else if len(word) >= minPart {
			b.addInflected(Partial, []string{word})
		}
	}
}

// addCompoundPieces adds "Film- und TV-Regisseur" and "Regisseur" for "Filmregisseur". With no
// dictionary, it can part only a compound that starts with one of the heads.
func (b *Builder) addCompoundPieces(word string) {
	for _, first := range b.heads {
		rest, ok := strings.CutPrefix(word, first[0])
		if !ok || len(first) > 1 || len(rest) < minCompoundHead {
			continue
		}
		b.addInflected(Split, []string{first[0], "", rest})
		if b.lang.Things[rest] {
			b.addInflected(Headless, []string{rest}) // a "Filmdrama" is a "Drama"
		} else {
			b.addInflected(Loose, []string{rest})
		}
	}
}

// addAcronym adds "Massachusetts Institute of Technology (MIT)".
func (b *Builder) addAcronym(words []string) {
	var initials []rune
	for _, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); !b.lang.IsFunctionWord(word) {
			initials = append(initials, first)
		}
	}
	if len(initials) > 1 && b.isWorthKeeping(string(initials)) {
		b.add(Given, introduces|silent, append(slices.Clip(words), string(initials))...)
	}
}
