package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

var abbreviations = set(`Mr Mrs Ms Dr Prof St Sr Jr Gen Col Lt Maj Capt Sgt Adm Rev Hon Gov Sen Rep Fr Mt Ft
	Vol Inc Co Corp Ltd Bros vs ca fl pp lit approx Jan Feb Aug Sept Oct Nov Dec`)

// maxAside is how far a bracket shields full stops, so that a stray one does little harm.
const maxAside = 300

// Sentences splits running text. A sentence ends at a line end, or at a stop before a
// capital, unless the stop is in brackets or follows an initial or an abbreviation.
func Sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			for line != "" {
				end := sentenceEnd(line)
				if sentence := strings.TrimSpace(line[:end]); sentence != "" && !yield(sentence) {
					return
				}
				line = line[end:]
			}
		}
	}
}

func sentenceEnd(line string) int {
	depth, opened := 0, 0
	for i := range len(line) {
		switch line[i] {
		case '(', '[':
			depth, opened = depth+1, i
		case ')', ']':
			depth = max(depth-1, 0)
		case '.', '!', '?':
			if depth > 0 && i-opened < maxAside {
				continue
			}
			rest := strings.TrimLeft(line[i+1:], `"'”’`)
			next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, ` "'“‘[`))
			if strings.HasPrefix(rest, " ") && unicode.IsUpper(next) && !endsInAbbreviation(line[:i]) {
				return len(line) - len(rest)
			}
		}
	}
	return len(line)
}

func endsInAbbreviation(text string) bool {
	word := text[len(strings.TrimRightFunc(text, isWordRune)):]
	first, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(first) || abbreviations[word]
}
