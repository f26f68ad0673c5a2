package models

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/triplescore/triplescore/internal/kernel"
)

// sparseRows returns unit rows that favour low columns, and labels that follow their first columns.
func sparseRows(n, columns, filled, classes int) (rows []Sparse, labels [][]uint32) {
	random := newRandom(1)
	for i := range n {
		var row Sparse
		for range filled {
			row.Columns = append(row.Columns, uint32(math.Pow(float64(columns+1), random.Float64()))-1)
			row.Values = append(row.Values, 0.5+random.Float32())
		}
		kernel.Normalize(row.Values)
		rows, labels = append(rows, row), append(labels, nil)
		for _, j := range row.Columns[:1+i%2] {
			labels[i] = append(labels[i], j%uint32(classes))
		}
	}
	return rows, labels
}

func toDense(rows []Sparse, columns int) *mat.Dense {
	dense := mat.NewDense(len(rows), columns, nil)
	for i, row := range rows {
		for k, j := range row.Columns {
			dense.RawRowView(i)[j] += float64(row.Values[k])
		}
	}
	return dense
}

func widen(x []float32) (wide []float64) {
	for _, v := range x {
		wide = append(wide, float64(v))
	}
	return wide
}

func TestLogSoftmax(t *testing.T) {
	for _, logits := range [][]float32{{}, {3}, {1000, 999, -1000}, slices.Repeat([]float32{1, -2, 0.5}, 200)} {
		want := widen(logits)
		if len(want) > 0 {
			floats.AddConst(-floats.LogSumExp(want), want)
		}
		LogSoftmax(logits)
		wantClose(t, "log probabilities", widen(logits), want, 1e-4)
	}
}

func TestSoftmaxReachesAStationaryPoint(t *testing.T) {
	const columns, classes, decay = 12, 4, 0.01
	rows, labels := sparseRows(200, columns, 3, classes)
	settings := Softmax{Columns: columns, Classes: classes, Epochs: 300, Rate: 0.5, Decay: decay}
	weights := settings.Fit(rows, labels)
	wantClose(t, "fitted again", widen(settings.Fit(rows, labels).Data), widen(weights.Data), 0)

	x := toDense(rows, columns+1)
	x.SetCol(columns, slices.Repeat([]float64{1}, len(rows)))
	w := mat.NewDense(columns+1, weights.Stride, widen(weights.Data)).Slice(0, columns+1, 0, classes)
	var misfit, gradient mat.Dense
	misfit.Mul(x, w)
	for i := range rows {
		row := misfit.RawRowView(i)
		logTotal := floats.LogSumExp(row)
		for class, logit := range row {
			row[class] = math.Exp(logit - logTotal)
		}
		for _, class := range labels[i] {
			row[class] -= 1 / float64(len(labels[i]))
		}
	}
	gradient.Mul(x.T(), &misfit)
	for j := range columns + 1 {
		want := make([]float64, classes)
		if j < columns {
			floats.ScaleTo(want, -decay*float64(len(rows)), mat.Row(nil, j, w))
		}
		wantClose(t, "gradient", gradient.RawRowView(j), want, 0.1)
	}
}

func TestSoftmaxStartsAtThePrior(t *testing.T) {
	weights := Softmax{Columns: 1, Classes: 3}.Fit(make([]Sparse, 3), [][]uint32{{0}, {0, 1}, nil})
	wantClose(t, "bias", widen(weights.Row(1)), []float64{math.Log(0.5), math.Log(0.3), math.Log(0.2)}, 1e-6)
}

func TestPCAMatchesSVD(t *testing.T) {
	few, _ := sparseRows(4, 30, 5, 1)
	many, _ := sparseRows(400, 60, 5, 1)
	narrow, _ := sparseRows(50, 3, 2, 1)
	for name, c := range map[string]struct {
		rows          []Sparse
		columns, rank int
	}{
		"many rows":     {many, 60, 6},
		"few rows":      {few, 30, 3},
		"few columns":   {narrow, 3, 3},
		"repeated rows": {slices.Repeat(few, 500), 30, 3},
		"equal rows":    {slices.Repeat(few[:1], 50), 30, 0},
		"empty rows":    {make([]Sparse, 5), 30, 0},
	} {
		const components = 6
		x := toDense(c.rows, c.columns)
		for j := range c.columns {
			values := mat.Col(nil, j, x)
			floats.AddConst(-floats.Sum(values)/float64(len(values)), values)
			x.SetCol(j, values)
		}
		var svd mat.SVD
		var v, scores mat.Dense
		svd.Factorize(x, mat.SVDThinV)
		svd.VTo(&v)
		scores.Mul(x, &v)

		p, projected := PCA(c.rows, c.columns, components, 1), make([]float32, components)
		got := mat.NewDense(len(c.rows), components, nil)
		for i, row := range c.rows {
			p.Project(projected, row)
			got.SetRow(i, widen(projected))
		}
		for k := range components {
			if k >= c.rank {
				wantClose(t, name, widen(transpose(p.Components).Row(k)), make([]float64, c.columns), 0)
				continue
			}
			want := mat.Col(nil, k, &scores)
			floats.Scale(math.Copysign(1, mat.Dot(got.ColView(k), scores.ColView(k))), want)
			wantClose(t, name, mat.Col(nil, k, got), want, 1e-3)
		}
	}
}

func TestPCAOfNothing(t *testing.T) {
	for _, columns := range []int{0, 5} {
		projected := []float32{1, 1}
		PCA(nil, columns, 2, 1).Project(projected, Sparse{})
		wantClose(t, "projection", widen(projected), []float64{0, 0}, 0)
	}
}

func BenchmarkSoftmaxEpoch(b *testing.B) {
	rows, labels := sparseRows(30_000, 30_000, 100, 200)
	for b.Loop() {
		Softmax{Columns: 30_000, Classes: 200, Epochs: 1, Rate: 2, Decay: 1e-5}.Fit(rows, labels)
	}
}

func BenchmarkPCA(b *testing.B) {
	rows, _ := sparseRows(50_000, 2200, 8, 1)
	for b.Loop() {
		PCA(rows, 2200, 100, 1)
	}
}
