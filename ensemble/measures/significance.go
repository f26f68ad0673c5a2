package measures

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	// Many subjects get fewer resamples, to keep within this many draws, but never under the least.
	resamples, leastResamples, maxDraws = 2000, 200, 2_000_000
	shuffles                            = 9999
)

// ByMeasure holds something for each measure.
type ByMeasure[T any] struct {
	ACC T `json:"acc"`
	ASD T `json:"asd"`
	TAU T `json:"tau"`
}

// An Interval is a 95% confidence interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Bootstrap returns percentile intervals from resampling subjects, of which there must be some.
func Bootstrap(subjects []Subject, seed uint64) ByMeasure[Interval] {
	var acc, asd, tau []float64
	for sample := range resample(subjects, seed) {
		f := Pool(sample)
		acc, asd, tau = append(acc, f.ACC), append(asd, f.ASD), append(tau, f.TAU)
	}
	return ByMeasure[Interval]{middle(acc), middle(asd), middle(tau)}
}

// resample yields draws with replacement. Each overwrites the last.
func resample[T any](subjects []T, seed uint64) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		random, sample := rand.New(rand.NewPCG(seed, 0)), make([]T, len(subjects))
		for range min(max(maxDraws/len(subjects), leastResamples), resamples) {
			for i := range sample {
				sample[i] = subjects[random.IntN(len(subjects))]
			}
			if !yield(sample) {
				return
			}
		}
	}
}

func middle(x []float64) Interval {
	slices.Sort(x)
	return Interval{stat.Quantile(0.025, stat.Empirical, x, nil), stat.Quantile(0.975, stat.Empirical, x, nil)}
}

// Randomize returns the two-sided p-values of a paired randomisation test: how often swapping the
// two runs on random subjects gives a difference at least as large as the one seen.
func Randomize(a, b []Subject, seed uint64) ByMeasure[float64] {
	differences := make([][3]float64, len(a))
	for i := range a {
		differences[i] = [3]float64{a[i].Hits - b[i].Hits, a[i].Difference - b[i].Difference, a[i].Tau - b[i].Tau}
	}
	sum := func(sign func() float64) (total [3]float64) {
		for _, d := range differences {
			s := sign()
			total = [3]float64{total[0] + s*d[0], total[1] + s*d[1], total[2] + s*d[2]}
		}
		return total
	}
	random := rand.New(rand.NewPCG(seed, 0))
	seen, asLarge := sum(func() float64 { return 1 }), [3]float64{1, 1, 1}
	for range shuffles {
		for m, total := range sum(func() float64 { return float64(random.Uint64()&2) - 1 }) {
			if math.Abs(total) >= math.Abs(seen[m])-1e-9 {
				asLarge[m]++
			}
		}
	}
	return ByMeasure[float64]{asLarge[0] / (shuffles + 1), asLarge[1] / (shuffles + 1), asLarge[2] / (shuffles + 1)}
}
