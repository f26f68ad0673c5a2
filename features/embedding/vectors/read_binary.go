package vectors

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"unicode/utf8"
)

// isBinary looks at what follows the header. Text may hold odd bytes in its words,
// and damaged text must still get text's messages. So a file is binary if it does not
// start with a sound text row, and has bytes that text should not have.
func (r *reader) isBinary() bool {
	sample, _ := r.Peek(MaxLineLength)
	first, _, _ := bytes.Cut(bytes.TrimLeft(sample, blanks), []byte{'\n'})
	// Four bytes could spell a single number by chance.
	if _, err := r.parseTextRow(first); err == nil && r.dimension > 1 {
		return false
	}
	_, sample, _ = bytes.Cut(sample, []byte{' '})
	sample = sample[:min(len(sample), 4*r.dimension+64)]
	for i := 0; i < len(sample); {
		c, size := utf8.DecodeRune(sample[i:])
		if c < ' ' && !isSpace(byte(c)) || c == utf8.RuneError && size == 1 && utf8.FullRune(sample[i:]) {
			return true
		}
		i += size
	}
	return false
}

// readBinaryRow reads a word, a space and the numbers. The word2vec tool ends a row
// with a newline; others do not.
func (r *reader) readBinaryRow() (string, error) {
	field, err := r.ReadSlice(' ')
	if errors.Is(err, io.EOF) && isBlank(field) {
		return "", io.EOF
	}
	r.line++
	field = bytes.Trim(field, blanks)
	if len(field) > MaxWordLength || errors.Is(err, bufio.ErrBufferFull) {
		return "", errLongWord
	}
	word := string(field)
	var numbers []byte
	if err == nil {
		numbers, err = r.Peek(4 * r.dimension)
	}
	if errors.Is(err, io.EOF) {
		return "", errCutInRow
	}
	if err != nil {
		return "", err
	}
	r.vector = resized(r.vector, r.dimension)
	for i := range r.vector {
		r.vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(numbers[4*i:]))
	}
	_, err = r.Discard(len(numbers))
	return word, err
}
