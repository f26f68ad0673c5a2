package document

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

// A Token is a word or an entity.
type Token = uint32

// Foreign marks the token of a word that a corpus lacks. Its other bits hash the word, so that
// it can still be matched in text that comes later.
const Foreign Token = 1 << 31

// A Corpus numbers words, and holds sentences. It is safe for concurrent use.
type Corpus interface {
	Language() *language.Language
	// Token returns that of a lower-case word, or of text.EntityMark and a name.
	Token(word string) Token
	// Word returns a token's word, or its entity's name. It is "" for a Foreign token.
	Word(t Token) (word string, isEntity bool)
	// Written returns a sentence as it was written.
	Written(sentence uint32) []byte
}

// NoCorpus is the empty Corpus, to which all words are foreign.
type NoCorpus struct{ In *language.Language }

// Language implements Corpus.
func (c NoCorpus) Language() *language.Language { return c.In }

// Token implements Corpus.
func (NoCorpus) Token(word string) Token { return Foreign | Token(xxh3.HashString(word)) }

// Word implements Corpus.
func (NoCorpus) Word(Token) (string, bool) { return "", false }

// Written implements Corpus.
func (NoCorpus) Written(uint32) []byte { return nil }

// Tokens tokenises a short text.
func Tokens(corpus Corpus, phrase string) []Token { return appendTokens(nil, corpus, []byte(phrase)) }

func appendTokens(tokens []Token, corpus Corpus, line []byte) []Token {
	var s text.Scanner
	for s.Reset(line); s.Scan(); {
		tokens = append(tokens, corpus.Token(Canonical(string(s.Token))))
	}
	return tokens
}

// EntityToken returns the token of an entity's mentions.
func EntityToken(corpus Corpus, name string) Token {
	return corpus.Token(string(text.EntityMark) + text.EntityName(name))
}

// Canonical gives all spellings of an entity one form, and leaves a word as it is.
func Canonical(token string) string {
	if token[0] != text.EntityMark {
		return token
	}
	return string(text.EntityMark) + data.Tidy(token[1:])
}

// CutMark tells an entity's name from a word.
func CutMark(token string) (word string, isEntity bool) {
	return strings.CutPrefix(token, string(text.EntityMark))
}
