package vectors

import (
	"math"
	"slices"
	"testing"
)

func TestSubsamplingKeepsWhatGensimKeeps(t *testing.T) {
	// (sqrt(f/t) + 1) t/f, for frequencies f of 0.9, 0.099 and 0.001.
	c := corpusOf(3, slices.Concat(slices.Repeat([]uint32{0}, 900_000), slices.Repeat([]uint32{1}, 99_000), slices.Repeat([]uint32{2, 7}, 1000)))
	kept := corpusOf(3, newSubsampler(c.Counts).appendKept(nil, c.Tokens, c.Rows, newWyrand(1, forSampling, 0)))
	for row, want := range []float64{0.0344, 0.1106, 1} {
		if got := float64(kept.Counts[row]) / float64(c.Counts[row]); math.Abs(got/want-1) > 0.03 {
			t.Errorf("row %d: kept %.4f, want %.4f", row, got, want)
		}
	}
}

func TestPlannedNegativesFollowTheNoiseDistribution(t *testing.T) {
	c := corpusOf(4, slices.Repeat([]uint32{0, 1, 2, 3}, 300_000))
	w := newWord2VecWorkers([]uint64{256, 81, 16, 1}, Settings{Method: CBOW, Dimension: 1, Window: 2}, 1)[0]
	w.subsampler = newSubsampler(nil)
	w.plan(&c, 0, len(c.Tokens), newWyrand(1, forSampling, 0))
	var shares [4]float64
	for _, targets := range w.targets {
		for _, row := range targets[1:] {
			shares[row] += 1 / float64(5*len(w.targets))
		}
	}
	for row, want := range []float64{0.64, 0.27, 0.08, 0.01} { // 4³, 3³, 2³ and 1³ in 100
		if math.Abs(shares[row]-want) > 0.003 {
			t.Errorf("row %d: drawn with share %.4f, want %.2f", row, shares[row], want)
		}
	}
}

func TestPlannedWindowsStayInTheirSentence(t *testing.T) {
	c := corpusOf(6, []uint32{0, 0, 1}, nil, []uint32{2, 9}, []uint32{3, 9, 9, 4, 5, 0})
	w := newWord2VecWorkers(c.Counts, Settings{Method: CBOW, Dimension: 1, Window: 1}, 1)[0]
	w.subsampler = newSubsampler(nil)
	w.plan(&c, 1, len(c.Tokens)-1, newWyrand(1, forSampling, 0))
	var windows []span
	for _, p := range w.passages {
		for i := p.from; i < p.to; i++ {
			windows = append(windows, p.around(span{i, i + 1}))
		}
	}
	if !slices.Equal(w.words, []uint32{0, 1, 3, 4, 5}) || !slices.Equal(windows, []span{{0, 2}, {0, 2}, {2, 4}, {2, 5}, {3, 5}}) {
		t.Errorf("words %v, windows %v", w.words, windows)
	}
}
