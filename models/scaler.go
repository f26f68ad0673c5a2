package models

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Scaler standardises columns: (x - Means) / Scales.
type Scaler struct {
	Means  []float64
	Scales []float64 // the population deviation, or 1 for a constant column
}

// constantSpread is the deviation, relative to the mean, that is only rounding.
const constantSpread = 1e-10

func fitScaler(x [][]float64) Scaler {
	s := Scaler{Means: columnMeans(x), Scales: make([]float64, len(x[0]))}
	for _, row := range x {
		for j, v := range row {
			s.Scales[j] += (v - s.Means[j]) * (v - s.Means[j])
		}
	}
	for j, squares := range s.Scales {
		s.Scales[j] = math.Sqrt(squares / float64(len(x)))
		if s.Scales[j] <= constantSpread*math.Abs(s.Means[j]) {
			s.Scales[j] = 1
		}
	}
	return s
}

func (s *Scaler) standardize(j int, v float64) float64 { return (v - s.Means[j]) / s.Scales[j] }

// matrix returns a standardised copy of x.
func (s *Scaler) matrix(x [][]float64) *mat.Dense {
	z := mat.NewDense(len(x), len(s.Means), nil)
	for i, row := range x {
		dst := z.RawRowView(i)
		for j, v := range row {
			dst[j] = s.standardize(j, v)
		}
	}
	return z
}

func columnMeans(x [][]float64) []float64 {
	means := make([]float64, len(x[0]))
	for _, row := range x {
		floats.Add(means, row)
	}
	for j := range means {
		means[j] /= float64(len(x))
	}
	return means
}
