package store

import "github.com/triplescore/triplescore/internal/kernel"

// Lists is a stored slice of slices: NAME holds the items end to end, and
// NAME.starts where each list starts, and where the last one ends.
type Lists[T any] struct {
	Items  Array[T]
	Starts Array[uint64]
}

// GetLists returns the named lists.
func GetLists[T any](s *Stage, name string) Lists[T] {
	return Lists[T]{Get[T](s, name), Get[uint64](s, name+".starts")}
}

// Len is the number of lists.
func (l Lists[T]) Len() int { return l.Starts.Len() - 1 }

// At returns one list.
func (l Lists[T]) At(i int) []T {
	bounds := l.Starts.Slice(i, i+2)
	return l.Items.Slice(int(bounds[0]), int(bounds[1]))
}

// Prefetch starts to fetch where list i lies, so that the waits for many lists overlap.
func (l Lists[T]) Prefetch(i int) { kernel.Prefetch(l.Starts.items[i : i+1]) }

// A ListStream appends to stored Lists.
type ListStream[T any] struct {
	items  Stream[T]
	starts Stream[uint64]
	ends   []uint64
}

// NewListStream starts the named lists.
func NewListStream[T any](w *Writer, name string) *ListStream[T] {
	s := &ListStream[T]{items: NewStream[T](w, name), starts: NewStream[uint64](w, name+".starts")}
	s.starts.Append(0)
	return s
}

// Len is the number of lists so far.
func (s *ListStream[T]) Len() int { return s.starts.Len() - 1 }

// Append adds one list.
func (s *ListStream[T]) Append(list []T) { s.AppendPacked(list, len(list)) }

// AppendPacked adds lists that lie end to end in items.
func (s *ListStream[T]) AppendPacked(items []T, ends ...int) {
	s.ends = s.ends[:0]
	for _, end := range ends {
		s.ends = append(s.ends, uint64(s.items.Len()+end))
	}
	s.starts.Append(s.ends...)
	s.items.Append(items...)
}

// PutLists stores all the lists at once.
func PutLists[T any](w *Writer, name string, lists [][]T) {
	s := NewListStream[T](w, name)
	for _, list := range lists {
		s.Append(list)
	}
}
