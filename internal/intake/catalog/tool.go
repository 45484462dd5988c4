package catalog

import (
	"tare/internal/base/jsontree"
	"tare/internal/intake/paste"
)

// Tool is a tool definition in MCP's spelling, whatever form it came in. It
// never changes.
type Tool struct {
	// JSON is the whole definition; the other fields point into it.
	JSON        jsontree.Value
	Name        string
	Description *jsontree.Value // a string, or nil
	Schema      *jsontree.Value // an object, or nil
	Effect      Effect
	// Deferred is set when a request marks the tool with defer_loading, so that
	// the model gets it only after a search.
	Deferred bool
	// Abridged is set when the definition shows that the real one is longer.
	Abridged bool
	// Excerpt is set when the input shows that tools beside this one were left
	// out, other than by a nextCursor. It is no part of JSON.
	Excerpt bool

	lost string // how text was lost from it, if it holds a marker of that
	memo []remembered
}

// summedUpFrom is the field that keeps the list of arguments from which a schema
// was made, so that a saved tool is still known to be abridged.
const summedUpFrom = "argumentSummary"

// NewTool wraps a definition that is already in MCP's spelling.
func NewTool(definition jsontree.Value) *Tool {
	t := toolOf(definition)
	t.lost = lostIn(t)
	t.Abridged = t.lost != "" && t.lost != paste.ByEncoding || definition.Get(summedUpFrom) != nil
	return t
}

// Edited returns the tool with another definition. What its source had lost stays lost.
func (t *Tool) Edited(definition jsontree.Value) *Tool {
	edited := toolOf(definition)
	edited.lost, edited.Abridged, edited.Excerpt = t.lost, t.Abridged, t.Excerpt
	return edited
}

func toolOf(definition jsontree.Value) *Tool {
	return &Tool{
		JSON:        definition.As(""),
		Name:        definition.Get("name").Str(),
		Description: definition.Get("description"),
		Schema:      definition.Get("inputSchema"),
		Effect:      effect(definition.Get("annotations")),
		Deferred:    definition.Get("defer_loading").True(),
	}
}

// LowerBound reports whether the server's real tools take more tokens than
// those that are counted: a page or other tools are missing, or a tool that is
// on is abridged.
func (s Server) LowerBound() bool {
	for i, t := range s.Tools {
		if t.Excerpt || t.Abridged && s.On(i) {
			return true
		}
	}
	return s.Partial
}

// Sent returns the three fields that a model can be sent.
func (t *Tool) Sent() jsontree.Value {
	sent := jsontree.NewObject(jsontree.NewString(t.Name).As("name"))
	for _, field := range []*jsontree.Value{t.Description, t.Schema} {
		if field != nil {
			sent.Items = append(sent.Items, *field)
		}
	}
	return sent
}

type bytesKey struct{}

// Bytes returns about how long Sent is as minified JSON.
func (t *Tool) Bytes() int {
	return Memo(t, bytesKey{}, func() int {
		const punctuation = 4
		sent, bytes := t.Sent(), 0
		sent.Walk(func(v *jsontree.Value) { bytes += len(v.Key) + len(v.Text) + punctuation + min(len(v.Key), 1) })
		return bytes
	})
}

// Unsent returns the names of the fields that no model is sent.
func (t *Tool) Unsent() []string {
	var names []string
	for _, m := range t.JSON.Drop("name", "description", "inputSchema").Items {
		names = append(names, m.Key)
	}
	return names
}

// Effect is what a tool's annotations claim about calling it.
type Effect int

// The effects, from the server's own unverified hints.
const (
	Undeclared Effect = iota
	ReadOnly
	Writes     // not read-only, and declared not destructive
	MayDestroy // not read-only, with no word on destruction
	Destructive
)

func effect(hints *jsontree.Value) Effect {
	readOnly, destructive := hints.Get("readOnlyHint"), hints.Get("destructiveHint")
	switch {
	case readOnly.True():
		return ReadOnly
	case destructive.True():
		return Destructive
	case destructive.Is(jsontree.Bool):
		return Writes
	case readOnly.Is(jsontree.Bool):
		return MayDestroy
	}
	return Undeclared
}

// Memo returns compute's result, which is worked out once for a tool and key
// and freed with the tool. Each caller uses a key type of its own. It is not
// safe for concurrent use.
func Memo[T any](t *Tool, key any, compute func() T) T {
	for i := len(t.memo) - 1; i >= 0; i-- {
		if t.memo[i].key == key {
			return t.memo[i].value.(T)
		}
	}
	v := compute()
	t.memo = append(t.memo, remembered{key: key, value: v})
	return v
}

// remembered is a result of [Memo]. A tool has about a dozen, which are quicker
// to go through than a key is to hash.
type remembered struct{ key, value any }
