package vectors

import (
	"iter"
	"sort"
)

// A Corpus is tokenised text, and the vector row of each token.
type Corpus struct {
	Tokens []uint32 // all sentences end to end; only read
	Starts []uint64 // sentence i is Tokens[Starts[i]:Starts[i+1]]
	Rows   []int32  // the row of each token id, or -1 to drop it before windows are formed
	Counts []uint64 // the occurrences of each row, in descending order
}

// sentences yields what lies in Tokens[from:to] of each sentence.
func (c *Corpus) sentences(from, to int) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		next := sort.Search(len(c.Starts), func(i int) bool { return c.Starts[i] > uint64(from) })
		for ; from < to && next < len(c.Starts); next++ {
			end := min(int(c.Starts[next]), to)
			if !yield(c.Tokens[from:end]) {
				return
			}
			from = end
		}
	}
}
