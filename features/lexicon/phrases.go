package lexicon

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
)

// An Alias is another phrase for a value.
type Alias struct{ Value, Phrase string }

// Each line of the table is "Value, Other name of it: alias, alias".
//
//go:embed aliases.txt
var table string

// Table is the embedded table, for the key of a stage that holds its phrases.
func Table() string { return table }

var embedded = sync.OnceValue(func() map[string][]string {
	aliases := map[string][]string{}
	for line := range strings.Lines(table) {
		names, others, _ := strings.Cut(strings.TrimSpace(line), ":")
		for name := range strings.SplitSeq(names, ",") {
			aliases[data.Fold(name)] = strings.Split(names+","+others, ",")
		}
	}
	return aliases
})

// Phrases returns the ways of writing a value that need no learning: its name, its
// aliases, their plurals, a mention of it, and its last word.
func Phrases(corpus document.Corpus, value uint32, name string, aliases []string) []Phrase {
	var phrases []Phrase
	add := func(kind Kind, words ...string) {
		p := Phrase{Value: value, Length: uint8(min(len(words), maxPhraseTokens)), Kind: kind, Parts: math.MaxUint16}
		for i := range p.Length {
			p.Tokens[i] = corpus.Token(words[i])
		}
		if !slices.ContainsFunc(phrases, func(q Phrase) bool { return q.Tokens == p.Tokens && q.Length == p.Length }) {
			phrases = append(phrases, p)
		}
	}
	addWithPlural := func(kind Kind, words []string) {
		if last := len(words) - 1; last >= 0 {
			add(kind, words...)
			add(kind, append(words[:last:last], corpus.Language().Plural(words[last]))...)
		}
	}
	proper, _ := data.SplitName(name)
	words := text.Words(proper)
	if len(words) == 1 {
		add(Literal, words...)
	}
	addWithPlural(Given, words)
	add(Given, string(text.EntityMark)+text.EntityName(name))
	for _, alias := range slices.Concat(embedded()[data.Fold(proper)], aliases) {
		addWithPlural(Given, text.Words(alias))
	}
	if len(words) > 1 {
		addWithPlural(Loose, words[len(words)-1:])
	}
	return phrases
}
