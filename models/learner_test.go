package models

import (
	"math"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/internal/parallel"
)

var learners = []struct {
	name string
	Learner
}{
	{"ridge", Ridge{Lambda: 100}},
	{"logistic", Logistic{Lambda: 10, Top: 7}},
	{"ordinal", Ordinal{Lambda: 30, Classes: 8}},
	{"svr", SVR{C: 3, Epsilon: 0.5, MaxRows: 4000}},
	{"forest", Forest{Trees: 60, MinLeaf: 5, ColumnShare: 0.2, Seed: 1}},
	{"extra", Forest{Trees: 80, MinLeaf: 3, ColumnShare: 0.2, RandomCuts: true, Seed: 1}},
	{"boosting", Boosting{Trees: 150, Depth: 3, MinLeaf: 8, Rate: 0.04, RowShare: 0.7, ColumnShare: 0.25, Seed: 1}},
	{"cart", CART{Depth: 4}},
	{"classifier", CARTClassifier{Depth: 4, Classes: 8}},
}

// judgments returns noisy classes in 0..7, and columns of unlike scales that share three factors.
func judgments(rows, columns int, seed uint64) (x [][]float64, y []float64) {
	random := newRandom(seed)
	for range rows {
		factors := [3]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		row := make([]float64, columns)
		for j := range row {
			row[j] = (factors[j%3]+0.5*random.NormFloat64())*math.Pow10(j%4-1) + float64(j)
		}
		score := 3.5 + 2*factors[0] - math.Tanh(2*factors[1]) + 0.8*random.NormFloat64()
		x, y = append(x, row), append(y, min(max(math.Round(score), 0), 7))
	}
	return x, y
}

func mustFit(t rapid.TB, learner Learner, x [][]float64, y []float64) Model {
	t.Helper()
	model, err := learner.Fit(x, y)
	if err != nil {
		t.Fatalf("%#v: %v", learner, err)
	}
	return model
}

func predict(model Model, x [][]float64) []float64 {
	dst := slices.Repeat([]float64{math.NaN()}, len(x))
	model.Predict(dst, x)
	return dst
}

func roundTrip(t rapid.TB, learner Learner, model Model) Model {
	t.Helper()
	encoded, err := cbor.Marshal(model)
	if err != nil {
		t.Fatal(err)
	}
	decoded := learner.Empty()
	if err := cbor.Unmarshal(encoded, decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func wantClose(t rapid.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d numbers, want %d", what, len(got), len(want))
	}
	for i := range got {
		if gap := math.Abs(got[i] - want[i]); gap > tolerance || math.IsNaN(gap) {
			t.Fatalf("%s: number %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

func TestLearnersKeepTheirContract(t *testing.T) {
	x, y := judgments(300, 12, 1)
	unseen, truth := judgments(200, 12, 2)
	for _, learner := range learners {
		t.Run(learner.name, func(t *testing.T) {
			model := mustFit(t, learner, x, y)
			want := predict(model, unseen)
			if explained := stat.RSquaredFrom(want, truth, nil); explained < 0.5 {
				t.Errorf("explains %.2f of the variance of unseen rows", explained)
			}
			wantClose(t, "fitted again", predict(mustFit(t, learner, x, y), unseen), want, 0)
			wantClose(t, "decoded", predict(roundTrip(t, learner, model), unseen), want, 0)

			alone := make([]float64, len(unseen))
			parallel.For(len(unseen), func(i int) { model.Predict(alone[i:i+1], unseen[i:i+1]) })
			wantClose(t, "row by row", alone, want, 0)

			freshX, freshY := judgments(300, 12, 1)
			wantClose(t, "input", append(slices.Concat(x...), y...), append(slices.Concat(freshX...), freshY...), 0)
		})
	}
}

func TestLearnersPredictAConstantTarget(t *testing.T) {
	for _, learner := range learners {
		for _, rows := range []int{1, 20} {
			for _, target := range []float64{0, 3, 7} {
				x, _ := judgments(rows+5, 4, 1)
				model := mustFit(t, learner, x[:rows], slices.Repeat([]float64{target}, rows))
				got := predict(roundTrip(t, learner, model), x)
				wantClose(t, learner.name, got, slices.Repeat([]float64{target}, len(x)), 1e-3)
			}
		}
	}
}

// Few distinct values make constant columns and duplicate rows common.
func TestLearnersSurviveDegenerateData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.IntRange(1, 8).Draw(t, "columns")
		value := rapid.SampledFrom([]float64{0, 0.1, -1, 1e-12, 1e12})
		x := rapid.SliceOfN(rapid.SliceOfN(value, columns, columns), 1, 12).Draw(t, "x")
		y := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 2, 3, 7}), len(x), len(x)).Draw(t, "y")
		far := [][]float64{slices.Repeat([]float64{1e60}, columns)}
		for _, learner := range learners {
			model := mustFit(t, learner, x, y)
			wantClose(t, learner.name, predict(model, x), y, 8)
			if got := predict(model, far); notFinite(got[0]) {
				t.Fatalf("%s predicts %v for a far row", learner.name, got[0])
			}
		}
		for _, learner := range []Learner{Ridge{}, Logistic{Top: 7}, Ordinal{Classes: 8}} {
			wantClose(t, "without a penalty", predict(mustFit(t, learner, x, y), x), y, 10)
		}
	})
}

func TestLearnersRefuseBadInput(t *testing.T) {
	for name, bad := range map[string]struct {
		x [][]float64
		y []float64
	}{
		"no rows":         {},
		"no columns":      {[][]float64{{}}, []float64{1}},
		"ragged rows":     {[][]float64{{1}, {1, 2}}, []float64{1, 2}},
		"too few targets": {[][]float64{{1}, {2}}, []float64{1}},
		"NaN":             {[][]float64{{math.NaN()}}, []float64{1}},
		"infinite target": {[][]float64{{1}}, []float64{math.Inf(1)}},
	} {
		for _, learner := range learners {
			if _, err := learner.Fit(bad.x, bad.y); err == nil {
				t.Errorf("%s accepts %s", learner.name, name)
			}
		}
	}
	for _, learner := range []Learner{
		SVR{}, Forest{}, Boosting{}, CART{}, Logistic{Top: 7}, Ordinal{Classes: 8}, CARTClassifier{Depth: 1, Classes: 8},
	} {
		if _, err := learner.Fit([][]float64{{1}}, []float64{8}); err == nil {
			t.Errorf("%#v fits the target 8", learner)
		}
	}
}

func BenchmarkFit(b *testing.B)      { benchmarkFit(b, 600, 130) }
func BenchmarkFitLarge(b *testing.B) { benchmarkFit(b, 20_000, 45) }

func benchmarkFit(b *testing.B, rows, columns int) {
	x, y := judgments(rows, columns, 1)
	for _, learner := range learners {
		b.Run(learner.name, func(b *testing.B) {
			for b.Loop() {
				mustFit(b, learner, x, y)
			}
		})
	}
}

func BenchmarkPredict(b *testing.B) {
	x, y := judgments(1600, 130, 1)
	for _, learner := range learners {
		b.Run(learner.name, func(b *testing.B) {
			model, dst := mustFit(b, learner, x[:600], y[:600]), make([]float64, 1000)
			for b.Loop() {
				model.Predict(dst, x[600:])
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(dst)), "ns/row")
			b.ReportMetric(floats.Distance(dst, y[600:], 1)/float64(len(dst)), "error")
		})
	}
}
