package vectors

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/progress"
)

// corpusOf makes token i row i; tokens from rows on are left out.
func corpusOf(rows int, sentences ...[]uint32) Corpus {
	c := Corpus{Starts: []uint64{0}, Counts: make([]uint64, rows), Rows: slices.Repeat([]int32{-1}, rows+10)}
	for row := range rows {
		c.Rows[row] = int32(row)
	}
	for _, sentence := range sentences {
		c.Tokens = append(c.Tokens, sentence...)
		c.Starts = append(c.Starts, uint64(len(c.Tokens)))
	}
	for _, token := range c.Tokens {
		if int(token) < rows {
			c.Counts[token]++
		}
	}
	return c
}

const topics, topicWords = 8, 25

// plantedCorpus draws each sentence from one topic, but for two words: GloVe learns
// nothing from pairs that never occur. Word i has topic i % topics.
func plantedCorpus(sentences int) Corpus {
	random := rand.New(rand.NewPCG(1, 2))
	text := make([][]uint32, sentences)
	for i := range text {
		topic := random.Uint32N(topics)
		for range 18 {
			text[i] = append(text[i], topic+topics*random.Uint32N(topicWords+1))
		}
		text[i] = slices.Insert(text[i], 5, random.Uint32N(topics*topicWords))
		text[i] = slices.Insert(text[i], 14, random.Uint32N(topics*topicWords))
	}
	return corpusOf(topics*topicWords, text...)
}

func useThreads(t *testing.T, n int) {
	before := runtime.GOMAXPROCS(n)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

// forEachTrainer keeps the races that are there by design from the race detector.
func forEachTrainer(t *testing.T, test func(*testing.T, Settings)) {
	for _, engine := range []string{Native, Wego} {
		for _, method := range []string{CBOW, SkipGram, GloVe} {
			t.Run(engine+"/"+method, func(t *testing.T) {
				if raceDetector && engine == Wego {
					t.Skip("wego races even on one thread")
				}
				test(t, Settings{Method: method, Engine: engine, Dimension: 20, Window: 4, Epochs: 10, Seed: 1})
			})
		}
	}
}

func mustTrain(t *testing.T, c Corpus, s Settings, meter progress.Meter) kernel.Matrix {
	t.Helper()
	scratch := t.TempDir()
	m, err := Train(c, s, scratch, meter)
	if err != nil || m.Rows != len(c.Counts) || m.Cols != s.Dimension {
		t.Fatalf("%d × %d vectors, error %v", m.Rows, m.Cols, err)
	}
	for row := range m.Rows {
		if padding := m.Data[row*m.Stride:][m.Cols:m.Stride]; kernel.Dot(padding, padding) != 0 {
			t.Fatalf("row %d is padded with %v", row, padding)
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind %v", left)
	}
	return m
}

func TestPlantedTopicsAreRecovered(t *testing.T) {
	c := plantedCorpus(5000)
	forEachTrainer(t, func(t *testing.T, s Settings) {
		expectTopics(t, mustTrain(t, c, s, nil))
	})
}

func TestPlantedTopicsAreRecoveredThroughReplicas(t *testing.T) {
	if raceDetector {
		t.Skip("threads update the vectors without locks")
	}
	const threads = 8
	useThreads(t, threads)
	c := plantedCorpus(26_000)
	if hot := hotRows(c.Counts, threads); hot != len(c.Counts) {
		t.Fatalf("only %d rows are hot", hot)
	}
	for _, method := range []string{CBOW, SkipGram} {
		expectTopics(t, mustTrain(t, c, Settings{method, Native, 20, 4, 2, 1}, nil))
	}
}

func expectTopics(t *testing.T, m kernel.Matrix) {
	t.Helper()
	for row := range m.Rows {
		kernel.Normalize(m.Row(row))
	}
	strangers := 0
	for word, neighbors := range kernel.Nearest(m, m, 6) {
		for _, n := range neighbors {
			if int(n.Row)%topics != word%topics {
				strangers++
			}
		}
	}
	if strangers > 5*m.Rows/20 {
		t.Errorf("%d of %d neighbours are of another topic", strangers, 5*m.Rows)
	}
}

func TestDegenerateCorporaGiveVectors(t *testing.T) {
	forEachTrainer(t, func(t *testing.T, s Settings) {
		for _, c := range []Corpus{
			{},
			corpusOf(3),
			corpusOf(1, []uint32{0}),
			corpusOf(1, make([]uint32, 2*batchTokens+1)),
			corpusOf(2, nil, []uint32{5, 5}, nil, []uint32{0}, []uint32{1}, nil),
		} {
			mustTrain(t, c, s, nil)
		}
	})
}

func TestFewRowsInWideWindowsDoNotDiverge(t *testing.T) {
	useThreads(t, 1)
	for _, c := range []Corpus{corpusOf(1, make([]uint32, 50_000)), corpusOf(2, slices.Repeat([]uint32{0, 0, 1}, 20_000))} {
		for _, method := range []string{CBOW, SkipGram, GloVe} {
			mustTrain(t, c, Settings{method, Native, 1, 50, 20, 1}, nil)
		}
	}
}

func TestSeedFixesNativeVectorsOnOneThread(t *testing.T) {
	useThreads(t, 1)
	c := plantedCorpus(500)
	for _, method := range []string{CBOW, SkipGram, GloVe} {
		train := func(seed uint64) []float32 {
			return mustTrain(t, c, Settings{method, Native, 20, 4, 2, seed}, nil).Data
		}
		if first := train(1); !slices.Equal(first, train(1)) || slices.Equal(first, train(2)) {
			t.Errorf("%s: the vectors do not follow the seed", method)
		}
	}
}

type countdown struct{ left, done atomic.Int64 }

func (c *countdown) Add(units int64) { c.left.Add(-units) }
func (c *countdown) Done()           { c.done.Add(1) }

func TestProgressAddsUp(t *testing.T) {
	forEachTrainer(t, func(t *testing.T, s Settings) {
		var names []string
		var tasks countdown
		mustTrain(t, plantedCorpus(50), s, func(name string, total int64) progress.Task {
			names = append(names, name)
			tasks.left.Add(total)
			return &tasks
		})
		want := []string{"train " + s.Method}
		if s.Engine == Native && s.Method == GloVe {
			want = []string{"count pairs", "train glove"}
		}
		if !slices.Equal(names, want) || tasks.left.Load() != 0 || int(tasks.done.Load()) != len(want) {
			t.Errorf("tasks %q: %d done, %d units left", names, tasks.done.Load(), tasks.left.Load())
		}
	})
}

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		settings Settings
		tokens   int64
		want     string
	}{
		{Settings{CBOW, Native, 300, 10, 5, 0}, 800e6, ""},
		{Settings{CBOW, Wego, 300, 10, 5, 0}, 40e6, ""},
		{Settings{CBOW, Wego, 300, 10, 5, 0}, 800e6, "use the native engine"},
		{Settings{GloVe, Wego, 100, 10, 5, 0}, 100e6, "use the native engine"},
		{Settings{GloVe, Native, 100, 10, 5, 0}, 5e9, ""},
		{Settings{"lsa", Native, 300, 10, 5, 0}, 1, `method "lsa"`},
		{Settings{CBOW, "", 300, 10, 5, 0}, 1, `engine ""`},
		{Settings{CBOW, Native, 5000, 10, 5, 0}, 1, "dimension is 5000"},
		{Settings{CBOW, Native, 300, 0, 5, 0}, 1, "window is 0"},
		{Settings{CBOW, Native, 300, 10, -1, 0}, 1, "epochs is -1"},
	} {
		err := checkSize(c.settings, c.tokens, 300_000)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v, %d tokens: got %v, want %q", c.settings, c.tokens, err, c.want)
		}
	}
}

func TestGloVeReportsAMissingScratchFolder(t *testing.T) {
	_, err := Train(plantedCorpus(5), Settings{GloVe, Native, 8, 2, 1, 0}, filepath.Join(t.TempDir(), "absent"), nil)
	if err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkTinyCorpus trains on 10,000 tokens, where fixed costs would show.
func BenchmarkTinyCorpus(b *testing.B) {
	c := plantedCorpus(500)
	for _, method := range []string{CBOW, SkipGram, GloVe} {
		b.Run(method, func(b *testing.B) {
			for b.Loop() {
				if _, err := Train(c, Settings{method, Native, 300, 10, 5, 1}, b.TempDir(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
