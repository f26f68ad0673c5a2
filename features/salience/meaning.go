package salience

import (
	"math"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/models/wordtable"
)

// maxCompared is how many of a text's first words are compared with the values.
const maxCompared = 150

type weightedWord struct {
	word   string
	weight float32
}

// meaning holds the words of a subject that values are compared with.
type meaning struct {
	words []weightedWord
	title []string
}

func newMeaning(s *features.Subject) meaning {
	m, d := meaning{words: make([]weightedWord, 0, maxCompared)}, s.Document()
	for token, place := range Words(s, maxCompared) {
		if word, isEntity := d.Word(token); !isEntity && !s.Reader.Corpus.Language().IsFunctionWord(word) {
			m.words = append(m.words, weightedWord{word, float32(fade(place, earlyHalf))})
		}
	}
	if _, disambiguator := data.SplitName(s.Name); disambiguator != "" {
		m.title = s.Reader.ContentWords(disambiguator)
	}
	return m
}

func direction(dst []float32, words []string) {
	clear(dst)
	for _, word := range words {
		wordtable.Add(dst, word, 1)
	}
	kernel.Normalize(dst)
}

func (m meaning) fill(group []*features.Value, rows [][]float64) {
	if len(m.words)+len(m.title) == 0 {
		return
	}
	values := kernel.NewMatrix(len(group), wordtable.Dimension())
	for i, v := range group {
		direction(values.Row(i), v.Words)
	}
	vector, mean, cosines := make([]float32, values.Cols), make([]float32, values.Cols), make([]float32, len(group))
	for _, w := range m.words {
		weight, ok := wordtable.Vector(vector, w.word)
		if !ok {
			continue
		}
		weight *= w.weight
		kernel.Axpy(weight, vector, mean)
		values.MulVec(cosines, vector)
		for i, cosine := range cosines {
			cosine = max(cosine, 0)
			rows[i][similar] += float64(weight * cosine * cosine * cosine)
		}
	}
	kernel.Normalize(mean)
	direction(vector, m.title)
	for i, row := range rows {
		row[similar], row[title] = math.Cbrt(row[similar]), max(float64(kernel.Dot(values.Row(i), vector)), 0)
		row[gist] = float64(kernel.Dot(values.Row(i), mean))
	}
}
