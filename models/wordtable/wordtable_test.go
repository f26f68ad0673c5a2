package wordtable

import (
	"hash/crc32"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/internal/kernel"
)

func vectorOf(t *testing.T, word string) []float32 {
	t.Helper()
	vector := make([]float32, Dimension())
	if _, ok := Vector(vector, word); !ok {
		t.Fatalf("no vector for %q", word)
	}
	return vector
}

func TestWordsAreNearestToTheirMeaning(t *testing.T) {
	meanings := map[string][]string{
		"singer":     {"vocalist", "cantante", "chanteuse", "sängerin", "opernsängerin"},
		"physicist":  {"quantum", "físico", "physicien", "physiker", "astrophysikerin"},
		"footballer": {"midfielder", "futbolista", "footballeur", "fußballspieler", "calciatore"},
		"painter":    {"portraitist", "pintora", "peintre", "landschaftsmaler", "pittore"},
		"germany":    {"german", "alemán", "allemand", "deutscher", "tedesco"},
	}
	for meaning, words := range meanings {
		for _, word := range words {
			vector := vectorOf(t, word)
			own := kernel.Dot(vector, vectorOf(t, meaning))
			for other := range meanings {
				if cosine := kernel.Dot(vector, vectorOf(t, other)); cosine > own {
					t.Errorf("%s is nearer to %s (%.2f) than to %s (%.2f)", word, other, cosine, meaning, own)
				}
			}
		}
	}
}

func TestEveryStoredWordIsFound(t *testing.T) {
	count, last := 0, byte(len(weights)-1)
	for word := range storedWords() {
		e := find(word)
		if e == "" || e.zipfTenths() > last || checksum(word) != crc32.ChecksumIEEE([]byte(word)) {
			t.Fatalf("word %d, %q, is not found or is out of order", count, word)
		}
		count, last = count+1, e.zipfTenths()
	}
	if count < 140_000 || len(table) > 10e6 {
		t.Errorf("%d words in %d bytes", count, len(table))
	}
}

func TestCommonWordsWeighLittle(t *testing.T) {
	vector := make([]float32, Dimension())
	for word, common := range map[string]bool{"the": true, "und": true, "della": true, "violinist": false} {
		if weight, _ := Vector(vector, word); weight == 0 || (weight < 0.5) != common {
			t.Errorf("%s weighs %v", word, weight)
		}
	}
}

func TestWordsWithoutAVector(t *testing.T) {
	for _, word := range []string{"", "1984", "qzxqzxq", "東京", "\xff\xfe", "poetqzxqzxq", strings.Repeat("poet", 1000)} {
		vector := vectorOf(t, "poet")
		if weight, ok := Vector(vector, word); ok || weight != 0 || kernel.Dot(vector, vector) != 0 {
			t.Errorf("%.20q has a vector", word)
		}
	}
}

func TestAddAgreesWithVector(t *testing.T) {
	stored := rapid.SampledFrom(slices.Collect(storedWords()))
	rapid.Check(t, func(t *rapid.T) {
		word := stored.Draw(t, "start") + rapid.OneOf(rapid.Just(""), stored, rapid.String()).Draw(t, "end")
		vector, sum := make([]float32, Dimension()), slices.Repeat([]float32{1}, Dimension())
		weight, ok := Vector(vector, word)
		if Add(sum, word, 3) != ok || ok && math.Abs(float64(kernel.Dot(vector, vector))-1) > 1e-5 {
			t.Fatalf("ok is %v, and the squared length %v", ok, kernel.Dot(vector, vector))
		}
		for i, x := range vector {
			if want := 1 + 3*weight*x; math.Abs(float64(sum[i]-want)) > 1e-5 {
				t.Fatalf("sum[%d] = %v, want %v", i, sum[i], want)
			}
		}
	})
}

func BenchmarkAdd(b *testing.B) {
	words := slices.Collect(storedWords())
	for name, words := range map[string][]string{"common": words[:4096], "all": words, "compound": {"landschaftsmalerinnen"}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			sum := make([]float32, Dimension())
			for i := 0; b.Loop(); i++ {
				Add(sum, words[i*7919%len(words)], 1)
			}
		})
	}
}

// storedWords yields the words that the table holds, commonest first.
func storedWords() iter.Seq[string] {
	return func(yield func(string) bool) {
		for offset := recordsStart; offset < len(table); {
			word, _ := recordAt(offset)
			if !yield(word) {
				return
			}
			offset += 1 + len(word) + entrySize
		}
	}
}
