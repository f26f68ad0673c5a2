package models

import "slices"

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
	slices.Sort(sorted)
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

// columnKeys returns the keys of x, column by column.
func columnKeys(x [][]float64) [][]int32 {
	keys, values := make([][]int32, len(x[0])), make([]float64, len(x))
	for j := range keys {
		keys[j] = appendKeys(nil, column(values, x, j))
	}
	return keys
}
