// Package corpus reads and tokenises the text once, into a memory-mapped index.
//
// The arrays of its stage (package store has the byte layout of each kind):
//
//	codes              lists of uint16: each sentence's tokens, in one code or two
//	spelling           lists of bytes: for each 32 sentences, the length and the spelling of each
//	vocabulary         dictionary: token to word, or to "[" and the entity's name
//	entities           names: entity number to name
//	entity.tokens      uint32 for each entity: its token
//	token.entities     int32 for each token: its entity, or -1
//	postings           lists of uint32: the running sentences that mention each entity
//	articles           two uint32 for each entity: its article's first sentence and its end
//	redirects          names: the other titles of articles
//	redirect.entities  uint32 for each of those: its entity
//	summary            CBOR: Summary
//
// The articles' sentences come first, then those of wiki-sentences. The running text
// is wiki-sentences if there is one, and else the articles. Tokens are numbered in order
// of first appearance, whatever the number of threads.
package corpus

import (
	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/internal/store"
)

// A Token is a word or an entity.
type Token = document.Token

// Summary counts what was read, and what was passed over.
type Summary struct {
	Sentences  int `json:"sentences"` // of running text
	Tokens     int `json:"tokens"`    // of running text
	Vocabulary int `json:"vocabulary"`
	Entities   int `json:"entities"`
	Articles   int `json:"articles"`
	// Language is its code. An index that has none is in English.
	Language string `json:"language"`
	Skipped
}

// Skipped counts the input that is not in the index.
type Skipped struct {
	EmptyLines        int `json:"empty_lines"`
	EmptyArticles     int `json:"empty_articles"`
	DuplicateArticles int `json:"duplicate_articles"`
	// OtherRecords are pages of other namespaces, and records that are no pages.
	OtherRecords int `json:"other_records"`
	// Debris is bytes that are not UTF-8, and tokens beyond text.MaxTokenBytes.
	Debris int `json:"debris"`
}

type sentenceRange struct{ From, To uint32 }

// blockSentences share one list of spellings, whose start would cost a quarter as much as a spelling.
const blockSentences = 32

// An Index is safe for concurrent use.
type Index struct {
	Digest   store.Digest
	Summary  Summary
	Entities data.Names

	sentences        int
	codes            store.Lists[uint16]
	spelling         store.Lists[byte]
	format1          *format1
	redirects        data.Names
	redirectEntities store.Array[uint32]
	vocabulary       store.Dictionary
	entityTokens     store.Array[Token]
	tokenEntities    store.Array[int32]
	postings         store.Lists[uint32]
	articles         store.Array[sentenceRange]
}

// Open maps an index that Build wrote.
func Open(s *store.Stage) *Index {
	x := &Index{
		Digest:        s.Digest,
		Entities:      data.GetNames(s, "entities"),
		vocabulary:    store.GetDictionary(s, "vocabulary"),
		entityTokens:  store.Get[Token](s, "entity.tokens"),
		tokenEntities: store.Get[int32](s, "token.entities"),
		postings:      store.GetLists[uint32](s, "postings"),
		articles:      store.Get[sentenceRange](s, "articles"),
	}
	if s.Has("text") {
		x.format1 = openFormat1(s)
		x.sentences = x.format1.tokens.Len()
	} else {
		x.codes, x.spelling = store.GetLists[uint16](s, "codes"), store.GetLists[byte](s, "spelling")
		x.sentences = x.codes.Len()
		x.redirects, x.redirectEntities = data.GetNames(s, "redirects"), store.Get[uint32](s, "redirect.entities")
	}
	s.Value("summary", &x.Summary)
	return x
}

// Language is the language of the text.
func (x *Index) Language() *language.Language { return language.Get(x.Summary.Language) }

// Token implements document.Corpus.
func (x *Index) Token(word string) Token {
	if id, ok := x.vocabulary.Find(word); ok {
		return Token(id)
	}
	return document.NoCorpus{}.Token(word)
}

// Word implements document.Corpus.
func (x *Index) Word(t Token) (word string, isEntity bool) {
	if int(t) >= x.Summary.Vocabulary {
		return "", false
	}
	return document.CutMark(x.vocabulary.At(int(t)))
}

// EntityToken returns the token of an entity.
func (x *Index) EntityToken(entity int) Token { return x.entityTokens.At(entity) }

// TokenEntities holds the entity of each token, or -1.
func (x *Index) TokenEntities() []int32 { return x.tokenEntities.All() }

// Written implements document.Corpus.
func (x *Index) Written(sentence uint32) []byte {
	if x.format1 != nil {
		return x.format1.written(sentence)
	}
	spelling, block := cutCounted(x.spelling.At(int(sentence / blockSentences)))
	for range sentence % blockSentences {
		spelling, block = cutCounted(block)
	}
	return spell(spelling, x.appendTokens(nil, sentence), func(t Token) []byte { return x.vocabulary.Bytes(int(t)) })
}
