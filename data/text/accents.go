package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Unaccented drops the marks on letters.
func Unaccented(s string) string {
	if isASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(s))
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// AccentAs gives the words of names that were typed without accents those that they have in a text.
// A word stays as it is if the text also has it so.
func AccentAs(text string, names []string) []string {
	if isASCII(text) {
		return names
	}
	partsWords := func(r rune) bool { return !isWordRune(r) }
	typed, accented := map[string]bool{}, map[string]string{}
	for _, name := range names {
		for word := range strings.FieldsFuncSeq(strings.ToLower(name), partsWords) {
			typed[word] = true
		}
	}
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if isASCII(word) {
			continue
		}
		if bare := strings.ToLower(Unaccented(word)); typed[bare] {
			accented[bare] = word
		}
	}
	if len(accented) == 0 {
		return names
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), partsWords) {
		delete(accented, word)
	}
	names = slices.Clone(names)
	for i, name := range names {
		var respelled strings.Builder
		for word := range strings.FieldsFuncSeq(name, partsWords) {
			before, after, _ := strings.Cut(name, word)
			respelled.WriteString(before + cmp.Or(accented[strings.ToLower(word)], word))
			name = after
		}
		names[i] = respelled.String() + name
	}
	return names
}
