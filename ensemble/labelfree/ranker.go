package labelfree

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/models"
)

// How far one relation is expected to be from the shipped weights, as deviations of a normal prior.
const (
	// signalSpread is in utility for each usual deviation of a signal.
	signalSpread = 0.22
	// valueSpread is that of the utility that a value has whatever its subject.
	valueSpread = 0.6
	// overallSpread is that of a factor on all weights alike.
	overallSpread = 0.3
)

type ranker struct{ Weights }

func (ranker) Empty(stack.Shape) stack.Model { return &Model{} }

func (r ranker) Fit(t stack.Table, _ stack.Shape) (stack.Model, error) {
	m, width := r.Model(), len(r.Signals)
	// The last column is the shipped utility, whose weight is that factor.
	learner := models.Ranker{Prior: append(slices.Clip(m.Prior), 0), OffsetSpread: valueSpread}
	for _, s := range r.Signals {
		learner.Spread = append(learner.Spread, signalSpread/s.Deviation)
	}
	learner.Spread = append(learner.Spread, overallSpread)
	rankings := make([]models.Ranking, len(t.Groups))
	for i, g := range t.Groups {
		ranking := &rankings[i]
		for _, vote := range g.Votes {
			row := g.Rows[vote.Place]
			ranking.Rows = append(ranking.Rows, append(row[:width:width], floats.Dot(row[:width], m.Prior)))
			ranking.Votes, ranking.Keys = append(ranking.Votes, vote.Number), append(ranking.Keys, g.Names[vote.Place])
		}
	}
	fitted, err := learner.Fit(rankings, nil)
	if err != nil {
		return nil, err
	}
	floats.AddScaled(fitted.Weights[:width], fitted.Weights[width], m.Prior)
	m.Ranker = models.RankerModel{Weights: fitted.Weights[:width], Offsets: fitted.Offsets}
	return m, nil
}
