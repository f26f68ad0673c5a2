package lexicon

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

const (
	// A split name has up to maxGap words inside it if they hold a conjunction, and else up to maxBareGap.
	maxGap     = 5
	maxBareGap = 2
	// minCompoundHead is in bytes. Shorter words end too many others by chance.
	minCompoundHead = 5
)

// A Finder reads the sentences of one document in order, since a name may introduce its short form.
type Finder struct {
	lexicon  *Lexicon
	corpus   document.Corpus
	lang     *language.Language
	document *document.Document
	part     int

	short shortForms

	sentence document.Sentence
	found    []candidate
	// plain is the sentence as it was written, and spans are its tokens, once they are needed.
	plain string
	spans []text.Span
}

// A candidate is a match that others may yet void.
type candidate struct {
	Match
	flags  flags
	gapped bool
}

// NewFinder starts on a document, for a subject in this cross-fitting part.
func (l *Lexicon) NewFinder(corpus document.Corpus, d *document.Document, part int) *Finder {
	return &Finder{lexicon: l, corpus: corpus, lang: corpus.Language(), document: d, part: part}
}

// Find appends a sentence's matches to dst, by their start. Those of different values may overlap:
// "singer-songwriter" names three professions.
func (f *Finder) Find(dst []Match, sentence document.Sentence) []Match {
	f.sentence, f.spans, f.found = sentence, nil, f.found[:0]
	for start, token := range sentence.Tokens {
		if k := key(0).then(token); f.lexicon.mayStart(k) {
			f.findPhrases(sentence.Tokens, start, k)
		}
		if f.lang.Compounds {
			f.findInCompound(token, start)
		}
		if f.short.mayHave(token) {
			f.findShort(start)
		}
	}
	if len(f.found) == 0 {
		return dst
	}
	first := len(dst)
	dst = resolve(dst, f.found, f.lang.HeadFirst)
	slices.SortStableFunc(dst[first:], func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return dst
}

func (f *Finder) add(e Entry, start, end int, gapped bool) {
	if e.parts>>f.part&1 == 1 && e.flags&silent == 0 {
		m := Match{Value: e.value, Start: int32(start), End: int32(end), Kind: e.kind, Country: e.flags&country != 0, FromCorpus: e.parts != allParts}
		f.found = append(f.found, candidate{m, e.flags, gapped})
	}
}

// findPhrases finds those that start with tokens[start], whose key is k.
func (f *Finder) findPhrases(tokens []document.Token, start int, k key) {
	if open := k.mix(gap); f.lexicon.mayStart(open) {
		f.findSplit(tokens, start, open)
	}
	for end := start + 1; f.lexicon.mayStart(k); end++ {
		for _, e := range f.lexicon.lookUp(k) {
			if f.add(e, start, end, false); e.flags&introduces != 0 {
				f.introduce(e.value, start, end)
			}
		}
		if end == len(tokens) {
			break
		}
		k = k.then(tokens[end])
	}
}

func (f *Finder) findSplit(tokens []document.Token, start int, open key) {
	for last := start + 1; last < min(len(tokens), start+2+maxGap); last++ {
		if k := open.then(tokens[last]); f.lexicon.mayStart(k) {
			if entries := f.lexicon.lookUp(k); len(entries) > 0 && f.maySplit(tokens[start+1:last]) {
				for _, e := range entries {
					f.add(e, start, last+1, true)
				}
			}
		}
	}
}

// maySplit reports whether words may stand inside a name, and leave it one noun phrase.
func (f *Finder) maySplit(between []document.Token) bool {
	joined := false
	for _, token := range between {
		word, isEntity := f.document.Word(token)
		switch {
		case slices.Contains(f.lang.Conjunctions, word):
			joined = true
		case f.lang.HeadFirst && slices.Contains(f.lang.Connectors, word):
		case isEntity || f.lang.IsFunctionWord(word):
			return false
		}
	}
	return joined || len(between) <= maxBareGap
}

// findInCompound finds "Schauspieler" in "Filmschauspielerin", and "Rock" in "Rockband". It leaves
// out countries, since "weißrussisch" is not "russisch".
func (f *Finder) findInCompound(token document.Token, at int) {
	word, isEntity := f.document.Word(token)
	find := func(piece string, asKind func(Kind) Kind) {
		if k := key(0).then(f.corpus.Token(piece)); f.lexicon.mayStart(k) {
			for _, e := range f.lexicon.lookUp(k) {
				if e.kind <= Loose && e.flags&country == 0 {
					e.kind = asKind(e.kind)
					f.add(e, at, at+1, false)
				}
			}
		}
	}
	for cut := minPart; cut < len(word)-minPart && !isEntity; cut++ {
		if !utf8.RuneStart(word[cut]) {
			continue
		}
		rest := word[cut:]
		if len(rest) >= minCompoundHead {
			find(rest, func(kind Kind) Kind { return max(kind, Split) })
		}
		find(word[:cut], func(kind Kind) Kind {
			if kind == Headless || f.lang.Things[rest] || f.lang.Groups[rest] {
				return max(kind, Split)
			}
			return Partial
		})
	}
}
