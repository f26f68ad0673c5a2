//go:build !amd64 || purego

package kernel

import "testing"

// atEachLevel has only the kernels that were built in.
func atEachLevel(t *testing.T, test func(t *testing.T)) { test(t) }
