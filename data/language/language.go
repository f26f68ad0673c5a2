package language

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

//go:embed files/*.txt
var files embed.FS

const (
	// DefaultCode is the language of a text that gives no sign of any, and of an index that names none.
	DefaultCode = "en"
	// NeutralCode is ISO 639's code for "undetermined".
	NeutralCode = "und"
)

// A Language is safe for concurrent use. Its words are in lower case, unless a field says otherwise.
type Language struct {
	Code, Name string
	// HeadFirst says that a noun comes before the words that qualify it, and Compounds that they are
	// written as one word.
	HeadFirst, Compounds bool
	// Heads are the words of a name that text may leave out, such as "music" and "video game".
	// Affixes are the same at either end of it, "FC", and WholeNames only seem to have one: "science fiction".
	Heads, Affixes, WholeNames [][]string
	// NotNarrowing are the words that make a name no kind of its head: "vice president".
	NotNarrowing Set
	Grammar
	Punctuation
	Reference

	functionWords            Set
	inflections, derivations endings
	stemmer, lemmas          string
	aliases                  func() map[string][][]string
	gazetteer                func() *gazetteer
}

// Grammar holds the words that patterns look for.
type Grammar struct {
	// Copulas and Determiners open a definition, "is a", and Clauses end it: "who".
	Copulas, Determiners, Clauses []string
	// Roles come before what a subject is or does: "worked as".
	Roles []string
	// Conjunctions join words, and Connectors the parts of a name: "of".
	Conjunctions, Connectors []string
	// Born and BornIn make "born in".
	Born, BornIn []string
	// OriginAfter follow a country that a subject only comes from, "German-born", and
	// OriginBefore lead up to it: "de origen alemán".
	OriginAfter, OriginBefore []string
}

// Punctuation says which stops end a sentence. Its words are as they are written.
type Punctuation struct {
	// The stop after one of Titles never ends a sentence. That after one of Abbreviations or an
	// initial does so only before one of SentenceOpeners.
	Titles, Abbreviations, SentenceOpeners Set
	// Lettered words take a letter that is no initial: "World War I".
	Lettered Set
	// OrdinalStop says that a stop makes a number an ordinal.
	OrdinalStop bool
}

// Reference holds the words by which an article refers to its subject.
type Reference struct {
	// PersonPronouns has a list for each gender. All pronouns are as they are written.
	PersonPronouns               [][]string
	ThingPronouns, GroupPronouns []string
	// Things and Groups are nouns that define a subject that is not a person: "film", "band".
	Things, Groups Set
	// Participles are the endings of words that may follow such a noun: "film directed by".
	Participles []string
	// Definite are the determiners that refer back: "the film".
	Definite []string
	// NameParticles stand inside a name, NameSuffixes after it, and Epithets start what is no surname:
	// "of Aragon". All are as they are written.
	NameParticles, NameSuffixes, Epithets Set
}

// A Set is a set of words.
type Set map[string]bool

// An entry is a file that is parsed on demand.
type entry struct {
	sections func() sections
	language func() *Language
}

var entries = sync.OnceValue(func() map[string]entry {
	all := map[string]entry{}
	names, _ := files.ReadDir("files") // embedded files cannot fail
	for _, name := range names {
		code := strings.TrimSuffix(name.Name(), ".txt")
		split := sync.OnceValue(func() sections { return splitSections(read(code)) })
		all[code] = entry{split, sync.OnceValue(func() *Language { return parse(code, split()) })}
	}
	return all
})

func read(code string) string {
	content, _ := files.ReadFile("files/" + code + ".txt")
	return string(content)
}

// Codes lists the supported languages.
func Codes() []string {
	var codes []string
	for code := range entries() {
		if code != NeutralCode {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	return codes
}

// Get returns the language with a code such as "es" or "es-MX". It is English for "", and
// neutral for a code that is not supported.
func Get(code string) *Language {
	if end := strings.IndexAny(code, "-_"); end >= 0 {
		code = code[:end]
	} else if code == "" {
		code = DefaultCode
	}
	e, ok := entries()[strings.ToLower(code)]
	if !ok {
		e = entries()[NeutralCode]
	}
	return e.language()
}

// Digest changes with the files, for the keys of what is built from them.
func Digest() uint64 {
	var digest uint64
	for _, code := range append(Codes(), NeutralCode) {
		digest = xxh3.HashStringSeed(read(code), digest)
	}
	return digest
}

// English is the default language.
func English() *Language { return Get(DefaultCode) }

// IsNeutral reports whether l stands in for a language that is not supported.
func (l *Language) IsNeutral() bool { return l.Code == NeutralCode }

// IsFunctionWord reports whether a word is one of grammar, with no meaning of its own.
func (l *Language) IsFunctionWord(word string) bool { return l.functionWords[word] }
