// Package spill keeps in temporary files what is too much for memory.
package spill

import (
	"fmt"
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// bufferBytes is how much a File holds in memory. One that stays below it never touches the disk.
const bufferBytes = 4 << 20

// A File is a temporary file that is appended to, and read. It has no name where the system
// allows that, so that not even a killed process leaves it behind. It keeps its first error.
type File struct {
	dir     string
	file    *os.File
	mapping mmap.MMap
	// buffer follows the flushed bytes.
	buffer  []byte
	flushed int64
	err     error
}

// NewFile is a file in dir, or in the system's temporary folder if that is "".
func NewFile(dir string) *File { return &File{dir: dir} }

// Append writes items that hold no pointers.
func Append[T any](f *File, items ...T) {
	if bytes := bytesOf(items); len(f.buffer)+len(bytes) <= bufferBytes {
		f.buffer = append(f.buffer, bytes...)
	} else {
		f.flush()
		f.write(bytes)
	}
}

func (f *File) flush() {
	f.write(f.buffer)
	f.buffer = f.buffer[:0]
}

func (f *File) write(bytes []byte) {
	if f.file == nil && f.err == nil {
		if f.file, f.err = os.CreateTemp(f.dir, "triplescore-*.tmp"); f.err == nil {
			_ = os.Remove(f.file.Name()) // where that fails, Close removes it
		}
	}
	if f.flushed += int64(len(bytes)); f.err == nil {
		_, f.err = f.file.Write(bytes)
	}
}

// Err is the first error.
func (f *File) Err() error {
	if f.err == nil {
		return nil
	}
	return fmt.Errorf("cannot use a temporary file: %w", f.err)
}

// Size is the number of bytes so far.
func (f *File) Size() int64 { return f.flushed + int64(len(f.buffer)) }

// Read fills items, starting with item number first of the file.
func Read[T any](f *File, first int64, items []T) error {
	bytes := bytesOf(items)
	offset := first * int64(unsafe.Sizeof(items[0]))
	onDisk := min(max(f.flushed-offset, 0), int64(len(bytes)))
	if onDisk > 0 && f.err == nil {
		_, f.err = f.file.ReadAt(bytes[:onDisk], offset)
	}
	copy(bytes[onDisk:], f.buffer[max(offset-f.flushed, 0):])
	return f.Err()
}

// Map returns the whole content, which lasts until Close.
func Map[T any](f *File) (items []T, err error) {
	content := f.buffer
	if f.flushed > 0 {
		if f.flush(); f.err == nil {
			f.mapping, f.err = mmap.Map(f.file, mmap.RDONLY, 0)
		}
		content = f.mapping
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(content))), len(content)/int(unsafe.Sizeof(items[0]))), f.Err()
}

// Close removes the file.
func (f *File) Close() {
	if f.mapping != nil {
		_ = f.mapping.Unmap()
	}
	if f.file != nil {
		_ = f.file.Close()
		_ = os.Remove(f.file.Name())
	}
	*f = File{dir: f.dir}
}

func bytesOf[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(items[0])))
}
