package vectors

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/triplescore/triplescore/internal/kernel"
)

// Little-endian float32s.
const (
	one      = "\x00\x00\x80\x3f"
	minusTwo = "\x00\x00\x00\xc0"
	nan      = "\x00\x00\xc0\x7f"
)

var wildFiles = []struct{ name, content, want string }{
	{"word2vec text", "2 2\na 1 -2 \nb .5 3e-1 \n", `"a"[1 -2] "b"[0.5 0.3] `},
	{"no header or last newline", "a 1 -2\nb +4. 5", `"a"[1 -2] "b"[4 5] `},
	{"byte-order mark and header", "\ufeff1 2\r\na 1 2\r\n", `"a"[1 2] `},
	{"byte-order mark alone", "\ufeffa 1 2\n", `"a"[1 2] `},
	{"blank lines and tabs", "\n \r\n2 2\n\na\t1\t2  \n\nb  3 4\n\n ", `"a"[1 2] "b"[3 4] `},
	{"spaces in words", ". . . 1 2\nroute 66 west 3 4\n", `". . ."[1 2] "route 66 west"[3 4] `},
	{"no-break spaces", "\u00a0 1 2\n1\u00a01/2 3 4\n", `"\u00a0"[1 2] "1\u00a01/2"[3 4] `},
	{"numeric words", "1984 1 2\n-0.5 3 4\nnan 5 6\n", `"1984"[1 2] "-0.5"[3 4] "nan"[5 6] `},
	{"one dimension", "7 0.5\n8 2\n", `"7"[0.5] "8"[2] `},
	{"odd bytes in text", "2 2\na 1 2\n\xe9\x01 3 4\n", `"a"[1 2] "\xe9\x01"[3 4] `},
	{"binary", "2 2\na " + one + minusTwo + "\né " + minusTwo + one + "\n", `"a"[1 -2] "é"[-2 1] `},
	{"a space as a word", "3 2\na 1 2\n  3 4\n b 5 6\n", `"a"[1 2] "b"[5 6] `},
	{"binary with spaces in words", "2 2\nsan luis rey " + one + minusTwo + "a b " + one + one, `"san luis rey"[1 -2] "a b"[1 1] `},
	{"binary without newlines", "2 1\na " + one + "b " + minusTwo, `"a"[1] "b"[-2] `},
	{"binary that starts like text", "2 1\na 1\n >b " + one, `"a"[0.15628888] "b"[1] `},
}

var brokenFiles = []struct{ content, want string }{
	{"", "f:1: the file holds no vectors"},
	{"\n\n", "f:2: the file holds no vectors"},
	{"1 2\n  1 2\n", "f:2: the file holds no vectors"},
	{"0 300\n", "f:1: the file holds no vectors"},
	{"a 1 2\nb NaN 2\n", `f:2: the vector of "b" holds NaN or Inf`},
	{"a 1 -nan\n", `f:1: the vector of "a" holds NaN or Inf`},
	{"1 2\na 1e99 -inf\n", `f:2: the vector of "a" holds NaN or Inf`},
	{"1 2\na " + one + nan, `f:2: the vector of "a" holds NaN or Inf`},
	{"2 3\né 1 2\nü 1 2 3\n", `f:2: the row of "é" is short, with 2 of 3`},
	{"a 1 2\n\nb 1 2 3\n", `f:3: the row of "b" has too many numbers, 3 instead of 2`},
	{"a 1 2\nb 1 2 c 3 4\n", `f:2: "c" follows the numbers of "b"`},
	{"a 1 2\nb 1,5 2\n", `f:2: "1,5" in the row of "b" is not a number`},
	{"hello\n", `f:1: "hello" has no numbers`},
	{"3 2\na 1 2\n", "f:2: the file is truncated after 1 of the 3 rows"},
	{"99999999999999999999999 4096\n", "f:1: the file is truncated after 0 of"},
	{"a 1 2\nb 1", "f:2: the file is truncated in the middle of a row"},
	{"a 1 2\nb 1 -", "f:2: the file is truncated in the middle of a row"},
	{"2 2\na " + one + one + "\nb " + one, "f:3: the file is truncated in the middle of a row"},
	{"2 2\na " + one + one + "\nb", "f:3: the file is truncated in the middle of a row"},
	{"1 2\na 1 2\nb 3 4\n", "f:3: there are more rows than the 1"},
	{"1 4000000000\n", "f:1: the header gives dimension 4000000000"},
	{"a" + strings.Repeat(" 1", MaxDimension+1), `f:1: the row of "a" has dimension 4097`},
	{strings.Repeat("x", MaxWordLength+1) + " 1\n", "f:1: a word is longer than"},
	{"2 1\na " + one + strings.Repeat("x", MaxLineLength+1), "f:3: a word is longer than"},
	{strings.Repeat("x", MaxLineLength+1), "f:1: the line is longer than"},
	{"\xba\x16\x4f\x2f\x0c\x00\x00\x00", "f:1: this is a fastText .bin model"},
}

func describe(r io.Reader) (string, error) {
	var rows strings.Builder
	err := Read(r, "f", func(word string, vector []float32) error {
		fmt.Fprintf(&rows, "%q%v ", word, vector)
		return nil
	})
	return rows.String(), err
}

func TestReadWildFiles(t *testing.T) {
	for _, file := range wildFiles {
		for _, r := range []io.Reader{strings.NewReader(file.content), iotest.OneByteReader(strings.NewReader(file.content))} {
			if got, err := describe(r); err != nil || got != file.want {
				t.Errorf("%s: got %s, %v; want %s", file.name, got, err, file.want)
			}
		}
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for _, file := range brokenFiles {
		if _, err := describe(strings.NewReader(file.content)); err == nil || !strings.HasPrefix(err.Error(), file.want) {
			t.Errorf("%.40q: got %v, want %s", file.content, err, file.want)
		}
	}
}

func TestReadPassesOnErrors(t *testing.T) {
	if _, err := describe(iotest.TimeoutReader(strings.NewReader("1 2\na 1 2\n"))); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("the reader's error became %v", err)
	}
	stop := errors.New("stop")
	if err := Read(strings.NewReader("a 1\n"), "f", func(string, []float32) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("visit's error became %v", err)
	}
}

func TestWriteSpellsOutEachFormat(t *testing.T) {
	m := kernel.NewMatrix(1, 2)
	copy(m.Row(0), []float32{1, -2})
	for format, want := range map[Format]string{
		Word2VecText:   "1 2\nNew_York 1 -2\n",
		Word2VecBinary: "1 2\nNew_York " + one + minusTwo + "\n",
		GloVeText:      "New_York 1 -2\n",
	} {
		var got strings.Builder
		if err := Write(&got, format, []string{"New York"}, m); err != nil || got.String() != want {
			t.Errorf("format %d: got %q, %v; want %q", format, got.String(), err, want)
		}
	}
}

func numberedWords(n int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = strconv.Itoa(i)
	}
	return words
}

func TestRoundTripIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range [][2]int{{50, 1}, {5000, 3}, {40, 300}, {2, MaxDimension}} {
		words, m := numberedWords(shape[0]), kernel.NewMatrix(shape[0], shape[1])
		for i := range m.Rows * m.Cols {
			m.Row(i / m.Cols)[i%m.Cols] = float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(16)-8)))
		}
		m.Row(0)[0] = 2
		for _, format := range []Format{Word2VecText, Word2VecBinary, GloVeText} {
			var file bytes.Buffer
			row := 0
			err := errors.Join(Write(&file, format, words, m), Read(&file, "f", func(word string, vector []float32) error {
				if word != words[row] || !slices.Equal(vector, m.Row(row)) {
					return errors.New("differs from what was written")
				}
				row++
				return nil
			}))
			if err != nil || row != m.Rows {
				t.Errorf("shape %v, format %d: %d rows, %v", shape, format, row, err)
			}
		}
	}
}

func TestWriteReportsErrors(t *testing.T) {
	r, closed := io.Pipe()
	r.Close()
	m := kernel.NewMatrix(1, 2)
	for name, err := range map[string]error{
		"header":         Write(closed, Word2VecText, []string{"a"}, m),
		"rows":           Write(closed, GloVeText, []string{"a"}, m),
		"too few words":  Write(io.Discard, GloVeText, nil, m),
		"empty word":     Write(io.Discard, GloVeText, []string{""}, m),
		"unknown format": Write(io.Discard, GloVeText+1, []string{"a"}, m),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range wildFiles {
		f.Add(file.content)
	}
	for _, file := range brokenFiles {
		f.Add(file.content[:min(len(file.content), 100)])
	}
	located := regexp.MustCompile(`^f:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, content string) {
		dimension := 0
		err := Read(strings.NewReader(content), "f", func(word string, vector []float32) error {
			if dimension == 0 {
				dimension = len(vector)
			}
			if len(vector) != dimension || dimension < 1 || dimension > MaxDimension || len(word) > MaxWordLength || !allFinite(vector) {
				t.Errorf("accepted %q %v", word, vector)
			}
			return nil
		})
		if err == nil && dimension == 0 || err != nil && !located.MatchString(err.Error()) {
			t.Errorf("dimension %d, error %v", dimension, err)
		}
	})
}

func BenchmarkFiles(b *testing.B) {
	words, m := numberedWords(35_000), randomVectors(35_000, 100, Settings{Dimension: 100}, forWords)
	var file bytes.Buffer
	write := func() {
		file.Reset()
		if err := Write(&file, GloVeText, words, m); err != nil {
			b.Fatal(err)
		}
	}
	write()
	b.Run("write", func(b *testing.B) {
		b.SetBytes(int64(file.Len()))
		for b.Loop() {
			write()
		}
	})
	b.Run("read", func(b *testing.B) {
		b.SetBytes(int64(file.Len()))
		for b.Loop() {
			if err := Read(bytes.NewReader(file.Bytes()), "f", func(string, []float32) error { return nil }); err != nil {
				b.Fatal(err)
			}
		}
	})
}
