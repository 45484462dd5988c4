//go:build js && wasm

// Command wasm is the page's engine. It runs in a worker, where
// static/worker.js hands it actions as globalThis.tare.update.
package main

import (
	"runtime"
	"sync"
	"syscall/js"
	"time"

	"tare/app"
	"tare/app/action"
	"tare/internal/model/tokens"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/bert/simd"
)

var host = js.Global().Get("tare")

// probes are actions that only a build for the benchmark has.
var probes = map[action.Name]func(*tokens.Set, app.Action) string{}

func main() {
	paceCollector()
	set := tokens.NewSet(vocabulary)
	page := app.New(app.Host{
		Tokens:   set,
		WarmUp:   true,
		Today:    time.Now(),
		Progress: progress,
		Kernel:   sync.OnceValues(func() (bert.Kernel, error) { return simd.Start(host) }),
	})
	host.Set("update", js.FuncOf(func(_ js.Value, args []js.Value) any {
		act := actionFromJS(args[0])
		go func() { // so that it can wait for a file to be read
			if probe := probes[act.Name]; probe != nil {
				host.Call("finish", replyToJS(app.Reply{Say: probe(set, act)}))
			} else {
				host.Call("finish", replyToJS(page.Update(act)))
			}
		}()
		return nil
	}))
	host.Set("resume", js.FuncOf(func(_ js.Value, args []js.Value) any {
		wasRead <- args[0].Bool()
		return nil
	}))
	select {}
}

func vocabulary(name tokens.Vocabulary) []byte {
	array := host.Call("vocabulary", string(name))
	if array.IsUndefined() {
		<-wasRead
		array = host.Call("vocabulary", string(name))
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// progress reports long work. It also lets the collector be paced meanwhile:
// WebAssembly never interrupts a goroutine for another.
func progress(done, total float64, text string) {
	host.Call("progress", done, total, text)
	runtime.Gosched()
}
