package store

import (
	"unsafe"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A Matrix is a stored kernel.Matrix, exact or compact. NAME.columns holds the length of a row.
// An exact one has its padded rows in NAME. A compact one has NAME.codes: for each row a float32
// scale and the codes of kernel.Encode, padded to a multiple of four bytes.
type Matrix struct {
	Rows, Cols int

	data    Array[float32]
	stride  int
	compact bool
}

// PutMatrix stores m exactly.
func PutMatrix(w *Writer, name string, m kernel.Matrix) {
	Put(w, name, m.Data[:m.Rows*m.Stride])
	Put(w, name+".columns", []uint64{uint64(m.Cols)})
}

// PutCompactMatrix stores m in a quarter of the space. Each row keeps its length, and no number
// is off by more than about 1% of the largest in its row.
func PutCompactMatrix(w *Writer, name string, m kernel.Matrix) {
	stride := compactStride(m.Cols)
	rows, batch := NewStream[float32](w, name+".codes"), make([]float32, min(m.Rows, writeSize/stride+1)*stride)
	for first := 0; first < m.Rows; first += len(batch) / stride {
		count := min(len(batch)/stride, m.Rows-first)
		parallel.For(count, func(i int) {
			record := batch[i*stride:][:stride]
			record[0] = kernel.Encode(codesOf(record, m.Cols), m.Row(first+i))
		})
		rows.Append(batch[:count*stride]...)
	}
	Put(w, name+".columns", []uint64{uint64(m.Cols)})
}

func compactStride(cols int) int { return 1 + (cols+3)/4 }

func codesOf(record []float32, cols int) []int8 {
	return unsafe.Slice((*int8)(unsafe.Pointer(&record[0])), 4*len(record))[4:][:cols]
}

// GetMatrix returns the named matrix, of either kind.
func GetMatrix(s *Stage, name string) Matrix {
	m := Matrix{Cols: int(Get[uint64](s, name+".columns").At(0)), compact: s.Has(name + ".codes")}
	if m.compact {
		m.data, m.stride = Get[float32](s, name+".codes"), compactStride(m.Cols)
	} else {
		m.data, m.stride = Get[float32](s, name), kernel.Stride(m.Cols)
	}
	if m.stride > 0 {
		m.Rows = m.data.Len() / m.stride
	}
	return m
}

func (m *Matrix) record(row int) []float32 { return m.data.Slice(row*m.stride, (row+1)*m.stride) }

// Row returns one row, which must not be written. A compact one is decoded into new memory.
func (m *Matrix) Row(i int) []float32 {
	if !m.compact {
		return m.record(i)[:m.Cols:m.Cols]
	}
	row := make([]float32, m.Cols)
	m.AddRow(row, i, 1)
	return row
}

// Head returns the first rows, or all if there are fewer, as Row does.
func (m *Matrix) Head(rows int) kernel.Matrix {
	rows = min(rows, m.Rows)
	if !m.compact {
		return kernel.View(m.data.Slice(0, rows*m.stride), m.Cols)
	}
	head := kernel.NewMatrix(rows, m.Cols)
	for i := range rows {
		m.AddRow(head.Row(i), i, 1)
	}
	return head
}

// AddRow adds weight times a row to dst.
func (m *Matrix) AddRow(dst []float32, row int, weight float32) {
	if record := m.record(row); m.compact {
		kernel.AddCodes(weight*record[0], codesOf(record, m.Cols), dst)
	} else {
		kernel.Axpy(weight, record[:m.Cols], dst)
	}
}

// WeightedSum adds weights[k] times row rows[k] to dst, for every k.
func (m *Matrix) WeightedSum(dst []float32, rows []uint32, weights []float32) {
	const fetchAhead = 8
	for k := range len(rows) + fetchAhead {
		if k < len(rows) {
			kernel.Prefetch(m.data.items[int(rows[k])*m.stride:][:m.stride])
		}
		if due := k - fetchAhead; due >= 0 {
			m.AddRow(dst, int(rows[due]), weights[due])
		}
	}
}

// AddColumn adds weight times the number in this column of row rows[k] to dst[k], for every k.
func (m *Matrix) AddColumn(dst []float32, rows []uint32, column int, weight float32) {
	for k, row := range rows {
		if record := m.record(int(row)); m.compact {
			dst[k] += weight * record[0] * kernel.Decode(codesOf(record, m.Cols)[column])
		} else {
			dst[k] += weight * record[column]
		}
	}
}
