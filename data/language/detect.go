package language

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// detectWithin is how many bytes of a text are read at most.
	detectWithin = 2000
	// decisiveLead is the lead in votes at which reading stops.
	decisiveLead = 8
	// A language's commonest words are over a quarter of its running text. Under one in
	// sparseEvery, in a text of at least that many words, it is another language.
	sparseEvery = 16
)

// A ballot says which candidates each word votes for.
type ballot struct {
	codes []string // of the candidates, of which the default is first
	votes map[string]uint64
}

var theBallot = sync.OnceValue(func() ballot {
	b := ballot{votes: make(map[string]uint64, 512)}
	add := func(code string, words []string) {
		for _, word := range words {
			b.votes[word] |= 1 << len(b.codes)
		}
		b.codes = append(b.codes, code)
	}
	others := slices.DeleteFunc(Codes(), func(code string) bool { return code == DefaultCode })
	for _, code := range append([]string{DefaultCode}, others...) {
		add(code, entries()[code].sections().words("commonest"))
	}
	for _, words := range entries()[NeutralCode].sections().lines("commonest") {
		add(NeutralCode, words)
	}
	return b
})

// Detect returns the language of a text, by the function words at its start. A text in the Latin
// alphabet that is too short to tell is taken for English.
func Detect(text string) *Language {
	code, _ := detect(text)
	return Get(code)
}

// DetectAll returns the language that most of the texts are in. They may be as short as sentences.
func DetectAll(texts []string) *Language {
	counts := map[string]int{}
	best := DefaultCode
	for _, text := range texts {
		if code, sure := detect(text); sure {
			if counts[code]++; counts[code] > counts[best] {
				best = code
			}
		}
	}
	return Get(best)
}

func detect(text string) (code string, sure bool) {
	b := theBallot()
	votes := make([]int, len(b.codes))
	words, foreignBytes, latinBytes := 0, 0, 0
	for word := range strings.FieldsFuncSeq(text[:min(len(text), detectWithin)], isSeparator) {
		first, _ := utf8.DecodeRuneInString(word)
		if first > unicode.MaxLatin1 && !unicode.Is(unicode.Latin, first) {
			foreignBytes += len(word)
			continue
		}
		// Capitals are passed over, since names and titles are often in another language.
		if latinBytes += len(word); unicode.IsUpper(first) {
			continue
		}
		words++
		if voted := b.votes[word]; voted != 0 {
			for i := range votes {
				votes[i] += int(voted >> i & 1)
			}
			if winner, lead := leader(votes); lead >= decisiveLead && foreignBytes <= latinBytes {
				return b.codes[winner], true
			}
		}
	}
	winner, lead := leader(votes)
	if foreignBytes > 2*latinBytes || votes[winner] < words/sparseEvery {
		return NeutralCode, true
	}
	return b.codes[winner], lead > 0
}

// leader returns the first of the highest, and how far it is ahead of the next.
func leader(votes []int) (winner, lead int) {
	next := 0
	for i, count := range votes[1:] {
		if count > votes[winner] {
			winner, next = i+1, votes[winner]
		} else {
			next = max(next, count)
		}
	}
	return winner, votes[winner] - next
}
