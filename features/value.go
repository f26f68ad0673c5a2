package features

import (
	"math"

	"github.com/triplescore/triplescore/features/lexicon"
)

// A Value is one value of a relation, listed or not.
type Value struct {
	Name string
	// Number is its number in the list of values, if it is Listed.
	Number uint32
	Words  []string
	// Direction is the mean of its words' vectors, at unit length.
	Direction []float32

	// Holders counts its subjects in the knowledge base.
	Holders Tally
	// Blends has, for each part, the classes whose models stand for the value, with weights that
	// sum to 1 or less: its own, and like values' if it has few holders.
	Blends [Parts][]ClassWeight

	lexicon *lexicon.Lexicon
}

// A ClassWeight is a class's weight in a value's blend.
type ClassWeight struct {
	Class  uint32
	Weight float32
}

const unlisted = math.MaxUint32

// Listed reports whether the reader's lexicon has the value.
func (v *Value) Listed() bool { return v.Number != unlisted }

// Mix blends a score for each class into the value's own.
func (v *Value) Mix(s *Subject, byClass []float32) float64 {
	var sum float32
	for _, w := range v.Blends[s.Part] {
		sum += w.Weight * byClass[w.Class]
	}
	return float64(sum)
}
