//go:build !amd64 || purego

package kernel

import "unsafe"

func prefetchToWrite(start unsafe.Pointer, bytes int) { prefetch(start, bytes) }

func mulVec(dst, data []float32, stride int, x []float32) { mulVecPortable(dst, data, stride, x) }

func weightedSum(dst, data []float32, stride int, ids []uint32, weights []float32) {
	weightedSumPortable(dst, data, stride, ids, weights)
}

func addOuter(x, data []float32, stride int, ids []uint32, weights []float32) {
	addOuterPortable(x, data, stride, ids, weights)
}

func sumNeighbors(data []float32, stride int, to []uint32, keep float32, from []uint32, reach int) {
	sumNeighborsPortable(data, stride, to, keep, from, reach)
}
