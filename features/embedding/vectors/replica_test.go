package vectors

import (
	"slices"
	"testing"

	"github.com/triplescore/triplescore/internal/kernel"
)

func TestMergingAddsUpWhatEachReplicaLearnt(t *testing.T) {
	m := kernel.View(make([]float32, 4*kernel.Stride(1)), 1) // a hot row, a cold one and two copies
	m.Row(0)[0] = 100
	a, b := newReplica(&m, 2, 1), newReplica(&m, 3, 1)
	rows := []uint32{0, 1}
	if b.redirect(rows); !slices.Equal(rows, []uint32{3, 1}) {
		t.Errorf("redirected to %v", rows)
	}
	m.Row(2)[0] += 1
	m.Row(3)[0] += 20
	a.merge(0)
	b.merge(0)
	a.merge(0)
	for _, row := range []int{0, 2, 3} {
		if got := m.Row(row)[0]; got != 121 {
			t.Errorf("row %d is %v, want 121", row, got)
		}
	}
}
