package kernel

import (
	"math"
	"sync"
)

// A code is a number in 8 bits: c stands for scale * c * |c|, with one scale for a whole vector.
// For numbers of a bell curve that is as exact as even steps are, and where a few numbers tower
// over the others, it still tells those apart.

// Encode sets codes to the nearest of x, and returns the scale at which they have the length of x.
func Encode(codes []int8, x []float32) (scale float32) {
	require(len(codes) == len(x), "vectors differ in length")
	const sign = 1 << 31
	var largest uint32 // a positive float's bits sort as it does
	for _, v := range x {
		largest = max(largest, math.Float32bits(v)&^sign)
	}
	if largest == 0 {
		clear(codes)
		return 0
	}
	unit, roots := maxSquare/float64(math.Float32frombits(largest)), nearestRoots()
	var squares float64
	var codeSquares int64
	for i, v := range x {
		size, negative := math.Abs(float64(v)), int64(int32(math.Float32bits(v))>>31)
		code := int64(roots[min(uint(int(size*unit+0.5)), maxSquare)])
		codes[i] = int8(code ^ negative - negative)
		squares += size * size
		codeSquares += code * code * code * code
	}
	return float32(math.Sqrt(squares / float64(codeSquares)))
}

const maxSquare = math.MaxInt8 * math.MaxInt8

// nearestRoots has for each number the code whose square is nearest.
var nearestRoots = sync.OnceValue(func() *[maxSquare + 1]int8 {
	var roots [maxSquare + 1]int8
	for n := range roots {
		roots[n] = int8(math.Round(math.Sqrt(float64(n))))
	}
	return &roots
})

// Decode is the number that a code stands for at a scale of 1.
func Decode(code int8) float32 { return decoded[uint8(code)] }

var decoded = func() (table [256]float32) {
	for i := range table {
		c := int(int8(i))
		table[i] = float32(c * max(c, -c))
	}
	return table
}()

// AddCodes adds what the codes stand for at this scale to y. The lengths must be equal.
func AddCodes(scale float32, codes []int8, y []float32) {
	require(len(codes) == len(y), "vectors differ in length")
	done := addCodes(scale, codes, y)
	addCodesPortable(scale, codes[done:], y[done:])
}

func addCodesPortable(scale float32, codes []int8, y []float32) {
	y = y[:len(codes)]
	for i, code := range codes {
		y[i] += scale * Decode(code)
	}
}
