package extract

import (
	"cmp"
	"maps"
	"slices"

	"github.com/triplescore/triplescore/features"
)

const (
	// The values that a subject's first sentences name are taken to be its own, up to a number.
	rivalSentences = 3
	maxRivals      = 8
)

func byName(a, b *features.Value) int { return cmp.Compare(a.Name, b.Name) }

func distinct(values []*features.Value) []*features.Value {
	return slices.CompactFunc(slices.SortedFunc(slices.Values(values), byName), func(a, b *features.Value) bool { return a.Name == b.Name })
}

// rivals returns the values that a subject is taken to hold, in order of their names.
func (e *Extractor) rivals(s *features.Subject, asked []*features.Value) []*features.Value {
	held := e.Relation.KB.HeldBy(s.Name)
	if s.InKB = len(held) > 0 && !s.Anonymous; s.InKB {
		return e.Relation.ListedValues(held)
	}
	rivals := distinct(slices.Concat(asked, e.Relation.ListedValues(namedFirst(s))))
	if head := UnlistedRival(s, rivals); head != "" {
		return distinct(append(rivals, e.Relation.Value(head)))
	}
	return rivals
}

// namedFirst returns the listed values that the subject's text names first.
func namedFirst(s *features.Subject) []uint32 {
	opening, firsts := s.Opening(), map[uint32]features.Witness{}
	for value, all := range s.AllWitnesses() {
		witnesses := opening.Select(*all)
		if i := slices.IndexFunc(witnesses, features.Witness.IsSure); i >= 0 && witnesses[i].Sentence < opening.First+rivalSentences {
			firsts[value] = witnesses[i]
		}
	}
	values := slices.SortedFunc(maps.Keys(firsts), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(firsts[a].Sentence, firsts[b].Sentence), cmp.Compare(firsts[a].Start, firsts[b].Start), cmp.Compare(a, b))
	})
	return values[:min(len(values), maxRivals)]
}

// UnlistedRival is what a subject's definition says that it is, if that has to compete with a lone
// value which the definition does not name. It is the head of the first content words after "is a", or "".
func UnlistedRival(s *features.Subject, values []*features.Value) (head string) {
	if len(values) > 1 || s.Opening().From == 0 {
		return ""
	} else if _, defined := s.Reader.Defines(s.Opening(), s.Witnesses(values[0])); defined {
		return ""
	}
	for _, token := range s.Opening().Predicate() {
		if word, isEntity := s.Document().Word(token); !isEntity && !s.Reader.Corpus.Language().IsFunctionWord(word) {
			if head = word; s.Reader.Corpus.Language().HeadFirst {
				break
			}
		} else if head != "" {
			break
		}
	}
	return head
}
