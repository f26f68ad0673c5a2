// Package witness counts the sentences about a subject that name a value: the bag-of-words
// model of Booth (2018), section 4.3, and counts by where in the sentence the name stands.
package witness

import (
	"math"
	"slices"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
)

// Family has the signals of witness counts. It needs only a document.
var Family = features.Family{Name: "witness", Extractor: features.Extractor{Columns: columns, Prepare: prepare}}

var columns = []features.Column{
	{Name: "count", Flags: features.Ranked},
	{Name: "ratio", Flags: features.Ranked},
	{Name: "share", Flags: features.Ranked},
	{Name: "article", Flags: features.Ranked},
	{Name: "loose", Flags: features.Ranked},
	{Name: "apposition", Flags: features.Ranked},
	{Name: "role", Flags: features.Ranked},
}

const (
	// appositionWithin covers "the composer, pianist and conductor X".
	appositionWithin = 4
	// roleWithin covers "X worked as a professional film actor".
	roleWithin = 8
)

func prepare(s *features.Subject) features.Fill {
	d, most := s.Document(), 0.0
	for _, w := range s.AllWitnesses() {
		most = max(most, float64(features.CountSentences(w.Mentions, lexicon.Given)))
	}
	return features.EachValue(func(v *features.Value, row []float64) {
		w := s.Witnesses(v)
		count := float64(features.CountSentences(w.Mentions, lexicon.Sure))
		apposition, role := countPatterns(s, w.Mentions)
		copy(row, []float64{
			math.Log1p(count),
			math.Log((count + 0.5) / (max(most, count) + 0.5)),
			math.Sqrt(count / float64(len(d.Mentions)+3)),
			math.Log1p(float64(features.CountSentences(w.Article, lexicon.Sure))),
			math.Log1p(float64(features.CountSentences(w.Mentions, lexicon.Loose))),
			math.Log1p(apposition),
			math.Log1p(role),
		})
	})
}

// countPatterns counts "the composer X", and "X is a composer" or "X worked as a composer".
func countPatterns(s *features.Subject, witnesses []features.Witness) (apposition, role float64) {
	d, lastApposition, lastRole := s.Document(), -1, -1
	for _, w := range witnesses {
		if w.Kind > lexicon.Loose {
			continue
		}
		tokens := d.Mentions[w.Sentence].Tokens
		after := tokens[w.End:min(len(tokens), int(w.End)+appositionWithin)]
		if w.Sentence != lastApposition && slices.Contains(after, d.Self) {
			apposition, lastApposition = apposition+1, w.Sentence
		}
		before := tokens[max(w.Start-roleWithin, 0):w.Start]
		if self := slices.Index(before, d.Self); self >= 0 && w.Sentence != lastRole &&
			slices.ContainsFunc(before[self:], func(t document.Token) bool { return slices.Contains(s.Reader.Grammar.Roles, t) }) {
			role, lastRole = role+1, w.Sentence
		}
	}
	return apposition, role
}
