package text

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/language"
)

// An owner is the subject of the article that is being linked.
type owner struct {
	lang *language.Language
	definition
	kind     kind
	written  string
	words    []string
	pronouns []string
	// surname is its place in words, or -1.
	surname int
}

func newOwner(lang *language.Language, subject Name, article string) *owner {
	o := &owner{lang: lang, definition: readDefinition(lang, article), surname: -1}
	spans := splitWords(subject.Called, nil)
	for _, span := range spans {
		o.words = append(o.words, between(subject.Called, span, span))
		o.written = between(subject.Called, spans[0], span)
	}
	switch o.kind = kindOf(o, article); o.kind {
	case person:
		o.surname, o.pronouns = surnameOf(lang, o.words), commonestPronouns(lang.PersonPronouns, article)
	case thing:
		o.pronouns = lang.ThingPronouns
	case group:
		o.pronouns = slices.Concat(lang.ThingPronouns, lang.GroupPronouns)
	}
	return o
}

// surnameOf takes "Catherine of Aragon" and "Alexander the Great" to go by what comes first.
func surnameOf(lang *language.Language, words []string) int {
	surname := -1
	for i, word := range words {
		if i > 0 && lang.Epithets[word] {
			break
		}
		if !lang.NameSuffixes[word] && !isRomanNumeral(word) {
			surname = i
		}
	}
	return surname
}

// pronounBytes is how much of an article shows its subject's gender.
const pronounBytes = 4000

// commonestPronouns takes the set that an article uses most to be its subject's.
func commonestPronouns(sets [][]string, article string) []string {
	if len(sets) == 0 {
		return nil
	}
	counts := make([]int, len(sets))
	var opens [256]bool
	for _, pronoun := range slices.Concat(sets...) {
		opens[pronoun[0]] = true
	}
	for word := range strings.SplitSeq(article[:min(len(article), pronounBytes)], " ") {
		if word == "" || !opens[word[0]] {
			continue
		}
		word = strings.TrimRight(word, ".,")
		for i, pronouns := range sets {
			if slices.Contains(pronouns, word) {
				counts[i]++
			}
		}
	}
	return sets[slices.Index(counts, slices.Max(counts))]
}

// cutHeading parts the title of a work from a text that starts with it and does not go on to define
// it, as an abstract does. The words of such a title say what the work is about.
func (o *owner) cutHeading(title, article string) (heading, rest string) {
	rest, ok := strings.CutPrefix(article, title)
	if !ok || o.kind == person || title == "" {
		return "", article
	}
	text := strings.TrimLeft(rest, ".\r\n")
	ended := len(text) < len(rest) || rest == "" || strings.ContainsAny(title[len(title)-1:], ".?!")
	if text = strings.TrimSpace(text); !ended || strings.Contains(text[:min(len(text), len(title)+definitionBytes)], title) {
		return "", article
	}
	return title, text
}

// openingName is the length of the long form of the name that an article opens with,
// such as "Barack Hussein Obama II".
func (o *owner) openingName(sentence string, words []Span) int {
	if o.kind != person && o.noun == "" {
		return 0
	}
	length, own := 0, false
	for i, span := range words {
		word := between(sentence, span, span)
		inName := isCapitalized(word) || o.lang.NameParticles[word] || o.lang.Epithets[word]
		if !inName || i > 0 && strings.ContainsAny(sentence[words[i-1].End:span.Start], "(,;[") {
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

func (o *owner) fullName(sentence string, words []Span) int {
	n := len(o.words)
	if n == 0 || n > len(words) || between(sentence, words[0], words[n-1]) != o.written {
		return 0
	}
	return n
}

// shortMention is the length of the pronoun, surname or "the film" at words[i], or 0.
func (o *owner) shortMention(sentence string, words []Span, i int) int {
	word := between(sentence, words[i], words[i])
	if slices.Contains(o.pronouns, word) {
		return 1
	}
	if o.noun != "" && i+1 < len(words) && strings.EqualFold(between(sentence, words[i+1], words[i+1]), o.noun) &&
		slices.Contains(o.lang.Definite, strings.ToLower(word)) {
		return 2
	}
	if o.surname < 0 {
		return 0
	}
	// A surname may have several words: "García Márquez".
	start := slices.Index(o.words[:o.surname+1], word)
	if start < 0 || !isCapitalized(word) && start < o.surname {
		return 0
	}
	surname := o.words[start : o.surname+1]
	if !slices.EqualFunc(surname, words[i:min(len(words), i+len(surname))], func(w string, s Span) bool { return w == between(sentence, s, s) }) ||
		o.followsName(sentence, words, i) {
		return 0
	}
	return len(surname)
}

// followsName reports whether words[i] ends another name, such as a relative's. Where all nouns have
// capitals, so that "der Maler Roe" looks like one, the mention is lost.
func (o *owner) followsName(sentence string, words []Span, i int) bool {
	if i == 0 || words[i].Start-words[i-1].End > 1 {
		return false
	}
	before := between(sentence, words[i-1], words[i-1])
	return isCapitalized(before) && !o.lang.IsFunctionWord(strings.ToLower(before))
}
