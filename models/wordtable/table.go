package wordtable

import (
	_ "embed"
	"hash/crc32"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// table has three sections. Numbers are little-endian.
//
//	centroids  [parts][centroids][partSize]float32
//	slots      [slots]uint32: the offset of a record, or 0. A word's search starts at its CRC-32, and goes on to the next slot.
//	records    commonest first: the word's length in a byte, the word, its frequency in a byte, and a centroid's number for each part
//
// A vector is its centroids, joined. A frequency is in tenths on the Zipf scale: 10 * log10(uses in a billion words).
//
//go:embed table.bin
var table string

const (
	parts     = 48
	partSize  = 4
	centroids = 256
	slots     = 1 << 18
	dimension = parts * partSize

	slotsStart   = 4 * parts * centroids * partSize
	recordsStart = slotsStart + 4*slots
)

// Digest changes with the table.
var Digest = sync.OnceValue(func() uint64 { return xxh3.HashString(table) })

// An entry is a record after its word. The empty one stands for a word that the table lacks.
type entry string

const entrySize = 1 + parts

func uint32Of(s string) uint32 {
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func recordAt(offset int) (word string, e entry) {
	end := offset + 1 + int(table[offset])
	return table[offset+1 : end], entry(table[end : end+entrySize])
}

// checksum is crc32.ChecksumIEEE, which would move a caller's word to the heap.
func checksum(word string) uint32 {
	sum := ^uint32(0)
	for i := range len(word) {
		sum = crc32.IEEETable[byte(sum)^word[i]] ^ sum>>8
	}
	return ^sum
}

// Number is where the table has a word. It is 0 if the table lacks it, and else far above 1.
func Number(word string) uint32 {
	for slot := checksum(word); ; slot++ {
		offset := uint32Of(table[slotsStart+4*(slot%slots):])
		if offset == 0 {
			return 0
		}
		if stored, _ := recordAt(int(offset)); stored == word {
			return offset
		}
	}
}

func find(word string) (e entry) {
	if number := Number(word); number != 0 {
		_, e = recordAt(int(number))
	}
	return e
}

func (e entry) zipfTenths() byte { return e[0] }

// decode copies bytes: like the model's files, the table is for little-endian processors.
func (e entry) decode(vector *[dimension]float32) {
	const size = 4 * partSize
	all := (*[parts][centroids][size]byte)(unsafe.Pointer(unsafe.StringData(table[:slotsStart])))
	bytes, numbers := (*[parts][size]byte)(unsafe.Pointer(vector)), e[1:entrySize]
	for part := range bytes {
		bytes[part] = all[part][numbers[part]]
	}
}
