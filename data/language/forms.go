package language

import (
	"strings"
	"sync"

	"github.com/aaaton/golem/v4"
	"github.com/aaaton/golem/v4/dicts/en"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/spanish"
)

// endings maps the ending of a word to those that may replace it.
type endings map[string][]string

func newEndings(lines [][]string) endings {
	e := make(endings, len(lines))
	for _, line := range lines {
		for i := range line {
			line[i] = strings.Trim(line[i], "-:")
		}
		e[line[0]] = line[1:]
	}
	return e
}

// maxEnding is in bytes.
const maxEnding = 16

// replace applies the rule for the longest ending that the word has, and leaves out forms of
// under least bytes.
func (e endings) replace(word string, least int) []string {
	for cut := max(len(word)-maxEnding, 0); cut <= len(word); cut++ {
		if others, ok := e[word[cut:]]; ok {
			forms := make([]string, 0, len(others))
			for _, other := range others {
				if cut+len(other) >= least {
					forms = append(forms, word[:cut]+other)
				}
			}
			return forms
		}
	}
	return nil
}

// Inflections returns a word's plural and female forms. They follow rules, so some are no words.
func (l *Language) Inflections(word string) []string { return l.inflections.replace(word, 3) }

// Derivations returns the words that rules derive from a word, or it from: "satirical" for "satire".
// Most are no words.
func (l *Language) Derivations(word string) []string {
	const least = 4 // "war" must not give "waring", nor "popish" "pop"
	if len(word) < least {
		return nil
	}
	return l.derivations.replace(word, least)
}

// Plural returns the regular plural of a noun.
func (l *Language) Plural(noun string) string {
	if forms := l.inflections.replace(noun, 0); len(forms) > 0 {
		return forms[0]
	}
	return noun
}

var stemmers = map[string]func(*snowballstem.Env) bool{
	"english": english.Stem,
	"french":  french.Stem,
	"german":  german.Stem,
	"italian": italian.Stem,
	"spanish": spanish.Stem,
}

// Stem returns a word's Snowball stem. The neutral analysis leaves it as it is.
func (l *Language) Stem(word string) string {
	stem, ok := stemmers[l.stemmer]
	if !ok {
		return word
	}
	env := snowballstem.NewEnv(word)
	stem(env)
	return env.Current()
}

var dictionaries = map[string]func() (*golem.Lemmatizer, error){
	"english": sync.OnceValues(func() (*golem.Lemmatizer, error) { return golem.New(en.New()) }),
}

// Lemmatizer returns a function from a word to its dictionary form. Loading a dictionary is slow,
// so it is for a whole vocabulary and not for one text.
//
// A language without one takes for a lemma the first word that it was given with the same stem.
// So give it the most frequent words first, from one goroutine.
func (l *Language) Lemmatizer() (func(word string) string, error) {
	if load, ok := dictionaries[l.lemmas]; ok {
		dictionary, err := load()
		if err != nil {
			return nil, err
		}
		return dictionary.LemmaLower, nil
	}
	first := map[string]string{}
	return func(word string) string {
		stem := l.Stem(word)
		if first[stem] == "" {
			first[stem] = word
		}
		return first[stem]
	}, nil
}
