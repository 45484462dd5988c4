//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector spaces the garbage collector's cycles. It has no thread of its
// own here, so every cycle is a pause. The first waits for 48 MB, which a 2 MB
// catalog does not need.
func paceCollector() {
	debug.SetGCPercent(1200)
	afterEachCycle(func() { debug.SetGCPercent(headroom(liveBytes())) })
}

// headroom returns the percent by which the heap may grow until the next cycle.
// A tab never gets memory back, so a large heap grows by less. A fixed limit
// would not do: a heap that outgrew it would be collected without end.
func headroom(live int64) int {
	const comfortable, least, most = 200 << 20, 40, 200
	return int(min(max(100*(comfortable-live)/max(live, 1), least), most))
}

func liveBytes() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func afterEachCycle(do func()) {
	runtime.AddCleanup(new([64]byte), func(do func()) {
		do()
		afterEachCycle(do)
	}, do)
}
