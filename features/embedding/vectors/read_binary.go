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

// restOfWord reads on if the word holds a space. That shows when the numbers after the
// space are absurd, and those after a little more text and another space are not.
func (r *reader) restOfWord() string {
	const longestRest = 200
	size := 4 * r.dimension
	ahead, _ := r.Peek(size + longestRest)
	if len(ahead) <= size || arePlausible(ahead[:size]) {
		return ""
	}
	for end := 0; end+size < len(ahead) && ahead[end] >= ' '; end++ {
		if ahead[end] == ' ' && utf8.Valid(ahead[:end]) && arePlausible(ahead[end+1:][:size]) {
			rest := " " + string(ahead[:end])
			_, _ = r.Discard(end + 1)
			return rest
		}
	}
	return ""
}

func arePlausible(numbers []byte) bool {
	for ; len(numbers) > 0; numbers = numbers[4:] {
		size := math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(numbers))))
		if plausible := size == 0 || 1e-14 < size && size < 1e4; !plausible {
			return false
		}
	}
	return true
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
		word += r.restOfWord()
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
