//go:build !amd64 || purego

package kernel

import "testing"

func atEachLevel(t *testing.T, test func(t *testing.T)) { t.Run("portable", test) }
