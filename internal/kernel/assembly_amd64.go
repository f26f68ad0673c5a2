//go:build !purego

package kernel

import "unsafe"

// Implemented in vector_amd64.s.

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func axpyAVX2(alpha float32, x, y []float32)

//go:noescape
func addCodesAVX2(scale float32, codes []int8, y []float32)

//go:noescape
func expAVX2(x []float32)

//go:noescape
func mulVecAVX2(dst, data []float32, stride int, x []float32)

//go:noescape
func prefetch(start unsafe.Pointer, bytes int)

//go:noescape
func prefetchToWrite(start unsafe.Pointer, bytes int)

// Implemented in rows_amd64.h, which is assembled once for each register width.

//go:noescape
func weightedSumAVX2(dst *float32, length int, data *float32, stride int, ids []uint32, weights *float32)

//go:noescape
func weightedSumAVX512(dst *float32, length int, data *float32, stride int, ids []uint32, weights *float32)

//go:noescape
func addOuterAVX2(x *float32, length int, data *float32, stride int, ids []uint32, weights *float32)

//go:noescape
func addOuterAVX512(x *float32, length int, data *float32, stride int, ids []uint32, weights *float32)

//go:noescape
func sumNeighborsAVX2(data *float32, stride int, to []uint32, from *uint32, reach int, keep float32)

//go:noescape
func sumNeighborsAVX512(data *float32, stride int, to []uint32, from *uint32, reach int, keep float32)

//go:noescape
func groupDotsAVX2(data *float32, stride int, rows, ahead *Group, x *float32, dots *PerRow)

//go:noescape
func groupDotsAVX512(data *float32, stride int, rows, ahead *Group, x *float32, dots *PerRow)

//go:noescape
func exchangeAVX2(data *float32, stride int, rows, ahead *Group, x, sum *float32, pull, push *PerRow)

//go:noescape
func exchangeAVX512(data *float32, stride int, rows, ahead *Group, x, sum *float32, pull, push *PerRow)

//go:noescape
func scoreTileAVX2(data *float32, stride int, rows *Group, p *panel, t *tile) uint32

//go:noescape
func scoreTileAVX512(data *float32, stride int, rows *Group, p *panel, t *tile) uint32
