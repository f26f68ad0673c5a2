package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data/language"
)

// maxAside is how far a bracket shields full stops, so that a stray one does little harm.
const maxAside = 300

// Sentences splits running text. A sentence ends at a line end, or at a stop before a capital,
// unless the stop is in brackets or belongs to an initial, an abbreviation or an ordinal.
func Sentences(lang *language.Language, text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			for line != "" {
				end := sentenceEnd(lang, line)
				if sentence := strings.TrimSpace(line[:end]); sentence != "" && !yield(sentence) {
					return
				}
				line = line[end:]
			}
		}
	}
}

// isMark spares most bytes the comparisons of sentenceEnd.
var isMark = [256]bool{'(': true, '[': true, ')': true, ']': true, '.': true, '!': true, '?': true}

func sentenceEnd(lang *language.Language, line string) int {
	depth, opened := 0, 0
	for i := range len(line) {
		if !isMark[line[i]] {
			continue
		}
		switch line[i] {
		case '(', '[':
			depth, opened = depth+1, i
		case ')', ']':
			depth = max(depth-1, 0)
		case '.', '!', '?':
			if depth > 0 && i-opened < maxAside {
				continue
			}
			rest := strings.TrimLeft(line[i+1:], `"'”’“»«`)
			next := strings.TrimLeft(rest, " \u00a0\"'“‘„«»¿¡[")
			spaced := strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "\u00a0")
			if spaced && mayOpen(next) && (line[i] != '.' || isFullStop(lang, line[:i], next)) {
				return len(line) - len(rest)
			}
		}
	}
	return len(line)
}

// mayOpen accepts a capital, or a letter of a script that has none.
func mayOpen(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !unicode.IsLower(first)
}

// isFullStop decides on the stop between two texts.
func isFullStop(lang *language.Language, before, after string) bool {
	before, word := cutLastWord(before)
	first, size := utf8.DecodeRuneInString(word)
	switch {
	case lang.Titles[word]:
		return false
	case size == len(word) && unicode.IsLetter(first):
		_, previous := cutLastWord(strings.TrimSuffix(before, " "))
		return lang.Lettered[previous] || opensSentence(lang, after)
	case lang.Abbreviations[word], lang.OrdinalStop && isOrdinal(word):
		return opensSentence(lang, after)
	}
	return true
}

func cutLastWord(text string) (before, word string) {
	before = strings.TrimRightFunc(text, isWordRune)
	return before, text[len(before):]
}

// opensSentence tells "I. His brother" from "J. A. Smith" and "K. Le Guin".
func opensSentence(lang *language.Language, text string) bool {
	rest := strings.TrimLeftFunc(text, isWordRune)
	word := text[:len(text)-len(rest)]
	if !lang.SentenceOpeners[word] || strings.HasPrefix(rest, ".") {
		return false
	}
	return !lang.NameParticles[strings.ToLower(word)] || !isCapitalized(strings.TrimLeft(rest, " '’"))
}

// isOrdinal leaves out years, which often end a sentence.
func isOrdinal(word string) bool {
	return word != "" && len(word) <= 3 && strings.Trim(word, "0123456789") == "" || isRomanNumeral(word)
}

func isRomanNumeral(word string) bool { return word != "" && strings.Trim(word, "IVX") == "" }
