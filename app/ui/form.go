package ui

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/internal/base/phrase"
)

// Form is the state of the page's controls that is no value of anything.
type Form struct {
	// Drafts holds text as it was typed, which may be spelled otherwise than its
	// value, or be no value at all.
	Drafts map[Control]Draft
	// Open holds the disclosures that were opened or closed, by id.
	Open map[string]bool
	// Pages holds the page that each long list shows, by id.
	Pages map[string]int
}

// Control is a field, named by the action that it sends.
type Control struct {
	Name action.Name
	Arg  string
}

// Draft is the text in a field.
type Draft struct {
	Text string
	// Fault says what is wrong with it, or is empty.
	Fault string
	// Before is the value from before the typing began. It holds while the text
	// has a fault.
	Before string
	// IsBeingTyped is set until the user does anything else.
	IsBeingTyped bool
}

// NewForm returns a form on which nothing has been done.
func NewForm() Form {
	return Form{Drafts: map[Control]Draft{}, Open: map[string]bool{}, Pages: map[string]int{}}
}

// ID returns the id of a control's element.
func (c Control) ID() string { return strings.TrimSuffix(string(c.Name)+"-"+c.Arg, "-") }

// Input is a field for one line of text.
type Input struct {
	Control
	// ElementID is needed only if the page has the same control twice.
	ElementID          string
	Label, Value, Hint string
	Placeholder        string
	// Fault is for a control that has no drafts.
	Fault string
	// Mode is the inputmode; it is "text" if empty.
	Mode string
	// Unlabelled keeps the label for screen readers alone.
	Unlabelled bool
}

// noTyping keeps the browser from remembering or sending what is typed.
func noTyping() g.Node {
	return g.Group{h.AutoComplete("off"), g.Attr("spellcheck", "false"), g.Attr("autocapitalize", "off")}
}

// Field draws an input with its label, and any fault beside it. A draft takes
// the place of the value.
func (f Form) Field(in Input, more ...g.Node) g.Node {
	if draft, typed := f.Drafts[in.Control]; typed {
		in.Value, in.Fault = draft.Text, draft.Fault
	}
	id := cmp.Or(in.ElementID, in.ID())
	var described []string
	if in.Hint != "" {
		described = append(described, id+"-hint")
	}
	if in.Fault != "" {
		described = append(described, id+"-fault")
	}
	return Div("field", h.ID(id+"-field"),
		h.Label(h.For(id), g.If(in.Unlabelled, h.Class("unseen")), Text(in.Label)),
		h.Input(h.ID(id), h.Type("text"), g.Attr("inputmode", cmp.Or(in.Mode, "text")), h.Value(in.Value),
			Act(in.Name, in.Arg), noTyping(), g.Group(more),
			g.If(in.Placeholder != "", h.Placeholder(in.Placeholder)),
			g.If(in.Fault != "", h.Aria("invalid", "true")),
			g.If(described != nil, h.Aria("describedby", strings.Join(described, " ")))),
		Note(in.Hint, h.ID(id+"-hint")),
		Para("fault", in.Fault, h.ID(id+"-fault"), h.Role("alert")),
	)
}

// Lines draws a field for several lines of text.
func Lines(in Input, rows int, more ...g.Node) g.Node {
	return Div("field", h.ID(in.ID()+"-field"),
		h.Label(h.For(in.ID()), g.Text(in.Label)),
		h.Textarea(h.ID(in.ID()), Act(in.Name, in.Arg), h.Rows(strconv.Itoa(rows)), noTyping(),
			h.Placeholder(in.Placeholder), g.Group(more),
			g.Text("\n"+in.Value)), // the parser drops a first line break
	)
}

// Checkbox sends its control's action with the value "true" or "false".
func Checkbox(c Control, on bool, more ...g.Node) g.Node {
	return h.Input(h.Type("checkbox"), h.AutoComplete("off"), Act(c.Name, c.Arg), g.If(on, h.Checked()), g.Group(more))
}

// Tick is a checkbox with a label.
func Tick(c Control, label string, on bool) g.Node {
	return h.Label(h.Class("tick"), Checkbox(c, on, h.ID(c.ID())), h.Span(Text(label)))
}

// Option is a choice of a Picker.
func Option(value, label, chosen string) g.Node {
	return h.Option(h.Value(value), g.If(value == chosen, h.Selected()), Text(label))
}

// Picker is a labelled select.
func Picker(c Control, label string, options ...g.Node) g.Node {
	return Div("picker", h.ID(c.ID()+"-field"),
		h.Label(h.For(c.ID()), g.Text(label)),
		h.Select(h.ID(c.ID()), h.AutoComplete("off"), Act(c.Name, c.Arg), g.Group(options)))
}

// Takes makes an element load the files or text that are dropped on it at a place.
func Takes(place string) g.Node { return h.Data("takes", place) }

// PasteBox takes text without showing it: the shim loads a paste at once, and
// puts it in the box only if it fails. Its button loads what was typed.
func PasteBox(id, place, placeholder string) g.Node {
	return h.Textarea(h.ID(id), h.Data("box", ""), Takes(place), h.Placeholder(placeholder), noTyping())
}

// Submit is the button of a PasteBox.
func Submit(boxID, label string) g.Node {
	return h.Button(h.Type("button"), h.Class("primary"), h.Data("submit", boxID), g.Text(label))
}

// FilePicker is a button that loads files at a place. Its input's further
// attributes, such as multiple, may be nil.
func FilePicker(kind, place string, attributes g.Node, label ...g.Node) g.Node {
	return h.Label(h.Class(strings.TrimSpace("button "+kind)), g.Group(label),
		h.Input(h.Type("file"), h.Class("unseen"), Takes(place), attributes))
}

// IsOpen reports whether a disclosure is open.
func (f Form) IsOpen(id string, atFirst bool) bool {
	open, chosen := f.Open[id]
	return open || !chosen && atFirst
}

// Disclosure is closed at first, and draws its content only while it is open.
// Its summary takes the focus as id-summary.
func (f Form) Disclosure(id string, summary g.Node, content func() g.Node) g.Node {
	open := f.IsOpen(id, false)
	return h.Details(h.ID(id), Act(action.Disclose, id), g.If(open, g.Attr("open")),
		h.Summary(h.ID(id+"-summary"), summary),
		g.Iff(open, func() g.Node { return Div("disclosed", content()) }))
}

// Toggle is a button that opens or closes something that stands elsewhere.
func (f Form) Toggle(kind, label, id string, more ...g.Node) g.Node {
	open := f.IsOpen(id, false)
	return Button(kind, label, action.Disclose, id, h.ID(id+"-toggle"), h.Value(strconv.FormatBool(!open)),
		h.Aria("expanded", strconv.FormatBool(open)), g.Group(more))
}

// PageRows is the most rows that a list shows at a time.
const PageRows = 200

// Paged returns the rows of a list's current page, and the means to turn it.
// Turning moves the focus to id-title, if the page has that.
func Paged[T any](f Form, id string, all []T) ([]T, g.Node) {
	if len(all) <= PageRows {
		return all, nil
	}
	last := (len(all) - 1) / PageRows
	page := max(0, min(f.Pages[id], last))
	from, to := page*PageRows, min(len(all), (page+1)*PageRows)
	return all[from:to], Pager(id, page, last, phrase.Number(from+1)+" to "+phrase.Number(to)+" of "+phrase.Number(len(all)))
}

// Pager turns the pages of what has an id.
func Pager(id string, page, last int, position string) g.Node {
	turn := func(label string, to int) g.Node {
		return Button("small", label, action.Turn, id, h.Value(strconv.Itoa(to)), Unusable(to < 0 || to > last))
	}
	return Div("row pager", turn("Previous", page-1), Span("", position), turn("Next", page+1))
}
