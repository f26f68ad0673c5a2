package vectors

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// Only these part fields. A no-break space, for one, is part of a word.
const blanks = " \t\r\n"

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func isBlank(b []byte) bool { return skipSpace(b, 0) == len(b) }

func skipSpace(b []byte, i int) int {
	for i < len(b) && isSpace(b[i]) {
		i++
	}
	return i
}

func skipField(b []byte, i int) int {
	for i < len(b) && !isSpace(b[i]) {
		i++
	}
	return i
}

// readTextRow reads the next line that is not blank.
func (r *reader) readTextRow() (string, error) {
	for {
		line, err := r.ReadSlice('\n')
		last := errors.Is(err, io.EOF)
		if last && isBlank(line) {
			return "", io.EOF
		}
		r.line++
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return "", fmt.Errorf("the line is longer than %d bytes: check that this is a vector file", MaxLineLength)
		case err != nil && !last:
			return "", err
		case isBlank(line):
			continue
		}
		word, err := r.parseTextRow(line)
		if last && len(r.vector) < r.dimension {
			return "", errCutInRow
		}
		if r.dimension == 0 {
			r.dimension = len(r.vector)
		}
		return string(word), err
	}
}

// parseTextRow takes the numbers at the end of the line as r.vector, and what comes
// before them, at least one field, as the word.
func (r *reader) parseTextRow(line []byte) (word []byte, err error) {
	indented := len(line) > 0 && isSpace(line[0])
	line = line[skipSpace(line, 0):]
	first := line[:skipField(line, 0)]
	word, vector := first, r.vector[:0]
	var stray []byte // the last field to lengthen the word
	for i := skipSpace(line, len(word)); i < len(line); i = skipSpace(line, i) {
		value, length, ok := parseNumber(line[i:])
		switch {
		case ok:
			vector = append(vector, value)
		case r.dimension > 0 && len(vector) >= r.dimension:
			r.vector = vector
			return nil, fmt.Errorf("%.40q follows the numbers of %.40q: put each word on a line of its own", line[i:i+length], first)
		default:
			word, stray, vector = line[:i+length], line[i:i+length], vector[:0]
		}
		i += length
	}
	r.vector = vector
	if indented && stray == nil && len(first) > 0 && len(vector) == r.dimension-1 {
		if value, _, ok := parseNumber(first); ok {
			r.vector = slices.Insert(vector, 0, value)
			return nil, nil // the word is a space
		}
	}

	switch n := len(vector); {
	case stray != nil && n < max(r.dimension, 1):
		return nil, fmt.Errorf("%.40q in the row of %.40q is not a number: a row must be a word and then its numbers", stray, first)
	case n == 0 && r.dimension == 0:
		return nil, fmt.Errorf("%.40q has no numbers: a row must be a word and then its numbers", word)
	case n < r.dimension:
		return nil, fmt.Errorf("the row of %.40q is short, with %d of %d numbers: correct or remove it", word, n, r.dimension)
	case n > r.dimension && r.dimension > 0:
		return nil, fmt.Errorf("the row of %.40q has too many numbers, %d instead of %d: correct or remove it", word, n, r.dimension)
	case n > MaxDimension:
		return nil, fmt.Errorf("the row of %.40q has dimension %d: use vectors of 1 to %d numbers", word, n, MaxDimension)
	case len(word) > MaxWordLength:
		return nil, errLongWord
	}
	return word, nil
}

// maxExactDigits is how many decimal digits a float64 always holds.
const maxExactDigits = 15

var powersOfTen = [maxExactDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parseNumber parses the field that b starts with, and returns its length. A short
// plain decimal is a quotient of two exact float64s (Clinger 1990), which is several
// times quicker than strconv.
func parseNumber(b []byte) (value float32, length int, ok bool) {
	var negative uint32
	if b[0] == '-' {
		negative = 1
	}
	var mantissa int64
	readDigits := func(i int) int {
		for ; i < len(b) && b[i]-'0' <= 9; i++ {
			mantissa = 10*mantissa + int64(b[i]-'0')
		}
		return i
	}
	end := readDigits(int(negative))
	digits, decimals := end-int(negative), 0
	if end < len(b) && b[end] == '.' {
		point := end
		end = readDigits(point + 1)
		decimals = end - point - 1
	}
	if digits += decimals; digits > 0 && digits <= maxExactDigits && (end == len(b) || isSpace(b[end])) {
		magnitude := float32(float64(mantissa) / powersOfTen[decimals])
		return math.Float32frombits(math.Float32bits(magnitude) | negative<<31), end, true
	}

	end = skipField(b, end)
	if bytes.EqualFold(b[:end], []byte("-nan")) { // as C prints it
		return float32(math.NaN()), end, true
	}
	parsed, err := strconv.ParseFloat(string(b[:end]), 32)
	return float32(parsed), end, err == nil || errors.Is(err, strconv.ErrRange)
}
