package corpus

import (
	"bytes"
	"iter"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/text"
)

// A Sentence is a tokenised sentence.
type Sentence struct {
	Tokens []Token
	// Number is its place in the corpus, in which a page's sentences follow each other.
	Number uint32

	// written is set for text that is not in the index.
	written []byte
}

// A Document is all the text about one subject.
type Document struct {
	// Self is the token of the subject's mentions.
	Self Token
	// Article is its own article, and Mentions the sentences that mention it.
	Article, Mentions []Sentence
}

// Spread yields up to limit evenly spaced sentences.
func Spread(sentences []Sentence, limit int) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		n := min(len(sentences), limit)
		for i := 0; i < n && yield(sentences[i*len(sentences)/n]); i++ {
		}
	}
}

// Entity returns a subject's number, or -1.
func (x *Index) Entity(subject string) int {
	if entity, ok := x.Entities.Find(text.EntityName(subject)); ok {
		return entity
	}
	return -1
}

// Sizes counts the sentences that mention a subject, and those of its article.
func (x *Index) Sizes(subject string) (mentions, article int) {
	entity := x.Entity(subject)
	if entity < 0 {
		return 0, 0
	}
	return len(x.postings.At(entity)), int(x.articles.At(entity).To - x.articles.At(entity).From)
}

// Document gathers the text about a subject. It is empty if there is none.
func (x *Index) Document(subject string) Document {
	if entity := x.Entity(subject); entity >= 0 {
		return x.EntityDocument(entity)
	}
	return Document{Self: x.Token(string(text.EntityMark) + text.EntityName(subject))}
}

// EntityDocument is Document for an entity's number.
func (x *Index) EntityDocument(entity int) Document {
	d := Document{Self: x.EntityToken(entity)}
	article, postings := x.articles.At(entity), x.postings.At(entity)
	d.Article = make([]Sentence, article.To-article.From)
	for i := range d.Article {
		d.Article[i] = x.sentence(article.From + uint32(i))
	}
	d.Mentions = make([]Sentence, len(postings))
	for i, number := range postings {
		d.Mentions[i] = x.sentence(number)
	}
	d.borrowMentions()
	return d
}

func (x *Index) sentence(number uint32) Sentence {
	return Sentence{Tokens: x.tokens.At(int(number)), Number: number}
}

// borrowMentions stands the article in for sentences that the running text lacks.
func (d *Document) borrowMentions() {
	if len(d.Mentions) > 0 {
		return
	}
	for _, s := range d.Article {
		if slices.Contains(s.Tokens, d.Self) {
			d.Mentions = append(d.Mentions, s)
		}
	}
}

// WithArticle is Document with an article that the index has not seen, in place of any that it has.
func (x *Index) WithArticle(subject, article string) Document {
	d := x.Document(subject)
	if entity := x.Entity(subject); entity >= 0 {
		subject = x.Entities.At(entity)
		if len(x.postings.At(entity)) == 0 {
			d.Mentions = nil
		}
	}
	d.Article = nil
	for line := range bytes.Lines(text.NewLinker(x.Language(), nil).Link(nil, nameOf(subject), article)) {
		if tokens := x.Tokens(string(line)); len(tokens) > 0 {
			d.Article = append(d.Article, Sentence{tokens, uint32(len(d.Article)), bytes.TrimSpace(line)})
		}
	}
	d.borrowMentions()
	return d
}

func nameOf(entity string) text.Name {
	called, _ := data.SplitName(entity)
	return text.Name{Entity: entity, Called: called}
}
