package text

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/triplescore/triplescore/data/language"
)

// A Linker marks the mentions in articles. It is safe for concurrent use.
type Linker struct {
	lang *language.Language
	// entities maps a full name, as text has it, to its entity; "" if there are several.
	entities map[string]string
	// longest is the most words in any name that starts with a given word.
	longest map[string]int
}

// A Name is an entity and what it is called in text: "Sade (singer)" is called "Sade".
type Name struct{ Entity, Called string }

// NewLinker links these names wherever they are written in full.
func NewLinker(lang *language.Language, names []Name) *Linker {
	l := &Linker{lang: lang, entities: make(map[string]string, len(names)), longest: map[string]int{}}
	for _, name := range names {
		words := splitWords(name.Called, nil)
		// One word alone is too often a common word or somebody else's first name.
		if len(words) < 2 {
			continue
		}
		written, first := between(name.Called, words[0], words[len(words)-1]), between(name.Called, words[0], words[0])
		if other, taken := l.entities[written]; !taken || name.Entity == name.Called {
			l.entities[written] = name.Entity
		} else if other != name.Entity && !strings.HasPrefix(name.Entity, other+" (") {
			l.entities[written] = ""
		}
		l.longest[first] = max(l.longest[first], len(words))
	}
	return l
}

func between(text string, first, last Span) string { return text[first.Start:last.End] }

// A splitter is too large to make for each sentence.
type splitter struct {
	Scanner
	sentence []byte
}

var splitters = sync.Pool{New: func() any { return new(splitter) }}

// splitWords leaves out mentions that are marked already.
func splitWords(sentence string, words []Span) []Span {
	s := splitters.Get().(*splitter)
	defer splitters.Put(s)
	s.sentence = append(s.sentence[:0], sentence...)
	for s.Reset(s.sentence); s.Scan(); {
		if s.Token[0] != EntityMark {
			words = append(words, Span{s.Start, s.End})
		}
	}
	return words
}

// Link appends an article to out, a sentence on each line, in the format of wiki-sentences.
// A person is linked by name, surname and pronoun, and any other subject by name, "it" and "the film".
func (l *Linker) Link(out []byte, subject Name, article string) []byte {
	article = norm.NFC.String(article)
	own := newOwner(l.lang, subject, article)
	heading, article := own.cutHeading(subject.Called, article)
	if heading != "" {
		out = append(append(appendMention(out, subject.Entity, ""), withoutMarkup.Replace(heading)...), '\n')
	}
	var words []Span
	count := 0
	for sentence := range Sentences(l.lang, article) {
		if count == 0 && (sentence == subject.Entity || sentence == subject.Called) {
			continue // extractors repeat the title
		}
		words = splitWords(sentence, words[:0])
		copied := 0
		for i := 0; i < len(words); {
			entity, length := subject.Entity, own.fullName(sentence, words[i:])
			if i == 0 && count == 0 {
				length = max(length, own.openingName(sentence, words))
			}
			if length == 0 {
				entity, length = l.fullName(sentence, words[i:])
			}
			if length == 0 {
				entity, length = subject.Entity, own.shortMention(sentence, words, i)
			}
			if length > 0 {
				out = append(out, sentence[copied:words[i].Start]...)
				out = appendMention(out, entity, between(sentence, words[i], words[i+length-1]))
				copied = words[i+length-1].End
			}
			i += max(length, 1)
		}
		out = append(append(out, sentence[copied:]...), '\n')
		count++
	}
	return out
}

func (l *Linker) fullName(sentence string, words []Span) (entity string, length int) {
	if !isCapitalized(sentence[words[0].Start:]) {
		return "", 0
	}
	for length = min(l.longest[between(sentence, words[0], words[0])], len(words)); length > 1; length-- {
		if entity = l.entities[between(sentence, words[0], words[length-1])]; entity != "" {
			return entity, length
		}
	}
	return "", 0
}

// withoutMarkup keeps a name from breaking the mention round it.
var withoutMarkup = strings.NewReplacer("[", "(", "]", ")", "|", "/")

// EntityName is the name by which mentions refer to the subject of an article.
func EntityName(title string) string { return withoutMarkup.Replace(title) }

func appendMention(out []byte, entity, surface string) []byte {
	out = append(append(out, EntityMark), EntityName(entity)...)
	return append(append(append(out, '|'), withoutMarkup.Replace(surface)...), ']')
}

func isCapitalized(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}
