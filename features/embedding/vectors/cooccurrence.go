package vectors

import (
	"math"
	"sync/atomic"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

// A pairCounter computes GloVe's co-occurrence matrix, X[i][j] = Σ 1/distance over
// the occurrences of i and j within a window in one sentence.
//
// It needs no hash table and no merge. For a block of rows it gathers where each
// occurs; the surroundings of those places then sum to one finished row at a time.
type pairCounter[P place] struct {
	*Corpus
	window      int
	starts      []uint64 // a bit for each position at which a sentence starts or ends
	occurrences []int    // of each row; counted here, since they decide what is written where
}

// A place is a position in Tokens. The narrow kind holds twice as many in the same memory.
type place interface{ uint32 | uint64 }

// A rowSum is one row of the matrix, held densely.
type rowSum struct {
	counts   []float64 // a float32 would stop growing at 2^24
	contexts []uint32  // where counts is not zero
}

const rowSumBytes = 8 + 4 // for each row of the vocabulary

// A rowSink takes finished rows on one thread. It may reorder row.contexts.
type rowSink func(word uint32, row *rowSum) error

func newPairCounter[P place](c *Corpus, window int) *pairCounter[P] {
	p := &pairCounter[P]{
		Corpus:      c,
		window:      window,
		starts:      make([]uint64, len(c.Tokens)/64+1),
		occurrences: make([]int, len(c.Counts)),
	}
	mark := func(position uint64) { p.starts[position/64] |= 1 << (position % 64) }
	mark(0)
	mark(uint64(len(c.Tokens)))
	for _, start := range c.Starts {
		mark(start)
	}
	for _, token := range c.Tokens {
		if row := c.Rows[token]; row >= 0 {
			p.occurrences[row]++
		}
	}
	return p
}

// count hands each row to one of the sinks, each of which gets a thread. It holds at
// most maxPositions positions at once, and adds the number of tokens to task.
func (p *pairCounter[P]) count(maxPositions int, sinks []rowSink, task progress.Task) error {
	total := sum(p.occurrences)
	task.Add(int64(len(p.Tokens) - total))
	positions := make([]P, min(total, maxPositions))
	sums := make([]rowSum, len(sinks))
	for i := range sums {
		sums[i] = rowSum{make([]float64, len(p.Counts)), make([]uint32, 0, len(p.Counts)+1)}
	}

	for first := 0; first < len(p.Counts); {
		ends := p.gather(positions, first)
		rows := max(len(ends), 1)
		var next atomic.Int64
		err := parallel.Try(len(sinks), func(thread int) error {
			row := sums[thread]
			for i := int(next.Add(1)) - 1; i < rows; i = int(next.Add(1)) - 1 {
				word := first + i
				if len(ends) == 0 {
					p.addByScan(&row, word)
				} else {
					p.addAround(&row, positions[ends[i]-p.occurrences[word]:ends[i]])
				}
				if err := sinks[thread](uint32(word), &row); err != nil {
					return err
				}
				row.reset()
				task.Add(int64(p.occurrences[word]))
			}
			return nil
		})
		if err != nil {
			return err
		}
		first += rows
	}
	return nil
}

// gather lists the positions of as many rows from first on as fit, row after row,
// and returns where each row's list ends.
func (p *pairCounter[P]) gather(positions []P, first int) (ends []int) {
	used := 0
	for _, n := range p.occurrences[first:] {
		if used+n > len(positions) {
			break
		}
		ends = append(ends, used)
		used += n
	}
	for position, token := range p.Tokens {
		if i := int(p.Rows[token]) - first; uint(i) < uint(len(ends)) {
			positions[ends[i]] = P(position)
			ends[i]++
		}
	}
	return ends
}

// addByScan serves a row so frequent that its positions alone do not fit.
func (p *pairCounter[P]) addByScan(sum *rowSum, row int) {
	for position, token := range p.Tokens {
		if int(p.Rows[token]) == row {
			p.addAround(sum, []P{P(position)})
		}
	}
}

// addAround adds the windows around the positions to sum.
func (p *pairCounter[P]) addAround(sum *rowSum, positions []P) {
	const fetchAhead = 4
	tokens, rows, window := p.Tokens, p.Rows, float64(p.window)
	for i, position := range positions {
		if i+fetchAhead < len(positions) {
			soon := int(positions[i+fetchAhead])
			kernel.Prefetch(tokens[max(soon-p.window, 0):min(soon+p.window+1, len(tokens))])
			kernel.Prefetch(p.starts[soon/64:][:1])
		}
		for at, distance := uint(position), 1.0; distance <= window && !p.startsAt(at); at-- {
			if row := rows[tokens[at-1]]; row >= 0 {
				sum.add(uint32(row), 1/distance)
				distance++
			}
		}
		for at, distance := uint(position)+1, 1.0; distance <= window && !p.startsAt(at); at++ {
			if row := rows[tokens[at]]; row >= 0 {
				sum.add(uint32(row), 1/distance)
				distance++
			}
		}
	}
}

func (p *pairCounter[P]) startsAt(position uint) bool {
	return p.starts[position/64]>>(position%64)&1 != 0
}

func (r *rowSum) add(context uint32, weight float64) {
	// Writing first and then deciding whether to keep it needs no unpredictable branch.
	n, count := len(r.contexts), r.counts[context]
	r.contexts[:n+1][n] = context
	if math.Float64bits(count) == 0 {
		n++
	}
	r.contexts, r.counts[context] = r.contexts[:n], count+weight
}

func (r *rowSum) reset() {
	for _, context := range r.contexts {
		r.counts[context] = 0
	}
	r.contexts = r.contexts[:0]
}
