package parallel

import (
	"fmt"
	"slices"
	"testing"
)

func TestForVisitsEachOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		visits := make([]int, n)
		For(n, func(i int) { visits[i]++ })
		if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("n = %d: %v", n, visits)
		}
	}
}

func TestTryReturnsTheFirstError(t *testing.T) {
	err := Try(100, func(i int) error {
		if i%7 == 3 {
			return fmt.Errorf("%d", i)
		}
		return nil
	})
	if err == nil || err.Error() != "3" {
		t.Errorf("got %v", err)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "second" {
			t.Errorf("recovered %v", got)
		}
	}()
	Run(2, func(worker int) {
		if worker == 1 {
			panic("second")
		}
	})
}
