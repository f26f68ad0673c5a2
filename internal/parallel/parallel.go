// Package parallel spreads independent work over GOMAXPROCS goroutines.
//
// A panic in a worker is raised again in the caller, so that one recover at the
// top of a call sees it.
package parallel

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Threads is the number of workers that For and ForWith use.
func Threads() int { return runtime.GOMAXPROCS(0) }

// Run calls work on n goroutines and waits for them all.
func Run(n int, work func(worker int)) {
	if n == 1 {
		work(0)
		return
	}
	panics := make([]any, n)
	var group sync.WaitGroup
	for worker := range n {
		group.Go(func() {
			defer func() { panics[worker] = recover() }()
			debug.SetPanicOnFault(true) // a mapped file may be cut short
			work(worker)
		})
	}
	group.Wait()
	for _, p := range panics {
		if p != nil {
			panic(p)
		}
	}
}

// For calls work(i) for each i in [0, n), in no fixed order.
func For(n int, work func(i int)) {
	ForWith(n, func() func(int) { return work })
}

// ForWith is For with scratch space: each worker calls start once, and then the
// function that it returns.
func ForWith(n int, start func() func(i int)) {
	var next atomic.Int64
	Run(min(n, Threads()), func(int) {
		work := start()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	})
}

// Try is For for work that can fail. It returns the error of the lowest i.
func Try(n int, work func(i int) error) error {
	errs := make([]error, n)
	For(n, func(i int) { errs[i] = work(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
