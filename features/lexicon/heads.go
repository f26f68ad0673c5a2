package lexicon

import (
	"maps"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/language"
)

const (
	// A head is shared if at least this many names have it, and one in sharedEvery.
	minShared   = 5
	sharedEvery = 5
	// maxHeadWords covers "video game".
	maxHeadWords = 2
)

// headOf is the place of the word that takes a name's inflection: "film DIRECTOR", "DIRECTOR de cine",
// "DIRECTOR of photography".
func (b *Builder) headOf(words []string) int {
	if b.lang.HeadFirst {
		return 0
	}
	if at := slices.IndexFunc(words, b.isConnector); at > 0 {
		return at - 1
	}
	return len(words) - 1
}

func (b *Builder) isConnector(word string) bool { return slices.Contains(b.lang.Connectors, word) }

// sharedHeads finds the heads that so many names have that they tell none apart. A head that is a
// value of its own is not one: "hard rock" beside "rock" is not "hard".
func sharedHeads(lang *language.Language, names [][]string) [][]string {
	if len(names) < minShared {
		return nil
	}
	counts, whole := map[string]int{}, map[string]bool{}
	for _, words := range names {
		for n := 1; n <= min(len(words), maxHeadWords); n++ {
			head := words[len(words)-n:]
			if lang.HeadFirst {
				head = words[:n]
			}
			if joined := strings.Join(head, " "); n < len(words) {
				counts[joined]++
			} else {
				whole[joined] = true
			}
		}
	}
	maps.DeleteFunc(counts, func(head string, count int) bool {
		return count < max(minShared, len(names)/sharedEvery) || whole[head]
	})
	var heads [][]string
	for _, head := range slices.Sorted(maps.Keys(counts)) {
		heads = append(heads, strings.Fields(head))
	}
	return heads
}

// withoutHead returns the shortest that is left of a name without one head or affix, or else the name.
func (b *Builder) withoutHead(words []string) []string {
	if slices.ContainsFunc(b.lang.WholeNames, func(name []string) bool { return slices.Equal(name, words) }) {
		return words
	}
	core := words
	try := func(rest []string) {
		if len(rest) > 0 && len(rest) < len(core) && !b.lang.IsFunctionWord(rest[0]) && !b.lang.IsFunctionWord(rest[len(rest)-1]) {
			core = rest
		}
	}
	for _, affix := range b.lang.Affixes {
		try(cutPrefix(words, affix))
		try(cutSuffix(words, affix))
	}
	for _, head := range b.heads {
		if rest := cutPrefix(words, head); len(rest) > 1 && b.isConnector(rest[0]) {
			try(rest[1:]) // "University of Oxford", "película de acción"
		} else if b.lang.HeadFirst {
			try(rest)
		}
		if rest := cutSuffix(words, head); len(rest) > 1 && rest[len(rest)-1] == "s" {
			try(rest[:len(rest)-1]) // "children's film"
		} else if !b.lang.HeadFirst {
			try(rest)
		}
	}
	if b.lang.Compounds && len(words) == 1 {
		return []string{b.withoutCompoundHead(words[0])}
	}
	return core
}

// withoutCompoundHead gives "action" for "actionfilm".
func (b *Builder) withoutCompoundHead(word string) string {
	core := word
	for _, head := range b.heads {
		if rest, ok := strings.CutSuffix(word, head[0]); ok && len(head) == 1 && len(rest) >= minPart && len(rest) < len(core) {
			core = rest
		}
	}
	return core
}

// cutPrefix returns the words after the prefix, or nil if they do not start with it.
func cutPrefix(words, prefix []string) []string {
	if len(words) > len(prefix) && slices.Equal(words[:len(prefix)], prefix) {
		return words[len(prefix):]
	}
	return nil
}

// cutSuffix returns the words before the suffix, or nil if they do not end with it.
func cutSuffix(words, suffix []string) []string {
	if rest := len(words) - len(suffix); rest > 0 && slices.Equal(words[rest:], suffix) {
		return words[:rest]
	}
	return nil
}
