package data

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
)

// EachLine calls visit for each line that is not blank. The line is valid UTF-8,
// and is overwritten by the next. It ends at LF, CRLF or CR.
func EachLine(r io.Reader, file string, limit int, visit func(at Position, line []byte) error) error {
	for lines := newLineReader(r, file, limit); ; {
		line, err := lines.next()
		if err == io.EOF { //nolint:errorlint // an archive's unexpected end is another matter
			return nil
		}
		if err == nil {
			err = visit(lines.at, line)
		}
		if err != nil {
			return err
		}
	}
}

type lineReader struct {
	scanner *bufio.Scanner
	at      Position
	limit   int
	// searched is how many bytes of the coming line are known to hold no line end.
	searched int
	afterCR  bool
}

func newLineReader(r io.Reader, file string, limit int) *lineReader {
	l := &lineReader{scanner: bufio.NewScanner(r), at: Position{File: file}, limit: limit}
	l.scanner.Buffer(make([]byte, 64<<10), limit)
	l.scanner.Split(l.split)
	return l
}

// next returns the next line that is not blank, or io.EOF.
func (l *lineReader) next() ([]byte, error) {
	// After a failed read the last line is cut short, and the read is what to report.
	for l.at.Line++; l.scanner.Scan() && l.scanner.Err() == nil; l.at.Line++ {
		line := l.scanner.Bytes()
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, l.at.Errorf("the text is not UTF-8; save the file as UTF-8, or as UTF-16 with a byte-order mark")
		}
		if len(bytes.TrimSpace(line)) > 0 {
			return line, nil
		}
	}
	if err := l.scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, l.at.TooLong(l.limit)
	} else if err != nil {
		return nil, l.at.Unreadable(err)
	}
	return nil, io.EOF
}

// TooLong refuses the line at p.
func (p Position) TooLong(limit int) error {
	return p.Errorf("the line is longer than the limit of %d MiB; check that this is the right file", limit>>20)
}

// split looks at each byte once, however many reads a line takes to arrive.
func (l *lineReader) split(buffer []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if l.afterCR && len(buffer) > 0 && buffer[0] == '\n' {
		start = 1
	}
	from := max(start, min(l.searched, len(buffer)))
	rest, _, _ := bytes.Cut(buffer[from:], []byte("\n"))
	rest, _, _ = bytes.Cut(rest, []byte("\r"))
	switch end := from + len(rest); {
	case end < len(buffer):
		l.searched, l.afterCR = 0, buffer[end] == '\r'
		return end + 1, buffer[start:end], nil
	case atEOF && end > start:
		l.searched, l.afterCR = 0, false
		return end, buffer[start:], nil
	}
	l.searched = len(buffer)
	return 0, nil, nil
}
