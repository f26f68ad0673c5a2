package text

import (
	"slices"
	"strings"
)

// An owner is the subject of the article that is being linked.
type owner struct {
	written  string
	words    []string
	surname  string
	pronouns []string
}

var (
	pronounSets = [][]string{
		{"he", "He", "his", "His", "him"},
		{"she", "She", "her", "Her"},
		{"they", "They", "their", "Their"},
	}
	nameSuffixes  = set("Jr Sr I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI")
	nameParticles = set("de da di del van von der den la le of the y bin ibn al du")
)

func newOwner(subject Name, article string) owner {
	var o owner
	spans := splitWords(subject.Called, nil)
	for _, span := range spans {
		word := between(subject.Called, span, span)
		o.words = append(o.words, word)
		o.written = between(subject.Called, spans[0], span)
	}
	// "Catherine of Aragon" and "Alexander the Great" go by what comes first.
	for i, word := range o.words {
		if i > 0 && (word == "of" || word == "the") {
			break
		}
		if !nameSuffixes[word] {
			o.surname = word
		}
	}
	o.pronouns = commonestPronouns(article)
	return o
}

// commonestPronouns takes the set that an article uses most to be its subject's.
func commonestPronouns(article string) []string {
	counts := make([]int, len(pronounSets))
	for word := range strings.SplitSeq(article, " ") {
		// Each has an h in its first two letters.
		if len(word) < 2 || len(word) > len("their.") || word[0]|' ' != 'h' && word[1] != 'h' {
			continue
		}
		for i, pronouns := range pronounSets {
			if slices.Contains(pronouns, strings.TrimRight(word, ".,")) {
				counts[i]++
			}
		}
	}
	return pronounSets[slices.Index(counts, slices.Max(counts))]
}

// openingName is the length of the long form of the name that an article opens with,
// such as "Barack Hussein Obama II".
func (o owner) openingName(sentence string, words []Span) int {
	length, own := 0, false
	for i, span := range words {
		word := between(sentence, span, span)
		if i > 0 && strings.ContainsAny(sentence[words[i-1].End:span.Start], "(,;[") || !isCapitalized(word) && !nameParticles[word] {
			break
		}
		if isCapitalized(word) {
			length, own = i+1, own || slices.Contains(o.words, word)
		}
	}
	if !own {
		return 0
	}
	return length
}

func (o owner) fullName(sentence string, words []Span) int {
	n := len(o.words)
	if n == 0 || n > len(words) || between(sentence, words[0], words[n-1]) != o.written {
		return 0
	}
	return n
}

// isShortMention accepts a pronoun, or the surname unless it ends another name: a relative's.
func (o owner) isShortMention(sentence string, words []Span, i int) bool {
	word := between(sentence, words[i], words[i])
	if word != o.surname {
		return slices.Contains(o.pronouns, word)
	}
	if i == 0 || words[i].Start-words[i-1].End > 1 {
		return true
	}
	before := between(sentence, words[i-1], words[i-1])
	return !isCapitalized(before) || IsStopWord(strings.ToLower(before))
}
