package store

import (
	"iter"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// A Dictionary is a stored list of strings with a hash table over their keys, which
// need not be unique. NAME.slots is open-addressed: a slot holds the upper half of
// the key's XXH3-64 above the string's number plus one, or is 0.
type Dictionary struct {
	strings Lists[byte]
	slots   Array[uint64]
}

const tagMask = 0xffffffff << 32

// PutDictionary stores strings, to be found by key(string); a nil key is the string itself.
func PutDictionary(w *Writer, name string, strings []string, key func(string) string) {
	PutDictionaryOf(w, name, len(strings), func(id int) string { return strings[id] }, key)
}

// PutDictionaryOf is PutDictionary for n strings that need not be in memory together.
func PutDictionaryOf(w *Writer, name string, n int, at func(id int) string, key func(string) string) {
	lists := NewListStream[byte](w, name)
	slots := make([]uint64, 1<<bits.Len(uint(n*3/2)))
	mask := uint64(len(slots) - 1)
	var bytes []byte
	for id := range n {
		s := at(id)
		bytes = append(bytes[:0], s...)
		lists.Append(bytes)
		if key != nil {
			s = key(s)
		}
		hash := xxh3.HashString(s)
		slot := hash & mask
		for slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		slots[slot] = hash&tagMask | uint64(id+1)
	}
	Put(w, name+".slots", slots)
}

// GetDictionary returns the named dictionary.
func GetDictionary(s *Stage, name string) Dictionary {
	return Dictionary{GetLists[byte](s, name), Get[uint64](s, name+".slots")}
}

// Len is the number of strings.
func (d Dictionary) Len() int { return d.strings.Len() }

// At returns one string.
func (d Dictionary) At(id int) string { return string(d.strings.At(id)) }

// Bytes is At without a copy.
func (d Dictionary) Bytes(id int) []byte { return d.strings.At(id) }

// All returns every string.
func (d Dictionary) All() []string {
	all := make([]string, d.Len())
	for id := range all {
		all[id] = d.At(id)
	}
	return all
}

// Candidates yields the strings whose key is key and, very rarely, others.
func (d Dictionary) Candidates(key string) iter.Seq[int] {
	return func(yield func(int) bool) {
		hash := xxh3.HashString(key)
		mask := uint64(d.slots.Len() - 1)
		for slot := hash & mask; ; slot = (slot + 1) & mask {
			entry := d.slots.At(int(slot))
			if entry == 0 || entry&tagMask == hash&tagMask && !yield(int(uint32(entry))-1) {
				return
			}
		}
	}
}

// Find returns the number of s, in a dictionary that was stored with a nil key.
func (d Dictionary) Find(s string) (int, bool) {
	for id := range d.Candidates(s) {
		if string(d.strings.At(id)) == s {
			return id, true
		}
	}
	return 0, false
}
