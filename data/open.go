package data

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/triplescore/triplescore/internal/progress"
)

var compressionSuffixes = []string{".gz", ".zst", ".bz2"}

// PlainName is a file's name without its compression suffix.
func PlainName(name string) string {
	for _, suffix := range compressionSuffixes {
		if plain, ok := strings.CutSuffix(name, suffix); ok {
			return plain
		}
	}
	return name
}

// WithBytes calls read with the file's content, decompressed as its name says.
// A task, if not nil, advances by the bytes taken from the disk.
func WithBytes(name string, task progress.Task, read func(io.Reader) error) error {
	file, err := os.Open(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Position{File: name}.Errorf("cannot open the file: %w", pathErr.Err)
	}
	defer file.Close()
	var content io.Reader = bufio.NewReaderSize(meteredReader{file, task}, 256<<10)
	switch path.Ext(name) {
	case ".gz":
		if content, err = gzip.NewReader(content); err != nil {
			return Position{File: name}.Unreadable(err)
		}
	case ".bz2":
		content = bzip2.NewReader(content)
	case ".zst":
		decoder, err := zstd.NewReader(content, zstd.WithDecoderLowmem(false))
		if err != nil {
			return err
		}
		defer decoder.Close()
		content = decoder
	}
	return read(content)
}

// WithText is WithBytes for text, which read gets as UTF-8.
func WithText(name string, task progress.Task, read func(io.Reader) error) error {
	return WithBytes(name, task, func(r io.Reader) error { return read(asUTF8(r)) })
}

func asUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Unreadable explains an error met while reading at p.
func (p Position) Unreadable(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return p.Errorf("%w", err)
	}
	return p.Errorf("the archive is truncated or damaged (%w); copy or download it again", err)
}

type meteredReader struct {
	io.Reader
	task progress.Task
}

func (r meteredReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if r.task != nil {
		r.task.Add(int64(n))
	}
	return n, err
}

// Size is the total size of files on the disk, for a progress bar.
func Size(names ...string) int64 {
	var total int64
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			total += info.Size()
		}
	}
	return total
}
