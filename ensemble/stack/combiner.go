package stack

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/models"
)

// A Combiner is the Scorer b + Σ wᵢ sᵢ over its members' scores, where w ≥ 0 minimises
// ‖y − b − S w‖² + Shrinkage ‖w − Priors‖². If Shrinkage is 0, the weights are the priors.
type Combiner struct {
	// Priors are by member. One that has none starts at 0.
	Priors    map[string]float64
	Shrinkage float64
}

// Fit implements Scorer.
func (c Combiner) Fit(t Table, _ Shape) (Model, error) {
	b := &Blend{Members: t.Columns}
	for _, member := range b.Members {
		b.Weights = append(b.Weights, c.Priors[member])
	}
	if c.Shrinkage > 0 {
		rows, scores := t.scored()
		b.Weights, b.Intercept = models.Blend(rows, scores, b.Weights, c.Shrinkage)
	}
	return b, nil
}

// Empty implements Scorer.
func (Combiner) Empty(Shape) Model { return &Blend{} }

// A Blend is a fitted Combiner.
type Blend struct {
	Members   []string
	Weights   []float64
	Intercept float64
}

// Parameters implements Model.
func (b *Blend) Parameters() any { return b }

// Used names the members that have any weight. The others need not run.
func (b *Blend) Used() (members []string) {
	for m, name := range b.Members {
		if b.Weights[m] != 0 {
			members = append(members, name)
		}
	}
	return members
}

func (b *Blend) weightOf(member string) float64 { return b.Weights[slices.Index(b.Members, member)] }

// Score implements Model.
func (b *Blend) Score(t Table) Estimates {
	scores := make([]float64, len(t.Rows))
	for j, member := range t.Columns {
		floats.AddScaled(scores, b.weightOf(member), Column(t.Rows, j))
	}
	floats.AddConst(b.Intercept, scores)
	return t.among(scores)
}

// Shares implements Explainer.
func (b *Blend) Shares(t Table, place int) (shares []Share) {
	for j, member := range t.Columns {
		shares = append(shares, Weighted(member, b.weightOf(member), t.Rows[place][j]))
	}
	return appendPoints(shares, "intercept", b.Intercept)
}

func appendPoints(shares []Share, name string, points float64) []Share {
	if math.Abs(points) < 1e-12 {
		return shares
	}
	return append(shares, Share{Name: name, Points: points})
}
