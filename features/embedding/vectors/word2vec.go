package vectors

import (
	"math/rand/v2"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

const (
	firstRate = 0.025
	lastRate  = 0.0001

	// A batch is planned whole, so that rows can be fetched before they are needed.
	// Like gensim's, it cuts the sentence that it ends in.
	batchTokens = 8192
	stepsAhead  = 8

	// Fetching random rows costs more than the arithmetic. So of a word's five
	// negatives two are new draws, and three were drawn for words about 60 places
	// back and are still in the cache. The distribution is the same, and words that
	// far apart seldom share a sentence. The spacing is odd so that every draw is used.
	freshNegatives  = 2
	negativeSpacing = 61
)

// word2vec is what all threads read.
type word2vec struct {
	subsampler subsampler
	noise      noiseTable
	window     int
	mergeEvery int // steps
}

// A word2vecWorker is one thread's view of the vectors, and its plan of a batch.
type word2vecWorker struct {
	*word2vec
	input, output replica // as wide as their stride, which spares the kernels a tail

	words     []uint32 // the rows of the tokens kept
	windows   []span   // of words, around each
	negatives []uint32
	targets   []kernel.Group // each word, then its five negatives

	context        []uint32
	weights        []float32
	mean, gradient []float32
}

type span struct{ from, to int }

func trainWord2Vec(c *Corpus, s Settings, meter progress.Meter) kernel.Matrix {
	task := meter.Start("train "+s.Method, int64(s.Epochs)*int64(len(c.Tokens)))
	defer task.Done()
	workers := newWord2VecWorkers(c.Counts, s, parallel.Threads())
	batches := divideUp(len(c.Tokens), batchTokens)
	decay := (firstRate - lastRate) / (float64(s.Epochs) * float64(batches))
	forEpochs(s, batches, workers, func(w *word2vecWorker, batch, turn int) {
		from, to := batch*batchTokens, min((batch+1)*batchTokens, len(c.Tokens))
		w.plan(c, from, to, newRandom(s.Seed, forSampling, turn))
		step := w.cbow
		if s.Method == SkipGram {
			step = w.skipGram
		}
		w.learn(step, float32(firstRate-decay*float64(turn)), float32(decay))
		task.Add(int64(to - from))
	})
	for _, w := range workers {
		for row := range w.input.merged.Rows {
			w.input.merge(row)
		}
	}
	input := workers[0].input
	return kernel.View(input.Data[:len(c.Counts)*input.Stride], s.Dimension)
}

func newWord2VecWorkers(counts []uint64, s Settings, threads int) []*word2vecWorker {
	model := &word2vec{
		subsampler: newSubsampler(counts),
		noise:      newNoiseTable(counts),
		window:     s.Window,
		mergeEvery: max(1, unmergedUses/threads),
	}
	hot, width := hotRows(counts, threads), kernel.Stride(s.Dimension)
	input := randomVectors(len(counts)+threads*hot, width, s, forWords)
	output := kernel.NewMatrix(input.Rows, width)
	workers := make([]*word2vecWorker, threads)
	for i := range workers {
		scratch := kernel.NewMatrix(2, width)
		workers[i] = &word2vecWorker{
			word2vec: model,
			input:    newReplica(&input, len(counts)+i*hot, hot),
			output:   newReplica(&output, len(counts)+i*hot, hot),
			mean:     scratch.Row(0),
			gradient: scratch.Row(1),
		}
	}
	return workers
}

// plan makes every random choice for Tokens[from:to].
func (w *word2vecWorker) plan(c *Corpus, from, to int, random *rand.Rand) {
	w.words, w.windows = w.words[:0], w.windows[:0]
	for sentence := range c.sentences(from, to) {
		start := len(w.words)
		w.words = w.subsampler.appendKept(w.words, sentence, c.Rows, random)
		if len(w.words) == start+1 {
			w.words = w.words[:start] // a lone word has no context
		}
		for i := start; i < len(w.words); i++ {
			reach := 1 + random.IntN(w.window)
			w.windows = append(w.windows, span{max(i-reach, start), min(i+reach+1, len(w.words))})
		}
	}
	w.negatives = resized(w.negatives, freshNegatives*len(w.words)+4*negativeSpacing)
	w.noise.draw(w.negatives, random)
	w.input.redirect(w.words)
	w.output.redirect(w.negatives)

	w.targets = resized(w.targets, len(w.words))
	for i, word := range w.words {
		targets := &w.targets[i]
		targets[0] = word
		for k := range targets[1:] {
			targets[1+k] = w.negatives[freshNegatives*i+k*negativeSpacing]
		}
	}
}

// learn takes a step for each planned word, while the rate falls by decay.
func (w *word2vecWorker) learn(step func(targets, ahead *kernel.Group, rate float32), rate, decay float32) {
	last := len(w.words) - 1
	decay /= float32(len(w.words))
	for i, window := range w.windows {
		w.input.Prefetch(w.words[min(i+w.window+stepsAhead, last)])
		w.context = append(w.context[:0], w.words[window.from:i]...)
		w.context = append(w.context, w.words[i+1:window.to]...)
		step(&w.targets[i], &w.targets[min(i+stepsAhead, last)], rate-decay*float32(i))

		// Merging the current word now and then merges each row as often as it is used.
		if row := int(w.words[i]) - w.input.first; i%w.mergeEvery == 0 && row >= 0 {
			w.input.merge(row)
			w.output.merge(row)
		}
	}
}

// cbow predicts the word from the mean of its context. As in the word2vec tool and
// gensim, each context word gets the whole of the mean's gradient, not its share.
func (w *word2vecWorker) cbow(targets, ahead *kernel.Group, rate float32) {
	clear(w.mean)
	clear(w.gradient)
	w.input.WeightedSum(w.mean, w.context, w.evenWeights(1/float32(len(w.context))))
	w.contrast(w.gradient, w.mean, targets, ahead, rate)
	w.input.AddOuter(w.context, w.evenWeights(1), w.gradient)
}

// skipGram predicts the word from each context word in turn. They share the
// negatives, which therefore stay in the cache (Ji et al. 2016).
func (w *word2vecWorker) skipGram(targets, ahead *kernel.Group, rate float32) {
	for _, word := range w.context {
		vector := w.input.Row(int(word))
		w.contrast(vector, vector, targets, ahead, rate)
	}
}

// contrast takes a step up the negative-sampling objective (Mikolov et al. 2013, eq. 4)
//
//	log σ(u₀·h) + Σₖ log σ(-uₖ·h)
//
// where u are the output vectors of the targets. It moves each u, and adds the step
// for h to gradient. A negative that is the word itself is left out.
func (w *word2vecWorker) contrast(gradient, h []float32, targets, ahead *kernel.Group, rate float32) {
	var steps kernel.PerRow
	w.output.Dots(&steps, targets, h, ahead)
	steps[0] = rate * (1 - sigmoid(steps[0]))
	for k := 1; k < len(steps); k++ {
		steps[k] = -rate * sigmoid(steps[k])
		if targets[k] == targets[0] {
			steps[k] = 0
		}
	}
	w.output.Exchange(gradient, &steps, targets, &steps, h, ahead)
}

func (w *word2vecWorker) evenWeights(weight float32) []float32 {
	w.weights = resized(w.weights, len(w.context))
	for i := range w.weights {
		w.weights[i] = weight
	}
	return w.weights
}
