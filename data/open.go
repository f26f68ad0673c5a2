package data

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/triplescore/triplescore/internal/bunzip"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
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

// WithBytes calls read with the file's content, decompressed if it is gzip, bzip2 or Zstandard.
// A task, if not nil, advances by the bytes taken from the disk.
func WithBytes(name string, task progress.Task, read func(io.Reader) error) error {
	file, err := os.Open(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Position{File: name}.Errorf("cannot open the file: %w", pathErr.Err)
	}
	defer file.Close()
	buffered := bufio.NewReaderSize(meteredReader{file, task}, 256<<10)
	switch magic, _ := buffered.Peek(len("BZh91AY&SY")); {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		content, err := gzip.NewReader(buffered)
		if err != nil {
			return Position{File: name}.Unreadable(err)
		}
		return read(content)
	case bzip2Magic.Match(magic):
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		return read(bunzip.NewReader(ctx, buffered))
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")), path.Ext(name) == ".zst" && bytes.HasPrefix(magic, []byte("\x50\x2a\x4d\x18")):
		decoder, err := zstd.NewReader(buffered, zstd.WithDecoderLowmem(false), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return err
		}
		defer decoder.Close()
		return read(decoder)
	case name != PlainName(name) && len(magic) < len("BZh91AY&SY"):
		return Position{File: name}.Unreadable(io.ErrUnexpectedEOF)
	}
	return read(buffered)
}

// maxZstdWindow is that of zstd --long=31, the most that it writes.
const maxZstdWindow = 1 << 31

// bzip2Magic includes the start of a block or of the stream's end, since text may start with BZh.
var bzip2Magic = regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`)

// WriteFile gives a file its content whole or not at all, compressed if its name ends in .gz or .zst.
func WriteFile(name string, write func(io.Writer) error) error {
	return store.WriteFile(name, func(w io.Writer) (err error) {
		var compressed io.WriteCloser
		switch path.Ext(name) {
		case ".gz":
			compressed = gzip.NewWriter(w)
		case ".zst":
			if compressed, err = zstd.NewWriter(w); err != nil {
				return err
			}
		case ".bz2", ".xz", ".zip":
			return Position{File: name}.Errorf("this kind of archive cannot be written; end the name in .gz or .zst")
		default:
			return write(w)
		}
		return errors.Join(write(compressed), compressed.Close())
	})
}

// WithText is WithBytes for text, which read gets as UTF-8.
func WithText(name string, task progress.Task, read func(io.Reader) error) error {
	return WithBytes(name, task, func(r io.Reader) error { return read(AsUTF8(r)) })
}

// AsUTF8 takes off a byte-order mark, and decodes UTF-16 that has one.
// Text that has no byte-order mark is spared the copying of the decoder.
func AsUTF8(r io.Reader) io.Reader {
	first := make([]byte, 1)
	if _, err := io.ReadFull(r, first); err != nil {
		return failedReader{err}
	}
	if r = io.MultiReader(bytes.NewReader(first), r); first[0] < utf8.RuneSelf {
		return r
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// Unreadable explains an error met while reading at p.
func (p Position) Unreadable(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return p.Errorf("%w", err)
	}
	if errors.Is(err, zstd.ErrWindowSizeExceeded) {
		return p.Errorf("the archive's window is over the limit of %d MiB; unpack it first", maxZstdWindow>>20)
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
