// Package join joins more records than memory holds, through scratch files.
//
// Groups is an external merge sort by the hash of a key, and Table is its result mapped for
// look-ups. A record on the disk is the lengths of its key and value, as varints, and then both.
package join

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"
)

// runBytes is how much a Writer sorts in memory.
const runBytes = 4 << 20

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
	groups         *Groups
	packed, sorted []byte
	entries        []entry
	err            error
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
		w.err = w.writeRun()
	}
	w.packed, w.entries = w.packed[:0], w.entries[:0]
	return w.err
}

// sort returns the distinct records in order. It sorts by hash first, so that it
// fetches each record from memory once and not for each comparison.
func (w *Writer) sort() (run []byte, records int) {
	slices.SortFunc(w.entries, func(a, b entry) int { return cmp.Compare(a.hash, b.hash) })
	run = w.sorted[:0]
	var alike []record
	for i, e := range w.entries {
		key, value, _ := cutRecord(w.packed[e.offset:])
		if alike = append(alike, record{e.hash, key, value}); i+1 < len(w.entries) && w.entries[i+1].hash == e.hash {
			continue
		}
		slices.SortFunc(alike, record.compare)
		for _, r := range slices.CompactFunc(alike, func(a, b record) bool { return a.compare(b) == 0 }) {
			run, records = appendRecord(run, r.key, r.value), records+1
		}
		alike = alike[:0]
	}
	w.sorted = run
	return run, records
}

func (w *Writer) writeRun() error {
	run, records := w.sort()
	g := w.groups
	g.mutex.Lock()
	defer g.mutex.Unlock()
	_, err := g.file.Write(run)
	g.ends, g.records = append(g.ends, g.ends[len(g.ends)-1]+int64(len(run))), g.records+records
	return err
}
