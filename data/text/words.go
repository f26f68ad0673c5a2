package text

import (
	"strings"
	"sync"

	"github.com/aaaton/golem/v4"
	"github.com/aaaton/golem/v4/dicts/en"
)

// Plural is the regular plural of a lower-case noun.
func Plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "man"):
		return strings.TrimSuffix(noun, "man") + "men"
	case len(noun) > 1 && noun[len(noun)-1] == 'y' && !strings.ContainsRune("aeiou", rune(noun[len(noun)-2])):
		return noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return noun + "s"
}

// Lemmatizer loads the dictionary, once, and returns a function from a lower-case
// word to its dictionary form.
var Lemmatizer = sync.OnceValues(func() (func(string) string, error) {
	lemmatizer, err := golem.New(en.New())
	if err != nil {
		return nil, err
	}
	return lemmatizer.LemmaLower, nil
})

// IsStopWord reports whether a lower-case word is a function word.
func IsStopWord(word string) bool { return stopWords[word] }

var stopWords = set(`a about above across after again against all almost along already also although
	always am among an and another any are around as at be became because become becomes been before
	being below between both but by can cannot could did do does doing done down during each either else
	even ever every few for from further had has have having he her here hers herself him himself his
	how however i if in into is it its itself just later least less many may me might more most much
	must my myself neither never no nor not now of off often on once one only onto or other others our
	ours out over own per rather same several she should since so some still such than that the their
	theirs them themselves then there therefore these they this those though three through throughout
	thus to together too toward towards two under until up upon very via was we well were what when
	where whereas whether which while who whom whose why will with within without would yet you your
	didn doesn don isn ll re ve wasn`)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}
