package kernel

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/triplescore/triplescore/internal/parallel"
)

const (
	panelWidth   = 32             // queries scored at once; a panel stays in the first-level cache
	taskQueries  = 8 * panelWidth // queries that share each block of candidates
	blockRows    = 40 * GroupSize // candidates that stay in the second-level cache
	minShardRows = 16 * blockRows // candidates that are worth a thread
)

// A Neighbor is a candidate row and its dot product with a query.
type Neighbor struct {
	Row        uint32
	Similarity float32
}

// Nearest returns, for each query, the k candidates with the largest dot product:
// best first, and ties by row. All numbers must be finite. A query's result depends
// neither on the other queries nor on the number of threads.
func Nearest(queries, candidates Matrix, k int) [][]Neighbor {
	require(queries.Cols == candidates.Cols, "queries and candidates differ in length")
	candidates.checkRows(nil)
	nearest := make([][]Neighbor, queries.Rows)
	k = min(k, candidates.Rows)
	if k <= 0 || queries.Rows == 0 {
		return nearest
	}

	// Too few queries to occupy the threads share out the candidates instead.
	tasks := (queries.Rows + taskQueries - 1) / taskQueries
	shards := max(1, min(parallel.Threads()/tasks, candidates.Rows/minShardRows))
	found := make([][]*panel, tasks*shards)
	parallel.For(len(found), func(i int) {
		first, shard := i/shards*taskQueries, i%shards
		for q := first; q < min(first+taskQueries, queries.Rows); q += panelWidth {
			found[i] = append(found[i], newPanel(queries, q, k))
		}
		search(found[i], candidates, candidates.Rows*shard/shards, candidates.Rows*(shard+1)/shards)
	})
	parallel.For(queries.Rows, func(q int) {
		var all []Neighbor
		for _, panels := range found[q/taskQueries*shards:][:shards] {
			all = append(all, panels[q%taskQueries/panelWidth].best[q%panelWidth]...)
		}
		nearest[q] = keepBest(all, k)
	})
	return nearest
}

// A panel is a few queries, transposed so that a register holds one number of
// many, with the best candidates so far.
type panel struct {
	columns [][panelWidth]float32
	floors  [panelWidth]float32 // what a candidate must exceed to matter
	best    [panelWidth][]Neighbor
	queries int
	k       int
}

// A tile holds the dot products of a group of candidates and a panel.
type tile [GroupSize][panelWidth]float32

func newPanel(queries Matrix, first, k int) *panel {
	aligned := NewMatrix(queries.Cols, panelWidth).Data
	p := &panel{
		columns: unsafe.Slice((*[panelWidth]float32)(unsafe.Pointer(unsafe.SliceData(aligned))), queries.Cols),
		queries: min(panelWidth, queries.Rows-first),
		k:       k,
	}
	for q := range p.floors {
		p.floors[q] = float32(math.Inf(1))
	}
	for q := range p.queries {
		p.floors[q] = float32(math.Inf(-1))
		for i, v := range queries.Row(first + q) {
			p.columns[i][q] = v
		}
	}
	return p
}

// search offers candidates [from, to) to every panel.
func search(panels []*panel, candidates Matrix, from, to int) {
	var scores tile
	for block := from; block < to; block += blockRows {
		for _, p := range panels {
			for first := block; first < min(block+blockRows, to); first += GroupSize {
				rows := groupFrom(first, to)
				hits := scoreTile(&scores, candidates.Data, candidates.Stride, &rows, p)
				for ; hits != 0; hits &= hits - 1 {
					q := bits.TrailingZeros32(hits)
					for i := range min(GroupSize, to-first) {
						p.offer(q, Neighbor{rows[i], scores[i][q]})
					}
				}
			}
		}
	}
	for _, p := range panels {
		p.columns = nil // only the results need outlive the task
	}
}

// offer keeps n if it may be among query q's best. Rows arrive in order, so one that
// ties with the floor has lost. Sorting only at 2k keeps the cost low for any k.
func (p *panel) offer(q int, n Neighbor) {
	if n.Similarity <= p.floors[q] {
		return
	}
	p.best[q] = append(p.best[q], n)
	if len(p.best[q]) == 2*p.k {
		p.best[q] = keepBest(p.best[q], p.k)
		p.floors[q] = p.best[q][p.k-1].Similarity
	}
}

func keepBest(all []Neighbor, k int) []Neighbor {
	slices.SortFunc(all, func(a, b Neighbor) int {
		switch {
		case a.Similarity > b.Similarity:
			return -1
		case a.Similarity < b.Similarity:
			return 1
		}
		return cmp.Compare(a.Row, b.Row)
	})
	return all[:min(k, len(all))]
}
