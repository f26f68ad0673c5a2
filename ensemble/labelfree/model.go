package labelfree

import (
	"cmp"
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

// A Model is a stack.Model. Its rows have the signals and then the scaleSignals.
type Model struct {
	// Prior has the weights before any votes, and Ranker those after.
	Prior  []float64
	Ranker models.RankerModel
	Scale  Scale
}

// Parameters implements stack.Model.
func (m *Model) Parameters() any { return m }

// Positions places each of a group's values.
func (m *Model) Positions(g stack.Group) []Position {
	rows, width, strength := g.Rows, len(m.Prior), math.Inf(-1)
	utilities := make([]float64, len(rows))
	for i, row := range rows {
		utilities[i] = m.Ranker.Utility(row[:width], g.Names[i])
		// Votes say nothing of the level of a group, so that is left to the weights without them.
		strength = max(strength, floats.Dot(m.Prior, row[:width]))
	}
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	sign := func(i int) float64 { return rows[i][width+1] + rows[i][width+2] }
	// Of equals, the one with the least sign comes first, so that they get the same score.
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(utilities[b], utilities[a]), cmp.Compare(sign(a), sign(b)))
	})
	positions, mean, least := make([]Position, len(rows)), stat.Mean(utilities, nil), math.Inf(1)
	for _, i := range order {
		least = min(least, sign(i))
		positions[i] = Position{
			Text: rows[i][width], Gap: utilities[i] - utilities[order[0]], Excess: utilities[i] - mean,
			Strength: strength, Sign: least, FirstSign: sign(order[0]),
		}
	}
	return positions
}

// Score implements stack.Model.
func (m *Model) Score(t stack.Table) stack.Estimates {
	estimates := make(stack.Estimates, len(t.Groups))
	for i, g := range t.Groups {
		scores := make([]float64, len(g.Rows))
		for place, s := range m.Positions(g) {
			scores[place] = m.Scale.Score(s)
		}
		estimates[i] = mapping.Among(scores)
	}
	return estimates
}

// Shares implements stack.Explainer. A signal's output is its lead over the mean of the group. All
// weights are in points, by the mean slope of the scale between the usual score and this one.
func (m *Model) Shares(t stack.Table, place int) []stack.Share {
	positions, c := m.Positions(t.Groups[0]), m.Scale
	own := positions[place]
	pointsByLogit := slope(points, c.Usual, c.logit(own))
	pointsByUtility := pointsByLogit * slope(func(change float64) float64 {
		moved := own
		moved.Gap, moved.Excess = own.Gap+change, own.Excess+change
		return c.logit(moved)
	}, -own.Excess, 0)
	shares, rest := []stack.Share{{Name: "usual score", Points: points(c.Usual)}}, c.Score(own)-points(c.Usual)
	add := func(name string, weight float64, outputs []float64) {
		if share := stack.Weighted(name, weight, outputs[place]-stat.Mean(outputs, nil)); math.Abs(share.Points) > 1e-12 {
			shares, rest = append(shares, share), rest-share.Points
		}
	}
	for j, weight := range m.Ranker.Weights {
		add(t.Columns[j], pointsByUtility*weight, stack.Column(t.Rows, j))
	}
	offsets, signs := make([]float64, len(t.Rows)), make([]float64, len(t.Rows))
	for i, name := range t.Groups[0].Names {
		offsets[i], signs[i] = m.Ranker.Offsets[name], positions[i].Sign
	}
	add("votes for the value", pointsByUtility, offsets)
	add("sign in the text", pointsByLogit*own.Text*c.Sign, signs)
	return append(shares, stack.Share{Name: "all its values", Points: rest})
}

// slope is the mean one of f between two points.
func slope(f func(float64) float64, from, to float64) float64 {
	if math.Abs(to-from) < 1e-6 {
		to = from + 1e-6
	}
	return (f(to) - f(from)) / (to - from)
}
