package vectors

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/ynqa/wego/pkg/model"
	wegoglove "github.com/ynqa/wego/pkg/model/glove"
	"github.com/ynqa/wego/pkg/model/modelutil/vector"
	wegoword2vec "github.com/ynqa/wego/pkg/model/word2vec"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

// WegoMemoryLimit is the most memory, in bytes, that the wego engine may be expected to need.
const WegoMemoryLimit int64 = 8e9

// checkWegoMemory estimates from wego's data structures what it would hold.
func checkWegoMemory(s Settings, tokens, rows int64) error {
	const (
		tokenBytes = 48 // the text, and two []int grown by append
		pairBytes  = 80 // a map entry and a training item
		// English text has about one distinct pair for every eight in its windows.
		distinctShare = 1.0 / 8
	)
	n, v := float64(tokens), float64(rows)
	matrixBytes := 8 * v * float64(s.Dimension+1)
	need := tokenBytes*n + 3.5*matrixBytes // input, output, its copy of the result, and ours
	if s.Method == GloVe {
		need += 2*matrixBytes + pairBytes*min(v*v/2, n*float64(s.Window)*distinctShare)
	}
	if need > float64(WegoMemoryLimit) {
		return fmt.Errorf("the %s engine would need about %.1f GB of memory for %d tokens and %d words, and its limit is %d GB: use the %s engine",
			Wego, need/1e9, tokens, rows, WegoMemoryLimit/1e9, Native)
	}
	return nil
}

// trainWego leaves to wego nothing but training. What its input cannot mend remains:
// windows cross sentences, negatives are uniform, and the seed does not reach it.
func trainWego(c *Corpus, s Settings, meter progress.Meter) (kernel.Matrix, error) {
	task := meter.Start("train "+s.Method, 1) // wego reports no progress
	defer task.Done()
	text, rowOfID := wegoText(c, s)
	trainer, err := newWegoModel(s)
	if err == nil {
		err = trainer.Train(bytes.NewReader(text))
	}
	if err != nil {
		return kernel.Matrix{}, fmt.Errorf("wego: %w", err)
	}
	// For word2vec Single is the input vectors. For GloVe wego has swapped it with
	// Agg, so it is the sum of word and context vectors.
	trained := trainer.WordVector(vector.Single)
	m := randomVectors(len(c.Counts), s.Dimension, s, forWords)
	for id, row := range rowOfID {
		for i, v := range trained.Slice(id) {
			m.Row(int(row))[i] = float32(v)
		}
	}
	task.Add(1)
	return m, nil
}

// wegoText spells the corpus with row numbers as words, subsampled for word2vec. It
// also returns the rows in order of first appearance, which is how wego numbers them.
func wegoText(c *Corpus, s Settings) (text []byte, rowOfID []uint32) {
	sampler := newSubsampler(nil)
	if s.Method != GloVe {
		sampler = newSubsampler(c.Counts)
	}
	seen := make([]bool, len(c.Counts))
	for _, row := range sampler.appendKept(nil, c.Tokens, c.Rows, newWyrand(s.Seed, forSampling, 0)) {
		text = append(strconv.AppendUint(text, uint64(row), 10), ' ')
		if !seen[row] {
			seen[row] = true
			rowOfID = append(rowOfID, row)
		}
	}
	return text, rowOfID
}

// newWegoModel turns off wego's subsampling, which is inverted, and its streaming
// and distance weighting, which go wrong on real text.
func newWegoModel(s Settings) (model.Model, error) {
	if s.Method == GloVe {
		o := wegoglove.DefaultOptions()
		o.Dim, o.Window, o.Iter, o.Goroutines = s.Dimension, s.Window, s.Epochs, parallel.Threads()
		o.DocInMemory, o.MinCount = true, 0
		o.SolverType, o.Xmax, o.Alpha = wegoglove.AdaGrad, gloveXMax, gloveAlpha
		return wegoglove.NewForOptions(o)
	}
	o := wegoword2vec.DefaultOptions()
	o.Dim, o.Window, o.Iter, o.Goroutines = s.Dimension, s.Window, s.Epochs, parallel.Threads()
	o.DocInMemory, o.MinCount, o.SubsampleThreshold = true, 0, 0
	o.UpdateLRBatch = 1000 // by default the rate never falls in a small corpus
	if s.Method == SkipGram {
		o.ModelType = wegoword2vec.SkipGram
	}
	return wegoword2vec.NewForOptions(o)
}
