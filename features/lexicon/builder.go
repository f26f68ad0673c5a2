package lexicon

import (
	"slices"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
)

// An Alias is another phrase for a value.
type Alias struct{ Value, Phrase string }

const (
	// A phrase that is not a whole name says nothing once it stands for more values than this, and
	// would cost time for each of them.
	maxSharing        = 12
	maxSharingPartial = 3
	// A list of more values than this keeps only the made-up forms that its corpus has.
	longList = 2000
)

// A Builder gathers the phrases of a list of values, which are numbered by their place in it.
type Builder struct {
	// corpus gives the tokens, and attested says which words there are.
	corpus, attested document.Corpus
	lang             *language.Language
	// heads are the language's, and those that many of the names share.
	heads  [][]string
	frugal bool

	entries []Entry
	starts  []key
	// flags has those of all the phrases of each value.
	flags []flags
	// value is the one whose phrases are being added.
	value uint32
}

// New returns the lexicon of these names.
func New(corpus document.Corpus, names []string) *Lexicon {
	return NewBuilder(corpus, names, nil).Lexicon()
}

// NewBuilder adds the phrases that need no learning.
func NewBuilder(corpus document.Corpus, names []string, aliases []Alias) *Builder {
	return newBuilder(corpus, corpus, names, aliases)
}

// NewPortableBuilder adds the same phrases as NewBuilder, for text that is read without the corpus.
func NewPortableBuilder(corpus document.Corpus, names []string, aliases []Alias) *Builder {
	return newBuilder(document.NoCorpus{In: corpus.Language()}, corpus, names, aliases)
}

func newBuilder(corpus, attested document.Corpus, names []string, aliases []Alias) *Builder {
	const usualPhrases = 16
	_, none := attested.(document.NoCorpus)
	b := &Builder{corpus: corpus, attested: attested, lang: corpus.Language(), frugal: len(names) > longList && !none}
	b.entries = make([]Entry, 0, usualPhrases*min(len(names), longList))
	b.flags = make([]flags, len(names))
	words := make([][]string, len(names))
	for i, name := range names {
		words[i] = properWords(name)
	}
	b.heads = append(sharedHeads(b.lang, words), b.lang.Heads...)
	given := map[string][]string{}
	for _, a := range aliases {
		given[a.Value] = append(given[a.Value], a.Phrase)
	}
	for i, name := range names {
		b.value = uint32(i)
		b.addValue(name, words[i], given[name])
	}
	return b
}

// Learn adds a word for a value, for the cross-fitting parts that have a bit in parts.
func (b *Builder) Learn(value uint32, word string, kind Kind, parts uint16) {
	b.entries = append(b.entries, Entry{key: key(0).then(b.corpus.Token(word)), value: value, kind: kind, flags: b.flags[value], parts: parts})
}

// Lexicon returns the phrases that have been added so far.
func (b *Builder) Lexicon() *Lexicon {
	sortEntries(b.entries)
	kept := make([]Entry, 0, len(b.entries))
	for rest := b.entries; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].key == rest[0].key {
			n++
		}
		kept, rest = appendTelling(kept, rest[:n]), rest[n:]
	}
	return newLexicon(kept, b.starts)
}

// appendTelling takes the entries of one phrase. It keeps the surest for each value, unless too many
// values share the phrase. Learned words are not counted, since a part must not see the others'.
func appendTelling(kept, entries []Entry) []Entry {
	isRepeat := func(i int) bool {
		return i > 0 && entries[i-1].value == entries[i].value && entries[i-1].parts == allParts && entries[i-1].flags&silent == 0
	}
	values := 0
	for i, e := range entries {
		if !isRepeat(i) && e.parts == allParts && e.flags&silent == 0 {
			values++
		}
	}
	for i, e := range entries {
		shared := e.kind > Given && values > maxSharing || e.kind == Partial && values > maxSharingPartial
		if e.parts != allParts || !isRepeat(i) && !shared {
			kept = append(kept, e)
		}
	}
	return kept
}

// add adds a phrase as it is written. An empty word is a gap.
func (b *Builder) add(kind Kind, f flags, words ...string) {
	var k key
	for i, word := range words {
		if i > 0 {
			b.starts = append(b.starts, k)
		}
		if word == "" {
			k = k.mix(gap)
		} else {
			k = k.then(b.corpus.Token(word))
		}
	}
	if len(words) > 0 {
		b.entries = append(b.entries, Entry{k, b.value, kind, f | b.flags[b.value], allParts})
	}
}

// addVaried adds the phrase with each of forms in place of words[at].
func (b *Builder) addVaried(kind Kind, f flags, words []string, at int, forms []string) {
	varied := slices.Clone(words)
	for _, form := range forms {
		if varied[at] = form; b.isWorthKeeping(form) {
			b.add(kind, f, varied...)
		}
	}
}

func (b *Builder) isWorthKeeping(madeUp string) bool {
	return !b.lang.IsFunctionWord(madeUp) && (!b.frugal || b.attested.Token(madeUp)&document.Foreign == 0)
}
