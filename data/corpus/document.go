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
	titled := x.titled(entity)
	return len(x.postingsOf(entity, titled)), int(x.articles.At(titled).To - x.articles.At(titled).From)
}

// titled returns the entity that has an entity's article. That is itself, unless it has none and just
// one title differs from its name only in letter case or Unicode form, and no other text mentions that.
func (x *Index) titled(entity int) int {
	if x.format1 != nil || x.articles.At(entity).To > 0 {
		return entity
	}
	var titles []int
	for _, name := range x.Entities.Alike(x.Entities.At(entity)) {
		if other, _ := x.Entities.Find(name); x.articles.At(other).To > 0 {
			titles = append(titles, other)
		}
	}
	if len(titles) != 1 {
		return entity
	}
	own := x.articles.At(titles[0])
	if slices.ContainsFunc(x.postings.At(titles[0]), func(sentence uint32) bool { return sentence < own.From || sentence >= own.To }) {
		return entity
	}
	return titles[0]
}

func (x *Index) postingsOf(entity, titled int) []uint32 {
	if titled == entity {
		return x.postings.At(entity)
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(x.postings.At(entity), x.postings.At(titled)))))
}

// Document gathers the text about a subject. It is empty if there is none.
func (x *Index) Document(subject string) *document.Document {
	if entity := x.Entity(subject); entity >= 0 {
		return x.EntityDocument(entity)
	}
	return document.New(x, subject, document.EntityToken(x, subject), nil, nil)
}

// EntityDocument is Document for an entity's number.
func (x *Index) EntityDocument(entity int) *document.Document { return x.document(entity, true) }

// LeadDocument is EntityDocument without the mentions, if the entity has an article. It is much quicker.
func (x *Index) LeadDocument(entity int) *document.Document { return x.document(entity, false) }

func (x *Index) document(entity int, whole bool) *document.Document {
	titled, self := x.titled(entity), x.EntityToken(entity)
	numbers := x.articles.At(titled)
	article := x.read(int(numbers.To-numbers.From), func(i int) uint32 { return numbers.From + uint32(i) })
	var mentions []document.Sentence
	if whole = whole || len(article) == 0; whole {
		mentions = x.mentions(x.postingsOf(entity, titled))
	}
	if alias := x.EntityToken(titled); alias != self {
		for _, s := range slices.Concat(article, mentions) {
			for i, t := range s.Tokens {
				if t == alias {
					s.Tokens[i] = self
				}
			}
		}
	}
	if whole {
		return document.New(x, x.Entities.At(entity), self, article, mentions)
	}
	d := document.New(x, x.Entities.At(entity), self, nil, nil)
	d.Article = article // given to New, it would stand in for the mentions
	return d
}

func (x *Index) mentions(postings []uint32) []document.Sentence {
	return x.read(len(postings), func(i int) uint32 { return postings[i] })
}

// read returns n sentences by their numbers.
func (x *Index) read(n int, number func(i int) uint32) []document.Sentence {
	sentences, size := make([]document.Sentence, n), 0
	for i := 0; i < n && x.format1 == nil; i++ {
		x.codes.Prefetch(int(number(i)))
	}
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
	replaced := x.articles.At(x.titled(entity))
	elsewhere := slices.DeleteFunc(slices.Clone(x.postings.At(entity)), func(number uint32) bool { return replaced.From <= number && number < replaced.To })
	return document.Parse(x, x.Entities.At(entity), article, x.mentions(elsewhere))
}
