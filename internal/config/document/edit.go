package document

import (
	"fmt"
	"slices"
	"strings"

	"tare/internal/jsontree"
)

// splice puts text in the place of a span.
type splice struct {
	Span
	text string
}

func insertion(at int, text string) splice { return splice{Span: Span{Start: at, End: at}, text: text} }

// apply makes splices that do not overlap. If the result does not parse, the
// document stays as it was.
func (d *Document) apply(splices ...splice) error {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.Start - b.Start })
	var text strings.Builder
	at := 0
	for _, s := range splices {
		text.WriteString(d.Text[at:s.Start])
		text.WriteString(s.text)
		at = s.End
	}
	text.WriteString(d.Text[at:])
	edited, err := Parse(d.Syntax, text.String())
	if err != nil {
		return fmt.Errorf("the edit would break it: %w", err)
	}
	*d = edited
	return nil
}

func unexpected(path []string) error {
	return fmt.Errorf("the value of %q is not of the expected kind", strings.Join(path, "."))
}

// Set puts a value under a path, in the place of a scalar or as a new member.
// In JSON it also creates the objects on the way.
func (d *Document) Set(path []string, value jsontree.Value) error {
	old := d.Root.Get(path...)
	if old == nil {
		last := len(path) - 1
		return d.Add(path[:last], value.As(path[last]))
	}
	if old.Is(jsontree.Object) || old.Is(jsontree.Array) || old.End == 0 {
		return unexpected(path)
	}
	return d.apply(splice{Span: Span{Start: old.Start, End: old.End}, text: d.inline(value)})
}

// Add puts members, whose keys must be new, at the end of the object under a
// path. In JSON it creates that object if need be.
func (d *Document) Add(path []string, members ...jsontree.Value) error {
	object := d.Root.Get(path...)
	switch {
	case len(members) == 0:
		return nil
	case d.Syntax == JSON && (object == nil || object.Is(jsontree.Null)):
		return d.Set(path, jsontree.NewObject(members...))
	case !object.Is(jsontree.Object), d.Syntax == TOML && object.table.lastEnd == 0:
		return unexpected(path)
	case d.Syntax == TOML:
		return d.apply(d.addToTable(object.table, members))
	case d.Syntax == FrontMatter:
		return d.apply(d.addToFrontMatter(members))
	}
	return d.apply(d.appendTo(object, members)...)
}

// Append puts strings at the end of the array under a path, which it creates if
// need be.
func (d *Document) Append(path []string, texts ...string) error {
	return d.Insert(path, len(d.Root.Get(path...).Strings()), texts...)
}

// Insert is Append at an index. A YAML list without brackets only grows at its
// end.
func (d *Document) Insert(path []string, index int, texts ...string) error {
	array := d.Root.Get(path...)
	values := jsontree.ArrayOf(texts, jsontree.NewString)
	switch {
	case len(texts) == 0:
		return nil
	case array == nil, array.Is(jsontree.Null):
		return d.Set(path, values)
	case !array.Is(jsontree.Array), array.block && d.Syntax == TOML:
		return unexpected(path)
	case array.block:
		return d.apply(d.appendToBlock(array, values.Items))
	case index < len(array.Items):
		return d.apply(d.insertBefore(array.Items[index], values.Items))
	}
	return d.apply(d.appendTo(array, values.Items)...)
}

// Remove takes the scalars that drop accepts out of the array or JSON object
// under a path, if there is one. Their comments stay.
func (d *Document) Remove(path []string, drop func(index int, item *Node) bool) error {
	container := d.Root.Get(path...)
	if container == nil {
		return nil
	}
	dropped := map[*Node]bool{}
	for i, item := range container.Items {
		if !item.Is(jsontree.Object) && !item.Is(jsontree.Array) && drop(i, item) {
			dropped[item] = true
		}
	}
	switch {
	case len(dropped) == 0:
		return nil
	case container.block:
		return d.apply(d.removeFromBlock(container, dropped)...)
	}
	return d.apply(d.removeFrom(container, dropped)...)
}
