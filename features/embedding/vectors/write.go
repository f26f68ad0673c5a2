package vectors

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A Format is a kind of vector file.
type Format int

// The formats. Word2vec's begin with the line "ROWS DIMENSION".
const (
	Word2VecText   Format = iota // on each line a word and its numbers
	Word2VecBinary               // a word, a space, little-endian float32s and a newline
	GloVeText                    // word2vec text without the first line
)

// Write writes row i of m as the vector of words[i]. Text holds the shortest
// numbers that read back exactly. White space in a word becomes an underscore,
// since other readers take it for the end of the word.
func Write(w io.Writer, format Format, words []string, m kernel.Matrix) error {
	if err := checkWritable(format, words, m); err != nil {
		return err
	}
	if format != GloVeText {
		if _, err := fmt.Fprintf(w, "%d %d\n", m.Rows, m.Cols); err != nil {
			return err
		}
	}
	const rowsPerBuffer = 256
	buffers := make([][]byte, 4*parallel.Threads())
	for first := 0; first < m.Rows; first += len(buffers) * rowsPerBuffer {
		used := buffers[:min(len(buffers), divideUp(m.Rows-first, rowsPerBuffer))]
		parallel.For(len(used), func(i int) {
			buffer, from := used[i][:0], first+i*rowsPerBuffer
			for row := from; row < min(from+rowsPerBuffer, m.Rows); row++ {
				buffer = appendRow(buffer, format, words[row], m.Row(row))
			}
			used[i] = buffer
		})
		for _, buffer := range used {
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkWritable(format Format, words []string, m kernel.Matrix) error {
	if format < Word2VecText || format > GloVeText {
		return fmt.Errorf("unknown vector format %d", format)
	}
	if len(words) != m.Rows {
		return fmt.Errorf("%d words for %d vectors", len(words), m.Rows)
	}
	for i, word := range words {
		if word == "" {
			return fmt.Errorf("vector %d has an empty word", i+1)
		}
	}
	return nil
}

var underscores = strings.NewReplacer(" ", "_", "\t", "_", "\r", "_", "\n", "_")

func appendRow(b []byte, format Format, word string, vector []float32) []byte {
	b = append(b, underscores.Replace(word)...)
	if format == Word2VecBinary {
		b = append(b, ' ')
		for _, v := range vector {
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
		}
		return append(b, '\n')
	}
	style := byte('g')
	if len(vector) == 1 {
		style = 'e' // a row such as "7 2" would pass for a header
	}
	for _, v := range vector {
		b = strconv.AppendFloat(append(b, ' '), float64(v), style, -1, 32)
	}
	return append(b, '\n')
}
