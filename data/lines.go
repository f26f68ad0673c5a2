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
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 64<<10), limit)
	scanner.Split(splitLines)
	at := Position{File: file}
	// After a failed read the last line is cut short, and the read is what to report.
	for scanner.Scan() && scanner.Err() == nil {
		at.Line++
		line := scanner.Bytes()
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return at.Errorf("the text is not UTF-8; save the file as UTF-8, or as UTF-16 with a byte-order mark")
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := visit(at, line); err != nil {
			return err
		}
	}
	at.Line++
	if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		return at.TooLong(limit)
	} else if err != nil {
		return at.Unreadable(err)
	}
	return nil
}

// TooLong refuses the line at p.
func (p Position) TooLong(limit int) error {
	return p.Errorf("the line is longer than the limit of %d MiB; check that this is the right file", limit>>20)
}

func splitLines(buffer []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(buffer, atEOF)
	rest := line
	if advance == 0 {
		rest = bytes.TrimSuffix(buffer, []byte("\r")) // its LF may be yet to come
	}
	if end := bytes.IndexByte(rest, '\r'); end >= 0 {
		return end + 1, buffer[:end], nil
	}
	return advance, line, err
}
