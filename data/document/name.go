package document

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/language"
)

const (
	// A name is at most so many words, within so many bytes of the start.
	maxNameWords, nameWithin = 8, 200
	// unnamed stands for a subject whose text does not open with its name.
	unnamed = "Subject"
)

// OpeningName is the name that a text opens with, as in "Ann Roe (born 1950) is a poet".
func OpeningName(in *language.Language, article string) string {
	start := strings.TrimSpace(article[:min(len(article), nameWithin)])
	if end := strings.IndexAny(start, "(,;:[\n"); end >= 0 {
		start = start[:end]
	}
	words := strings.Fields(start)
	if copula := slices.IndexFunc(words, func(word string) bool { return slices.Contains(in.Copulas, word) }); copula >= 0 {
		words = words[:copula]
	}
	isLower := func(word string) bool { return strings.ToLower(word) == word }
	if len(words) > maxNameWords || len(words) > 3 && isLower(words[len(words)-1]) {
		// There was no "is", so the name is the first words that have capitals.
		end := slices.IndexFunc(words, isLower)
		if words = words[:max(end, 0)]; end < 2 {
			return unnamed
		}
	}
	if !slices.ContainsFunc(words, func(word string) bool { return !in.IsFunctionWord(strings.ToLower(word)) }) || isLower(words[0]) {
		return unnamed
	}
	return data.Tidy(strings.Join(words, " "))
}
