package vectors

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/triplescore/triplescore/internal/progress"
)

func naiveCounts(c Corpus, window int) map[[2]uint32]float64 {
	counts := map[[2]uint32]float64{}
	for s := range len(c.Starts) - 1 {
		var rows []uint32
		for _, token := range c.Tokens[c.Starts[s]:c.Starts[s+1]] {
			if c.Rows[token] >= 0 {
				rows = append(rows, uint32(c.Rows[token]))
			}
		}
		for i := range rows {
			for j := max(0, i-window); j < i; j++ {
				counts[[2]uint32{rows[i], rows[j]}] += 1 / float64(i-j)
				counts[[2]uint32{rows[j], rows[i]}] += 1 / float64(i-j)
			}
		}
	}
	return counts
}

func zipfCorpus() Corpus {
	random := rand.New(rand.NewPCG(3, 4))
	zipf := rand.NewZipf(random, 1.1, 1, 69)
	text := make([][]uint32, 400)
	for i := range text {
		for range random.IntN(25) {
			text[i] = append(text[i], uint32(zipf.Uint64()))
		}
	}
	return corpusOf(60, text...)
}

func TestPairsMatchANaiveCount(t *testing.T) {
	useThreads(t, 3)
	c, s := zipfCorpus(), Settings{Window: 5}
	// The small budgets force many blocks and flushes, and rows that fit no block.
	for _, budget := range []int{countingBytes, 9000, 400} {
		pairs, err := newPairFile(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		defer pairs.discard()
		if err := pairs.fill(&c, s, budget, nil); err != nil {
			t.Fatal(err)
		}
		runs, err := pairs.read(make([]run, 10_000), 0)
		if err != nil {
			t.Fatal(err)
		}
		want := naiveCounts(c, s.Window)
		for _, r := range runs {
			for k, context := range r.contexts {
				if r.weights[k] == 0 {
					continue
				}
				pair := [2]uint32{r.word, context}
				logCount, weight := float64(r.logCounts[k])*logCountUnit, float64(r.weights[k])*weightUnit
				if math.Abs(logCount-math.Log(want[pair])) > logCountUnit || math.Abs(weight-min(1, math.Pow(want[pair]/10, 0.75))) > weightUnit {
					t.Fatalf("budget %d, pair %v: count %v and weight %v, want count %v", budget, pair, math.Exp(logCount), weight, want[pair])
				}
				delete(want, pair)
			}
		}
		if len(want) > 0 {
			t.Errorf("budget %d: %d pairs are missing", budget, len(want))
		}
	}
}

func TestWidePositionsCountAlike(t *testing.T) {
	c := zipfCorpus()
	want := naiveCounts(c, 5)
	err := newPairCounter[uint64](&c, 5).count(300, []rowSink{func(word uint32, row *rowSum) error {
		for _, context := range row.contexts {
			if pair := [2]uint32{word, context}; math.Abs(row.counts[context]-want[pair]) < 1e-9 {
				delete(want, pair)
			}
		}
		return nil
	}}, progress.Meter(nil).Start("", 0))
	if err != nil || len(want) > 0 {
		t.Errorf("%d pairs are wrong or missing; %v", len(want), err)
	}
}

func TestPairFileReportsWriteErrors(t *testing.T) {
	c := zipfCorpus()
	for _, budget := range []int{countingBytes, 400} {
		pairs, err := newPairFile(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		pairs.discard()
		if pairs.fill(&c, Settings{Window: 5}, budget, nil) == nil {
			t.Errorf("budget %d: no error from a closed file", budget)
		}
	}
}
