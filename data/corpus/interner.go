package corpus

import (
	"bytes"
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// An interner numbers byte strings in the order in which it meets them. Most words fit
// in a slot's eight bytes, so that finding one touches a single cache line.
type interner struct {
	slots []slot
	shift uint
	ends  []int
	bytes []byte
}

type slot struct {
	key    uint64 // the string if it is short, else its hash
	id     uint32
	length uint32 // 0 in an empty slot
}

const initialSlotBits = 12

func newInterner() *interner {
	return &interner{slots: make([]slot, 1<<initialSlotBits), shift: 64 - initialSlotBits, ends: []int{0}}
}

func (t *interner) len() int { return len(t.ends) - 1 }

func (t *interner) at(id uint32) []byte { return t.bytes[t.ends[id]:t.ends[id+1]] }

func (t *interner) home(key uint64) int { return int(key * 0x9e3779b97f4a7c15 >> t.shift) }

// intern takes a string that is not empty, and has a capacity of eight or more.
func (t *interner) intern(s []byte) uint32 {
	var key uint64
	if len(s) <= 8 {
		key = binary.LittleEndian.Uint64(s[:8]) << (64 - 8*uint(len(s)))
		key ^= key >> 32
	} else {
		key = xxh3.Hash(s)
	}
	for i := t.home(key); ; i = (i + 1) & (len(t.slots) - 1) {
		found := &t.slots[i]
		if found.key == key && int(found.length) == len(s) && (len(s) <= 8 || bytes.Equal(t.at(found.id), s)) {
			return found.id
		}
		if found.length == 0 {
			*found = slot{key, uint32(t.len()), uint32(len(s))}
			return t.add(s)
		}
	}
}

func (t *interner) add(s []byte) uint32 {
	t.bytes = append(t.bytes, s...)
	t.ends = append(t.ends, len(t.bytes))
	if 2*t.len() > len(t.slots) {
		old := t.slots
		t.slots, t.shift = make([]slot, 2*len(old)), t.shift-1
		for _, s := range old {
			if s.length == 0 {
				continue
			}
			i := t.home(s.key)
			for t.slots[i].length != 0 {
				i = (i + 1) & (len(t.slots) - 1)
			}
			t.slots[i] = s
		}
	}
	return uint32(t.len() - 1)
}
