package vectors

import (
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

	// maxPassage bounds how long the steps of input vectors are held back.
	maxPassage = 32
)

// A recipe is what CBOW and skip-gram set differently.
//
// Fetching random rows costs more than the arithmetic. So only some of a word's five negatives are
// fresh draws: the others were drawn for earlier words, and are still in the cache. They lie at
// even spacing in the list of draws. The distribution is the same.
type recipe struct {
	firstRate float64
	// There are fresh draws for every few words.
	fresh, few, spacing int
	// unmerged is about how many of a row's steps all threads together hold back in their replicas.
	// Their changes are summed, so it must not grow with the number of threads.
	unmerged int
}

var recipes = map[string]recipe{
	// The rate lies between gensim's and the word2vec tool's: 0.025 is worse at similarity, and 0.05 at analogies.
	// Analogies also suffer if a draw serves only neighbouring words, whose contexts are nearly the same.
	CBOW: {firstRate: 0.035, fresh: 1, few: 3, spacing: 5, unmerged: 64},
	// Here all of a word's contexts share its negatives already, so the next to use them is
	// in another sentence. The spacing is odd so that every draw is used.
	SkipGram: {firstRate: 0.025, fresh: 2, few: 1, spacing: 61, unmerged: 16},
}

// word2vec is what all threads read.
type word2vec struct {
	recipe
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
	passages  []passage
	negatives []uint32
	targets   []kernel.Group // each word, then its five negatives

	rate, decay float32 // of the batch's first step, and for each after it
	nextMerge   int     // a place in words

	// Spare rows of input: one of zeros, and one more than a passage has words.
	zero   uint32
	spare  []uint32
	padded []uint32
	// spareRows are the vectors of spare.
	spareRows [][]float32
}

func trainWord2Vec(c *Corpus, s Settings, meter progress.Meter) kernel.Matrix {
	task := meter.Start("train "+s.Method, int64(s.Epochs)*int64(len(c.Tokens)))
	defer task.Done()
	workers := newWord2VecWorkers(c.Counts, s, parallel.Threads())
	batches := divideUp(len(c.Tokens), batchTokens)
	firstRate := recipes[s.Method].firstRate
	decay := (firstRate - lastRate) / (float64(s.Epochs) * float64(batches))
	forEpochs(s, batches, workers, func(w *word2vecWorker, batch, turn int) {
		from, to := batch*batchTokens, min((batch+1)*batchTokens, len(c.Tokens))
		w.plan(c, from, to, newWyrand(s.Seed, forSampling, turn))
		w.rate, w.decay, w.nextMerge = float32(firstRate-decay*float64(turn)), float32(decay)/float32(len(w.words)), 0
		for _, p := range w.passages {
			w.touch(span{p.from + maxPassage, min(p.to+maxPassage, len(w.words))})
			if s.Method == SkipGram {
				w.skipGram(p)
			} else {
				w.cbow(p)
			}
			w.mergeDue(p.to)
		}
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
		mergeEvery: max(1, recipes[s.Method].unmerged/threads),
	}
	hot, width := hotRows(counts, threads), kernel.Stride(s.Dimension)
	own := hot + maxPassage + 2 // rows of each thread
	input := randomVectors(len(counts)+threads*own, width, s, forWords)
	output := kernel.NewMatrix(input.Rows, width)
	workers := make([]*word2vecWorker, threads)
	for i := range workers {
		first := len(counts) + i*own
		w := &word2vecWorker{word2vec: model, input: newReplica(&input, first, hot), output: newReplica(&output, first, hot), zero: uint32(first + hot)}
		clear(input.Row(int(w.zero)))
		for k := range uint32(maxPassage + 1) {
			w.spare, w.spareRows = append(w.spare, w.zero+1+k), append(w.spareRows, input.Row(int(w.zero+1+k)))
		}
		workers[i] = w
	}
	return workers
}

// touch readies the rows that are new at some places ahead.
func (w *word2vecWorker) touch(places span) {
	for i := places.from; i < places.to; i++ {
		w.input.Touch(w.words[i])
		w.output.Touch(w.targets[i][0])
		w.output.Touch(w.targets[i][kernel.GroupSize-1])
	}
}

// mergeDue merges a word now and then, up to a place. That merges each row as often as it is used.
func (w *word2vecWorker) mergeDue(end int) {
	for ; w.nextMerge < end; w.nextMerge += w.mergeEvery {
		if row := int(w.words[w.nextMerge]) - w.input.first; row >= 0 {
			w.input.fetchShared(row)
			w.output.fetchShared(row)
			w.input.merge(row)
			w.output.merge(row)
		}
	}
}

// cbow predicts each word from the mean of its context. As in the word2vec tool and gensim, each
// context word gets the whole of the mean's gradient, not its share; but it gets it when the passage ends.
func (w *word2vecWorker) cbow(p passage) {
	// A word's gradient takes the row that held the context of the word before.
	contexts, gradients, covered := w.spare[1:][:p.to-p.from], w.spare[:p.to-p.from], p.around(p.span)
	w.input.SumNeighbors(contexts, 0, w.pad(w.words[covered.from:covered.to], covered, p.span, p.reach), p.reach)
	for k, gradient := range w.spareRows[:len(gradients)] {
		i := p.from + k
		w.fetchInput(i + maxPassage)
		window := p.around(span{i, i + 1})
		clear(gradient)
		w.contrast(gradient, w.spareRows[k+1], 1/float32(window.to-window.from-1), i)
	}
	w.input.SumNeighbors(w.words[covered.from:covered.to], 1, w.pad(gradients, p.span, covered, p.reach), p.reach)
}

// pad puts rows of zeros on both sides of the rows at some places, until they fill the windows of the centres.
func (w *word2vecWorker) pad(rows []uint32, at, centres span, reach int) []uint32 {
	w.padded = resized(w.padded, centres.to-centres.from+2*reach)
	for i := range w.padded {
		w.padded[i] = w.zero
	}
	copy(w.padded[at.from-(centres.from-reach):], rows)
	return w.padded
}

// skipGram predicts each word from each context word in turn. They share the
// negatives, which therefore stay in the cache (Ji et al. 2016).
func (w *word2vecWorker) skipGram(p passage) {
	for i := p.from; i < p.to; i++ {
		w.fetchInput(i + w.window + stepsAhead)
		window := p.around(span{i, i + 1})
		for k := window.from; k < window.to; k++ {
			if k != i {
				vector := w.input.Row(int(w.words[k]))
				w.contrast(vector, vector, 1, i)
			}
		}
	}
}

func (w *word2vecWorker) fetchInput(place int) { w.input.Prefetch(w.words[min(place, len(w.words)-1)]) }

// contrast takes a step up the negative-sampling objective (Mikolov et al. 2013, eq. 4)
//
//	log σ(u₀·h) + Σₖ log σ(-uₖ·h)
//
// where h is scale times x, and u are the output vectors of the targets at a place. It moves each u, and
// adds the step for h to gradient. A negative that is the word itself is left out.
func (w *word2vecWorker) contrast(gradient, x []float32, scale float32, place int) {
	targets, ahead := &w.targets[place], &w.targets[min(place+stepsAhead, len(w.targets)-1)]
	rate := w.rate - w.decay*float32(place)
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
