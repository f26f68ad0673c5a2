// Package search finds names by the starts of their words, whatever their case and accents.
package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/triplescore/triplescore/data"
)

// An Index is one text that is scanned, with a line for each name. Since the scan stops once it has
// enough, only a query with few matches reads it all.
type Index struct {
	// text has a line break before and after each line, and a space before each word.
	text string
	// starts holds where each line starts, and one more.
	starts []int
}

// New indexes names, of which earlier ones are found first.
func New(names []string) *Index {
	text, starts := []byte{'\n'}, make([]int, 0, len(names)+1)
	for _, name := range names {
		starts = append(starts, len(text))
		text = append(appendWords(text, name), '\n')
	}
	return &Index{string(text), append(starts, len(text))}
}

// unmarked are the letters that have no accent to take off, but are typed without their stroke.
var unmarked = map[rune]string{'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i", 'æ': "ae", 'œ': "oe"}

func appendWords(text []byte, name string) []byte {
	space := " "
	for _, r := range norm.NFD.String(data.Fold(name)) {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			text, space = append(append(text, space...), cmp.Or(unmarked[r], string(r))...), ""
		case !unicode.IsMark(r):
			space = " "
		}
	}
	return text
}

// Find returns the numbers of up to limit names in which each word of the query starts a word.
// Those that are the whole query come first.
func (x *Index) Find(query string, limit int) (found []int) {
	line := string(appendWords(nil, query))
	var words []string
	for word := range strings.FieldsSeq(line) {
		words = append(words, " "+word)
	}
	if words == nil {
		return nil
	}
	words = slices.Compact(slices.Sorted(slices.Values(words)))
	longest := slices.MaxFunc(words, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	collect := func(part string, matches func(line string) bool) {
		for from := 0; len(found) < limit; {
			at := strings.Index(x.text[from:], part)
			if at < 0 {
				return
			}
			start := strings.LastIndexByte(x.text[:from+at], '\n') + 1
			if from += at + strings.IndexByte(x.text[from+at:], '\n'); matches(x.text[start:from]) {
				number, _ := slices.BinarySearch(x.starts, start)
				found = append(found, number)
			}
		}
	}
	collect(line[1:]+"\n", func(other string) bool { return other == line })
	collect(longest[1:], func(other string) bool {
		return other != line && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(other, word) })
	})
	return found
}
