//go:build !purego

package kernel

import "unsafe"

// Every arm64 processor has NEON, so nothing is chosen at run time.

// Implemented in vector_arm64.s.

//go:noescape
func dot(a, b []float32) float32

//go:noescape
func axpy(alpha float32, x, y []float32)

//go:noescape
func addCodesNEON(scale float32, codes []int8, y []float32)

//go:noescape
func expNEON(x []float32)

//go:noescape
func prefetch(start unsafe.Pointer, bytes int)

// Implemented in rows_arm64.s.

//go:noescape
func groupDotsNEON(data *float32, stride int, rows, ahead *Group, x *float32, dots *PerRow)

//go:noescape
func exchangeNEON(data *float32, stride int, rows, ahead *Group, x, sum *float32, pull, push *PerRow)

//go:noescape
func scoreHalfTileNEON(data *float32, stride int, rows *Group, columns *float32, length int, scores *float32)

func addCodes(scale float32, codes []int8, y []float32) int {
	addCodesNEON(scale, codes, y)
	return len(codes) &^ 7
}

func exp(x []float32) {
	var tail [4]float32
	whole := len(x) - len(x)%len(tail)
	expNEON(x[:whole])
	if copy(tail[:], x[whole:]) > 0 {
		expNEON(tail[:])
		copy(x[whole:], tail[:])
	}
}

func groupDots(dots *PerRow, data []float32, stride int, rows *Group, x []float32, ahead *Group) {
	groupDotsNEON(&data[0], stride, rows, ahead, &x[0], dots)
}

func exchange(sum, data []float32, stride int, rows *Group, x []float32, pull, push *PerRow, ahead *Group) {
	exchangeNEON(&data[0], stride, rows, ahead, &x[0], &sum[0], pull, push)
}

func scoreTile(t *tile, data []float32, stride int, rows *Group, p *panel) uint32 {
	if len(p.columns) == 0 {
		return scoreTilePortable(t, data, stride, rows, p)
	}
	for q := 0; q < p.queries; q += panelWidth / 2 {
		scoreHalfTileNEON(&data[0], stride, rows, &p.columns[0][q], len(p.columns), &t[0][q])
	}
	return t.hits(p)
}
