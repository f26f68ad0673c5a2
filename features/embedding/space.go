// Package embedding makes the vector spaces, by training on the index or from a file, and has
// the signals that are read straight off them.
package embedding

import (
	"io"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features/embedding/vectors"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// Settings say what to train, and on which part of the vocabulary.
type Settings struct {
	vectors.Settings
	MinCount int
	// MaxWords caps the words. Entities are never capped.
	MaxWords int
	// WordsOnly leaves the entities out.
	WordsOnly bool
}

// MaxWords is the default cap, and the most words that are taken from a file.
const MaxWords = 500000

// Defaults are those of Chen et al. (2017) for word2vec, and of Stanford's program for GloVe.
func Defaults(method string) Settings {
	s := Settings{
		Settings: vectors.Settings{Method: method, Engine: vectors.Native, Dimension: 300, Window: 10, Epochs: 5},
		MinCount: 2, MaxWords: MaxWords,
	}
	if method == vectors.GloVe {
		s.Dimension, s.Epochs, s.MinCount = 100, 10, 5
	}
	return s
}

// Train writes a knowledge.Space that is trained on the running text.
func Train(w *store.Writer, index *corpus.Index, settings Settings, meter progress.Meter) error {
	return index.WithRunningText(w.ScratchDir(), func(running corpus.RunningText) error {
		c, names := vocabulary(index, running, settings)
		trained, err := vectors.Train(c, settings.Settings, w.ScratchDir(), meter)
		if err != nil {
			return err
		}
		put := store.PutCompactMatrix
		if settings.WordsOnly {
			put = store.PutMatrix // these stand in for a file's, and are compared word by word
		}
		knowledge.PutSpace(w, names, trained, put)
		return nil
	})
}

// vocabulary chooses the tokens that get a vector.
func vocabulary(index *corpus.Index, running corpus.RunningText, settings Settings) (c vectors.Corpus, names []string) {
	c.Tokens, c.Starts = running.Tokens, running.Starts
	c.Rows = slices.Repeat([]int32{-1}, index.Summary.Vocabulary)
	counts := running.Counts
	words, entities := 0, index.TokenEntities()
	for _, token := range corpus.ByFrequency(counts, uint64(settings.MinCount)) {
		isEntity := entities[token] >= 0
		if isEntity && settings.WordsOnly || !isEntity && words == settings.MaxWords {
			continue
		}
		name, _ := index.Word(token)
		if isEntity {
			name = string(text.EntityMark) + name
		} else {
			words++
		}
		c.Rows[token] = int32(len(names))
		names, c.Counts = append(names, name), append(c.Counts, counts[token])
	}
	return c, names
}

// Import writes a knowledge.Space from a vector file. Of words that differ only in case, the
// first stands for all: such files put the most frequent first.
func Import(w *store.Writer, path string, meter progress.Meter) error {
	task := meter.Start("vector bytes", data.Size(path))
	defer task.Done()
	var names []string
	var padded []float32
	var dimension int
	seen := map[string]bool{}
	err := data.WithBytes(path, task, func(r io.Reader) error {
		return vectors.Read(r, path, func(word string, vector []float32) error {
			if word = strings.ToLower(word); !seen[word] && len(names) < MaxWords {
				seen[word], names, dimension = true, append(names, word), len(vector)
				padded = append(append(padded, vector...), make([]float32, kernel.Stride(dimension)-dimension)...)
			}
			return nil
		})
	})
	if err == nil {
		knowledge.PutSpace(w, names, kernel.View(padded, max(dimension, 1)), store.PutMatrix)
	}
	return err
}

// Export writes a space as a vector file. Entities are written as Chen et al. normalise them,
// barack_obama, or with their capitals if a more frequent token has taken that spelling.
func Export(w io.Writer, format vectors.Format, space *knowledge.Space) error {
	var names []string
	taken := map[string]bool{}
	m := kernel.NewMatrix(space.Units.Rows, space.Units.Cols)
	for row := range space.Units.Rows {
		written := strings.ReplaceAll(strings.TrimPrefix(space.Names.At(row), string(text.EntityMark)), " ", "_")
		name := strings.ToLower(written)
		if taken[name] {
			name = written
		}
		for taken[name] {
			name += "_"
		}
		taken[name], names = true, append(names, name)
		space.AddTo(m.Row(row), row, 1)
	}
	return vectors.Write(w, format, names, m)
}
