//go:build js && wasm

package main

import (
	"errors"
	"io"
	"syscall/js"

	"tare/app"
	"tare/app/action"
	"tare/internal/intake/input"
)

// The messages of static/types.d.ts, to and from Go's values.

func actionFromJS(v js.Value) app.Action {
	act := app.Action{
		Name:  action.Name(v.Get("name").String()),
		Arg:   v.Get("arg").String(),
		Value: v.Get("value").String(),
		Quiet: v.Get("quiet").Truthy(),
	}
	inputs := v.Get("inputs")
	for i := range inputs.Length() {
		name, size := inputs.Index(i).Get("name").String(), int64(host.Call("sizeOf", i).Float())
		act.Inputs = append(act.Inputs, input.Input{Name: name, Size: size, Data: content{index: i, size: size}})
	}
	return act
}

// content is an input of the action at hand, which the worker reads in slices. Go
// holds no JavaScript value for it, which would live until Go's collector ran.
type content struct {
	index int
	size  int64
}

// wasRead says, for each slice or vocabulary that the worker had to fetch, whether it could.
var wasRead = make(chan bool, 1)

var errUnreadable = errors.New("the file could not be read; it may have changed since it was chosen")

func (c content) ReadAt(p []byte, offset int64) (int, error) {
	const mostAtOnce = 4 << 20
	read := 0
	for read < len(p) && offset < c.size {
		n := host.Call("read", c.index, float64(offset), min(len(p)-read, mostAtOnce)).Int()
		if n == 0 && !<-wasRead {
			return read, errUnreadable
		}
		js.CopyBytesToGo(p[read:read+n], host.Get("buffer"))
		read += n
		offset += int64(n)
	}
	if read < len(p) {
		return read, io.EOF
	}
	return read, nil
}

func replyToJS(r app.Reply) map[string]any {
	journal := make([]any, len(r.Journal))
	for i, act := range r.Journal {
		journal[i] = actionToJS(act)
	}
	spares := make([]any, len(r.Spares))
	for i, name := range r.Spares {
		spares[i] = string(name)
	}
	return map[string]any{
		"spares":   spares,
		"html":     r.HTML,
		"journal":  journal,
		"refused":  r.Refused,
		"unsaved":  r.Unsaved,
		"more":     r.More,
		"tab":      string(r.Tab),
		"focus":    r.Focus,
		"say":      r.Say,
		"file":     r.File,
		"download": bytesToJS(r.Download),
	}
}

// bytesToJS hands text over byte for byte. As a string it would lose a byte order mark.
func bytesToJS(text string) js.Value {
	array := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(array, []byte(text))
	return array
}

// actionToJS gives the journal a copy of each input.
func actionToJS(act app.Action) map[string]any {
	inputs := make([]any, len(act.Inputs))
	for i, in := range act.Inputs {
		copied := host.Call("startCopy", float64(in.Size))
		_, _ = io.Copy(&copyWriter{}, in.Reader()) // it was read a moment ago
		inputs[i] = map[string]any{"name": in.Name, "content": copied}
	}
	return map[string]any{"name": string(act.Name), "arg": act.Arg, "value": act.Value, "inputs": inputs}
}

// copyWriter fills the copy that the worker has started.
type copyWriter struct{ offset int }

func (w *copyWriter) Write(p []byte) (int, error) {
	js.CopyBytesToJS(host.Get("buffer"), p)
	host.Call("addToCopy", w.offset, len(p))
	w.offset += len(p)
	return len(p), nil
}
