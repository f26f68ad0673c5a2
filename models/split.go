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
	// varies says that the rows differ in the column.
	varies bool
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

// columnsAtOnce are tallied in one pass over a node's rows, so that their additions overlap.
const columnsAtOnce = 4

type histogram [histogramBins]tally

// bestCuts has the bestCut of each of up to columnsAtOnce columns.
func (g *grower) bestCuts(columns, rows []uint32, total tally) (best [columnsAtOnce]split) {
	var bins [columnsAtOnce][]uint8
	for i := range bins {
		bins[i] = g.binned[columns[i%len(columns)]].bins
	}
	var histograms [columnsAtOnce]histogram
	fillHistograms(&histograms, &bins, rows, g.inNode)
	for i, column := range columns {
		best[i] = g.bestCut(column, &histograms[i], total)
	}
	return best
}

func fillHistograms(h *[columnsAtOnce]histogram, bins *[columnsAtOnce][]uint8, rows []uint32, tallies []tally) {
	a := bins[0]
	b, c, d := bins[1][:len(a)], bins[2][:len(a)], bins[3][:len(a)]
	for i, t := range tallies[:len(rows)] {
		row := rows[i]
		h[0][a[row]%histogramBins] += t
		h[1][b[row]%histogramBins] += t
		h[2][c[row]%histogramBins] += t
		h[3][d[row]%histogramBins] += t
	}
}

// bestCut tries every cut between the bins of a column.
func (g *grower) bestCut(column uint32, h *histogram, total tally) (best split) {
	var used uint64
	for _, t := range h {
		used = used>>1 | uint64(-t)&(1<<63) // no tally is negative
	}
	var left tally
	var bestRest uint64
	for rest := used; rest&(rest-1) != 0; rest &= rest - 1 {
		left += h[bits.TrailingZeros64(rest)%histogramBins]
		if m := merit(left, total-left, g.minLeaf); m > best.merit {
			best.merit, bestRest = m, rest
		}
	}
	if best.found() {
		// The cut goes halfway across the empty bins between the two sides.
		last, next := bits.TrailingZeros64(bestRest), bits.TrailingZeros64(bestRest&(bestRest-1))
		best.column, best.cut = column, g.binned[column].cuts[(last+next-1)/2]
	}
	best.varies = bits.OnesCount64(used) > 1
	return best
}

// randomCut tries one cut, uniform in the range of the rows' values.
func (g *grower) randomCut(column uint32, rows []uint32, total tally) split {
	keys := g.keys[column]
	low, high := int32(math.MaxInt32), int32(math.MinInt32)
	for _, row := range rows {
		low, high = min(low, keys[row]), max(high, keys[row])
	}
	if low == high {
		return split{}
	}
	cut := cutBetween(low, high, g.random.Float64())
	tallies := g.inNode[:len(rows)]
	var right tally
	for i, row := range rows {
		right += tallies[i] * tally(exceeds(keys[row], cut))
	}
	return split{column, cut, merit(total-right, right, g.minLeaf), true}
}
