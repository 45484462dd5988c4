package answer

import (
	"slices"

	"tare/internal/check"
	"tare/internal/client"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/trim"
	"tare/internal/workspace"
)

// Action is something worth doing: it prevents harm, or saves at least
// [WorthSaving] tokens on every call.
type Action struct {
	Kind ActionKind
	Text string
	// Saves is the tokens that it takes off every call; it may be 0.
	Saves int
	// Rows are the tools that it is about, as places in the sheet, if it is about
	// particular ones.
	Rows []int

	harm harm
	// verdict is what to say if this action comes first, for a finding.
	verdict string
}

// WorthSaving is the least saving that makes an action.
const WorthSaving = 1000

// ActionKind says what an action is. The values are released.
type ActionKind string

// The kinds of action.
const (
	// Choose is to keep only some tools.
	Choose ActionKind = "choose"
	// Widen is to set a larger window, or a smaller reserve.
	Widen ActionKind = "window"
	// FixRejected and Review are to look at findings.
	FixRejected ActionKind = "rejected"
	Review      ActionKind = "review"
	// SwitchOffUnused is to switch off the tools that the logs never call.
	SwitchOffUnused ActionKind = "unused-tools"
	// DropUnusedDefinitions and Trim are changes that keep the tools' meaning.
	DropUnusedDefinitions ActionKind = "unused-definitions"
	Trim                  ActionKind = "trim"
)

// harm ranks what an action prevents.
type harm int

const (
	harmless harm = iota
	unsafe
	crowding
	rejection
	overflow
)

// canFit reports whether any choice of tools would clear the window's warning.
func (c *Cost) canFit() bool { return c.Window.Limit > c.Sheet.Overhead }

func (c *Cost) windowActions() []Action {
	w := c.Window
	action := Action{harm: crowding}
	if w.Overflows {
		action.harm = overflow
	} else if !w.Crowded {
		return nil
	}
	if c.canFit() {
		action.Kind = Choose
		action.Text = "Keep only what you need, within " + phrase.Count(w.Limit, "token")
		action.Saves = w.Tools - w.Limit
	} else {
		action.Kind = Widen
		action.Text = "Set a larger window: " + phrase.Number(w.Reserve+w.Instructions) + " of its " +
			phrase.Count(w.Size, "token") + " are taken before any tool"
	}
	return []Action{action}
}

func (c *Cost) findingActions(findings []check.Finding) []Action {
	rejected := Action{Kind: FixRejected, harm: rejection}
	review := Action{Kind: Review, harm: unsafe}
	var actions []Action
	unsafeServer := false
	for _, f := range findings {
		switch {
		case !c.applies(f):
		case f.Kind == "tool-count":
			actions = append(actions, Action{
				Kind:    Choose,
				Text:    "Keep fewer tools: " + f.Evidence,
				harm:    rejection,
				verdict: "There are too many tools for one request.",
			})
		case f.Kind == "rejected":
			rejected.Rows = append(rejected.Rows, f.Row)
		case f.Safety() && f.Row < 0:
			unsafeServer = true
		case f.Safety():
			review.Rows = append(review.Rows, f.Row)
		}
	}
	rejected.Rows, review.Rows = distinct(rejected.Rows), distinct(review.Rows)
	if n := len(rejected.Rows); n > 0 {
		rejected.verdict = phrase.Count(n, "tool") + " will be rejected."
		rejected.Text = "Fix or switch off " + c.toolNames(rejected.Rows) + ", which will be rejected"
		actions = append(actions, rejected)
	}
	if len(review.Rows) > 0 || unsafeServer {
		review.verdict = "These tools fit, but some of their text needs a look."
		review.Text = "Review suspicious text in a server's instructions"
		if len(review.Rows) > 0 {
			review.Text = "Review suspicious text in " + c.toolNames(review.Rows)
		}
		actions = append(actions, review)
	}
	return actions
}

// applies reports whether a finding is more than a note, and not about a tool
// that is off.
func (c *Cost) applies(f check.Finding) bool { return !f.Note && (f.Row < 0 || c.Sheet.Rows[f.Row].On) }

func distinct(rows []int) []int {
	slices.Sort(rows)
	return slices.Compact(rows)
}

// toolNames names one tool, and counts several.
func (c *Cost) toolNames(rows []int) string {
	if len(rows) == 1 {
		return display.Line(display.Clip(c.Sheet.Rows[rows[0]].Tool.Name, 60))
	}
	return phrase.Count(len(rows), "tool")
}

// usageActions offers to switch off what was never called, if the logs are
// enough to judge by.
func (c *Cost) usageActions() []Action {
	if c.Workspace.Usage.Empty() {
		return nil
	}
	report := c.Workspace.Usage.Report(c.Sheet)
	if report.TooFew || len(report.Unused) == 0 {
		return nil
	}
	without := c.Workspace.Switch(false, PlacesOf(report.Unused))
	saves := c.Headline.Tokens - CostOf(without, c.Sheet.Follow(without.Catalog()), c.Today).Headline.Tokens
	if saves < WorthSaving || c.Loading == client.DeferredUnknown {
		return nil
	}
	text := "Switch off the " + phrase.Count(len(report.Unused), "tool") + " that you never called"
	return []Action{{Kind: SwitchOffUnused, Text: text, Saves: saves}}
}

// PlacesOf returns the places of rows in the workspace that was measured.
func PlacesOf(rows []measure.Row) []workspace.Tool {
	places := make([]workspace.Tool, len(rows))
	for i, row := range rows {
		places[i] = workspace.Tool{Server: row.Server, Index: row.Index}
	}
	return places
}

// trimActions offers the trims that keep the meaning, where every definition is
// sent on every call.
func (c *Cost) trimActions(step func()) []Action {
	if c.Loading != client.Eager {
		return nil
	}
	return trimActions(c.Sheet, step)
}

func trimActions(sheet *measure.Sheet, step func()) []Action {
	if saved := trim.Lossless().Saving(sheet, step).Tokens; saved >= WorthSaving {
		return []Action{{Kind: Trim, Text: "Trim", Saves: saved}}
	}
	return nil
}
