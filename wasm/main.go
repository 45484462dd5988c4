//go:build js && wasm

// Command wasm is the page's engine. It runs in a worker, where
// static/worker.js hands it actions as globalThis.tare.update.
package main

import (
	"runtime"
	"runtime/debug"
	"syscall/js"

	"tare/app"
	"tare/internal/tokens"
)

var host = js.Global().Get("tare")

// probes are actions that only a build for the benchmark has.
var probes map[string]func(*tokens.Set, app.Action) string

func main() {
	// The collector has no thread of its own here, so every cycle is a pause.
	// The first waits for 48 MB, which a 2 MB catalog does not need; later ones
	// come when the heap has tripled, or sooner near the limit.
	debug.SetGCPercent(1200)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 200)
	debug.SetMemoryLimit(224 << 20)

	set := tokens.NewSet(vocabulary)
	page := app.New(set, func(done, total int) { host.Call("progress", done, total) })
	host.Set("update", js.FuncOf(func(_ js.Value, args []js.Value) any {
		action := fromJS(args[0])
		if probe := probes[action.Name]; probe != nil {
			return toJS(app.Reply{Say: probe(set, action)})
		}
		return toJS(page.Update(action))
	}))
	select {}
}

func vocabulary(name tokens.Vocabulary) []byte {
	return bytesOf(host.Get("vocabularies").Get(string(name)))
}

func bytesOf(array js.Value) []byte {
	b := make([]byte, array.Length())
	js.CopyBytesToGo(b, array)
	return b
}

func fromJS(v js.Value) app.Action {
	action := app.Action{Name: v.Get("name").String(), Arg: v.Get("arg").String(), Value: v.Get("value").String()}
	inputs := v.Get("inputs")
	for i := range inputs.Length() {
		in := inputs.Index(i)
		action.Inputs = append(action.Inputs, app.Input{ID: in.Get("id").Int(), File: in.Get("file").String(), Bytes: bytesOf(in.Get("bytes")), TooLarge: in.Get("tooLarge").Truthy()})
		in.Delete("bytes") // Go holds a JavaScript value until its own collector next runs
	}
	return action
}

func toJS(r app.Reply) map[string]any {
	keep := make([]any, len(r.Keep))
	for i, id := range r.Keep {
		keep[i] = id
	}
	return map[string]any{
		"html": r.HTML, "snapshot": r.Snapshot, "keep": keep, "refused": r.Refused, "more": r.More,
		"focus": r.Focus, "say": r.Say, "file": r.File, "download": r.Download,
	}
}
