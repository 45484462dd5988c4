package compare

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/base/schema"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
)

// details returns what differs between two versions of a tool, first what breaks callers.
func details(before, after *catalog.Tool) []Detail {
	if before == after || before.JSON.JSON() == after.JSON.JSON() {
		return nil
	}
	w := walker{oldRoot: before.Schema, newRoot: after.Schema, seen: map[[2]*jsontree.Value]bool{}}
	w.found = reworded("description", before.Description.Str(), after.Description.Str())
	w.schemas("", before.Schema, after.Schema)
	if w.found == nil && before.Sent().JSON() != after.Sent().JSON() {
		w.note(false, "the schema is written differently")
	}
	w.hints(before.JSON.Get("annotations"), after.JSON.Get("annotations"))
	if !isSame(before.JSON.Get("outputSchema"), after.JSON.Get("outputSchema")) {
		w.note(false, "the output schema changed")
	}
	breaking := stdx.Filter(w.found, func(d Detail) bool { return d.Breaks })
	return append(breaking, stdx.Except(w.found, func(d Detail) bool { return d.Breaks })...)
}

// walker goes through two versions of a schema side by side.
type walker struct {
	oldRoot, newRoot *jsontree.Value
	// seen has the pairs that references have led to, since they may lead in a circle.
	seen  map[[2]*jsontree.Value]bool
	index map[*jsontree.Value]map[string]*jsontree.Value
	found []Detail
}

func (w *walker) note(breaks bool, text string) {
	w.found = append(w.found, Detail{Text: text, Breaks: breaks})
}

func isSame(a, b *jsontree.Value) bool {
	sorted := jsontree.Style{Sorted: true}
	return a == b || a != nil && b != nil && sorted.Format(a) == sorted.Format(b)
}

func shown(v *jsontree.Value) string {
	if v == nil {
		return "unset"
	}
	return display.Line(display.Clip(v.JSON(), 80))
}

func (w *walker) membersOf(object *jsontree.Value) map[string]*jsontree.Value {
	if w.index == nil {
		w.index = map[*jsontree.Value]map[string]*jsontree.Value{}
	}
	if w.index[object] == nil {
		w.index[object] = schema.Index(object)
	}
	return w.index[object]
}

// followed returns what a local reference points at, or else s.
func (w *walker) followed(root, s *jsontree.Value) *jsontree.Value {
	keys, isLocal := schema.Pointer(s.Get("$ref").Str())
	target := root
	for _, key := range keys {
		target = w.membersOf(target)[key]
	}
	if !isLocal || target == nil {
		return s
	}
	return target
}

// schemas compares the two versions of the parameter at a path, which is empty for the root.
func (w *walker) schemas(path string, before, after *jsontree.Value) {
	name := cmp.Or(display.Name(path), "the arguments")
	w.found = append(w.found, reworded("description of "+name, before.Get("description").Str(), after.Get("description").Str())...)
	if oldTarget, newTarget := w.followed(w.oldRoot, before), w.followed(w.newRoot, after); oldTarget != before || newTarget != after {
		pair := [2]*jsontree.Value{oldTarget, newTarget}
		if w.seen[pair] {
			return
		}
		w.seen[pair], before, after = true, oldTarget, newTarget
	}
	w.types(name, before, after)
	w.enums(name, before, after)
	w.bounds(name, before, after)
	w.properties(path, before, after)
	if before.Get("items") != nil && after.Get("items") != nil {
		w.schemas(path+"[]", before.Get("items"), after.Get("items"))
	}
	for _, keyword := range schema.Compositions {
		old, now := before.Get(keyword), after.Get(keyword)
		for i := 0; old.Len() == now.Len() && i < old.Len(); i++ {
			w.schemas(path, &old.Items[i], &now.Items[i])
		}
	}
}

// typesOf returns the types that a schema allows, or nil for any.
func typesOf(s *jsontree.Value) []string {
	var types []string
	for kind := range s.Get("type").All() {
		types = append(types, kind.Str())
	}
	for alternative := range s.First("anyOf", "oneOf").All() {
		types = append(types, cmp.Or(alternative.Get("type").Str(), "another schema"))
	}
	types = phrase.Present(append(types, s.Get("type").Str())...)
	slices.Sort(types)
	return slices.Compact(types)
}

func (w *walker) types(name string, before, after *jsontree.Value) {
	old, now := typesOf(before), typesOf(after)
	if slices.Equal(old, now) {
		return
	}
	allows := stdx.Set(now)
	isLost := func(kind string) bool { return !allows[kind] && (kind != "integer" || !allows["number"]) }
	isRoot := before == w.oldRoot // whose value is always an object
	words := func(types []string) string { return display.Name(cmp.Or(strings.Join(types, " or "), "any")) }
	w.note(!isRoot && len(now) > 0 && (len(old) == 0 || slices.ContainsFunc(old, isLost)), "type of "+name+": "+words(old)+" → "+words(now))
}

func (w *walker) enums(name string, before, after *jsontree.Value) {
	values := func(s *jsontree.Value) []string {
		var all []string
		for value := range s.Get("enum").All() {
			all = append(all, shown(value))
		}
		return all
	}
	old, now := values(before), values(after)
	had, has := stdx.Set(old), stdx.Set(now)
	went, came := stdx.Except(old, func(v string) bool { return has[v] }), stdx.Except(now, func(v string) bool { return had[v] })
	const most = 6
	switch {
	case old == nil && now != nil:
		w.note(true, name+" now takes only "+phrase.List(now, most))
	case old != nil && now == nil:
		w.note(false, name+" is no longer held to a list of values")
	default:
		if len(went) > 0 {
			w.note(true, name+" no longer takes "+phrase.List(went, most))
		}
		if len(came) > 0 {
			w.note(false, name+" also takes "+phrase.List(came, most))
		}
	}
}

var boundKeywords = []string{
	"minimum", "exclusiveMinimum", "minLength", "minItems", "maximum", "exclusiveMaximum", "maxLength", "maxItems",
	"pattern", "format", "const", "default", "additionalProperties",
}

func (w *walker) bounds(name string, before, after *jsontree.Value) {
	for _, keyword := range boundKeywords {
		if old, now := before.Get(keyword), after.Get(keyword); !isSame(old, now) {
			w.note(isTighter(keyword, old, now), keyword+" of "+name+": "+shown(old)+" → "+shown(now))
		}
	}
}

func isTighter(keyword string, before, after *jsontree.Value) bool {
	switch {
	case after == nil, keyword == "default", keyword == "format":
		return false
	case keyword == "additionalProperties":
		return after.Is(jsontree.Bool) && !after.True()
	case !before.Is(jsontree.Number) || !after.Is(jsontree.Number) || keyword == "const":
		return true
	}
	old, _ := strconv.ParseFloat(before.Text, 64) // out of range gives infinity, which compares rightly
	now, _ := strconv.ParseFloat(after.Text, 64)
	if strings.Contains(strings.ToLower(keyword), "min") {
		return now > old
	}
	return now < old
}

func (w *walker) properties(path string, before, after *jsontree.Value) {
	old, now := schema.Index(before.Get("properties")), schema.Index(after.Get("properties"))
	wasRequired, isRequired := schema.Required(before), schema.Required(after)
	pathOf := func(key string) string { return strings.TrimPrefix(phrase.Prefix(path, 200)+"."+key, ".") }
	for parameter := range before.Get("properties").All() {
		name := "parameter " + display.Name(pathOf(parameter.Key))
		if wasRequired[parameter.Key] {
			name = "required " + name
		}
		if now[parameter.Key] == nil {
			w.note(true, name+" is gone")
		}
	}
	for parameter := range after.Get("properties").All() {
		key, name := parameter.Key, display.Name(pathOf(parameter.Key))
		switch {
		case old[key] == nil && isRequired[key]:
			w.note(true, "new required parameter "+name)
		case old[key] == nil:
			w.note(false, "new parameter "+name)
		case isRequired[key] && !wasRequired[key]:
			w.note(true, name+" is now required")
		case wasRequired[key] && !isRequired[key]:
			w.note(false, name+" is no longer required")
		}
		if old[key] != nil {
			w.schemas(pathOf(key), old[key], parameter)
		}
	}
}

// hints compares annotations. A client may run a read-only tool without asking, or allow only such tools.
func (w *walker) hints(before, after *jsontree.Value) {
	old, now := schema.Index(before), schema.Index(after)
	either := maps.Clone(old)
	maps.Copy(either, now)
	for _, key := range slices.Sorted(maps.Keys(either)) {
		if !isSame(old[key], now[key]) {
			w.note(key == "readOnlyHint" && old[key].True(), display.Name(key)+": "+shown(old[key])+" → "+shown(now[key]))
		}
	}
}
