package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
)

// shortForms are the last words of the names that a document has given so far.
type shortForms struct {
	// values has the value that each word was last the end of. Its filter rules out most tokens by their low bits.
	values map[document.Token]uint32
	filter [8]uint64
}

func (s *shortForms) mayHave(t document.Token) bool { return s.filter[t>>6&7]>>(t&63)&1 == 1 }

// introduce notes the last word of a value's name, if it is written as a proper name. A name of one
// token is a mention.
func (f *Finder) introduce(value uint32, start, end int) {
	last := f.sentence.Tokens[end-1]
	if end-start == 1 {
		entity, _ := f.document.Word(last)
		words := properWords(entity)
		if len(words) < 2 {
			return
		}
		last = f.corpus.Token(words[len(words)-1])
	} else if !f.isProper(end - 1) {
		return
	}
	if f.short.values == nil {
		f.short.values = map[document.Token]uint32{}
	}
	f.short.values[last] = value
	f.short.filter[last>>6&7] |= 1 << (last & 63)
}

// findShort accepts a word that is written as a name, and is not the end of another: a relative's.
func (f *Finder) findShort(at int) {
	value, ok := f.short.values[f.sentence.Tokens[at]]
	if !ok || !f.isProper(at) {
		return
	}
	if at > 0 && f.isProper(at-1) && f.plain[f.spans[at-1].End:f.spans[at].Start] == " " && !f.lang.NameParticles[strings.ToLower(f.written(at-1))] {
		return
	}
	f.add(Entry{value: value, kind: Short, parts: allParts}, at, at+1, false)
}

func (f *Finder) isProper(at int) bool {
	word := f.written(at)
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && !f.lang.IsFunctionWord(strings.ToLower(word))
}

// written returns a token of the sentence as its author wrote it.
func (f *Finder) written(at int) string {
	if f.spans == nil {
		f.plain, f.spans = text.Plain(f.document.Written(f.sentence))
	}
	return f.plain[f.spans[at].Start:f.spans[at].End]
}
