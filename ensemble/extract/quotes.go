package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features"
)

// A Quote is a sentence as it was written, and where it names the value.
type Quote struct {
	Text    string      `json:"text"`
	Matches []text.Span `json:"matches"`
}

const (
	maxQuotes = 5
	// farthest is how many tokens from a witness a mention is looked for.
	farthest = 200
)

// Quotes takes the opening's first witness, and then those that are closest to a mention of the subject.
func Quotes(s *features.Subject, v *features.Value) (chosen []Quote, count int) {
	type candidate struct {
		sentence  document.Sentence
		witnesses []features.Witness
		distance  int
	}
	d, all := s.Document(), s.Witnesses(v)
	var candidates []candidate
	add := func(sentences []document.Sentence, witnesses []features.Witness) {
		last := -1
		for _, w := range witnesses {
			if !w.IsSure() {
				continue
			}
			if w.Sentence != last {
				last, candidates = w.Sentence, append(candidates, candidate{sentence: sentences[w.Sentence], distance: 1 << 30})
			}
			c := &candidates[len(candidates)-1]
			c.witnesses = append(c.witnesses, w)
			for i := max(int(w.Start)-farthest, 0); i < min(int(w.End)+farthest, len(c.sentence.Tokens)); i++ {
				if c.sentence.Tokens[i] == d.Self {
					c.distance = min(c.distance, max(i-int(w.End)+1, int(w.Start)-i))
				}
			}
		}
	}
	if add(d.Article, all.Article); candidates != nil {
		candidates[0].distance = 0
	}
	add(d.Mentions, all.Mentions)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	seen := map[string]bool{}
	for _, c := range candidates {
		// An article's sentence may be among the sentences too, spaced differently.
		plain, spans := text.Plain(d.Written(c.sentence))
		key := strings.Join(strings.Fields(plain), "")
		if !seen[key] && len(chosen) < maxQuotes {
			chosen = append(chosen, Quote{plain, markedSpans(spans, c.witnesses)})
		}
		seen[key] = true
	}
	return chosen, len(seen)
}

func markedSpans(tokens []text.Span, witnesses []features.Witness) (spans []text.Span) {
	for _, w := range witnesses {
		span := text.Span{Start: tokens[w.Start].Start, End: tokens[w.End-1].End}
		if last := len(spans) - 1; last >= 0 && span.Start < spans[last].End {
			spans[last].End = max(spans[last].End, span.End)
		} else {
			spans = append(spans, span)
		}
	}
	return spans
}
