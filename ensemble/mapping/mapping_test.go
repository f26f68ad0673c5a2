package mapping

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/internal/testkit"
)

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct {
		mapping Mapping
		count   float64
		want    int
	}{
		// Booth (2018), equations 4.6 and 4.7: 15 and 4 witnesses, of at most 15. The thesis prints 2 for the second.
		{Mapping{Name: MinMax}, 15, 7},
		{Mapping{Name: MinMax}, 4, 1},
		// By hand: 7 × 10/15 = 4.7; log2(128 × 4/15) = 5.1; log2(128 × 7.5/15) = 6; 8 × 15/30 − ε.
		{Mapping{Name: MapLin}, 10, 4},
		{Mapping{Name: Round}, 10, 5},
		{Mapping{Name: MapLog}, 4, 5},
		{Mapping{Name: MapLog}, 7.5, 6},
		{Mapping{Name: MapLog}, 0, 0},
		{Mapping{Name: MapScale}, 15, 3},
		{Mapping{Name: MapLog, Clip: Clip{2, 5}}, 15, 5},
		{Mapping{Name: MapLog, Clip: Clip{2, 5}}, 0, 2},
	} {
		if got := c.mapping.Apply(FromCounts(c.count, 0, 15, 30)); got != c.want {
			t.Errorf("%v of %v: got %d, want %d", c.mapping, c.count, got, c.want)
		}
	}
	for _, name := range Names {
		if got := (Mapping{Name: name}).Apply(FromCounts(0, 0, 0, 0)); got != 0 {
			t.Errorf("%s without witnesses: got %d", name, got)
		}
	}
}

func TestMappingsKeepRangeAndOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Mapping{Name: rapid.SampledFrom(Names).Draw(t, "name"), Target: rapid.SampledFrom(Targets).Draw(t, "target")}
		estimates := Among(rapid.SliceOfN(rapid.Float64Range(0, 7), 2, 5).Draw(t, "scores"))
		a, b := m.Apply(estimates[0]), m.Apply(estimates[1])
		if a < 0 || a > 7 || estimates[0].Score <= estimates[1].Score && a > b {
			t.Fatalf("%v gives %d and %d", estimates, a, b)
		}
	})
}

func TestCalibrationMinimisesTheTargetsLoss(t *testing.T) {
	// The truth is 7 six times in ten and else 3, whatever the estimate. The median is 7; only 5 is within 2 of both.
	random := rand.New(rand.NewPCG(1, 1))
	var estimates, truth []float64
	for i := range 1000 {
		estimates, truth = append(estimates, 7*random.Float64()), append(truth, []float64{7, 7, 7, 3, 3}[i%5])
	}
	calibration, err := Calibrate(estimates, truth)
	testkit.Check(t, err)
	for target, want := range map[Target]int{ASD: 7, ACC: 5, Balanced: 5} {
		if got := (Mapping{Name: Calibrated, Calibration: calibration, Target: target}).Apply(Estimate{Score: 3}); got != want {
			t.Errorf("%s: got %d, want %d", target, got, want)
		}
	}
}

func TestJuryIsADistributionWithThatMean(t *testing.T) {
	for _, share := range []float64{0, 0.3, 1} {
		var total, mean float64
		for votes, p := range jury(share) {
			total, mean = total+p, mean+p*float64(votes)
		}
		if math.Abs(total-1) > 1e-12 || math.Abs(mean-7*share) > 1e-12 {
			t.Errorf("share %v: total %v, mean %v", share, total, mean)
		}
	}
}
