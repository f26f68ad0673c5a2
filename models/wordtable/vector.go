package wordtable

import (
	"math"
	"strings"

	"github.com/triplescore/triplescore/internal/kernel"
)

const (
	// A word that the table lacks is made of pieces of at least minPiece bytes, which must cover minCover of it. With
	// less, the result is hardly like the encoder's vector of the word.
	minPiece = 4
	minCover = 0.6
	// maxWord bounds the search for pieces.
	maxWord = 64
)

// weights has the smooth inverse frequency (Arora et al. 2017) for each tenth of the Zipf scale.
var weights = func() (w [90]float32) {
	const smoothing = 1e-3
	for tenths := range w {
		w[tenths] = float32(smoothing / (smoothing + math.Pow(10, float64(tenths)/10-9)))
	}
	return w
}()

// Dimension is the length of every vector.
func Dimension() int { return dimension }

// Vector sets dst, which has Dimension numbers, to the unit vector of a lower-case word in NFC. The weight is the
// word's share in the mean of a text: near 0 for "the", and near 1 for a rare word.
//
// A word that the table lacks, such as a compound or an inflected form, is read as its longest known start and
// end. If those leave much of it out, dst is zeros and ok is false.
func Vector(dst []float32, word string) (weight float32, ok bool) {
	return Word{Unlisted: word}.Vector(dst)
}

// A Word is one that has been looked for already: its Number or, if that is 0, its letters.
type Word struct {
	Number   uint32
	Unlisted string
}

func (w Word) String() string {
	if w.Number == 0 {
		return w.Unlisted
	}
	word, _ := recordAt(int(w.Number))
	return word
}

// Vector is that of the word's letters.
func (w Word) Vector(dst []float32) (weight float32, ok bool) {
	var vector [dimension]float32
	if w.Number == 0 {
		weight = decode(&vector, w.Unlisted)
	} else {
		_, e := recordAt(int(w.Number))
		e.decode(&vector)
		weight = weights[e.zipfTenths()]
	}
	clear(dst)
	if weight > 0 {
		kernel.Axpy(inverseLength(&vector), vector[:], dst)
	}
	return weight, weight > 0
}

// Add adds a word's Vector, times its weight and scale, to sum. It reports whether the word has a vector.
func Add(sum []float32, word string, scale float32) bool {
	var vector [dimension]float32
	weight := decode(&vector, word)
	if weight > 0 {
		kernel.Axpy(scale*weight*inverseLength(&vector), vector[:], sum)
	}
	return weight > 0
}

func inverseLength(vector *[dimension]float32) float32 {
	return float32(1 / math.Sqrt(float64(kernel.Dot(vector[:], vector[:]))))
}

// decode puts a word's direction in a vector of zeros, and returns its weight, which is 0 if it has none.
func decode(vector *[dimension]float32, word string) (weight float32) {
	if len(word) > maxWord {
		return 0
	}
	e := find(word)
	if e == "" && strings.Contains(word, "ß") { // the table's words are case-folded
		word = strings.ReplaceAll(word, "ß", "ss")
		e = find(word)
	}
	if e != "" {
		e.decode(vector)
		return weights[e.zipfTenths()]
	}
	start := longestStart(word)
	end := longestEnd(word[len(start):])
	if word == "" || float64(len(start)+len(end)) < minCover*float64(len(word)) {
		return 0
	}
	for _, piece := range [...]string{start, end} {
		if piece != "" {
			var direction [dimension]float32
			find(piece).decode(&direction)
			kernel.Axpy(float32(len(piece)), direction[:], vector[:])
		}
	}
	return 1
}

func longestStart(word string) string {
	for ; len(word) >= minPiece; word = word[:len(word)-1] {
		if find(word) != "" {
			return word
		}
	}
	return ""
}

func longestEnd(word string) string {
	for ; len(word) >= minPiece; word = word[1:] {
		if find(word) != "" {
			return word
		}
	}
	return ""
}
