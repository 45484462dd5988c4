//go:build js && wasm

// Command wasm is the page's engine. It runs in a worker, where
// static/worker.js hands it actions as globalThis.tare.update.
package main

import (
	"runtime"
	"runtime/debug"
	"sync"
	"syscall/js"
	"time"

	"tare/app"
	"tare/app/action"
	"tare/internal/bert"
	"tare/internal/bert/simd"
	"tare/internal/tokens"
)

var host = js.Global().Get("tare")

// probes are actions that only a build for the benchmark has.
var probes = map[action.Name]func(*tokens.Set, app.Action) string{}

func main() {
	// The collector has no thread of its own here, so every cycle is a pause.
	// The first waits for 48 MB, which a 2 MB catalog does not need; later ones
	// come when the heap has tripled, or sooner near the limit.
	debug.SetGCPercent(1200)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 200)
	const memoryLimit = 224 << 20
	debug.SetMemoryLimit(memoryLimit)

	set := tokens.NewSet(vocabulary)
	page := app.New(app.Host{
		Tokens:   set,
		WarmUp:   true,
		Today:    time.Now(),
		Progress: func(done, total float64, text string) { host.Call("progress", done, total, text) },
		Kernel:   sync.OnceValues(func() (bert.Kernel, error) { return simd.Start(host) }),
		// No cycle frees weights, so they come on top of the limit.
		Hold: func(bytes int64) { debug.SetMemoryLimit(memoryLimit + bytes) },
	})
	host.Set("update", js.FuncOf(func(_ js.Value, args []js.Value) any {
		act := actionFromJS(args[0])
		if probe := probes[act.Name]; probe != nil {
			return replyToJS(app.Reply{Say: probe(set, act)})
		}
		return replyToJS(page.Update(act))
	}))
	select {}
}

func vocabulary(name tokens.Vocabulary) []byte {
	array := host.Get("vocabularies").Get(string(name))
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
