// Package intern numbers very many strings, quickly and in little memory.
package intern

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/internal/kernel"
)

// A Table numbers byte strings in the order in which it meets them. Finding a rare word
// misses the cache, so strings are queued and then looked up with the misses overlapping.
type Table struct {
	slots []slot
	shift uint
	ends  []int
	bytes []byte

	queue []slot
	// long holds the queued strings that their slots do not spell, each ending at longEnds[id+1].
	long     []byte
	longEnds []int
	scratch  []byte
}

// A slot spells a string of up to shortBytes, with its length in the top byte of high. For a longer
// one it has 88 bits of a hash, which a billion strings would share once in a billion corpora.
type slot struct {
	low  uint64
	high uint32 // 0 in an empty slot
	id   uint32
}

const (
	shortBytes = 11
	// KeyRoom is the capacity that a string must have: its key is read in whole words.
	KeyRoom         = 12
	hashed          = 0xff
	initialSlotBits = 12
	lookAhead       = 16
)

var keyMasks = func() (masks [shortBytes + 1]slot) {
	for n := range masks {
		masks[n] = slot{low: 1<<(8*n) - 1, high: 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// New returns an empty table.
func New() *Table {
	return &Table{slots: make([]slot, 1<<initialSlotBits), shift: 64 - initialSlotBits, ends: []int{0}, longEnds: []int{0}}
}

// Len is the number of strings.
func (t *Table) Len() int { return len(t.ends) - 1 }

// At returns a string.
func (t *Table) At(id int) []byte { return t.bytes[t.ends[id]:t.ends[id+1]] }

// String is At as a string.
func (t *Table) String(id int) string { return string(t.At(id)) }

// Queued is the number of strings that wait for Flush.
func (t *Table) Queued() int { return len(t.queue) }

// Freeze frees the memory that only Flush needs.
func (t *Table) Freeze() { t.slots = nil }

// PushString is Push for a string of any capacity.
func (t *Table) PushString(s string) {
	t.scratch = append(slices.Grow(t.scratch[:0], KeyRoom), s...)
	t.Push(t.scratch)
}

// Push queues a string that is not empty, and has a capacity of KeyRoom or more.
func (t *Table) Push(s []byte) {
	if n := len(s); n <= shortBytes {
		mask, key := keyMasks[n], s[:KeyRoom]
		t.queue = append(t.queue, slot{
			low:  binary.LittleEndian.Uint64(key) & mask.low,
			high: binary.LittleEndian.Uint32(key[8:])&mask.high | uint32(n)<<24,
		})
		return
	}
	hash := xxh3.Hash128(s)
	t.queue = append(t.queue, slot{hash.Lo, uint32(hash.Hi) | hashed<<24, uint32(len(t.longEnds) - 1)})
	t.long = append(t.long, s...)
	t.longEnds = append(t.longEnds, len(t.long))
}

// Flush appends the numbers of the queued strings to ids.
func (t *Table) Flush(ids []uint32) []uint32 {
	for i, key := range t.queue {
		ahead := t.home(t.queue[min(i+lookAhead, len(t.queue)-1)])
		kernel.Prefetch(t.slots[ahead : ahead+1])
		found := t.find(key)
		id := found.id
		if found.high == 0 {
			id = uint32(t.Len())
			*found = slot{key.low, key.high, id}
			t.add(key)
		}
		ids = append(ids, id)
	}
	t.queue, t.long, t.longEnds = t.queue[:0], t.long[:0], t.longEnds[:1]
	return ids
}

func (t *Table) home(key slot) int {
	const odd = 0x9e3779b97f4a7c15
	mixed := key.low*odd + uint64(key.high)
	return int((mixed ^ mixed>>32) * odd >> (t.shift & 63))
}

// find returns the key's slot, or the empty one where it belongs.
func (t *Table) find(key slot) *slot {
	for i := t.home(key); ; i = (i + 1) & (len(t.slots) - 1) {
		if s := &t.slots[i]; s.low == key.low && s.high == key.high || s.high == 0 {
			return s
		}
	}
}

func (t *Table) add(key slot) {
	if n := int(key.high >> 24); n == hashed {
		t.bytes = append(t.bytes, t.long[t.longEnds[key.id]:t.longEnds[key.id+1]]...)
	} else {
		t.bytes = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(t.bytes, key.low), key.high)[:len(t.bytes)+n]
	}
	t.ends = append(t.ends, len(t.bytes))
	if 2*t.Len() <= len(t.slots) {
		return
	}
	old := t.slots
	t.slots, t.shift = kernel.Allocate[slot](2*len(old)), t.shift-1
	for _, s := range old {
		if s.high != 0 {
			*t.find(s) = s
		}
	}
}
