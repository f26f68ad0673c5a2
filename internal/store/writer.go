package store

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"unsafe"
)

// A Writer fills one new stage. It remembers the first error, and the stage is then
// not kept. Different arrays may be written at the same time.
type Writer struct {
	dir string

	mutex   sync.Mutex
	err     error
	streams map[string]*stream
}

// ScratchDir is a place for temporary files. It goes when the stage is finished.
func (w *Writer) ScratchDir() string { return filepath.Join(w.dir, "scratch") }

// Err lets long work stop soon after the disk has filled.
func (w *Writer) Err() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}

func (w *Writer) fail(err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.err == nil {
		w.err = err
	}
}

// A Stream appends to one array. T must hold no pointers and no padding.
type Stream[T any] struct{ *stream }

type stream struct {
	writer    *Writer
	file      *os.File
	buffer    []byte
	size      int64
	checksums []byte
}

// NewStream starts the named array.
func NewStream[T any](w *Writer, name string) Stream[T] {
	file, err := os.Create(filepath.Join(w.dir, name))
	w.fail(err)
	s := &stream{writer: w, file: file}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.streams[name] = s
	return Stream[T]{s}
}

// Put stores a whole array.
func Put[T any](w *Writer, name string, items []T) { NewStream[T](w, name).Append(items...) }

// Append adds items to the end of the array.
func (s Stream[T]) Append(items ...T) {
	s.write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*sizeOf[T]()))
}

// Len is the number of items so far.
func (s Stream[T]) Len() int { return int(s.size) / sizeOf[T]() }

// writeSize is that of a huge page. Whole, aligned writes let the system cache and map the file in those.
const writeSize = 2 << 20

func (s *stream) write(bytes []byte) {
	s.size += int64(len(bytes))
	for len(s.buffer)+len(bytes) >= writeSize {
		n := writeSize - len(s.buffer)
		if len(s.buffer) == 0 {
			s.flush(bytes[:n])
		} else {
			s.buffer = append(s.buffer, bytes[:n]...)
			s.flush(s.buffer)
		}
		s.buffer, bytes = s.buffer[:0], bytes[n:]
	}
	s.buffer = append(s.buffer, bytes...)
}

func (s *stream) flush(bytes []byte) {
	for block := range slices.Chunk(bytes, blockSize) {
		s.checksums = binary.LittleEndian.AppendUint32(s.checksums, crc32.Checksum(block, castagnoli))
	}
	if _, err := s.file.Write(bytes); err != nil {
		s.writer.fail(err)
	}
}

func (s *stream) close() arrayEntry {
	s.flush(s.buffer)
	_, err := s.file.Write(s.checksums)
	s.writer.fail(err)
	s.writer.fail(s.file.Close())
	return arrayEntry{Bytes: s.size, Digest: digestOf(s.checksums)}
}

// writeStage fills the new folder dir.
func writeStage(dir string, build func(*Writer) error) error {
	w := &Writer{dir: dir, streams: map[string]*stream{}}
	if err := os.MkdirAll(w.ScratchDir(), 0o777); err != nil {
		return err
	}
	w.fail(build(w))
	arrays := map[string]arrayEntry{}
	for name, s := range w.streams {
		arrays[name] = s.close()
	}
	listing, err := json.Marshal(arrays)
	w.fail(err)
	w.fail(os.RemoveAll(w.ScratchDir()))
	w.fail(os.WriteFile(filepath.Join(dir, listingName), listing, 0o666))
	return w.err
}
