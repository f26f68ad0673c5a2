package pipeline

import (
	"cmp"
	"errors"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/embedding/vectors"
)

// Settings say where the data and the model are, and how embeddings are trained.
type Settings struct {
	Data string `toml:"data"`
	// Sample takes the embedded sample in place of Data.
	Sample bool   `toml:"-"`
	Model  string `toml:"model"`
	Seed   uint64 `toml:"seed"`
	// Language is the code of the text's language, or "" to detect it.
	Language string `toml:"language"`
	// Files point elsewhere than the data folder.
	Files     data.Files `toml:"files"`
	Embedding Embedding  `toml:"embedding"`
}

// Embedding holds the choices for the trained vectors. A zero is the method's default.
type Embedding struct {
	Method    string `toml:"method"`
	Engine    string `toml:"engine"`
	Dimension int    `toml:"dimension"`
	Window    int    `toml:"window"`
	Epochs    int    `toml:"epochs"`
	MinCount  int    `toml:"min_count"`
}

func (s Settings) embedding() embedding.Settings {
	e, given := embedding.Defaults(cmp.Or(s.Embedding.Method, vectors.CBOW)), s.Embedding
	e.Engine, e.Seed = cmp.Or(given.Engine, e.Engine), s.Seed
	e.Dimension, e.Window = cmp.Or(given.Dimension, e.Dimension), cmp.Or(given.Window, e.Window)
	e.Epochs, e.MinCount = cmp.Or(given.Epochs, e.Epochs), cmp.Or(given.MinCount, e.MinCount)
	return e
}

// gloveWords is all that the value vectors and the thesaurus need.
const gloveWords = 50000

// glove is for the word vectors that stand in for a pre-trained file.
func (s Settings) glove(dimension int) embedding.Settings {
	e := embedding.Defaults(vectors.GloVe)
	e.Engine, e.Seed, e.Dimension = s.embedding().Engine, s.Seed, cmp.Or(dimension, e.Dimension)
	e.MaxWords, e.WordsOnly, e.MinCount = gloveWords, true, 2
	return e
}

// Validate names the first setting that is wrong.
func (s Settings) Validate() error {
	if s.Embedding.MinCount < 0 {
		return errors.New("the minimum count must be 1 or more")
	}
	return s.embedding().Validate()
}
