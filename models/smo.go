package models

import (
	"math"
	"slices"
)

const (
	smoTolerance   = 1e-3 // the largest violation of the optimality conditions, as in LIBSVM
	smoStepsPerRow = 1000
	minCurvature   = 1e-9 // duplicate rows have none
)

// smo solves the dual problem of SVR,
//
//	minimise ½ βᵀKβ - yᵀβ + epsilon * Σ|β[i]|   subject to Σβ[i] = 0 and |β[i]| ≤ c,
//
// by raising one coefficient and lowering another at each step. It chooses them as in
// Fan, Chen and Lin, "Working Set Selection Using Second Order Information", 2005.
type smo struct {
	kernel       *kernelCache
	c, epsilon   float64
	coefficients []float64 // β
	residuals    []float64 // y - Kβ
	// The objective falls by residual + rise for each unit that a coefficient rises, and
	// grows by residual + fall for each unit that it falls. Infinities bar a move past ±c.
	rise, fall []float64
}

func newSMO(kernel *kernelCache, y []float64, c, epsilon float64) *smo {
	s := &smo{
		kernel: kernel, c: c, epsilon: epsilon, residuals: slices.Clone(y),
		coefficients: make([]float64, len(y)), rise: make([]float64, len(y)), fall: make([]float64, len(y)),
	}
	for i := range y {
		s.set(i, 0)
	}
	return s
}

// solve finds the coefficients, and returns the intercept.
func (s *smo) solve() (intercept float64) {
	for range smoStepsPerRow * len(s.residuals) {
		i, gain := s.bestToRaise()
		rowI := s.kernel.row(i)
		j, leastCost := s.bestToLower(gain, rowI)
		intercept = (gain + leastCost) / 2
		if gain-leastCost < smoTolerance {
			break
		}
		s.move(i, j, (gain-s.residuals[j]-s.fall[j])/curvature(rowI[j]), rowI)
	}
	return intercept
}

func (s *smo) bestToRaise() (best int, gain float64) {
	gain = math.Inf(-1)
	rise := s.rise[:len(s.residuals)]
	for i, residual := range s.residuals {
		if g := residual + rise[i]; g > gain {
			best, gain = i, g
		}
	}
	return best, gain
}

// bestToLower finds the partner with the largest (gain - cost)² / curvature, and the
// least cost of any.
func (s *smo) bestToLower(gain float64, row []float32) (best int, leastCost float64) {
	leastCost = math.Inf(1)
	fall, row := s.fall[:len(s.residuals)], row[:len(s.residuals)]
	var bestDecrease float64
	for j, residual := range s.residuals {
		cost := residual + fall[j]
		if cost < leastCost {
			leastCost = cost
		}
		// Keeping the slope's sign spares an unpredictable branch on it.
		slope, bend := gain-cost, curvature(row[j])
		if square := slope * math.Abs(slope); square > bestDecrease*bend {
			best, bestDecrease = j, square/bend
		}
	}
	return best, leastCost
}

// curvature is K(a, a) + K(b, b) - 2 K(a, b).
func curvature(similarity float32) float64 { return 2 + minCurvature - 2*float64(similarity) }

// move shifts up to step from coefficient j to i. It stops at ±c, and at the kink at zero.
func (s *smo) move(i, j int, step float64, rowI []float32) {
	up, down := s.coefficients[i], s.coefficients[j]
	ceiling, floor := s.c, -s.c
	if up < 0 {
		ceiling = 0
	}
	if down > 0 {
		floor = 0
	}
	step = min(step, ceiling-up, down-floor)
	s.set(i, towards(up, ceiling, step))
	s.set(j, towards(down, floor, step))

	residuals := s.residuals
	rowI, rowJ := rowI[:len(residuals)], s.kernel.row(j)[:len(residuals)]
	for k := range residuals {
		residuals[k] -= step * float64(rowI[k]-rowJ[k])
	}
}

// towards moves from by step, and lands exactly on limit if it gets there.
func towards(from, limit, step float64) float64 {
	if step >= math.Abs(limit-from) {
		return limit
	}
	return from + math.Copysign(step, limit-from)
}

func (s *smo) set(i int, coefficient float64) {
	s.coefficients[i], s.rise[i], s.fall[i] = coefficient, -s.epsilon, s.epsilon
	switch {
	case coefficient >= s.c:
		s.rise[i], s.fall[i] = math.Inf(-1), -s.epsilon
	case coefficient <= -s.c:
		s.rise[i], s.fall[i] = s.epsilon, math.Inf(1)
	case coefficient > 0:
		s.fall[i] = -s.epsilon
	case coefficient < 0:
		s.rise[i] = s.epsilon
	}
}
