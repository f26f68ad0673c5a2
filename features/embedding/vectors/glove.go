package vectors

import (
	"math"
	"sync/atomic"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

const (
	gloveXMax  = 10
	gloveAlpha = 0.75

	adaGradRate  = 0.5
	adaGradFloor = 25 // so that a row starts at a rate of 0.1

	chunkRuns = 512 // read from the pair file at once
	runsAhead = 4
)

var logXMax = math.Log(gloveXMax)

// glove is the model that all threads share. A row holds a vector, then its bias,
// then AdaGrad's sum of squared gradients, so that one fetch brings all three.
type glove struct {
	words, contexts kernel.Matrix
	bias, squares   int     // columns
	perNumber       float32 // turns a gradient's squared length into its mean square
}

// A gloveWorker is one thread's scratch space.
type gloveWorker struct {
	*glove
	buffer      []run
	x, gradient []float32
}

func trainGloVe(c *Corpus, s Settings, scratchDir string, meter progress.Meter) (kernel.Matrix, error) {
	pairs, err := newPairFile(scratchDir)
	if err != nil {
		return kernel.Matrix{}, err
	}
	defer pairs.discard()
	if err := pairs.fill(c, s, countingBytes, meter); err != nil {
		return kernel.Matrix{}, err
	}

	runs := pairs.runs.Load()
	task := meter.Start("train "+GloVe, int64(s.Epochs)*runs*kernel.GroupSize)
	defer task.Done()
	model := newGloVe(len(c.Counts), s)
	workers := make([]*gloveWorker, parallel.Threads())
	for i := range workers {
		workers[i] = model.newWorker()
	}
	var failure atomic.Pointer[error]
	forEpochs(s, divideUp(int(runs), chunkRuns), workers, func(w *gloveWorker, chunk, _ int) {
		runs, err := pairs.read(w.buffer, int64(chunk)*chunkRuns)
		if err != nil {
			failure.Store(&err)
		}
		for i := range runs {
			w.step(&runs[i], &runs[min(i+runsAhead, len(runs)-1)])
		}
		task.Add(int64(len(runs)) * kernel.GroupSize)
	})
	if err := failure.Load(); err != nil {
		return kernel.Matrix{}, *err
	}
	return model.vectors(), nil
}

func newGloVe(rows int, s Settings) *glove {
	return &glove{
		words:     randomVectors(rows, s.Dimension+2, s, forWords),
		contexts:  randomVectors(rows, s.Dimension+2, s, forContexts),
		bias:      s.Dimension,
		squares:   s.Dimension + 1,
		perNumber: 1 / float32(s.Dimension+1),
	}
}

func (g *glove) newWorker() *gloveWorker {
	scratch := kernel.NewMatrix(2, g.words.Stride)
	return &gloveWorker{glove: g, buffer: make([]run, chunkRuns), x: scratch.Row(0), gradient: scratch.Row(1)}
}

// step descends the run's part of the loss (Pennington et al. 2014, eq. 8)
//
//	½ Σₖ f(Xₖ) (w·cₖ + b + bₖ - log Xₖ)²
//
// where w and b belong to the word, and cₖ and bₖ to context k.
func (g *gloveWorker) step(r, ahead *run) {
	g.words.Prefetch(ahead.word)
	word := g.words.Row(int(r.word))

	// x·row = w·c + bₖ, and so x is also the gradient of that for the whole row.
	copy(g.x, word[:g.bias])
	g.x[g.bias] = 1
	clear(g.gradient)
	var errors, steps kernel.PerRow
	g.contexts.Dots(&errors, &r.contexts, g.x, &ahead.contexts)

	var errorSum float32
	xSquared := kernel.Dot(g.x, g.x)
	for k, context := range r.contexts {
		e := (errors[k] + word[g.bias] - float32(r.logCounts[k])*logCountUnit) * (float32(r.weights[k]) * weightUnit)
		errors[k], errorSum = e, errorSum+e
		steps[k] = -e * g.adaGrad(&g.contexts.Data[int(context)*g.contexts.Stride+g.squares], e*e*xSquared)
	}
	g.contexts.Exchange(g.gradient, &errors, &r.contexts, &steps, g.x, &ahead.contexts)

	g.gradient[g.bias], g.gradient[g.squares] = errorSum, 0
	rate := g.adaGrad(&word[g.squares], kernel.Dot(g.gradient, g.gradient))
	kernel.Axpy(-rate, g.gradient[:g.squares], word[:g.squares])
}

// adaGrad adds a gradient's mean square to a row's sum G, and returns the row's
// rate, η / sqrt(G₀ + G) (Duchi et al. 2011, with one sum for all of a row's numbers).
func (g *glove) adaGrad(sum *float32, squaredLength float32) float32 {
	total := *sum + squaredLength*g.perNumber
	*sum = total
	return adaGradRate / float32(math.Sqrt(float64(adaGradFloor+total)))
}

// vectors returns w + c for each row, as the paper does.
func (g *glove) vectors() kernel.Matrix {
	m := kernel.NewMatrix(g.words.Rows, g.bias)
	for row := range m.Rows {
		copy(m.Row(row), g.words.Row(row))
		kernel.Axpy(1, g.contexts.Row(row)[:g.bias], m.Row(row))
	}
	return m
}
