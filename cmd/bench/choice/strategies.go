package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
)

// A candidate is what can be known of a subject before it is judged.
type candidate struct {
	values int
	// margin is the lead of the first value's unrounded score over the second's.
	margin float64
	// novelty sums, over its values, how common each is, discounted by how often it has been judged.
	novelty float64
}

// A strategy gives the worth of judging a subject, when so many have been. Equals come in random order.
type strategy struct {
	name  string
	worth func(c candidate, judged int) float64
}

var strategies = []strategy{
	{"random", func(candidate, int) float64 { return 0 }},
	{"least margin", func(c candidate, _ int) float64 { return -c.margin }},
	{"most values", func(c candidate, _ int) float64 { return float64(c.values) }},
	{"common values, seldom judged", func(c candidate, _ int) float64 { return c.novelty }},
	{"the same, with a small margin", cover},
	{"that and random in turn", func(c candidate, judged int) float64 { return float64(judged%2) * cover(c, judged) }},
}

func cover(c candidate, _ int) float64 { return c.novelty * math.Exp(-c.margin) }

// judging is one strategy's run.
type judging struct {
	fitter       stack.Fitter
	pool, judged []*stack.Group
	runner       *stack.Runner
}

func (j *judging) refit() error {
	fitted, _, err := j.fitter.Fit(j.judged)
	if err == nil {
		j.runner, err = fitted.Bind(j.fitter.Schema)
	}
	return err
}

// judgeUpTo picks by the model of the judgments so far, as a user would who retrains at each budget.
func (j *judging) judgeUpTo(budget int, s strategy) error {
	scorer := catalog.Ranker
	if j.judged == nil {
		if err := j.refit(); err != nil {
			return err
		}
		scorer = catalog.LabelFree
	}
	held, seen, candidates := map[string]float64{}, map[string]float64{}, make([]candidate, len(j.pool))
	for i, estimates := range j.runner.Run(j.pool...).Estimates(scorer) {
		scores := slices.Sorted(slices.Values(scoresOf(j.pool[i], estimates)))
		candidates[i] = candidate{values: len(scores), margin: scores[len(scores)-1] - scores[len(scores)-2]}
		count(held, j.pool[i])
	}
	count(seen, j.judged...)
	for len(j.judged) < budget && len(j.pool) > 0 {
		worths := make([]float64, len(j.pool))
		for i, g := range j.pool {
			c := candidates[i]
			for _, name := range g.Names {
				c.novelty += held[name] / (1 + seen[name])
			}
			worths[i] = s.worth(c, len(j.judged))
		}
		best := slices.Index(worths, slices.Max(worths))
		count(seen, j.pool[best])
		j.judged = append(j.judged, asPicked(j.pool[best]))
		j.pool, candidates = slices.Delete(j.pool, best, best+1), slices.Delete(candidates, best, best+1)
	}
	return j.refit()
}

func count(counts map[string]float64, groups ...*stack.Group) {
	for _, g := range groups {
		for _, name := range g.Names {
			counts[name]++
		}
	}
}

// asPicked keeps of the labels only which are the highest.
func asPicked(g *stack.Group) *stack.Group {
	picked, best := *g, slices.MaxFunc(g.Votes, func(a, b stack.Judgment) int { return cmp.Compare(a.Number, b.Number) })
	picked.Votes = nil
	for _, vote := range g.Votes {
		picked.Votes = append(picked.Votes, stack.Judgment{Place: vote.Place, Number: features.Indicator(vote.Number == best.Number)})
	}
	return &picked
}

func scoresOf(g *stack.Group, estimates []mapping.Estimate) (scores []float64) {
	for _, vote := range g.Votes {
		scores = append(scores, estimates[vote.Place].Score)
	}
	return scores
}

func (j *judging) measure(groups []*stack.Group) measures.Order {
	var orders []measures.Order
	for i, estimates := range j.runner.Run(groups...).Estimates(catalog.Ranker) {
		var labels []float64
		for _, vote := range groups[i].Votes {
			labels = append(labels, vote.Number)
		}
		orders = append(orders, measures.MeasureOrder(labels, scoresOf(groups[i], estimates)))
	}
	return measures.PoolOrders(orders)
}
