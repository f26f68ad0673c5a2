// Package kernel is the float32 arithmetic under every hot loop.
//
// Each routine has a portable form in Go and, on amd64, a twin in assembly that
// is chosen at run time; the build tag purego leaves the assembly out. The twins
// add in different orders, so their results may differ in the last bits.
//
// Lengths and row ids are checked before memory is touched: a wrong one panics.
package kernel
