package models

import (
	"cmp"
	"errors"
	"math"
)

// Forest is the mean of deep regression trees.
type Forest struct {
	Trees, MinLeaf int
	ColumnShare    float64 // of the columns, tried at each node; 0 means all
	// RandomCuts chooses extra trees (Geurts, Ernst and Wehenkel, 2006), which see all rows
	// and draw their cuts, over a random forest (Breiman, 2001), whose trees see a bootstrap
	// sample and take the best cut among 64 quantiles.
	RandomCuts bool
	// MaxRows, unless 0, is the size of each tree's own sample when there are more rows.
	MaxRows int
	Seed    uint64
}

// Empty implements Learner.
func (Forest) Empty() Model { return new(TreeModel) }

// Fit implements Learner.
func (f Forest) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	if f.Trees < 1 {
		return nil, errors.New("a forest needs at least one tree")
	}
	g := newGrower(x, growth{
		maxDepth: math.MaxInt, minLeaf: f.MinLeaf, columnShare: f.ColumnShare,
		randomCuts: f.RandomCuts, leafWeight: 1 / float64(f.Trees),
	}, f.Seed)
	all, rows := indices(len(x)), indices(min(len(x), cmp.Or(f.MaxRows, len(x))))
	for range f.Trees {
		for k := range rows {
			if !f.RandomCuts {
				rows[k] = g.random.Uint32N(uint32(len(x)))
			} else if len(rows) < len(all) {
				rows[k] = draw(g.random, all, k)
			}
		}
		g.addTree(rows, y)
	}
	return g.model, nil
}
