//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector spaces the garbage collector's cycles. It has no thread of its
// own here, so every cycle is a pause.
func paceCollector() {
	const firstLive = 4 << 20 // as the runtime assumes
	debug.SetGCPercent(headroom(firstLive))
	afterEachCycle(func() { debug.SetGCPercent(headroom(max(liveBytes(), firstLive))) })
}

// headroom returns the percent by which the heap may grow until the next cycle.
// A small one gets room for a 2 MB catalog. A tab never gets memory back, so a
// large one grows by less. A fixed limit would not do: a heap that outgrew it
// would be collected without end.
func headroom(live int64) int {
	const room, comfortable, least, most = 48 << 20, 200 << 20, 40, 200
	return int(max(min(100*(comfortable-live)/live, most), 100*room/live, least))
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
