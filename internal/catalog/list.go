package catalog

import (
	"errors"
	"fmt"
	"slices"

	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/paste"
	"tare/internal/phrase"
)

// isToolArray reports whether v is an array with a tool in it.
func isToolArray(v *jsontree.Value) bool {
	return v.Is(jsontree.Array) && slices.ContainsFunc(v.Items, func(item jsontree.Value) bool {
		return isTool(&item) || group(&item) != nil
	})
}

// group returns the tools inside an entry of Gemini's or OpenAI's list.
func group(v *jsontree.Value) *jsontree.Value {
	if v.Get("type").Str() == "namespace" {
		return v.Get("tools")
	}
	return v.First("functionDeclarations", "function_declarations")
}

// readList reads every entry of a list, or fails: a list is never shown with
// a tool missing.
func readList(entries []jsontree.Value) (Server, error) {
	var s Server
	var builtIn, bare, repeats, lost []string
	var lostCause string
	var flat []jsontree.Value
	for _, entry := range entries {
		if inner := group(&entry); inner.Is(jsontree.Array) {
			flat = append(flat, inner.Items...)
		} else if entry.Get("cachePoint") == nil {
			flat = append(flat, entry)
		}
	}
	if len(flat) > MaxTools {
		return s, ErrTooManyTools
	}
	for i := range flat {
		entry := &flat[i]
		if isBuiltIn(entry) {
			builtIn = append(builtIn, "entry "+phrase.Number(i+1))
			continue
		}
		t, err := readTool(entry)
		if err != nil {
			return s, fmt.Errorf("tool %s of the list cannot be counted: %w", phrase.Number(i+1), err)
		}
		s.Tools = append(s.Tools, t)
		name := display.Clip(t.Name, 80)
		if t.Schema == nil && entry.Get("type").Str() != "function" {
			bare = append(bare, name)
		}
		if repeatsAKey(unwrap(entry), "name", "description", "inputSchema") {
			repeats = append(repeats, name)
		}
		if t.lost != "" {
			lost, lostCause = append(lost, name), t.lost
		}
	}
	if s.Tools == nil && builtIn != nil {
		return s, errors.New("the request names only a provider's own tools or remote servers, and holds no definitions; paste each server's tools/list response")
	}
	warn := func(names []string, before, after string) {
		if names != nil {
			s.Warnings = append(s.Warnings, before+phrase.List(names, 3)+after)
		}
	}
	warn(lost, "Text is missing from ", ", so the count is not that of the real list: "+lostCause+".")
	warn(builtIn, "Not counted: ", " of the list. A provider's own tools cost tokens too, but their definitions are not in the request.")
	warn(bare, "No input schema came with ", ". A server always sends one, so the real count is probably higher.")
	warn(repeats, "A field stands twice in ", ". The last one is counted, as a client would read it.")
	return s, nil
}

func repeatsAKey(v *jsontree.Value, keys ...string) bool {
	for m := range v.All() {
		if slices.Contains(keys, m.Key) && m != v.Get(m.Key) {
			return true
		}
	}
	return false
}

func lostIn(t *Tool) (cause string) {
	sent := t.Sent()
	sent.Walk(func(v *jsontree.Value) {
		if cause == "" && v.Kind == jsontree.String {
			cause = paste.Lost(v.Text)
		}
	})
	return cause
}
