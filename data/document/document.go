// Package document holds the text about one subject, as tokens. A Document is the same whether
// it comes from a corpus's index or from a string.
package document

import (
	"bytes"
	"iter"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

// A Sentence is a tokenised sentence.
type Sentence struct {
	Tokens []Token
	// Number is its place in the corpus, in which a page's sentences follow each other.
	Number uint32

	// written is set for text that no corpus holds.
	written []byte
}

// A Document is all the text about one subject. It belongs to one goroutine.
type Document struct {
	Name string
	// Self is the token of the subject's mentions.
	Self Token
	// Article is its own article, and Mentions the sentences that mention it.
	Article, Mentions []Sentence

	corpus  Corpus
	foreign map[Token]string
}

// New is a document of sentences that a corpus holds. Without mentions, the article's stand in.
func New(corpus Corpus, name string, self Token, article, mentions []Sentence) *Document {
	d := &Document{Name: name, Self: self, Article: article, Mentions: mentions, corpus: corpus}
	for i := 0; i < len(article) && len(mentions) == 0; i++ {
		if slices.Contains(article[i].Tokens, self) {
			d.Mentions = append(d.Mentions, article[i])
		}
	}
	return d
}

// Parse reads an article as the index would. The mentions, if any, are the corpus's.
func Parse(corpus Corpus, name, article string, mentions []Sentence) *Document {
	var sentences []Sentence
	for line := range bytes.Lines(text.NewLinker(corpus.Language(), nil).Link(nil, NameOf(name), article)) {
		if tokens := appendTokens(nil, corpus, line); len(tokens) > 0 {
			sentences = append(sentences, Sentence{tokens, uint32(len(sentences)), bytes.TrimSpace(line)})
		}
	}
	return New(corpus, name, EntityToken(corpus, name), sentences, mentions)
}

// NameOf says what text calls an entity.
func NameOf(entity string) text.Name {
	called, _ := data.SplitName(entity)
	return text.Name{Entity: entity, Called: called}
}

// Language is the one that it is read in.
func (d *Document) Language() *language.Language { return d.corpus.Language() }

// Sentences counts those of both lists.
func (d *Document) Sentences() int { return len(d.Article) + len(d.Mentions) }

// Written returns a sentence as it was written, with the markup of its mentions.
func (d *Document) Written(s Sentence) []byte {
	if s.written != nil {
		return s.written
	}
	return d.corpus.Written(s.Number)
}

// Word returns the word of one of the document's tokens, or the name of its entity.
func (d *Document) Word(t Token) (word string, isEntity bool) {
	if t&Foreign == 0 {
		return d.corpus.Word(t)
	}
	if d.foreign == nil {
		d.foreign = d.foreignWords()
	}
	return CutMark(d.foreign[t])
}

func (d *Document) foreignWords() map[Token]string {
	words := map[Token]string{}
	var s text.Scanner
	for _, sentence := range d.Article {
		s.Reset(sentence.written)
		for i := 0; s.Scan(); i++ {
			if t := sentence.Tokens[i]; t&Foreign != 0 && words[t] == "" {
				words[t] = Canonical(string(s.Token))
			}
		}
	}
	return words
}

// Spread yields up to limit evenly spaced sentences.
func Spread(sentences []Sentence, limit int) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		n := min(len(sentences), limit)
		for i := 0; i < n && yield(sentences[i*len(sentences)/n]); i++ {
		}
	}
}
