package models

import (
	"cmp"
	"errors"
	"slices"

	"github.com/triplescore/triplescore/internal/kernel"
)

// SVR is epsilon-insensitive support vector regression with the kernel
// K(a, b) = exp(-Gamma * |a - b|²), over standardised columns.
type SVR struct {
	C, Gamma, Epsilon float64 // Gamma 0 means 1 / columns
	// MaxRows, unless 0, fits a sample of that many rows when there are more. The time
	// to fit grows with the square of the rows, and the time to predict in step with them.
	MaxRows int
}

// SVRModel predicts Intercept + Σ Coefficients[i] * K(Support[i], row).
type SVRModel struct {
	Scaler       Scaler
	Support      RBF
	Coefficients []float32
	Intercept    float64
}

// Empty implements Learner.
func (SVR) Empty() Model { return new(SVRModel) }

// Fit implements Learner.
func (s SVR) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkData(x, y); err != nil {
		return nil, err
	}
	if s.C <= 0 || s.Gamma < 0 || s.Epsilon < 0 || s.MaxRows < 0 {
		return nil, errors.New("SVR needs a positive C, and no negative setting")
	}
	x, y = thin(x, y, cmp.Or(s.MaxRows, len(x)))
	m := &SVRModel{Scaler: fitScaler(x)}
	gamma := cmp.Or(s.Gamma, 1/float64(len(x[0])))

	solver := newSMO(newKernelCache(newRBF(&m.Scaler, x, gamma), kernelCacheBytes), y, s.C, s.Epsilon)
	m.Intercept = solver.solve()
	var support [][]float64
	for i, coefficient := range solver.coefficients {
		if coefficient != 0 {
			support = append(support, x[i])
			m.Coefficients = append(m.Coefficients, float32(coefficient))
		}
	}
	m.Support = newRBF(&m.Scaler, support, gamma)
	return m, nil
}

// Predict implements Model.
func (m *SVRModel) Predict(dst []float64, x [][]float64) {
	const batch = 32
	points, similarities := kernel.NewMatrix(min(len(x), batch), len(m.Scaler.Means)), kernel.NewMatrix(min(len(x), batch), len(m.Coefficients))
	for rows := range slices.Chunk(x, batch) {
		for i, row := range rows {
			toPoint(points.Row(i), &m.Scaler, row)
		}
		kernel.Products(similarities, points, m.Support.Points)
		for i := range rows {
			m.Support.fromDots(similarities.Row(i), points.Row(i))
			dst[i] = m.Intercept + float64(kernel.Dot(m.Coefficients, similarities.Row(i)))
		}
		dst = dst[len(rows):]
	}
}

// RBF evaluates a Gaussian kernel between one point and many.
type RBF struct {
	Points  kernel.Matrix
	Squares []float32 // the squared length of each point
	Gamma   float32
}

func newRBF(scaler *Scaler, x [][]float64, gamma float64) RBF {
	r := RBF{kernel.NewMatrix(len(x), len(scaler.Means)), make([]float32, len(x)), float32(gamma)}
	for i, row := range x {
		point := r.Points.Row(i)
		toPoint(point, scaler, row)
		r.Squares[i] = kernel.Dot(point, point)
	}
	return r
}

// farAway bounds coordinates, so that their squares stay finite in float32.
const farAway = 1e9

func toPoint(point []float32, scaler *Scaler, row []float64) {
	for j := range point {
		point[j] = float32(min(max(scaler.standardize(j, row[j]), -farAway), farAway))
	}
}

// evaluate sets dst[i] to K(Points[i], point).
func (r *RBF) evaluate(dst, point []float32) {
	r.Points.MulVec(dst, point)
	r.fromDots(dst, point)
}

// fromDots is evaluate where dst holds the dot products, using |a - b|² = |a|² + |b|² - 2 a·b.
func (r *RBF) fromDots(dst, point []float32) {
	square, gamma := kernel.Dot(point, point), r.Gamma
	for i, other := range r.Squares[:len(dst)] {
		distance := square + other - 2*dst[i]
		if distance < 0 { // by rounding
			distance = 0
		}
		dst[i] = -gamma * distance
	}
	kernel.Exp(dst)
}

// kernelCacheBytes holds the whole kernel matrix of up to 5,792 rows.
const kernelCacheBytes = 128 << 20

// A kernelCache keeps the rows of the kernel matrix that were used last.
type kernelCache struct {
	rbf      RBF
	rows     [][]float32 // nil unless held
	held     []int
	lastUsed []int
	clock    int
}

func newKernelCache(rbf RBF, bytes int) *kernelCache {
	n := rbf.Points.Rows
	capacity := min(max(bytes/(4*n), 2), n)
	return &kernelCache{rbf: rbf, rows: make([][]float32, n), held: make([]int, 0, capacity), lastUsed: make([]int, n)}
}

// row returns row i of the kernel matrix, which outlives at least the next call.
func (c *kernelCache) row(i int) []float32 {
	c.clock++
	c.lastUsed[i] = c.clock
	if c.rows[i] != nil {
		return c.rows[i]
	}
	if len(c.held) < cap(c.held) {
		c.rows[i], c.held = make([]float32, len(c.rows)), append(c.held, i)
	} else {
		oldest := slices.MinFunc(c.held, func(a, b int) int { return c.lastUsed[a] - c.lastUsed[b] })
		c.rows[i], c.rows[oldest] = c.rows[oldest], nil
		c.held[slices.Index(c.held, oldest)] = i
	}
	c.rbf.evaluate(c.rows[i], c.rbf.Points.Row(i))
	return c.rows[i]
}
