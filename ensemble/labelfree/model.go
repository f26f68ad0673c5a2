package labelfree

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/models"
)

const top = data.MaxScore

// A Model is a stack.Model. Its rows have the signals and then the amount of text.
type Model struct {
	// Prior has the weights before any votes, and Ranker those after.
	Prior  []float64
	Ranker models.RankerModel
	Scale  Scale
}

// Parameters implements stack.Model.
func (m *Model) Parameters() any { return m }

// Standings places each of a group's values.
func (m *Model) Standings(g stack.Group) []Standing {
	rows, width, strength := g.Rows, len(m.Prior), math.Inf(-1)
	utilities := make([]float64, len(rows))
	for i, row := range rows {
		utilities[i] = m.Ranker.Utility(row[:width], g.Names[i])
		// Votes say nothing of the level of a group, so that is left to the weights without them.
		strength = max(strength, floats.Dot(m.Prior, row[:width]))
	}
	best, mean := slices.Max(utilities), stat.Mean(utilities, nil)
	standings := make([]Standing, len(rows))
	for i, utility := range utilities {
		standings[i] = Standing{Text: rows[i][width], Gap: utility - best, Excess: utility - mean, Strength: strength, Values: len(rows)}
	}
	return standings
}

// Score implements stack.Model.
func (m *Model) Score(t stack.Table) stack.Estimates {
	estimates := make(stack.Estimates, len(t.Groups))
	for i, g := range t.Groups {
		scores := make([]float64, len(g.Rows))
		for place, s := range m.Standings(g) {
			scores[place] = points(m.Scale.logit(s))
		}
		estimates[i] = mapping.Among(scores)
	}
	return estimates
}

// Shares implements stack.Explainer. A signal's output is its lead over the mean of the group. All
// weights are in points, by the mean slope of the scale between the usual score and this one.
func (m *Model) Shares(t stack.Table, place int) []stack.Share {
	standing, usual := m.Standings(t.Groups[0])[place], m.Scale.Usual
	logit, slope := m.Scale.logit(standing), points(usual)*(1-points(usual)/top)
	if math.Abs(logit-usual) > 1e-6 {
		slope = (points(logit) - points(usual)) / (logit - usual)
	}
	var shares []stack.Share
	rest := points(logit) - points(usual)
	add := func(name string, weight float64, outputs []float64) {
		share := stack.Weighted(name, slope*m.Scale.slope(standing.Text)*weight, outputs[place]-stat.Mean(outputs, nil))
		if rest -= share.Points; math.Abs(share.Points) > 1e-12 {
			shares = append(shares, share)
		}
	}
	for j, weight := range m.Ranker.Weights {
		add(t.Columns[j], weight, stack.Column(t.Rows, j))
	}
	offsets := make([]float64, len(t.Rows))
	for i, name := range t.Groups[0].Names {
		offsets[i] = m.Ranker.Offsets[name]
	}
	add("votes for the value", 1, offsets)
	return append(shares, stack.Share{Name: "the subject's values as a whole", Points: rest}, stack.Share{Name: "usual score", Points: points(usual)})
}
