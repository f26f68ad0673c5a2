package kernel

import "unsafe"

const (
	lineBytes  = 64
	lineFloats = lineBytes / 4
)

// A Matrix is row-major. Each row is padded with zeros to Stride numbers, so that
// no two rows share a cache line and whole-row kernels need no tail.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// Stride is the padded length of a row of cols numbers.
func Stride(cols int) int { return (cols + lineFloats - 1) / lineFloats * lineFloats }

// Allocate is make for a slice that will be read at random: a large one asks for huge pages.
func Allocate[T any](n int) []T {
	data := make([]T, n)
	adviseHugePages(unsafe.Pointer(unsafe.SliceData(data)), n*int(unsafe.Sizeof(data[0])))
	return data
}

// NewMatrix returns a matrix of zeros whose rows start on cache lines.
func NewMatrix(rows, cols int) Matrix {
	size := rows * Stride(cols)
	data := Allocate[float32](size + lineFloats)
	skip := int(-uintptr(unsafe.Pointer(&data[0])) % lineBytes / 4)
	data = data[skip : skip+size : skip+size]
	return Matrix{Data: data, Rows: rows, Cols: cols, Stride: Stride(cols)}
}

// View reads data as rows of Stride(cols) numbers, without copying or writing it.
func View(data []float32, cols int) Matrix {
	m := Matrix{Data: data, Cols: cols, Stride: Stride(cols)}
	if m.Stride > 0 {
		m.Rows = len(data) / m.Stride
	}
	require(m.Rows*m.Stride == len(data), "data is not a whole number of padded rows")
	return m
}

// Row returns row i without its padding.
func (m Matrix) Row(i int) []float32 {
	require(uint(i) < uint(m.Rows), "row out of range")
	return m.Data[i*m.Stride:][:m.Cols:m.Cols]
}

// MulVec sets dst[i] to the dot product of row i and x, for every row.
func (m Matrix) MulVec(dst, x []float32) {
	m.check(nil, x)
	require(len(dst) >= m.Rows, "fewer results than rows")
	mulVec(dst[:m.Rows], m.Data, m.Stride, x)
}

// WeightedSum adds weights[k] * row ids[k] to dst, for every k.
func (m Matrix) WeightedSum(dst []float32, ids []uint32, weights []float32) {
	m.check(ids, dst)
	require(len(weights) >= len(ids), "fewer weights than rows")
	weightedSum(dst, m.Data, m.Stride, ids, weights)
}

// AddOuter adds weights[k] * x to row ids[k], for every k. An id may repeat.
func (m Matrix) AddOuter(ids []uint32, weights []float32, x []float32) {
	m.check(ids, x)
	require(len(weights) >= len(ids), "fewer weights than rows")
	addOuter(x, m.Data, m.Stride, ids, weights)
}

// SumNeighbors sets row to[i] to keep times itself, plus the rows from[i : i+2*reach+1] but for the
// middle one. It slides one sum along from, so its time does not grow with reach. An id may
// repeat, but none may be in both lists.
func (m *Matrix) SumNeighbors(to []uint32, keep float32, from []uint32, reach int) {
	require(reach > 0 && len(from) == len(to)+2*reach, "the lists do not fit the reach")
	m.checkRows(to)
	m.checkRows(from)
	if len(to) > 0 {
		sumNeighbors(m.Data, m.Stride, to, keep, from, reach)
	}
}

// check stands in for the bounds checks that assembly lacks.
func (m *Matrix) check(ids []uint32, vector []float32) {
	require(len(vector) == m.Cols, "vector and row differ in length")
	m.checkRows(ids)
}

func (m *Matrix) checkRows(ids []uint32) {
	require(m.Stride == Stride(m.Cols) && m.Rows*m.Stride <= len(m.Data), "malformed matrix")
	for _, id := range ids {
		require(uint(id) < uint(m.Rows), "row out of range")
	}
}

func require(ok bool, fault string) {
	if !ok {
		panic("kernel: " + fault)
	}
}
