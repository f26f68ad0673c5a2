package vectors

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Limits on vector files, in bytes. With MaxDimension they bound a reader's memory.
const (
	MaxLineLength = 256 << 10
	MaxWordLength = 4 << 10
)

// foreignFiles are the first bytes of files that are often mistaken for vector files.
var foreignFiles = []struct{ magic, advice string }{
	{"\xba\x16\x4f\x2f", "this is a fastText .bin model: use the .vec file that comes with it"},
	{"PK\x03\x04", "this is a zip archive: unpack it first"},
	{"\x1f\x8b", "this file is compressed with gzip: unpack it first"},
	{"\xff\xfe", "this file is UTF-16: convert it to UTF-8"},
	{"\xfe\xff", "this file is UTF-16: convert it to UTF-8"},
}

const byteOrderMark = "\xef\xbb\xbf"

var (
	errEmpty    = errors.New("the file holds no vectors: it is empty")
	errCutInRow = errors.New("the file is truncated in the middle of a row: copy or download it again")
	errLongWord = fmt.Errorf("a word is longer than %d bytes: check that this is a vector file", MaxWordLength)
)

// Read calls visit for each row of a file in any [Format], which it tells from the
// content. The vector is valid only during the call.
//
// A first line of two whole numbers is a header. A word may contain spaces, in text
// provided that it does not then end in a number. A row whose word is blank is skipped. Errors, visit's too, start with
// "name:LINE: "; each binary row counts as a line.
func Read(r io.Reader, name string, visit func(word string, vector []float32) error) error {
	in := &reader{Reader: bufio.NewReaderSize(&stickyReader{from: r}, MaxLineLength)}
	if err := in.readAll(visit); err != nil {
		return fmt.Errorf("%s:%d: %w", name, max(in.line, 1), err)
	}
	return nil
}

// A stickyReader repeats its error, so that looking ahead cannot swallow it.
type stickyReader struct {
	from io.Reader
	err  error
}

func (s *stickyReader) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.from.Read(p)
	}
	return n, s.err
}

type reader struct {
	*bufio.Reader
	line      int
	dimension int       // 0 until the header or the first row has told it
	vector    []float32 // of the latest row
}

func (r *reader) readAll(visit func(string, []float32) error) error {
	if err := r.readMagic(); err != nil {
		return err
	}
	promised, err := r.readHeader()
	if err != nil {
		return err
	}
	readRow := r.readTextRow
	if promised > 0 && r.isBinary() {
		readRow = r.readBinaryRow
	}
	for rows, blank := uint64(0), uint64(0); ; rows++ {
		word, err := readRow()
		switch {
		case errors.Is(err, io.EOF) && rows < promised:
			return fmt.Errorf("the file is truncated after %d of the %d rows that its header gives: copy or download it again", rows, promised)
		case errors.Is(err, io.EOF) && rows == blank:
			return errEmpty
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case promised > 0 && rows == promised:
			return fmt.Errorf("there are more rows than the %d that the header gives: correct the header", promised)
		case !allFinite(r.vector):
			return fmt.Errorf("the vector of %.40q holds NaN or Inf: remove the row or train the vectors again", word)
		case word == "":
			blank++
			continue
		}
		if err := visit(word, r.vector); err != nil {
			return err
		}
	}
}

func (r *reader) readMagic() error {
	start, _ := r.Peek(4)
	for _, file := range foreignFiles {
		if bytes.HasPrefix(start, []byte(file.magic)) {
			return errors.New(file.advice)
		}
	}
	if bytes.HasPrefix(start, []byte(byteOrderMark)) {
		_, _ = r.Discard(len(byteOrderMark))
	}
	return nil
}

// readHeader returns the number of rows that a header gives, or 0 if there is none.
func (r *reader) readHeader() (uint64, error) {
	line := r.peekLine()
	for ; len(line) > 0 && isBlank(line); line = r.peekLine() {
		r.skipLine(line)
	}
	fields := bytes.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(blanks, c) })
	if len(fields) != 2 || !isWholeNumber(fields[0]) || !isWholeNumber(fields[1]) {
		return 0, nil
	}
	// A number that overflows comes back as the largest, which is refused in its turn.
	rows, _ := strconv.ParseUint(string(fields[0]), 10, 64)
	dimension, _ := strconv.ParseUint(string(fields[1]), 10, 64)
	r.skipLine(line)
	if dimension < 1 || dimension > MaxDimension {
		return 0, fmt.Errorf("the header gives dimension %.40s: use vectors of 1 to %d numbers", fields[1], MaxDimension)
	}
	if rows == 0 {
		return 0, errEmpty
	}
	r.dimension = int(dimension)
	return rows, nil
}

// peekLine returns the next line with its newline, or as much of it as fits.
func (r *reader) peekLine() []byte {
	for size := 1; ; size = r.Buffered() + 1 {
		_, err := r.Peek(size)
		ahead, _ := r.Peek(r.Buffered())
		from := min(size-1, len(ahead))
		if end := bytes.IndexByte(ahead[from:], '\n'); end >= 0 {
			return ahead[:from+end+1]
		}
		if err != nil {
			return ahead
		}
	}
}

func (r *reader) skipLine(line []byte) {
	_, _ = r.Discard(len(line))
	r.line++
}

func isWholeNumber(field []byte) bool { return len(bytes.TrimLeft(field, "0123456789")) == 0 }
