package salience

import (
	"math"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/models/wordtable"
)

const (
	// maxCompared is how many of a text's first words are compared with the values.
	maxCompared = 150
	// sameWord is the cosine from which a word is taken for a form of the value's name.
	sameWord = 0.9
)

type weightedWord struct {
	wordtable.Word
	weight float32
}

// meaning holds the words of a subject that values are compared with.
type meaning struct {
	words []weightedWord
	title []string
}

func newMeaning(s *features.Subject) meaning {
	m := meaning{words: make([]weightedWord, 0, maxCompared)}
	for token, place := range Words(s, maxCompared) {
		if word, ok := contentWord(s, token); ok {
			m.words = append(m.words, weightedWord{word, float32(fade(place, earlyHalf))})
		}
	}
	if _, disambiguator := data.SplitName(s.Name); disambiguator != "" {
		m.title = s.Reader.ContentWords(disambiguator)
	}
	return m
}

func contentWord(s *features.Subject, token document.Token) (word wordtable.Word, ok bool) {
	const notContent = 1 // no word's number
	d := s.Document()
	find := func() uint32 {
		if letters, isEntity := d.Word(token); !isEntity && !d.Language().IsFunctionWord(letters) {
			return wordtable.Number(letters)
		}
		return notContent
	}
	// A foreign token is a hash, which may stand for another word in the next document.
	if token&document.Foreign != 0 {
		word.Number = find()
	} else {
		word.Number = s.Reader.Meanings.Of(token, find)
	}
	if word.Number == 0 {
		word.Unlisted, _ = d.Word(token)
	}
	return word, word.Number != notContent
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
	vector, cosines := make([]float32, values.Cols), make([]float32, len(group))
	for _, w := range m.words {
		weight, ok := w.Vector(vector)
		if !ok {
			continue
		}
		weight *= w.weight
		values.MulVec(cosines, vector)
		for i, cosine := range cosines {
			cube := float64(weight * max(cosine, 0) * cosine * cosine)
			if rows[i][similar] += cube; cosine < sameWord && !slices.Contains(group[i].Words, w.String()) {
				rows[i][support] += cube
			}
		}
	}
	direction(vector, m.title)
	for i, row := range rows {
		row[similar], row[support] = math.Cbrt(row[similar]), math.Cbrt(row[support])
		row[title] = max(float64(kernel.Dot(values.Row(i), vector)), 0)
	}
}
