package report

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/internal/group"
)

const worstErrors = 20

// A page arranges a report for the templates, and leaves it unchanged.
type page struct{ *eval.Report }

func (page) Measures() []measure { return cupMeasures }

// Headline is the ensemble's result under the mapping that predict uses, or nil.
func (p page) Headline() *eval.Result {
	for _, r := range p.Results {
		if r.Scorer == catalog.Ensemble && r.Default {
			return &r
		}
	}
	return nil
}

// Validated names the relations that have figures.
func (p page) Validated() (names []string) {
	for _, r := range p.Relations {
		if r.Validated {
			names = append(names, r.Name)
		}
	}
	return names
}

// Columns is the width of the table of results: scorer, mapping, and the measures pooled and by relation.
func (p page) Columns() int { return 2 + len(cupMeasures)*(1+len(p.Validated())) }

var kindTitles = map[stack.Kind]string{
	stack.Baseline: "Baselines",
	stack.Paper:    "Booth (2018), Chen et al. (2017)",
	stack.Signal:   "Signals learned without judgments",
	stack.Learner:  "Learners on the judgments",
	stack.Combined: "Combined",
}

// ByKind groups the results under titles.
func (p page) ByKind() []section[eval.Result] {
	return groupBy(p.Results, func(r eval.Result) string { return cmp.Or(kindTitles[r.Kind], string(r.Kind)) })
}

// ByRelation groups the predictions.
func (p page) ByRelation() []section[eval.Judged] {
	return groupBy(p.Predictions, func(j eval.Judged) string { return j.Relation })
}

// OrderByRelation groups the results of the order.
func (p page) OrderByRelation() []section[eval.OrderResult] {
	return groupBy(p.Order, func(r eval.OrderResult) string { return r.Relation })
}

// MappingsByScorer groups the results of the mappings.
func (p page) MappingsByScorer() []section[eval.Result] {
	return groupBy(p.Mappings, func(r eval.Result) string { return r.Scorer })
}

// Worst returns the wrong predictions that are furthest off. The raw score breaks ties.
func (p page) Worst() []eval.Judged {
	wrong := slices.DeleteFunc(slices.Clone(p.Predictions), func(j eval.Judged) bool { return j.Score == j.Truth })
	slices.SortStableFunc(wrong, func(a, b eval.Judged) int {
		return cmp.Or(
			cmp.Compare(distance(b.Score, b.Truth), distance(a.Score, a.Truth)),
			cmp.Compare(distance(b.Raw, float64(b.Truth)), distance(a.Raw, float64(a.Truth))),
		)
	})
	return wrong[:min(len(wrong), worstErrors)]
}

func distance[T int | float64](a, b T) T { return max(a-b, b-a) }

const scores = data.MaxScore + 1

// A confusion counts triples by judgment, then by predicted score.
type confusion [scores][scores]int

func confusionOf(predictions []eval.Judged) *confusion {
	var c confusion
	for _, p := range predictions {
		c[p.Truth][p.Score]++
	}
	return &c
}

func (c *confusion) margins() (judged, predicted [scores]float64) {
	for truth, row := range c {
		for score, n := range row {
			judged[truth] += float64(n)
			predicted[score] += float64(n)
		}
	}
	return judged, predicted
}

type section[T any] struct {
	Name  string
	Items []T
}

func groupBy[T any](items []T, nameOf func(T) string) (sections []section[T]) {
	for _, list := range group.By(items, nameOf) {
		sections = append(sections, section[T]{nameOf(list[0]), list})
	}
	return sections
}
