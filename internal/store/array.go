package store

import (
	"encoding/binary"
	"hash/crc32"
	"sync/atomic"
	"unsafe"
)

const (
	blockSize    = 8 << 10
	checksumSize = 4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An Array is a stored slice, mapped read-only. Its slices are valid until the
// stage is closed.
type Array[T any] struct {
	file  *mappedFile
	items []T
}

// Has reports whether the stage has an array of this name.
func (s *Stage) Has(name string) bool { return s.files[name] != nil }

// Get returns the named array.
func Get[T any](s *Stage, name string) Array[T] {
	file, ok := s.files[name]
	if !ok {
		damaged(s.dir, "no array "+name)
	}
	first := (*T)(unsafe.Pointer(unsafe.SliceData(file.content)))
	return Array[T]{file, unsafe.Slice(first, len(file.content)/sizeOf[T]())}
}

// Len is the number of items.
func (a Array[T]) Len() int { return len(a.items) }

// Slice returns items [from, to), after checking them.
func (a Array[T]) Slice(from, to int) []T {
	a.file.check(from*sizeOf[T](), to*sizeOf[T]())
	return a.items[from:to:to]
}

// At returns one item.
func (a Array[T]) At(i int) T { return a.Slice(i, i+1)[0] }

// All returns every item. Its cost grows with the array.
func (a Array[T]) All() []T { return a.Slice(0, a.Len()) }

func sizeOf[T any]() int {
	var item T
	return int(unsafe.Sizeof(item))
}

type mappedFile struct {
	path      string
	close     func()
	content   []byte
	checksums []byte
	checked   []atomic.Bool
	// end is the last checksum, as it was when the file was mapped.
	end uint32
}

func mapFile(from source, path string, entry arrayEntry) (*mappedFile, error) {
	bytes, release, err := from.view(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	f, size, blocks := &mappedFile{path: path, close: release}, int64(len(bytes)), (entry.Bytes+blockSize-1)/blockSize
	if entry.Bytes < 0 || entry.Bytes > size || size != entry.Bytes+blocks*checksumSize {
		f.close()
		return nil, &DamageError{path, "wrong size"}
	} else if blocks == 0 {
		return f, nil
	}
	f.content, f.checksums, f.checked = bytes[:entry.Bytes], bytes[entry.Bytes:], make([]atomic.Bool, blocks)
	if digestOf(f.checksums) != entry.Digest {
		f.close()
		return nil, &DamageError{path, "wrong digest"}
	}
	f.end = f.lastChecksum()
	return f, nil
}

func (f *mappedFile) lastChecksum() uint32 {
	return binary.LittleEndian.Uint32(f.checksums[len(f.checksums)-checksumSize:])
}

func (f *mappedFile) checkEnd() {
	if f.checksums != nil && f.lastChecksum() != f.end {
		damaged(f.path, "cut short")
	}
}

func (f *mappedFile) check(from, to int) {
	for block := from / blockSize; block*blockSize < to; block++ {
		if !f.checked[block].Load() {
			f.checkBlock(block)
		}
	}
}

func (f *mappedFile) checkBlock(block int) {
	bytes := f.content[block*blockSize : min((block+1)*blockSize, len(f.content))]
	if crc32.Checksum(bytes, castagnoli) != binary.LittleEndian.Uint32(f.checksums[block*checksumSize:]) {
		damaged(f.path, "wrong checksum")
	}
	f.checked[block].Store(true)
}
