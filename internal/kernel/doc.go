// Package kernel is the float32 arithmetic under every hot loop.
//
// Each routine has a portable form in Go and twins in assembly: NEON on arm64; on amd64,
// AVX2 with FMA, and AVX-512 as well for the row kernels that training spends its time
// in. The best that the processor has is chosen at run time; the build tag purego
// leaves the assembly out. Twins add in different orders, so their results may
// differ in the last bits.
//
// Lengths and row ids are checked before memory is touched: a wrong one panics.
package kernel
