package features

import (
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/models/wordtable"
)

// BuiltinVectors are those of the word table in the program.
type BuiltinVectors struct{}

// Direction implements WordVectors.
func (BuiltinVectors) Direction(words []string) []float32 {
	sum := make([]float32, wordtable.Dimension())
	for _, word := range words {
		wordtable.Add(sum, word, 1)
	}
	kernel.Normalize(sum)
	return sum
}

// Of implements WordVectors.
func (BuiltinVectors) Of(d *Document, t document.Token) []float32 {
	word, isEntity := d.Word(t)
	if isEntity || d.Language().IsFunctionWord(word) {
		return nil
	}
	vector := make([]float32, wordtable.Dimension())
	if _, ok := wordtable.Vector(vector, word); !ok {
		return nil
	}
	return vector
}
