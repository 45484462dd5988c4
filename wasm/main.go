//go:build js && wasm

// Command wasm is the page's engine. It runs in a worker, where
// static/worker.js hands it actions as globalThis.tare.update.
package main

import (
	"runtime/debug"
	"syscall/js"

	"tare/app"
	"tare/internal/tokens"
)

var host = js.Global().Get("tare")

func main() {
	// The collector has no thread of its own here, so every cycle is a pause.
	// Fewer cycles cost memory, which the limit holds back for large inputs.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(320 << 20)

	page := app.New(tokens.NewSet(vocabulary), func(done, total int) { host.Call("progress", done, total) })
	host.Set("update", js.FuncOf(func(_ js.Value, args []js.Value) any { return toJS(page.Update(fromJS(args[0]))) }))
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
		action.Inputs = append(action.Inputs, app.Input{ID: in.Get("id").Int(), File: in.Get("file").String(), Bytes: bytesOf(in.Get("bytes"))})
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
