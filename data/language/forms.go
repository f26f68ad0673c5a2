package language

import (
	"slices"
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

// A rule says which endings may replace one.
type rule struct {
	ending string
	others []string
}

// endings are rules, the longest ending first.
type endings []rule

func newEndings(lines [][]string) endings {
	e := make(endings, len(lines))
	for i, line := range lines {
		for j := range line {
			line[j] = strings.Trim(line[j], "-:")
		}
		e[i] = rule{line[0], line[1:]}
	}
	slices.SortStableFunc(e, func(a, b rule) int { return len(b.ending) - len(a.ending) })
	return e
}

// replace applies the first rule that fits the word, and leaves out forms of under least bytes.
func (e endings) replace(word string, least int) []string {
	for _, r := range e {
		if r.ending != "" && (word == "" || word[len(word)-1] != r.ending[len(r.ending)-1]) {
			continue // much quicker than CutSuffix
		}
		if stem, ok := strings.CutSuffix(word, r.ending); ok {
			forms := make([]string, 0, len(r.others))
			for _, other := range r.others {
				if len(stem)+len(other) >= least {
					forms = append(forms, stem+other)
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

func newAliases(table string) map[string][][]string {
	aliases := map[string][][]string{}
	for line := range strings.Lines(table) {
		names, others, _ := strings.Cut(line, ":")
		all := phrases(names + "," + others)
		for _, name := range phrases(names) {
			aliases[strings.Join(name, " ")] = all
		}
	}
	return aliases
}

// Aliases returns other phrases for what these words name.
func (l *Language) Aliases(words []string) [][]string { return l.aliases()[strings.Join(words, " ")] }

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
