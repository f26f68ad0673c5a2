package stack

import "github.com/triplescore/triplescore/ensemble/mapping"

// A Rule is a Scorer that scores one group's rows without any judgment. It is its own Model.
type Rule func(rows [][]float64) []mapping.Estimate

// Fit implements Scorer.
func (r Rule) Fit(Table, Shape) (Model, error) { return r, nil }

// Empty implements Scorer.
func (r Rule) Empty(Shape) Model { return r }

// Parameters implements Model.
func (Rule) Parameters() any { return nil }

// Score implements Model.
func (r Rule) Score(t Table) Estimates {
	e := make(Estimates, len(t.Groups))
	for i, g := range t.Groups {
		e[i] = r(g.Rows)
	}
	return e
}
