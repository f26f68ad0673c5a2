package models

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A grower adds regression trees to a model. Each split lowers the squared error most
// among those proposed for a random sample of the columns.
type grower struct {
	growth
	model   *TreeModel
	random  *rand.Rand
	keys    [][]int32      // by column and row
	binned  []binnedColumn // unless cuts are random
	columns []uint32       // in the order of the last draw

	targets []float64 // by row, for the tree being grown
	tallies []tally   // the same, rounded
	inNode  []tally   // those of the rows of the node being split, in their order
}

// growth is what differs between forests and boosting.
type growth struct {
	maxDepth, minLeaf int
	columnShare       float64
	randomCuts        bool
	leafWeight        float64 // a leaf's value is this times its mean target
}

func newGrower(x [][]float64, settings growth, seed uint64) *grower {
	settings.minLeaf = max(settings.minLeaf, 1)
	g := &grower{
		growth: settings, model: new(TreeModel), random: newRandom(seed),
		keys: columnKeys(x), columns: indices(len(x[0])), tallies: make([]tally, len(x)),
	}
	if !g.randomCuts {
		for _, keys := range g.keys {
			g.binned = append(g.binned, newBinnedColumn(keys, histogramBins))
		}
	}
	return g
}

// addTree fits a tree to the targets of rows, which may repeat. It reorders rows.
func (g *grower) addTree(rows []uint32, targets []float64) {
	g.targets = targets
	toTallies(g.tallies, targets)
	g.grow(g.model.addTree(), 0, rows)
}

func (g *grower) grow(node uint32, depth int, rows []uint32) {
	var best split
	if depth < g.maxDepth && len(rows) >= 2*g.minLeaf {
		best = g.bestSplit(rows)
	}
	if !best.found() {
		var sum float64
		for _, row := range rows {
			sum += g.targets[row]
		}
		g.model.Values[node] = g.leafWeight * sum / float64(len(rows))
		return
	}
	left, right := g.model.branch(node, depth, best.column, best.cut)
	middle := partition(rows, g.keys[best.column], best.cut)
	g.grow(left, depth+1, rows[:middle])
	g.grow(right, depth+1, rows[middle:])
}

func (g *grower) bestSplit(rows []uint32) (best split) {
	var total, differences tally
	g.inNode = slices.Grow(g.inNode[:0], len(rows))[:len(rows)]
	for i, row := range rows {
		g.inNode[i] = g.tallies[row]
		total += g.tallies[row]
		differences |= g.tallies[row] ^ g.tallies[rows[0]]
	}
	if differences == 0 {
		return best
	}
	// Columns that are constant in the node do not count, so that sparse data still splits.
	wanted := portion(g.columnShare, len(g.columns))
	for k := 0; k < len(g.columns) && wanted > 0; {
		drawn := g.columns[k:min(k+wanted, k+columnsAtOnce, len(g.columns))]
		var candidates [columnsAtOnce]split
		for i := range drawn {
			draw(g.random, g.columns, k+i)
			if g.randomCuts {
				candidates[i] = g.randomCut(drawn[i], rows, total)
			}
		}
		k += len(drawn)
		if !g.randomCuts {
			candidates = g.bestCuts(drawn, rows, total)
		}
		for _, candidate := range candidates {
			if candidate.varies {
				wanted--
			}
			if candidate.merit > best.merit {
				best = candidate
			}
		}
	}
	return best
}

// partition moves the rows whose key is at most cut to the front, and counts them.
func partition(rows []uint32, keys []int32, cut int32) (middle int) {
	for i, row := range rows {
		rows[i], rows[middle] = rows[middle], row
		middle += int(1 - exceeds(keys[row], cut))
	}
	return middle
}

// portion is a share of n, and at least 1. A share of 0 stands for all.
func portion(share float64, n int) int {
	if share <= 0 {
		return n
	}
	return min(max(int(math.Round(share*float64(n))), 1), n)
}
