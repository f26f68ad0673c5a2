package spill

import "slices"

// Lists gathers items by a number, such as the sentences of each entity. Memory holds only a
// run of the latest items and, at the end, the lists of one bucket of neighbouring numbers.
type Lists[T any] struct {
	file      *File
	runLength int

	pending, sorted []entry[T]
	// runs holds, for each run in the file, where each bucket starts and the last one ends.
	runs    [][]int64
	written int64
}

type entry[T any] struct {
	list uint32
	item T
}

const (
	bucketLists = 1 << 12
	runLength   = 4 << 20
)

// NewLists keeps its file in dir. T must hold no pointers.
func NewLists[T any](dir string) *Lists[T] {
	return &Lists[T]{file: NewFile(dir), runLength: runLength}
}

// Add appends an item to a list.
func (l *Lists[T]) Add(list uint32, item T) {
	if len(l.pending) == cap(l.pending) {
		l.makeRoom()
	}
	l.pending = append(l.pending, entry[T]{list, item})
}

func (l *Lists[T]) makeRoom() {
	if len(l.pending) < l.runLength {
		l.pending = slices.Grow(l.pending, min(3*len(l.pending)+1024, l.runLength-len(l.pending)))
	} else {
		l.writeRun()
	}
}

func (l *Lists[T]) writeRun() {
	var next []int64
	for _, e := range l.pending {
		for int(e.list/bucketLists) >= len(next) {
			next = append(next, 0)
		}
		next[e.list/bucketLists]++
	}
	starts := []int64{l.written}
	for bucket, count := range next {
		next[bucket], starts = starts[bucket]-l.written, append(starts, starts[bucket]+count)
	}
	l.sorted = slices.Grow(l.sorted[:0], len(l.pending))[:len(l.pending)]
	for _, e := range l.pending {
		l.sorted[next[e.list/bucketLists]] = e
		next[e.list/bucketLists]++
	}
	Append(l.file, l.sorted...)
	l.runs, l.written, l.pending = append(l.runs, starts), l.written+int64(len(l.pending)), l.pending[:0]
}

// Each hands over the lists 0 to n-1, some at a time: their items end to end, each list's in the
// order in which they were added, and where each list ends. Visit may change both.
func (l *Lists[T]) Each(n int, visit func(items []T, ends []int)) error {
	l.writeRun()
	l.pending = nil
	var items []T
	for first := 0; first < n; first += bucketLists {
		ends := make([]int, min(n-first, bucketLists))
		if err := l.scan(first/bucketLists, func(e *entry[T]) { ends[e.list%bucketLists]++ }); err != nil {
			return err
		}
		total := 0
		for i, count := range ends {
			ends[i], total = total, total+count
		}
		items = slices.Grow(items[:0], total)[:total]
		err := l.scan(first/bucketLists, func(e *entry[T]) {
			items[ends[e.list%bucketLists]] = e.item
			ends[e.list%bucketLists]++
		})
		if err != nil {
			return err
		}
		visit(items, ends)
	}
	return l.file.Err()
}

func (l *Lists[T]) scan(bucket int, visit func(*entry[T])) error {
	for _, starts := range l.runs {
		if bucket+1 >= len(starts) {
			continue
		}
		length := int(starts[bucket+1] - starts[bucket])
		l.sorted = slices.Grow(l.sorted[:0], length)[:length]
		if err := Read(l.file, starts[bucket], l.sorted); err != nil {
			return err
		}
		for i := range l.sorted {
			visit(&l.sorted[i])
		}
	}
	return nil
}

// Close removes the file.
func (l *Lists[T]) Close() { l.file.Close() }
