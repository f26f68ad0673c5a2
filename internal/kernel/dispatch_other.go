//go:build !(amd64 || arm64) || purego

package kernel

import "unsafe"

func dot(a, b []float32) float32 { return dotPortable(a, b) }

func axpy(alpha float32, x, y []float32) { axpyPortable(alpha, x, y) }

func addCodes(float32, []int8, []float32) int { return 0 }

func exp(x []float32) { expPortable(x) }

func prefetch(unsafe.Pointer, int) {}

func groupDots(dots *PerRow, data []float32, stride int, rows *Group, x []float32, _ *Group) {
	groupDotsPortable(dots, data, stride, rows, x)
}

func exchange(sum, data []float32, stride int, rows *Group, x []float32, pull, push *PerRow, _ *Group) {
	exchangePortable(sum, data, stride, rows, x, pull, push)
}

func scoreTile(t *tile, data []float32, stride int, rows *Group, p *panel) uint32 {
	return scoreTilePortable(t, data, stride, rows, p)
}
