package models

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

func TestScalerUsesThePopulationDeviation(t *testing.T) {
	scaler := fitScaler([][]float64{{1, 0.1}, {2, 0.1}, {6, 0.1}})
	wantClose(t, "means", scaler.Means, []float64{3, 0.1}, 1e-15)
	wantClose(t, "scales", scaler.Scales, []float64{math.Sqrt(14.0 / 3), 1}, 1e-15)
}

// At the optimum the residuals sum to zero, and xᵀ·residuals = lambda * variance * weight.
func wantStationary(t *testing.T, l Linear, x [][]float64, residuals []float64, lambda, tolerance float64) {
	t.Helper()
	wantClose(t, "sum of residuals", []float64{floats.Sum(residuals)}, []float64{0}, tolerance)
	for j, weight := range l.Weights {
		values := column(make([]float64, len(x)), x, j)
		mean, deviation := stat.PopMeanStdDev(values, nil)
		floats.AddConst(-mean, values)
		wantClose(t, "slope", []float64{floats.Dot(values, residuals) / deviation}, []float64{lambda * deviation * weight}, tolerance)
	}
}

func TestRidgeIsStationary(t *testing.T) {
	for _, columns := range []int{5, 60} {
		x, y := judgments(40, columns, 1)
		model := mustFit(t, Ridge{Lambda: 3}, x, y).(*RidgeModel)
		floats.Sub(y, predict(model, x))
		wantStationary(t, model.Linear, x, y, 3, 1e-9)
	}
}

func TestLogisticIsStationaryAndExplainsItsLogit(t *testing.T) {
	x, y := judgments(100, 6, 1)
	model := mustFit(t, Logistic{Lambda: 3, Top: 7}, x, y).(*LogisticModel)
	got := predict(model, x)
	floats.Sub(y, got)
	floats.Scale(1.0/7, y)
	wantStationary(t, model.Linear, x, y, 3, 2e-3)

	logit := model.Intercept + floats.Dot(model.Weights, x[0]) - floats.Dot(model.Weights, model.Means)
	wantClose(t, "logit", []float64{logit}, []float64{math.Log(got[0] / (7 - got[0]))}, 1e-9)
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	x, y := judgments(80, 3, 1)
	scaler := fitScaler(x)
	for name, c := range map[string]struct {
		loss  scoreLoss
		point []float64
	}{
		"logistic": {logisticLoss(y, 7), []float64{0.5, -1, 2, 0.3}},
		"ordinal":  {rankClasses(y, 8).loss, []float64{0.5, -1, 2, -2, 0.1, -0.4, 0.3, -1, 0, 0.6}},
	} {
		f, gradient := penalize(c.loss, scaler.matrix(x), 2), make([]float64, len(c.point))
		want := fd.Gradient(nil, func(point []float64) float64 { return f(gradient, point) }, c.point, &fd.Settings{Formula: fd.Central})
		f(gradient, c.point)
		wantClose(t, name, gradient, want, 1e-6)
	}
}

func TestOrdinalRecoversAPlantedModel(t *testing.T) {
	random, cuts, classes := newRandom(1), []float64{-1, 0.5, 2}, []float64{1, 2, 5, 6}
	var x [][]float64
	var y []float64
	for range 10_000 {
		v, u := random.NormFloat64(), random.Float64()
		rank, _ := slices.BinarySearch(cuts, 1.5*v+math.Log(u/(1-u)))
		x, y = append(x, []float64{v}), append(y, classes[rank])
	}
	model := mustFit(t, Ordinal{Classes: 8}, x, y).(*OrdinalModel)
	wantClose(t, "weight", model.Weights, []float64{1.5}, 0.1)
	wantClose(t, "cuts", model.Cuts, cuts, 0.1)

	p := slices.Repeat([]float64{9}, 8)
	model.Probabilities(p, []float64{0})
	wantClose(t, "probabilities", p, []float64{0, 0.269, 0.353, 0, 0, 0.258, 0.119, 0}, 0.02)
	wantClose(t, "expectation", predict(model, [][]float64{{0}}), []float64{floats.Dot(p, []float64{0, 1, 2, 3, 4, 5, 6, 7})}, 1e-12)
}

func TestBlendMeetsTheKKTConditions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := newRandom(rapid.Uint64().Draw(t, "seed"))
		rows, columns := rapid.IntRange(1, 60).Draw(t, "rows"), rapid.IntRange(1, 15).Draw(t, "columns")
		lambda := rapid.SampledFrom([]float64{0, 0.1, 50}).Draw(t, "lambda")
		spread := rapid.SampledFrom([]float64{0, 0.01, 1}).Draw(t, "spread")
		x, y := make([][]float64, rows), make([]float64, rows)
		for i := range x {
			shared := 7 * random.Float64()
			y[i] = shared + random.NormFloat64()
			for range columns {
				x[i] = append(x[i], shared+spread*random.NormFloat64())
			}
		}
		prior := slices.Repeat([]float64{1 / float64(columns)}, columns)

		weights, intercept := Blend(x, y, prior, lambda)
		for i, row := range x {
			y[i] -= intercept + floats.Dot(row, weights)
		}
		wantClose(t, "sum of residuals", []float64{floats.Sum(y)}, []float64{0}, 1e-8)
		for j, weight := range weights {
			descent := floats.Dot(column(make([]float64, rows), x, j), y) - lambda*(weight-prior[j])
			if weight < 0 || descent > 1e-3 || weight > 0 && descent < -1e-3 {
				t.Fatalf("column %d has the weight %v and the descent %v", j, weight, descent)
			}
		}
	})
}

func TestBlendWithoutRowsIsThePrior(t *testing.T) {
	weights, intercept := Blend(nil, nil, []float64{0.25, 0.75}, 1)
	wantClose(t, "blend", append(weights, intercept), []float64{0.25, 0.75, 0}, 0)
}

func BenchmarkOrdinalOneColumn(b *testing.B) {
	x, y := judgments(600, 1, 1)
	for b.Loop() {
		mustFit(b, Ordinal{Lambda: 0.1, Classes: 8}, x, y)
	}
}

func BenchmarkBlend(b *testing.B) {
	x, y := judgments(600, 15, 1)
	for b.Loop() {
		Blend(x, y, make([]float64, 15), 10)
	}
}
