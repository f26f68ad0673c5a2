package vectors

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

const (
	// countingBytes is the memory for counting: half for positions, and a quarter
	// each for the threads' dense rows and for their shuffles.
	countingBytes = 1600 << 20

	logCountUnit = 1.0 / 1024
	weightUnit   = 1.0 / math.MaxUint16
)

// A run is a few cells of one row of the co-occurrence matrix, in fixed point. A
// row's last run is filled up with cells of weight zero.
type run struct {
	word      uint32
	contexts  kernel.Group
	logCounts [kernel.GroupSize]int16
	weights   [kernel.GroupSize]uint16
}

const runBytes = int(unsafe.Sizeof(run{}))

// A pairFile is a temporary file of runs, in shuffled stretches.
type pairFile struct {
	file *os.File
	runs atomic.Int64
}

func newPairFile(dir string) (*pairFile, error) {
	file, err := os.CreateTemp(dir, "pairs-*.tmp")
	if err != nil {
		return nil, fmt.Errorf("cannot store GloVe's word pairs: %w", err)
	}
	// Where an open file can be unlinked, not even a killed process leaves it behind.
	_ = os.Remove(file.Name())
	return &pairFile{file: file}, nil
}

func (f *pairFile) discard() {
	_ = f.file.Close()
	_ = os.Remove(f.file.Name())
}

// fill counts the corpus into the file, in about budget bytes of memory.
func (f *pairFile) fill(c *Corpus, s Settings, budget int, meter progress.Meter) error {
	task := meter.Start("count pairs", int64(len(c.Tokens)))
	defer task.Done()
	threads := max(1, min(parallel.Threads(), budget/4/(rowSumBytes*len(c.Counts))))
	capacity := max(1, min(budget/4/runBytes, len(c.Tokens))/threads)
	writers, sinks := make([]*runWriter, threads), make([]rowSink, threads)
	for i := range writers {
		writers[i] = &runWriter{file: f, pending: make([]run, 0, capacity), random: newRandom(s.Seed, forSampling, i)}
		sinks[i] = writers[i].addRow
	}
	var err error
	if uint64(len(c.Tokens)) <= math.MaxUint32 {
		err = newPairCounter[uint32](c, s.Window).count(budget/2/4, sinks, task)
	} else {
		err = newPairCounter[uint64](c, s.Window).count(budget/2/8, sinks, task)
	}
	if err != nil {
		return err
	}
	return parallel.Try(threads, func(i int) error { return writers[i].flush() })
}

func (f *pairFile) append(runs []run) error {
	first := f.runs.Add(int64(len(runs))) - int64(len(runs))
	if _, err := f.file.WriteAt(bytesOf(runs), first*int64(runBytes)); err != nil {
		return fmt.Errorf("cannot store GloVe's word pairs: %w", err)
	}
	return nil
}

// read returns the runs from first on, as many as there are and fit into buffer.
func (f *pairFile) read(buffer []run, first int64) ([]run, error) {
	runs := buffer[:min(int64(len(buffer)), f.runs.Load()-first)]
	if _, err := f.file.ReadAt(bytesOf(runs), first*int64(runBytes)); err != nil {
		return nil, fmt.Errorf("cannot read back GloVe's word pairs: %w", err)
	}
	return runs, nil
}

func bytesOf(runs []run) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(runs))), len(runs)*runBytes)
}

// A runWriter cuts one thread's rows into runs, and mixes them before they are written.
type runWriter struct {
	file    *pairFile
	pending []run
	random  *rand.Rand
}

func (w *runWriter) addRow(word uint32, row *rowSum) error {
	shuffle(row.contexts, w.random)
	for contexts := range slices.Chunk(row.contexts, kernel.GroupSize) {
		w.pending = append(w.pending, newRun(word, contexts, row.counts))
		if len(w.pending) == cap(w.pending) {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *runWriter) flush() error {
	runs := w.pending
	w.pending = w.pending[:0]
	shuffle(runs, w.random)
	return w.file.append(runs)
}

// newRun weighs a count x by f(x) = min(1, (x/xMax)^α) (Pennington et al. 2014, eq. 9).
func newRun(word uint32, contexts []uint32, counts []float64) run {
	r := run{word: word}
	for k, context := range contexts {
		logCount := math.Log(counts[context])
		weight := math.Exp(gloveAlpha * min(0, logCount-logXMax))
		r.contexts[k] = context
		r.logCounts[k] = int16(math.RoundToEven(logCount / logCountUnit))
		r.weights[k] = uint16(weight/weightUnit + 0.5)
	}
	for k := len(contexts); k < kernel.GroupSize; k++ {
		r.contexts[k] = contexts[0]
	}
	return r
}

func shuffle[T uint32 | run](x []T, random *rand.Rand) {
	random.Shuffle(len(x), func(i, j int) { x[i], x[j] = x[j], x[i] })
}
