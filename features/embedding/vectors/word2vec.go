package vectors

import (
	"slices"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

const (
	lastRate = 0.0001

	// A batch is planned whole, so that rows can be fetched before they are needed.
	// Like gensim's, it cuts the sentence that it ends in.
	batchTokens = 8192
	stepsAhead  = 3
)

// A recipe is what CBOW and skip-gram set differently.
//
// Fetching random rows costs more than the arithmetic. So only some of a word's five negatives are
// fresh draws: the others were drawn for earlier words, and are still in the cache. They lie at
// even spacing in the list of draws. The distribution is the same.
type recipe struct {
	firstRate      float64
	fresh, spacing int
}

var recipes = map[string]recipe{
	// The rate lies between gensim's and the word2vec tool's: 0.025 is worse at similarity, and 0.05 at analogies.
	CBOW: {firstRate: 0.035, fresh: 1, spacing: 1},
	// Here all of a word's contexts share its negatives already, so the next to use them is
	// in another sentence. The spacing is odd so that every draw is used.
	SkipGram: {firstRate: 0.025, fresh: 2, spacing: 61},
}

// word2vec is what all threads read.
type word2vec struct {
	recipe
	subsampler subsampler
	noise      noiseTable
	window     int
	mergeEvery int       // steps
	ones       []float32 // a weight for each word of a context
}

// A word2vecWorker is one thread's view of the vectors, and its plan of a batch.
type word2vecWorker struct {
	*word2vec
	input, output replica // as wide as their stride, which spares the kernels a tail

	words     []uint32 // the rows of the tokens kept
	windows   []span   // of words, around each
	negatives []uint32
	targets   []kernel.Group // each word, then its five negatives

	context         []uint32
	total, gradient []float32
}

type span struct{ from, to int }

func trainWord2Vec(c *Corpus, s Settings, meter progress.Meter) kernel.Matrix {
	task := meter.Start("train "+s.Method, int64(s.Epochs)*int64(len(c.Tokens)))
	defer task.Done()
	workers := newWord2VecWorkers(c.Counts, s, parallel.Threads())
	batches := divideUp(len(c.Tokens), batchTokens)
	firstRate := recipes[s.Method].firstRate
	decay := (firstRate - lastRate) / (float64(s.Epochs) * float64(batches))
	forEpochs(s, batches, workers, func(w *word2vecWorker, batch, turn int) {
		from, to := batch*batchTokens, min((batch+1)*batchTokens, len(c.Tokens))
		w.plan(c, from, to, newSampling(s.Seed, turn))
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
		recipe:     recipes[s.Method],
		subsampler: newSubsampler(counts),
		noise:      newNoiseTable(counts),
		window:     s.Window,
		mergeEvery: max(1, unmergedUses/threads),
		ones:       slices.Repeat([]float32{1}, batchTokens),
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
			total:    scratch.Row(0),
			gradient: scratch.Row(1),
		}
	}
	return workers
}

// plan makes every random choice for Tokens[from:to].
func (w *word2vecWorker) plan(c *Corpus, from, to int, random *wyrand) {
	w.words, w.windows = w.words[:0], w.windows[:0]
	for sentence := range c.sentences(from, to) {
		start := len(w.words)
		w.words = w.subsampler.appendKept(w.words, sentence, c.Rows, random)
		if len(w.words) == start+1 {
			w.words = w.words[:start] // a lone word has no context
		}
		for i := start; i < len(w.words); i++ {
			reach := 1 + int(random.next()>>32*uint64(w.window)>>32)
			w.windows = append(w.windows, span{max(i-reach, start), min(i+reach+1, len(w.words))})
		}
	}
	w.negatives = resized(w.negatives, w.fresh*len(w.words)+4*w.spacing)
	w.noise.draw(w.negatives, random)
	w.input.redirect(w.words)
	w.output.redirect(w.negatives)

	w.targets = resized(w.targets, len(w.words))
	for i, word := range w.words {
		targets := &w.targets[i]
		targets[0] = word
		for k := range targets[1:] {
			targets[1+k] = w.negatives[w.fresh*i+k*w.spacing]
		}
	}
}

// learn takes a step for each planned word, while the rate falls by decay.
func (w *word2vecWorker) learn(step func(targets, ahead *kernel.Group, rate float32), rate, decay float32) {
	last, nextMerge := len(w.words)-1, 0
	decay /= float32(len(w.words))
	for i, window := range w.windows {
		w.input.Prefetch(w.words[min(i+w.window+stepsAhead, last)])
		// While the word is swapped to the front of its window, the rest is its context.
		words := w.words[window.from:window.to]
		words[0], w.words[i] = w.words[i], words[0]
		w.context = words[1:]
		step(&w.targets[i], &w.targets[min(i+stepsAhead, last)], rate-decay*float32(i))
		words[0], w.words[i] = w.words[i], words[0]

		// Merging the current word now and then merges each row as often as it is used.
		if i == nextMerge {
			nextMerge += w.mergeEvery
			if row := int(w.words[i]) - w.input.first; row >= 0 {
				w.input.merge(row)
				w.output.merge(row)
			}
		}
	}
}

// cbow predicts the word from the mean of its context. As in the word2vec tool and
// gensim, each context word gets the whole of the mean's gradient, not its share.
func (w *word2vecWorker) cbow(targets, ahead *kernel.Group, rate float32) {
	clear(w.total)
	clear(w.gradient)
	w.input.WeightedSum(w.total, w.context, w.ones)
	w.contrast(w.gradient, w.total, 1/float32(len(w.context)), targets, ahead, rate)
	w.input.AddOuter(w.context, w.ones, w.gradient)
}

// skipGram predicts the word from each context word in turn. They share the
// negatives, which therefore stay in the cache (Ji et al. 2016).
func (w *word2vecWorker) skipGram(targets, ahead *kernel.Group, rate float32) {
	for _, word := range w.context {
		vector := w.input.Row(int(word))
		w.contrast(vector, vector, 1, targets, ahead, rate)
	}
}

// contrast takes a step up the negative-sampling objective (Mikolov et al. 2013, eq. 4)
//
//	log σ(u₀·h) + Σₖ log σ(-uₖ·h)
//
// where h is scale times x, and u are the output vectors of the targets. It moves each u, and
// adds the step for h to gradient. A negative that is the word itself is left out.
func (w *word2vecWorker) contrast(gradient, x []float32, scale float32, targets, ahead *kernel.Group, rate float32) {
	var dots, pull, push kernel.PerRow
	w.output.Dots(&dots, targets, x, ahead)
	pull[0] = rate * (1 - sigmoid(scale*dots[0]))
	push[0] = scale * pull[0]
	for k := 1; k < len(dots); k++ {
		if targets[k] != targets[0] {
			pull[k] = -rate * sigmoid(scale*dots[k])
			push[k] = scale * pull[k]
		}
	}
	w.output.Exchange(gradient, &pull, targets, &push, x, ahead)
}
