package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/paste"
	"tare/internal/phrase"
)

// Read returns the servers in text, or an error that names the cause and the
// next step. A server that does not name itself is named after file, which
// may be empty.
func Read(file, text string) ([]Server, error) {
	r := recogniser{offered: map[string]bool{}}
	rest, err := r.scan(text)
	if err != nil {
		return nil, err
	}
	servers, err := r.servers()
	if err != nil {
		return nil, err
	}
	if len(servers) == 0 {
		return nil, r.refusal(text, rest.Broken)
	}
	// Tools outside a list have no closing bracket to vouch for them.
	if rest.Cut != nil && r.loose != nil {
		return nil, rest.Cut
	} else if rest.Cut != nil && r.warnings == nil {
		r.warn("The list is whole, but the text around it is not, so a page or another server may be missing. See " + rest.Cut.Error() + ".")
	}
	if slices.ContainsFunc(r.asked, func(cursor string) bool { return !r.offered[cursor] }) {
		markExcerpt(servers[0].Tools)
		r.warn("A request asks for a later page, and the page before it is not here, so the total is a lower bound.")
	}
	if rest.Lost != "" {
		r.warn("Tools may be missing: " + rest.Lost + ".")
	}
	servers[0].Warnings = slices.Concat(servers[0].Warnings, r.warnings)
	for i := range servers {
		if servers[i].Name == "" {
			servers[i].Name, servers[i].MadeUp = nameAfter(file)
		}
	}
	return Append(nil, servers...), nil
}

func markExcerpt(tools []*Tool) {
	for _, t := range tools {
		t.Excerpt = true
	}
}

// recogniser collects what the values of one input are.
type recogniser struct {
	messages []message
	loose    []jsontree.Value // tools outside any list
	tools    int
	instead  *Refusal // what the input holds if it holds no tools
	warnings []string
	asked    []string        // the cursors that requests name
	offered  map[string]bool // and those that pages end with
	stream   string          // the log tag of the value at hand
	strings  int             // how many strings enclose it
}

// maxStrings bounds how often JSON is unpacked from a string, and so the time.
const maxStrings = 4

func (r *recogniser) warn(warning string) {
	if len(r.warnings) < 5 && !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

func (r *recogniser) scan(text string) (paste.Rest, error) {
	return paste.Find(text, func(f paste.Found) error {
		if r.strings == 0 {
			r.stream = logTag(f.Before)
		}
		if f.Whole && f.Value.Is(jsontree.Array) && f.Value.Len() == 0 {
			return r.list(nil, nil)
		}
		loose, tools := len(r.loose), r.tools
		err := r.value(&f.Value)
		if f.Elided && r.tools > tools {
			r.warn("A comment such as \"...\" stands for text that was left out, so the count is too low.")
		}
		if f.Comma && len(r.loose) > loose {
			r.warn("These tools were copied from inside a list, without its brackets, so others may be missing.")
		}
		switch {
		case err != nil || f.Torn == nil:
			return err
		case len(r.loose) > loose:
			return f.Torn()
		case r.tools > tools && len(r.warnings) == 0:
			r.warn("The list is whole, but the text around it is not, so a nextCursor or another server may be missing. See " + f.Torn().Error() + ".")
		}
		return nil
	})
}

func (r *recogniser) value(v *jsontree.Value) error {
	switch {
	case v.Is(jsontree.String):
		return r.heldText(v.Text)
	case isToolArray(v):
		return r.list(v, nil)
	case v.Is(jsontree.Array) && v.Len() > 0 && !slices.ContainsFunc(v.Items, notAPair):
		object := jsontree.NewObject(jsontree.ArrayOf(v.Items, func(pair jsontree.Value) jsontree.Value { return pair.Items[1].As(pair.Items[0].Text) }).Items...)
		return r.object(&object)
	case v.Is(jsontree.Array):
		for item := range v.All() {
			if err := r.value(item); err != nil {
				return err
			}
		}
	case v.Is(jsontree.Object):
		return r.object(v)
	}
	return nil
}

// notAPair tells other arrays from Python's list of an object's fields.
func notAPair(v jsontree.Value) bool {
	return v.Kind != jsontree.Array || v.Len() != 2 || v.Items[0].Kind != jsontree.String
}

func (r *recogniser) heldText(text string) error {
	if !paste.MentionsTools(text) && !strings.HasPrefix(text, "{") {
		return nil
	}
	if r.strings == maxStrings {
		return errors.New("the JSON is packed in strings more than four times over; decode it first")
	}
	r.strings++
	_, err := r.scan(text)
	r.strings--
	if r.strings == 0 && errors.As(err, new(*paste.Error)) {
		return fmt.Errorf("in the text held by a quoted string, %w", err)
	}
	return err
}

func (r *recogniser) object(v *jsontree.Value) error {
	if isTool(v) {
		tool := *v
		if unwrap(v).Get("name") == nil && v.Key != "" && v.Key != "properties" && !slices.Contains(wrappers, v.Key) { // a map of names to tools
			tool = v.With(jsontree.NewString(v.Key).As("name"))
		}
		r.loose = append(r.loose, tool)
		return r.count(1)
	}
	r.identity(v)
	if cursor := v.Get("params").First("cursor"); cursor != nil && v.Get("method").Str() == "tools/list" {
		r.asked = append(r.asked, cursor.Text)
	}
	if tools := cmp.Or(v.First("tools", "functions"), group(v)); holdsDefinitions(tools) && !hasOtherLists(v, tools) {
		if repeatsAKey(v, tools.Key) {
			r.warn("The list stands twice under one key. The last one is counted, as a client would read it.")
		}
		return r.list(tools, v)
	}
	refusal, final := explain(v)
	if refusal != nil && (r.instead == nil || refusal.rank > r.instead.rank) {
		r.instead = refusal
	}
	if final {
		return nil
	}
	return r.members(v)
}

// holdsDefinitions tells a list of tools from a list of their names.
func holdsDefinitions(v *jsontree.Value) bool {
	return v.Is(jsontree.Array) && (v.Len() == 0 || slices.ContainsFunc(v.Items, func(item jsontree.Value) bool {
		return item.Kind == jsontree.Object || paste.Lost(item.Str()) != ""
	}))
}

// hasOtherLists reports whether "tools" is only one server of a map.
func hasOtherLists(v, tools *jsontree.Value) bool {
	return slices.ContainsFunc(v.Items, func(m jsontree.Value) bool {
		return m.Key != tools.Key && (isToolArray(&m) || isToolArray(m.Get("tools")))
	})
}

// wrappers are the keys of envelopes; any other key above a list is taken for
// a server's name.
var wrappers = []string{
	"result", "response", "request", "body", "data", "payload", "params", "message", "msg", "log", "text", "json", "json_data",
	"output", "root", "value", "config", "toolConfig", "session", "options", "servers", "mcpServers",
}

// members looks for lists inside an envelope or a map of servers.
func (r *recogniser) members(v *jsontree.Value) error {
	starts := make([]int, 0, v.Len()+1)
	isMap := false
	for m := range v.All() {
		start := len(r.messages)
		if err := r.value(m); err != nil {
			return err
		}
		starts = append(starts, start)
		isMap = isMap || !slices.Contains(wrappers, m.Key) && slices.ContainsFunc(r.messages[start:], message.unkeyedList)
	}
	if !isMap {
		return nil
	}
	starts = append(starts, len(r.messages))
	var passed []string
	for i, m := range v.Items {
		inside := r.messages[starts[i]:starts[i+1]]
		for j := range inside {
			inside[j].key = cmp.Or(inside[j].key, m.Key)
		}
		switch {
		case len(inside) > 0:
		case m.Kind == jsontree.Array && m.Len() == 0:
			r.messages = append(r.messages, message{key: m.Key, isList: true})
		case m.Len() > 0:
			passed = append(passed, display.Clip(m.Key, 80))
		}
	}
	if passed != nil {
		r.warn("No tool list was found under " + phrase.List(passed, 3) + ", so nothing there is counted.")
	}
	return nil
}

func (r *recogniser) count(tools int) error {
	if r.tools += tools; r.tools > MaxTools {
		return ErrTooManyTools
	}
	return nil
}

// list records the tools of an array, with what the object around it says.
func (r *recogniser) list(tools, holder *jsontree.Value) error {
	var entries []jsontree.Value
	if tools != nil {
		entries = tools.Items
	}
	s, err := readList(entries)
	if err != nil {
		return err
	}
	if cursor := holder.First("nextCursor", "next_cursor"); cursor != nil {
		s.Partial, r.offered[cursor.Text] = true, true
	}
	s.Name = cmp.Or(holder.First("server_label", "serverName", "server", "name").Str(),
		holder.First("_meta", "meta").Get("io.modelcontextprotocol/serverInfo").Get("name").Str())
	r.messages = append(r.messages, message{Server: s, isList: true, stream: r.stream})
	return r.count(len(s.Tools))
}
