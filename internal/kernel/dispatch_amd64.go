//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	useAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	useAVX512 = useAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ
)

func dot(a, b []float32) float32 {
	if useAVX2 {
		return dotAVX2(a, b)
	}
	return dotPortable(a, b)
}

func axpy(alpha float32, x, y []float32) {
	if useAVX2 {
		axpyAVX2(alpha, x, y)
	} else {
		axpyPortable(alpha, x, y)
	}
}

// addCodes returns how many it has added.
func addCodes(scale float32, codes []int8, y []float32) int {
	whole := len(codes) &^ 7
	if !useAVX2 || whole == 0 {
		return 0
	}
	addCodesAVX2(scale, codes[:whole], y)
	return whole
}

func exp(x []float32) {
	if !useAVX2 {
		expPortable(x)
		return
	}
	var tail [8]float32
	whole := len(x) - len(x)%len(tail)
	expAVX2(x[:whole])
	if copy(tail[:], x[whole:]) > 0 {
		expAVX2(tail[:])
		copy(x[whole:], tail[:])
	}
}

func mulVec(dst, data []float32, stride int, x []float32) {
	if !useAVX2 {
		mulVecPortable(dst, data, stride, x)
		return
	}
	mulVecAVX2(dst, data, stride, x)
}

// weightedSum and addOuter work on whole cache lines. Rows are padded already; the
// end of the caller's vector is padded here.

func weightedSum(dst, data []float32, stride int, ids []uint32, weights []float32) {
	if !useAVX2 || len(ids) == 0 {
		weightedSumPortable(dst, data, stride, ids, weights)
		return
	}
	whole := len(dst) - len(dst)%lineFloats
	if whole > 0 && useAVX512 {
		weightedSumAVX512(&dst[0], whole, &data[0], stride, ids, &weights[0])
	} else if whole > 0 {
		weightedSumAVX2(&dst[0], whole, &data[0], stride, ids, &weights[0])
	}
	if whole < len(dst) {
		var tail [lineFloats]float32
		copy(tail[:], dst[whole:])
		weightedSumAVX2(&tail[0], lineFloats, &data[whole], stride, ids, &weights[0])
		copy(dst[whole:], tail[:])
	}
}

func addOuter(x, data []float32, stride int, ids []uint32, weights []float32) {
	if !useAVX2 || len(ids) == 0 {
		addOuterPortable(x, data, stride, ids, weights)
		return
	}
	whole := len(x) - len(x)%lineFloats
	if whole > 0 && useAVX512 {
		addOuterAVX512(&x[0], whole, &data[0], stride, ids, &weights[0])
	} else if whole > 0 {
		addOuterAVX2(&x[0], whole, &data[0], stride, ids, &weights[0])
	}
	if whole < len(x) {
		var tail [lineFloats]float32
		copy(tail[:], x[whole:])
		addOuterAVX2(&tail[0], lineFloats, &data[whole], stride, ids, &weights[0])
	}
}

func sumNeighbors(data []float32, stride int, to []uint32, keep float32, from []uint32, reach int) {
	switch {
	case useAVX512:
		sumNeighborsAVX512(&data[0], stride, to, &from[0], reach, keep)
	case useAVX2:
		sumNeighborsAVX2(&data[0], stride, to, &from[0], reach, keep)
	default:
		sumNeighborsPortable(data, stride, to, keep, from, reach)
	}
}

func groupDots(dots *PerRow, data []float32, stride int, rows *Group, x []float32, ahead *Group) {
	switch {
	case useAVX512:
		groupDotsAVX512(&data[0], stride, rows, ahead, &x[0], dots)
	case useAVX2:
		groupDotsAVX2(&data[0], stride, rows, ahead, &x[0], dots)
	default:
		groupDotsPortable(dots, data, stride, rows, x)
	}
}

func exchange(sum, data []float32, stride int, rows *Group, x []float32, pull, push *PerRow, ahead *Group) {
	switch {
	case useAVX512:
		exchangeAVX512(&data[0], stride, rows, ahead, &x[0], &sum[0], pull, push)
	case useAVX2:
		exchangeAVX2(&data[0], stride, rows, ahead, &x[0], &sum[0], pull, push)
	default:
		exchangePortable(sum, data, stride, rows, x, pull, push)
	}
}

func scoreTile(t *tile, data []float32, stride int, rows *Group, p *panel) uint32 {
	switch {
	case len(p.columns) > 0 && useAVX512:
		return scoreTileAVX512(&data[0], stride, rows, p, t)
	case len(p.columns) > 0 && useAVX2:
		return scoreTileAVX2(&data[0], stride, rows, p, t)
	default:
		return scoreTilePortable(t, data, stride, rows, p)
	}
}
