package vectors

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

// Train returns a vector for each row of c.Counts. The vectors are not normalised.
//
// It reports the task "train METHOD" to meter. Native GloVe first reports "count
// pairs", and keeps about nine bytes for each distinct pair of words in a temporary
// file in scratchDir.
func Train(c Corpus, s Settings, scratchDir string, meter progress.Meter) (kernel.Matrix, error) {
	err := checkSize(s, int64(len(c.Tokens)), int64(len(c.Counts)))
	if err != nil {
		return kernel.Matrix{}, err
	}
	var m kernel.Matrix
	switch {
	case len(c.Counts) == 0:
		m = kernel.NewMatrix(0, s.Dimension)
	case s.Engine == Wego:
		m, err = trainWego(&c, s, meter)
	case s.Method == GloVe:
		m, err = trainGloVe(&c, s, scratchDir, meter)
	default:
		m = trainWord2Vec(&c, s, meter)
	}
	if err == nil && !allFinite(m.Data) {
		return kernel.Matrix{}, errors.New("embedding training diverged: use a smaller window")
	}
	return m, err
}

// checkSize returns the error with which Train would refuse a corpus of this size.
func checkSize(s Settings, tokens, rows int64) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if s.Engine == Wego {
		return checkWegoMemory(s, tokens, rows)
	}
	return nil
}

// A purpose keeps the random streams of one seed apart.
type purpose uint64

const (
	forWords purpose = iota << 56
	forContexts
	forOrder
	forSampling
)

func newRandom(seed uint64, p purpose, index int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(p)|uint64(index)))
}

// randomVectors draws s.Dimension numbers from ±1/s.Dimension for each row of cols.
func randomVectors(rows, cols int, s Settings, p purpose) kernel.Matrix {
	const rowsPerTask = 2048
	m := kernel.NewMatrix(rows, cols)
	scale := 1 / float32(s.Dimension) / (1 << 31)
	parallel.For(divideUp(rows, rowsPerTask), func(task int) {
		random := *newWyrand(s.Seed, p, task)
		for row := task * rowsPerTask; row < min((task+1)*rowsPerTask, rows); row++ {
			vector := m.Row(row)[:s.Dimension]
			for i := range vector {
				vector[i] = float32(int32(random.next())) * scale
			}
		}
	})
	return m
}

// forEpochs works through [0, n) once in each epoch, in a new order, with a thread for
// each worker. Turn counts up across the epochs.
func forEpochs[W *word2vecWorker | *gloveWorker](s Settings, n int, workers []W, work func(w W, i, turn int)) {
	if raceDetector {
		workers = workers[:1] // the updates race by design, and would hide the races that are faults
	}
	for epoch := range s.Epochs {
		order := newRandom(s.Seed, forOrder, epoch).Perm(n)
		var next atomic.Int64
		parallel.Run(min(len(workers), n), func(thread int) {
			for k := int(next.Add(1)) - 1; k < n; k = int(next.Add(1)) - 1 {
				work(workers[thread], order[k], epoch*n+k)
			}
		})
	}
}

func allFinite(x []float32) bool {
	const exponent = 0xff << 23
	for _, v := range x {
		if math.Float32bits(v)&exponent == exponent {
			return false
		}
	}
	return true
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// resized returns n elements of any value, in x's memory if they fit.
func resized[T uint32 | float32 | kernel.Group](x []T, n int) []T { return slices.Grow(x[:0], n)[:n] }

func sum[T int | uint64 | float64](x []T) (total T) {
	for _, v := range x {
		total += v
	}
	return total
}
