// Package spill keeps in temporary files what is too much for memory.
package spill

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// A File is a temporary file that is written from start to end, and then read. It has no name
// where the system allows that, so that not even a killed process leaves it behind.
// It keeps its first error, and Section reports it.
type File struct {
	dir     string
	file    *os.File
	writer  *bufio.Writer
	mapping mmap.MMap
	size    int64
	err     error
}

// NewFile is a file in dir, or in the system's temporary folder if that is "". It is created at the first write.
func NewFile(dir string) *File { return &File{dir: dir} }

// Write appends to the file.
func (f *File) Write(p []byte) (int, error) {
	if f.file == nil && f.err == nil {
		if f.file, f.err = os.CreateTemp(f.dir, "triplescore-*.tmp"); f.err == nil {
			_ = os.Remove(f.file.Name()) // where that fails, Close removes it
			f.writer = bufio.NewWriterSize(f.file, 64<<10)
		}
	}
	if f.err == nil {
		_, f.err = f.writer.Write(p)
	}
	f.size += int64(len(p))
	return len(p), f.Err()
}

// Err is the first error.
func (f *File) Err() error {
	if f.err == nil {
		return nil
	}
	return fmt.Errorf("cannot write a temporary file: %w", f.err)
}

// Size is the number of bytes so far.
func (f *File) Size() int64 { return f.size }

// Section returns a reader of the bytes [from, to).
func (f *File) Section(from, to int64) (*io.SectionReader, error) {
	if f.writer != nil && f.err == nil {
		f.err = f.writer.Flush()
	}
	return io.NewSectionReader(f.file, from, to-from), f.Err()
}

// Map returns the whole content, which lasts until Close.
func (f *File) Map() (_ []byte, err error) {
	if _, err = f.Section(0, 0); err == nil && f.size > 0 {
		f.mapping, err = mmap.Map(f.file, mmap.RDONLY, 0)
	}
	return f.mapping, err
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

// Append writes items that hold no pointers.
func Append[T any](f *File, items ...T) { _, _ = f.Write(bytesOf(items)) }

// Read fills items, starting with item number first of the file.
func Read[T any](f *File, first int64, items []T) error {
	if len(items) == 0 {
		return f.Err()
	}
	section, err := f.Section(first*int64(unsafe.Sizeof(items[0])), f.size)
	if err == nil {
		_, err = io.ReadFull(section, bytesOf(items))
	}
	return err
}

func bytesOf[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
