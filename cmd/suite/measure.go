package main

import (
	"slices"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/stack"
)

// A result is a scorer's output on some groups.
type result struct {
	groups     []*stack.Group
	estimates  stack.Estimates
	confidence stack.Confidence
	mapping    mapping.Mapping
}

// run fits a scorer to the judged groups, as train does, and scores the measured ones.
func (s *set) run(d stack.Definition, judged, measured []*stack.Group) (result, error) {
	fitted, _, err := stack.Fitter{Definitions: []stack.Definition{d}, Schema: s.schema, Seed: 1}.Fit(judged)
	if err != nil {
		return result{}, err
	}
	runner, err := fitted.Bind(s.schema)
	if err != nil {
		return result{}, err
	}
	f := fitted[d.Name]
	return result{measured, runner.Run(measured...).Estimates(d.Name), f.ConfidenceIn(s.groups[0].Relation), f.MappingWith("", mapping.Clip{}, mapping.Balanced)}, nil
}

// orders measures each group, and pairs the confidence in its first value with whether that is right.
func (r result) orders() (orders []measures.Order, outcomes []measures.Outcome) {
	for i, g := range r.groups {
		var scores []float64
		for _, vote := range g.Votes {
			scores = append(scores, r.estimates[i][vote.Place].Score)
		}
		order, first := measures.MeasureOrder(numbers(g.Votes), scores), g.Votes[slices.Index(scores, slices.Max(scores))]
		if order.Subjects > 0 {
			orders, outcomes = append(orders, order), append(outcomes, measures.Outcome{Confidence: r.confidence.Of(r.estimates[i], first.Place), Right: order.Top})
		}
	}
	return orders, outcomes
}

// subjects takes the votes for scores from 0 to 7.
func (r result) subjects() (subjects []measures.Subject) {
	for i, g := range r.groups {
		var pairs []measures.Pair
		for _, vote := range g.Votes {
			pairs = append(pairs, measures.Pair{Truth: int(vote.Number), Run: r.mapping.Apply(r.estimates[i][vote.Place])})
		}
		subjects = append(subjects, measures.Measure(pairs, measures.Delta))
	}
	return subjects
}
