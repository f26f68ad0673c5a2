package knowledge

import (
	"math"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
)

// A Space is a stored set of vectors, the most frequent first. An entity is named by
// text.EntityMark and its name.
type Space struct {
	Digest store.Digest
	Names  store.Dictionary
	// Units are the vectors at unit length.
	Units store.Matrix

	lengths store.Array[float32]
}

// PutSpace stores vectors with put, which is store.PutMatrix or store.PutCompactMatrix, and overwrites them.
func PutSpace(w *store.Writer, names []string, vectors kernel.Matrix, put func(*store.Writer, string, kernel.Matrix)) {
	lengths := make([]float32, vectors.Rows)
	parallel.For(len(lengths), func(i int) {
		row := vectors.Row(i)
		lengths[i] = float32(math.Sqrt(float64(kernel.Dot(row, row))))
		kernel.Normalize(row)
	})
	store.PutDictionary(w, "names", names, nil)
	put(w, "units", vectors)
	store.Put(w, "lengths", lengths)
}

// OpenSpace maps what PutSpace stored.
func OpenSpace(s *store.Stage) *Space {
	return &Space{s.Digest, store.GetDictionary(s, "names"), store.GetMatrix(s, "units"), store.Get[float32](s, "lengths")}
}

// AddTo adds weight times a row's vector, as it was trained, to dst.
func (s *Space) AddTo(dst []float32, row int, weight float32) {
	s.Units.AddRow(dst, row, weight*s.lengths.At(row))
}

// Mean is the mean vector of the words that have one, or zeros.
func (s *Space) Mean(words []string) []float32 {
	var rows []int
	for _, word := range words {
		if row, ok := s.Names.Find(word); ok {
			rows = append(rows, row)
		}
	}
	mean := make([]float32, s.Units.Cols)
	for _, row := range rows {
		s.AddTo(mean, row, 1/float32(len(rows)))
	}
	return mean
}

// Direction is Mean at unit length.
func (s *Space) Direction(words []string) []float32 {
	mean := s.Mean(words)
	kernel.Normalize(mean)
	return mean
}
