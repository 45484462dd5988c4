package answer

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
	"tare/internal/usage"
	"tare/internal/workspace"
)

// Action is something worth doing: it prevents harm, or saves at least
// [WorthSaving] tokens on every call.
type Action struct {
	Kind ActionKind
	Text string
	// Saves is the tokens that it takes off every call; it may be 0.
	Saves int
	// Servers has, for a trim or a repair, the places of those to wrap.
	Servers []int
	// Items has the places of the rows of the start that it is about.
	Items []int

	harm harm
	// isMinor is set for a remedy that saves too little for the verdict.
	isMinor bool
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
	// Apply is to put the plan into the config again.
	Apply ActionKind = "apply"
	// SwitchOffUnusedItems is to switch off the skills and the like that the logs never use.
	SwitchOffUnusedItems ActionKind = "unused-skills"
	// Grown is to deal with an item that grew when another was switched off.
	Grown ActionKind = "grown"
	// Shorten is to edit a memory file.
	Shorten ActionKind = "memory"
	// CapResults is to have the client cut long results, and AvoidPauses to lose the cache less.
	CapResults  = ActionKind(usage.CapResults)
	AvoidPauses = ActionKind(usage.AvoidPauses)
	// Route is to load the tools in the way that the comparison recommends.
	Route ActionKind = "route"
	// LoadOnDemand is to change the setting that keeps the client from deferring tools.
	LoadOnDemand ActionKind = "loading"
)

// harm ranks what an action prevents.
type harm int

const (
	harmless harm = iota
	drift
	loss
	doubtfulRejection
	crowding
	breakage
	unsafe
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
		action.Text = "Keep what you need, below " + phrase.Number(w.Limit)
		action.Saves = w.Tools - w.Limit
	} else {
		action.Kind = Widen
		action.Text = "Set a larger window: " + phrase.Number(w.Reserve+w.Instructions+w.Items) + " of its " +
			phrase.Count(w.Size, "token") + " are taken before any tool"
	}
	return []Action{action}
}

func (c *Cost) findingActions(findings []check.Finding) []Action {
	var actions []Action
	var misnamed, unsafeRows, losing []int
	unsafeIn := ""
	for _, f := range findings {
		switch {
		case !c.applies(f):
		case f.Kind == "tool-count" && c.Sheet.Client.Loads.Cap == 0: // a client with a cap keeps within it by itself
			actions = append(actions, Action{
				Kind:    Choose,
				Text:    "Keep fewer tools: " + strings.TrimSuffix(f.Evidence, "."),
				harm:    rejection,
				verdict: "This many tools will be rejected.",
			})
		case f.Kind == "invalid-name" && c.Sheet.Model.Priced():
			misnamed = append(misnamed, f.Row)
		case f.Kind == check.LostParameter:
			losing = append(losing, f.Row)
		case f.Safety() && f.InItem:
			unsafeIn = cmp.Or(unsafeIn, display.Name(f.Server))
		case f.Safety() && f.Row < 0:
			unsafeIn = "a server's instructions"
		case f.Safety():
			unsafeRows = append(unsafeRows, f.Row)
		}
	}
	rejections := check.Rejections(c.Sheet)
	repairs, rejections := c.repairActions(rejections)
	actions = slices.Concat(actions, repairs, c.droppedServerActions(rejections), c.rejectionActions(rejections, misnamed))
	if losing != nil {
		actions = append(actions, Action{
			Kind:    Review,
			Text:    "Review " + c.toolNames(losing) + ", whose parameters do not all reach the model",
			harm:    loss,
			verdict: "These tools fit, but the model does not get every parameter of " + c.toolNames(losing) + ".",
		})
	}
	if unsafeRows == nil && unsafeIn == "" {
		return actions
	}
	where, verdict := unsafeIn, "It all fits, but some of the text needs a look."
	if unsafeRows != nil {
		where = c.toolNames(unsafeRows)
	}
	switch {
	case c.Window.Overflows || c.Window.Crowded:
		verdict = "Some of the text needs a look, and these tools crowd the window."
	case !c.Start.Known:
		verdict = "These tools fit, but some of their text needs a look."
	}
	return append(actions, Action{
		Kind:    Review,
		Text:    "Review suspicious text in " + where,
		harm:    unsafe,
		verdict: verdict,
	})
}

// rejectionActions is about the tools that are sure to be rejected or, without
// any, about those that may be. Tools with a bad name may be. It leaves out those
// that drop their server.
func (c *Cost) rejectionActions(rejections []check.Rejection, misnamed []int) []Action {
	var rows []int
	doubtful := misnamed
	for _, r := range rejections {
		switch {
		case r.Effect == check.ServerDropped:
		case r.Doubtful:
			doubtful = append(doubtful, r.Row)
		default:
			rows = append(rows, r.Row)
		}
	}
	fate, harm := "will be rejected", rejection
	if rows == nil {
		rows, fate, harm = doubtful, "may be rejected", doubtfulRejection
	}
	if rows == nil {
		return nil
	}
	return []Action{{
		Kind:    FixRejected,
		Text:    "Fix or switch off " + c.toolNames(rows) + ", which " + fate,
		harm:    harm,
		verdict: phrase.Count(len(distinct(rows)), "tool") + " " + fate + ".",
	}}
}

// applies reports whether a finding is more than a note, and no switch has dealt with it.
func (c *Cost) applies(f check.Finding) bool {
	if f.DropsServer {
		return check.StillDropsServer(c.Sheet, f.Row)
	}
	return !f.Note && (f.Row < 0 || c.Sheet.Rows[f.Row].On)
}

func distinct(rows []int) []int { return slices.Compact(slices.Sorted(slices.Values(rows))) }

// toolNames names one tool, and counts several.
func (c *Cost) toolNames(rows []int) string {
	rows = distinct(rows)
	if len(rows) == 1 {
		return display.Line(display.Clip(c.Sheet.Rows[rows[0]].Tool.Name, 60))
	}
	return phrase.Count(len(rows), "tool")
}

// PlacesOf returns the places of rows in the workspace that was measured.
func PlacesOf(rows []measure.Row) []workspace.Tool {
	places := make([]workspace.Tool, len(rows))
	for i, row := range rows {
		places[i] = workspace.Tool{Server: row.Server, Index: row.Index}
	}
	return places
}
