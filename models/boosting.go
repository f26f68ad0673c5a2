package models

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Boosting starts from the mean, and adds Rate times a shallow tree fitted to what is
// left, again and again (Friedman, "Stochastic Gradient Boosting", 2002; squared loss).
type Boosting struct {
	Trees, Depth, MinLeaf int
	Rate                  float64
	RowShare              float64 // of the rows, drawn for each tree; 0 means all
	ColumnShare           float64 // of the columns, tried at each node; 0 means all
	Seed                  uint64
}

// Empty implements Learner.
func (Boosting) Empty() Model { return new(TreeModel) }

// Fit implements Learner.
func (b Boosting) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	if b.Trees < 1 || b.Depth < 1 || b.Rate <= 0 || b.Rate > 1 {
		return nil, errors.New("boosting needs positive Trees and Depth, and a Rate in (0, 1]")
	}
	g := newGrower(x, growth{maxDepth: b.Depth, minLeaf: b.MinLeaf, columnShare: b.ColumnShare, leafWeight: b.Rate}, b.Seed)
	g.model.Base = stat.Mean(y, nil)
	residuals := slices.Clone(y)
	floats.AddConst(-g.model.Base, residuals)

	rows := indices(len(x))
	sample := rows[:portion(b.RowShare, len(x))]
	for tree := range b.Trees {
		for k := range sample {
			draw(g.random, rows, k)
		}
		g.addTree(sample, residuals)
		g.subtract(g.model.Roots[tree], rows, residuals)
	}
	return g.model, nil
}

// subtract takes what the tree under node predicts for rows from their residuals. It reorders rows.
func (g *grower) subtract(node uint32, rows []uint32, residuals []float64) {
	left := g.model.Children[node]
	if left == node {
		for _, row := range rows {
			residuals[row] -= g.model.Values[node]
		}
		return
	}
	middle := partition(rows, g.keys[g.model.Columns[node]], g.model.Cuts[node])
	g.subtract(left, rows[:middle], residuals)
	g.subtract(left+1, rows[middle:], residuals)
}
