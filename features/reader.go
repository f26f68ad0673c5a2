package features

import (
	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features/lexicon"
)

// A Document is a subject's name and text.
type Document = document.Document

// WordVectors say which words are alike. They are safe for concurrent use.
type WordVectors interface {
	// Direction is the mean of lower-case words' vectors at unit length, or zeros.
	Direction(words []string) []float32
	// Of returns the unit vector of a document's token, or nil if it is no content word or has none.
	Of(d *Document, t document.Token) []float32
}

// A Reader holds what it takes to read documents for the values of one relation. It is safe for concurrent use.
type Reader struct {
	Corpus  document.Corpus
	Vectors WordVectors
	Grammar Grammar
	// Lexicon has the phrases of the listed values.
	Lexicon *lexicon.Lexicon
	// Stems and Meanings spare the families that read every word from looking each up again.
	Stems, Meanings *TokenCache
}

// NewReader returns one with no listed values. The corpus may be document.NoCorpus.
func NewReader(corpus document.Corpus, vectors WordVectors) Reader {
	return Reader{Corpus: corpus, Vectors: vectors, Grammar: newGrammar(corpus), Stems: new(TokenCache), Meanings: new(TokenCache)}
}

// Listing returns a reader for which these values, and no others, are listed.
func (r Reader) Listing(names []string) (*Reader, []*Value) {
	values := make([]*Value, len(names))
	for i, name := range names {
		values[i] = r.ListedValue(name, uint32(i))
	}
	r.Lexicon = lexicon.New(r.Corpus, names)
	return &r, values
}

// ListedValue returns the value that the lexicon knows by this number.
func (r *Reader) ListedValue(name string, number uint32) *Value {
	words := r.ContentWords(name)
	return &Value{Name: name, Number: number, Words: words, Direction: r.Vectors.Direction(words)}
}

// UnlistedValue returns a value that the lexicon does not know.
func (r *Reader) UnlistedValue(name string) *Value {
	v := r.ListedValue(name, unlisted)
	v.lexicon = lexicon.New(r.Corpus, []string{name})
	return v
}

// Subject starts on a subject, whose document is loaded when it is first read.
func (r *Reader) Subject(name string, load func() *Document) *Subject {
	return &Subject{Name: name, Part: PartOf(name), Entity: -1, Reader: r, load: load}
}

// Read starts on a subject of which there is just an article.
func (r *Reader) Read(name, article string) *Subject {
	return r.Subject(name, func() *Document { return document.Parse(r.Corpus, name, article, nil) })
}

// ContentWords are the words of a name, without its disambiguator and function words.
func (r *Reader) ContentWords(name string) []string {
	proper, _ := data.SplitName(name)
	all := text.Words(proper)
	var content []string
	for _, word := range all {
		if !r.Corpus.Language().IsFunctionWord(word) {
			content = append(content, word)
		}
	}
	if len(content) == 0 {
		return all
	}
	return content
}
