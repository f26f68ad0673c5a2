package kernel

import "math"

// The routines in use. Where the processor allows, init swaps in their assembly twins.
func dot(a, b []float32) float32                          { return dotPortable(a, b) }
func axpy(alpha float32, x, y []float32)                  { axpyPortable(alpha, x, y) }
func exp(x []float32)                                     { expPortable(x) }
func mulVec(dst, data []float32, stride int, x []float32) { mulVecPortable(dst, data, stride, x) }
func weightedSum(dst, data []float32, stride int, ids []uint32, weights []float32) {
	weightedSumPortable(dst, data, stride, ids, weights)
}
func addOuter(x, data []float32, stride int, ids []uint32, weights []float32) {
	addOuterPortable(x, data, stride, ids, weights)
}

// expFloor is about the logarithm of the smallest normal float32.
const expFloor = -87

func dotPortable(a, b []float32) float32 {
	var s0, s1, s2, s3 float32 // four chains hide the latency of addition
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
	}
	for i, v := range a {
		s0 += v * b[i]
	}
	return (s0 + s1) + (s2 + s3)
}

func axpyPortable(alpha float32, x, y []float32) {
	y = y[:len(x)]
	for i, v := range x {
		y[i] += alpha * v
	}
}

func expPortable(x []float32) {
	for i, v := range x {
		if v < expFloor {
			x[i] = 0
		} else {
			x[i] = float32(math.Exp(float64(v)))
		}
	}
}

func mulVecPortable(dst, data []float32, stride int, x []float32) {
	for i := range dst {
		dst[i] = dotPortable(x, data[i*stride:])
	}
}

func weightedSumPortable(dst, data []float32, stride int, ids []uint32, weights []float32) {
	for k, id := range ids {
		axpyPortable(weights[k], data[int(id)*stride:][:len(dst)], dst)
	}
}

func addOuterPortable(x, data []float32, stride int, ids []uint32, weights []float32) {
	for k, id := range ids {
		axpyPortable(weights[k], x, data[int(id)*stride:])
	}
}
