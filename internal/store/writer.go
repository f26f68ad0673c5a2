package store

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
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
	buffer    *bufio.Writer
	size      int64
	checksum  uint32
	checksums []byte
}

// NewStream starts the named array.
func NewStream[T any](w *Writer, name string) Stream[T] {
	file, err := os.Create(filepath.Join(w.dir, name))
	w.fail(err)
	s := &stream{writer: w, file: file, buffer: bufio.NewWriterSize(file, blockSize)}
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

func (s *stream) write(bytes []byte) {
	if _, err := s.buffer.Write(bytes); err != nil {
		s.writer.fail(err)
	}
	for len(bytes) > 0 {
		n := min(len(bytes), blockSize-int(s.size%blockSize))
		s.checksum = crc32.Update(s.checksum, castagnoli, bytes[:n])
		s.size += int64(n)
		bytes = bytes[n:]
		if s.size%blockSize == 0 {
			s.endBlock()
		}
	}
}

func (s *stream) endBlock() {
	s.checksums = binary.LittleEndian.AppendUint32(s.checksums, s.checksum)
	s.checksum = 0
}

func (s *stream) close() arrayEntry {
	if s.size%blockSize != 0 {
		s.endBlock()
	}
	_, err := s.buffer.Write(s.checksums)
	s.writer.fail(err)
	s.writer.fail(s.buffer.Flush())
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
