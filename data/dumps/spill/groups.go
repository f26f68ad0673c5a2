// Package spill joins more records than memory holds, through scratch files.
//
// Groups is an external merge sort by the hash of a key, and Table is its result mapped for
// look-ups. A record on the disk is the lengths of its key and value, as varints, and then both.
package spill

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"
)

// runBytes is how much a Writer sorts in memory.
const runBytes = 8 << 20

// Groups is a set of records, which are read back key by key.
type Groups struct {
	runBytes int

	mutex   sync.Mutex
	file    *os.File
	ends    []int64 // of the sorted runs in file
	records int
}

// NewGroups keeps its records in a new file in dir, which the caller removes.
func NewGroups(dir string) (*Groups, error) {
	file, err := os.CreateTemp(dir, "groups-")
	return &Groups{runBytes: runBytes, file: file, ends: []int64{0}}, err
}

// Close closes the scratch file.
func (g *Groups) Close() error { return g.file.Close() }

type record struct {
	hash       uint64
	key, value []byte
}

func (r record) compare(other record) int {
	if r.hash != other.hash {
		return cmp.Compare(r.hash, other.hash)
	}
	if !bytes.Equal(r.key, other.key) {
		return bytes.Compare(r.key, other.key)
	}
	return bytes.Compare(r.value, other.value)
}

func appendRecord(out, key, value []byte) []byte {
	out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(len(key))), uint64(len(value)))
	return append(append(out, key...), value...)
}

func cutRecord(packed []byte) (key, value, rest []byte) {
	keyLength, n := binary.Uvarint(packed)
	valueLength, m := binary.Uvarint(packed[n:])
	packed = packed[n+m:]
	return packed[:keyLength], packed[keyLength:][:valueLength], packed[keyLength+valueLength:]
}

// A Writer adds records. It belongs to one goroutine, and Groups may have many.
type Writer struct {
	groups  *Groups
	packed  []byte
	entries []entry
	err     error
}

type entry struct {
	hash   uint64
	offset int
}

// Writer returns a new Writer.
func (g *Groups) Writer() *Writer { return &Writer{groups: g} }

// Add adds a record, which Each sees after Flush. An error is kept for Err and Flush.
func (w *Writer) Add(key, value []byte) {
	w.entries = append(w.entries, entry{xxh3.Hash(key), len(w.packed)})
	if w.packed = appendRecord(w.packed, key, value); len(w.packed) >= w.groups.runBytes {
		_ = w.Flush()
	}
}

// Err is the first error in writing.
func (w *Writer) Err() error { return w.err }

// Flush writes the records that are still in memory.
func (w *Writer) Flush() error {
	if len(w.entries) > 0 && w.err == nil {
		slices.SortFunc(w.entries, w.compare)
		w.entries = slices.CompactFunc(w.entries, func(a, b entry) bool { return w.compare(a, b) == 0 })
		w.err = w.writeRun()
	}
	w.packed, w.entries = w.packed[:0], w.entries[:0]
	return w.err
}

func (w *Writer) compare(a, b entry) int {
	if a.hash != b.hash {
		return cmp.Compare(a.hash, b.hash)
	}
	var first, second record
	first.key, first.value, _ = cutRecord(w.packed[a.offset:])
	second.key, second.value, _ = cutRecord(w.packed[b.offset:])
	return first.compare(second)
}

func (w *Writer) writeRun() error {
	g := w.groups
	g.mutex.Lock()
	defer g.mutex.Unlock()
	end := g.ends[len(g.ends)-1]
	out := bufio.NewWriterSize(io.NewOffsetWriter(g.file, end), 256<<10)
	for _, e := range w.entries {
		_, _, rest := cutRecord(w.packed[e.offset:])
		n, _ := out.Write(w.packed[e.offset : len(w.packed)-len(rest)]) // Flush has the error
		end += int64(n)
	}
	g.ends, g.records = append(g.ends, end), g.records+len(w.entries)
	return out.Flush()
}
