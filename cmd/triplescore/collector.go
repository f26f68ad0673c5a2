package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A model is mapped, so the heap is small, and at Go's usual pace it would be collected far too often.
const seldomPercent = 400

// collectSeldom is for scoring.
func collectSeldom() { debug.SetGCPercent(seldomPercent) }

// collectSeldomWhileSmall is for training, where some stages need much memory. It sets the pace
// again after each collection, and keeps the usual one for a heap that is larger than its headroom.
func collectSeldomWhileSmall() {
	const headroom = 200 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*headroom/(live[0].Value.Uint64()+1), 100), seldomPercent)))
	runtime.SetFinalizer(new(*int), func(**int) { collectSeldomWhileSmall() })
}
