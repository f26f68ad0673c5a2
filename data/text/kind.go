package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/triplescore/triplescore/data/language"
)

// A kind is what the subject of an article is, as far as pronouns go.
type kind int

const (
	person kind = iota
	thing
	group
)

const (
	// definitionBytes is how much of an article may hold its definition.
	definitionBytes = 600
	// maxNameWords is the most that a person's name has as a title, particles apart.
	maxNameWords = 4
	// minModifier is the least number of bytes before the last part of a compound.
	minModifier = 3
)

// A definition is the "X (dates) is a noun" that an article opens with.
type definition struct {
	// dated says that it gives a birth, or two years in brackets.
	dated bool
	// work says that it is "a 1995" something, as no person is.
	work bool
	// noun is the word of lang.Things or lang.Groups that it says the subject is, or "".
	noun string
}

// kindOf decides by the definition, then by the pronouns that open sentences, and last by the title.
func kindOf(o *owner, article string) kind {
	lang, d := o.lang, o.definition
	switch {
	case lang.Groups[d.noun]:
		return group
	case d.dated:
		return person
	case d.noun != "" || d.work:
		return thing
	}
	lead := personalLead(lang, article[:min(len(article), pronounBytes)])
	if lead > 0 || lead == 0 && isPersonalName(lang, o.words) && !strings.HasPrefix(article, o.written+". ") {
		return person
	}
	return thing
}

// personalLead is how many more sentences open with "He" or "She" than with "It".
func personalLead(lang *language.Language, text string) int {
	lead := 0
	for sentence := range Sentences(lang, text) {
		word, _, _ := strings.Cut(sentence, " ")
		if slices.Contains(lang.ThingPronouns, word) {
			lead--
		}
		if slices.ContainsFunc(lang.PersonPronouns, func(set []string) bool { return slices.Contains(set, word) }) &&
			!slices.Contains(lang.GroupPronouns, word) {
			lead++
		}
	}
	return lead
}

func isPersonalName(lang *language.Language, title []string) bool {
	words := 0
	for i, word := range title {
		if i > 0 && (lang.NameParticles[word] || lang.Epithets[word]) {
			continue
		}
		words++
		if !mayOpen(word) || strings.ContainsFunc(word, unicode.IsDigit) || i == 0 && slices.Contains(lang.Definite, strings.ToLower(word)) {
			return false
		}
	}
	return words <= maxNameWords
}

func readDefinition(lang *language.Language, article string) definition {
	var d definition
	text := article[:min(len(article), definitionBytes)]
	words := splitWords(text, nil)
	years, born := 0, false
	for i, span := range words {
		word := between(text, span, span)
		if isYear(word) {
			years++
		}
		born = born || slices.Contains(lang.Born, word)
		if slices.Contains(lang.Copulas, word) && i+1 < len(words) {
			if next := between(text, words[i+1], words[i+1]); slices.Contains(lang.Determiners, next) {
				work := i+2 < len(words) && isYear(between(text, words[i+2], words[i+2]))
				d = definition{born || years >= 2, work, definingNoun(lang, text, words[i+2:], work)}
			} else if slices.Contains(lang.Copulas, next) {
				continue
			}
			break
		}
	}
	return d
}

func isYear(word string) bool { return len(word) == 4 && strings.Trim(word, "0123456789") == "" }

// definingNoun looks for the head of the noun phrase that words start with. "Film" is that of
// "a crime film directed by", and not of "a film director" or "a film and stage actor". For a
// work, any such noun will do.
func definingNoun(lang *language.Language, text string, words []Span, work bool) string {
	for i, span := range words {
		word := between(text, span, span)
		hyphenated := text[span.Start-1] == '-'
		if isBreak(lang, word) && !hyphenated || lang.HeadFirst && i > 0 {
			break
		}
		after, next := text[span.End:], ""
		if i+1 < len(words) {
			after, next = text[span.End:words[i+1].Start], between(text, words[i+1], words[i+1])
		}
		closes := strings.ContainsAny(after, ".;\n") && len(word) > 1
		isHead := closes || work || lang.HeadFirst || next == "" || endsNounPhrase(lang, next) && !strings.Contains(after, "-")
		if noun := knownNoun(lang, word); noun != "" && (isHead || lang.Groups[noun] && strings.Contains(after, ",")) {
			return noun
		} else if closes {
			break
		}
	}
	return ""
}

func isBreak(lang *language.Language, word string) bool {
	return lang.IsFunctionWord(word) && !slices.Contains(lang.Conjunctions, word)
}

func endsNounPhrase(lang *language.Language, next string) bool {
	return isBreak(lang, next) || slices.ContainsFunc(lang.Participles, func(ending string) bool { return strings.HasSuffix(next, ending) })
}

// knownNoun returns the thing or group that a word is, or that a compound ends in.
func knownNoun(lang *language.Language, word string) string {
	if lang.Compounds {
		word = strings.ToLower(word)
	}
	for cut := range word {
		if noun := word[cut:]; (cut == 0 || lang.Compounds && cut >= minModifier) && (lang.Things[noun] || lang.Groups[noun]) {
			return noun
		}
	}
	return ""
}
