package kernel

import (
	"math"
	"unsafe"
)

// Dot returns the sum of a[i] * b[i]. The lengths must be equal.
func Dot(a, b []float32) float32 {
	require(len(a) == len(b), "vectors differ in length")
	return dot(a, b)
}

// Axpy adds alpha * x to y. The lengths must be equal.
func Axpy(alpha float32, x, y []float32) {
	require(len(x) == len(y), "vectors differ in length")
	axpy(alpha, x, y)
}

// Normalize scales x to unit length. A vector of zeros stays as it is.
func Normalize(x []float32) {
	var squares float64 // no square of a float32 overflows or vanishes in it
	for _, v := range x {
		squares += float64(v) * float64(v)
	}
	if squares == 0 {
		return
	}
	scale := 1 / math.Sqrt(squares)
	for i, v := range x {
		x[i] = float32(float64(v) * scale)
	}
}

// Exp replaces each number by its exponential, with a relative error below 1e-6.
// Below -87 the result is 0, never a slow subnormal number.
func Exp(x []float32) { exp(x) }

// Prefetch starts to fetch x into the cache, and does not wait.
func Prefetch[T any](x []T) {
	prefetch(unsafe.Pointer(unsafe.SliceData(x)), len(x)*int(unsafe.Sizeof(x[0])))
}
