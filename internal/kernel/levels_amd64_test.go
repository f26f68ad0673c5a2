//go:build !purego

package kernel

import "testing"

// atEachLevel runs test with each instruction set that the processor has.
func atEachLevel(t *testing.T, test func(t *testing.T)) {
	hasAVX2, hasAVX512 := useAVX2, useAVX512
	defer func() { useAVX2, useAVX512 = hasAVX2, hasAVX512 }()
	if hasAVX512 {
		t.Run("avx512", test)
	}
	if useAVX512 = false; hasAVX2 {
		t.Run("avx2", test)
	}
	useAVX2 = false
	t.Run("portable", test)
}
