package models

import "math"

// A binnedColumn is a column reduced to a few levels.
type binnedColumn struct {
	bins []uint8 // by row
	cuts []int32 // cuts[b] parts bin b from bin b+1
}

// newBinnedColumn gives each distinct key a bin if there are at most levels of them, and
// else makes up to levels bins of like size.
func newBinnedColumn(keys []int32, levels int) binnedColumn {
	sorted := make([]int64, len(keys)) // a key, and in the low half its row
	for row, key := range keys {
		sorted[row] = int64(key)<<32 | int64(row)
	}
	sortByHighHalf(sorted)
	key := func(rank int) int32 { return int32(sorted[rank] >> 32) }
	changes := 0 // of key, that lie ahead
	for rank := 1; rank < len(sorted); rank++ {
		changes += int(exceeds(key(rank), key(rank-1)))
	}

	c := binnedColumn{bins: make([]uint8, len(keys))}
	start := 0 // of the open bin
	for rank := 1; rank < len(sorted); rank++ {
		if key(rank) != key(rank-1) {
			spare := levels - 1 - len(c.cuts)
			if full := (rank-start)*spare >= len(sorted)-rank; full || changes <= spare {
				c.cuts, start = append(c.cuts, cutBetween(key(rank-1), key(rank), 0.5)), rank
			}
			changes--
		}
		c.bins[uint32(sorted[rank])] = uint8(len(c.cuts))
	}
	return c
}

// sortByHighHalf is a radix sort, a byte at a time.
func sortByHighHalf(numbers []int64) {
	from, to := numbers, make([]int64, len(numbers))
	for shift := 32; shift < 64; shift += 8 {
		digit := func(n int64) uint8 { return uint8((n ^ math.MinInt64) >> shift) }
		var starts [256]int
		for _, n := range from {
			starts[digit(n)]++
		}
		for d, before := 0, 0; d < len(starts); d++ {
			starts[d], before = before, before+starts[d]
		}
		for _, n := range from {
			to[starts[digit(n)]] = n
			starts[digit(n)]++
		}
		from, to = to, from
	}
}

// columnKeys returns the keys of x, column by column.
func columnKeys(x [][]float64) [][]int32 {
	keys := make([][]int32, len(x[0]))
	for j := range keys {
		keys[j] = make([]int32, len(x))
	}
	// A few rows at a time stay in the cache while their columns are taken.
	const together = 32
	for first := 0; first < len(x); first += together {
		for j, column := range keys {
			for i := first; i < min(first+together, len(x)); i++ {
				column[i] = toKey(x[i][j])
			}
		}
	}
	return keys
}
