package vectors

import "github.com/triplescore/triplescore/internal/kernel"

const (
	hotRarity   = 30_000 // a hot row is at least one token in this many
	hotMinCount = 2000   // so that even in a small corpus a copy is merged many times
)

// hotRows is the number of leading rows that are frequent enough to be replicated.
func hotRows(counts []uint64, threads int) int {
	if threads == 1 {
		return 0
	}
	least := max(sum(counts)/hotRarity, hotMinCount)
	hot := 0
	for hot < len(counts) && counts[hot] >= least {
		hot++
	}
	return hot
}

// A replica is one thread's own copy of the hot rows of a shared matrix. Without it
// the cores spend much of their time taking those rows from each other's caches.
// The copies are spare rows of the same matrix, so that kernels need not know of them.
type replica struct {
	*kernel.Matrix
	first  int           // the copy of row 0
	merged kernel.Matrix // each copy as its last merge left it
}

func newReplica(m *kernel.Matrix, first, hot int) replica {
	r := replica{Matrix: m, first: first, merged: kernel.NewMatrix(hot, m.Cols)}
	for row := range hot {
		r.refresh(row)
	}
	return r
}

// redirect replaces each hot row by its copy.
func (r *replica) redirect(rows []uint32) {
	hot, first := int64(r.merged.Rows), uint32(r.first)
	for i, row := range rows {
		rows[i] = row + first&uint32((int64(row)-hot)>>63) // a branch would be mispredicted
	}
}

// fetchShared starts to fetch what merge reads beside the copy.
func (r *replica) fetchShared(row int) {
	r.Prefetch(uint32(row))
	r.merged.Prefetch(uint32(row))
}

// merge adds to a hot row what its copy has learnt, and renews the copy.
func (r *replica) merge(row int) {
	undo := r.merged.Row(row)
	kernel.Axpy(-1, r.Row(r.first+row), undo)
	kernel.Axpy(-1, undo, r.Row(row))
	r.refresh(row)
}

func (r *replica) refresh(row int) {
	copy(r.merged.Row(row), r.Row(row))
	copy(r.Row(r.first+row), r.merged.Row(row))
}
