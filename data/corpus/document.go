package corpus

import (
	"slices"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/internal/kernel"
)

// Entity returns a subject's number, or -1. A subject without an article gets the one that it
// redirects to, unless the text mentions it more often under its own name.
func (x *Index) Entity(subject string) int {
	name := text.EntityName(subject)
	entity, found := x.Entities.Find(name)
	if !found {
		entity = -1
	}
	if x.redirectEntities.Len() == 0 || found && x.articles.At(entity).To > 0 {
		return entity
	}
	if redirect, ok := x.redirects.Find(name); ok {
		if target := int(x.redirectEntities.At(redirect)); !found || len(x.postings.At(target)) >= len(x.postings.At(entity)) {
			return target
		}
	}
	return entity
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
func (x *Index) Document(subject string) *document.Document {
	if entity := x.Entity(subject); entity >= 0 {
		return x.EntityDocument(entity)
	}
	return document.New(x, subject, document.EntityToken(x, subject), nil, nil)
}

// EntityDocument is Document for an entity's number.
func (x *Index) EntityDocument(entity int) *document.Document {
	numbers := x.articles.At(entity)
	article := x.read(int(numbers.To-numbers.From), func(i int) uint32 { return numbers.From + uint32(i) })
	return document.New(x, x.Entities.At(entity), x.EntityToken(entity), article, x.mentions(entity))
}

func (x *Index) mentions(entity int) []document.Sentence {
	postings := x.postings.At(entity)
	return x.read(len(postings), func(i int) uint32 { return postings[i] })
}

// read returns n sentences by their numbers.
func (x *Index) read(n int, number func(i int) uint32) []document.Sentence {
	sentences, size := make([]document.Sentence, n), 0
	for i := range sentences {
		s := &sentences[i]
		if s.Number = number(i); x.format1 != nil {
			s.Tokens = x.format1.tokens.At(int(s.Number))
		} else {
			codes := x.codes.At(int(s.Number))
			kernel.Prefetch(codes)
			size += len(codes)
		}
	}
	tokens := make([]Token, 0, size)
	for i := 0; i < n && size > 0; i++ {
		start := len(tokens)
		tokens = x.appendTokens(tokens, sentences[i].Number)
		sentences[i].Tokens = slices.Clip(tokens[start:])
	}
	return sentences
}

// WithArticle is Document with an article that the index has not seen, in place of any that it has.
func (x *Index) WithArticle(subject, article string) *document.Document {
	entity := x.Entity(subject)
	if entity < 0 {
		return document.Parse(x, subject, article, nil)
	}
	return document.Parse(x, x.Entities.At(entity), article, x.mentions(entity))
}
