package kernel

import "unsafe"

// GroupSize is the number of rows whose addresses and coefficients fit in registers.
const GroupSize = 6

// A Group names rows that one pass over a vector serves together. An id may repeat.
type Group [GroupSize]uint32

// PerRow holds a number for each row of a Group.
type PerRow [GroupSize]float32

// Dots and Exchange are the forward and backward pass of embedding training. Their
// vectors are padded, of length Stride. Random rows come from main memory, so while
// they compute each fetches half of ahead, the group of a later step, into the cache.

// Dots sets dots[k] to the dot product of x and row rows[k].
func (m *Matrix) Dots(dots *PerRow, rows *Group, x []float32, ahead *Group) {
	m.checkGroup(rows, x)
	groupDots(dots, m.Data, m.Stride, rows, x, ahead)
}

// Exchange adds pull[k] * row rows[k] to sum, and then push[k] * x to that row, for
// each k in turn. Sum may be x itself; the rows then get x as it was.
func (m *Matrix) Exchange(sum []float32, pull *PerRow, rows *Group, push *PerRow, x []float32, ahead *Group) {
	m.checkGroup(rows, x)
	require(len(sum) == len(x), "vectors differ in length")
	exchange(sum, m.Data, m.Stride, rows, x, pull, push, ahead)
}

// Prefetch starts to fetch row i into the cache, to be written.
func (m *Matrix) Prefetch(i uint32) {
	prefetchToWrite(unsafe.Pointer(&m.Data[int(i)*m.Stride]), 4*m.Stride)
}

// Touch fetches just the start of row i. Finding a row's page takes longer than fetching it,
// and holds the processor up unless many are looked for together.
func (m *Matrix) Touch(i uint32) { prefetch(unsafe.Pointer(&m.Data[int(i)*m.Stride]), 1) }

func (m *Matrix) checkGroup(rows *Group, x []float32) {
	require(len(x) == m.Stride && len(x) > 0, "vector and padded row differ in length")
	last := max(rows[0], rows[1], rows[2], rows[3], rows[4], rows[5])
	require(m.Stride%lineFloats == 0 && (uint64(last)+1)*uint64(m.Stride) <= uint64(len(m.Data)), "row out of range")
}
