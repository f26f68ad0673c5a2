package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features"
)

// A Quote is a sentence as it was written, or a part of a very long one, and where it names the value.
type Quote struct {
	Text    string      `json:"text"`
	Matches []text.Span `json:"matches"`
}

const (
	maxQuotes = 5
	// farthest is how many tokens from a witness a mention is looked for.
	farthest = 200
	// A longer sentence is cut to this many bytes round its first witness.
	maxQuoteBytes = 2000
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
	seen := map[uint64]bool{}
	for _, c := range candidates {
		w := writtenOf(s, c.sentence)
		if !seen[w.key] && len(chosen) < maxQuotes {
			chosen = append(chosen, Quote{w.plain, markedSpans(w.tokens, c.witnesses)}.shortened())
		}
		seen[w.key] = true
	}
	return chosen, len(seen)
}

type written struct {
	plain  string
	tokens []text.Span
	// key ignores spaces: an article's sentence may be among the mentions too, spaced differently.
	key uint64
}

var writtenMemo features.Memo[map[*document.Token]written]

// writtenOf reads a sentence that has tokens, once for all the values that it names.
func writtenOf(s *features.Subject, sentence document.Sentence) written {
	known := writtenMemo.Of(s, func() map[*document.Token]written { return map[*document.Token]written{} })
	w, ok := known[&sentence.Tokens[0]]
	if !ok {
		w.plain, w.tokens = text.Plain(s.Document().Written(sentence))
		w.key = xxh3.HashString(strings.Join(strings.Fields(w.plain), ""))
		known[&sentence.Tokens[0]] = w
	}
	return w
}

func (q Quote) shortened() Quote {
	if len(q.Text) <= maxQuoteBytes {
		return q
	}
	from := max(q.Matches[0].Start-maxQuoteBytes/2, 0)
	to := min(max(from+maxQuoteBytes, q.Matches[0].End), len(q.Text))
	for !utf8.RuneStart(q.Text[from]) {
		from++
	}
	for to < len(q.Text) && !utf8.RuneStart(q.Text[to]) {
		to--
	}
	short := Quote{Text: q.Text[from:to]}
	for _, m := range q.Matches {
		if m.End <= to {
			short.Matches = append(short.Matches, text.Span{Start: m.Start - from, End: m.End - from})
		}
	}
	return short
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
