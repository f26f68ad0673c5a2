package models

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
)

// A split sends the rows whose key in column is at most cut to the left.
type split struct {
	column uint32
	cut    int32
	merit  float64
}

func (s split) found() bool { return s.merit > 0 }

// A tally is a sum of targets in fixed point, above a count of rows. One integer
// addition updates both, and without rounding.
type tally int64

const (
	countBits = 24
	sumBits   = 62 - countBits
)

func (t tally) count() int   { return int(t & (1<<countBits - 1)) }
func (t tally) sum() float64 { return float64(t >> countBits) }

// toTallies shifts and scales targets, which changes no choice of split, so that a sum
// of len(targets) of them just fits.
func toTallies(dst []tally, targets []float64) {
	low, high := floats.Min(targets), floats.Max(targets)
	unit := max((high-low)*float64(len(targets))/(1<<sumBits), math.SmallestNonzeroFloat64)
	for i, target := range targets {
		dst[i] = tally((target-low)/unit)<<countBits | 1
	}
}

// merit is the part of the sum of squared targets that the two sides' means explain,
//
//	left.sum² / left.count + right.sum² / right.count,
//
// or 0 if a side has fewer than minLeaf rows.
func merit(left, right tally, minLeaf int) float64 {
	if left.count() < minLeaf || right.count() < minLeaf {
		return 0
	}
	l, r := float64(left.count()), float64(right.count())
	return (left.sum()*left.sum()*r + right.sum()*right.sum()*l) / (l * r)
}

// histogramBins lets one word mark the bins in use, so that small nodes skip the rest.
const histogramBins = 64

// bestCut tries every cut between the bins of a column.
func (g *grower) bestCut(column uint32, rows []uint32, total tally) (best split, varies bool) {
	var histogram [histogramBins]tally
	var used uint64
	bins := g.binned[column].bins
	tallies := g.inNode[:len(rows)]
	for i, row := range rows {
		bin := bins[row] % histogramBins
		histogram[bin] += tallies[i]
		used |= 1 << bin
	}

	var left tally
	var bestRest uint64
	for rest := used; rest&(rest-1) != 0; rest &= rest - 1 {
		left += histogram[bits.TrailingZeros64(rest)%histogramBins]
		if m := merit(left, total-left, g.minLeaf); m > best.merit {
			best.merit, bestRest = m, rest
		}
	}
	if best.found() {
		// The cut goes halfway across the empty bins between the two sides.
		last, next := bits.TrailingZeros64(bestRest), bits.TrailingZeros64(bestRest&(bestRest-1))
		best.column, best.cut = column, g.binned[column].cuts[(last+next-1)/2]
	}
	return best, bits.OnesCount64(used) > 1
}

// randomCut tries one cut, uniform in the range of the rows' values.
func (g *grower) randomCut(column uint32, rows []uint32, total tally) (s split, varies bool) {
	keys := g.keys[column]
	low, high := int32(math.MaxInt32), int32(math.MinInt32)
	for _, row := range rows {
		low, high = min(low, keys[row]), max(high, keys[row])
	}
	if low == high {
		return s, false
	}
	cut := cutBetween(low, high, g.random.Float64())
	tallies := g.inNode[:len(rows)]
	var right tally
	for i, row := range rows {
		right += tallies[i] * tally(exceeds(keys[row], cut))
	}
	return split{column, cut, merit(total-right, right, g.minLeaf)}, true
}
