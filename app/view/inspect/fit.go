package inspect

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/fit"
	"tare/internal/advice/trim"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// fitPanel chooses tools by need, and shows what would stay before it changes
// anything.
func fitPanel(p view.Page) g.Node {
	if !p.IsOpen(view.FitID, false) {
		return nil
	}
	plan, progress := p.Plan()
	return ui.Section(view.FitID, "Keep only what you need", h.Class("card"),
		ui.Div("pair",
			ui.Div("wishes",
				h.P(h.Class("glance"), h.Aria("hidden", "true"), glance(plan.Value)),
				ui.Lines(ui.Input{
					Control:     view.WorkField.Control(),
					Label:       "What you do, one task on each line",
					Value:       p.Fit.Work,
					Placeholder: "fix bugs and commit them\nreview pull requests",
				}, 4),
				serverTicks(p, plan.Value),
				fitOptions(p),
				g.Iff(plan.Known, func() g.Node { return remarks(plan.Value) }),
				p.RankerChooser()),
			ui.Div("",
				p.Meanwhile(progress),
				ui.Awaited(plan, func(plan view.Plan) g.Node { return preview(p, plan, progress.Begun()) }))))
}

// glance is the plan in a line, for a screen on which the preview is out of sight.
func glance(plan view.Plan) g.Node {
	switch {
	case plan.Plan == nil || errors.Is(plan.Err, fit.ErrNothingToGoOn):
		return g.Text("Describe your work, or tick servers.")
	case errors.Is(plan.Err, fit.ErrNoMatch):
		return g.Text("No tool matches yet.")
	case plan.Err != nil:
		return ui.Span("fault", phrase.Sentence(plan.Err.Error()))
	}
	warnings := plan.Warnings()
	return g.Group{
		g.Text("Keeps " + phrase.Count(len(plan.Kept), "tool") + ", " + phrase.Count(plan.Total, "token") + ". "),
		g.Map(warnings[:min(1, len(warnings))], func(warning string) g.Node { return ui.Span("caution", warning) }),
	}
}

// serverTicks has first the servers that the lines choose, so that a tick moves none.
func serverTicks(p view.Page, plan view.Plan) g.Node {
	if plan.Plan == nil {
		return nil
	}
	isSuggested := func(s fit.Server) bool { return s.IsSuggested }
	servers, pager := ui.Paged(p.Form, "fit-servers",
		slices.Concat(stdx.Filter(plan.Servers, isSuggested), stdx.Except(plan.Servers, isSuggested)))
	return h.FieldSet(h.ID("fit-servers"), h.Legend(g.Text("Servers to keep tools from")),
		h.Ul(h.Class("scrolling"), g.Map(servers, func(s fit.Server) g.Node { return serverTick(p, s) })),
		pager)
}

func serverTick(p view.Page, s fit.Server) g.Node {
	server := p.Workspace.Servers[s.Place]
	id, name, isChosen := strconv.Itoa(server.ID), display.Name(server.Name), s.Level != fit.None
	level := ui.Control{Name: action.LevelServer, Arg: id}
	return h.Li(h.ID("fit-server-"+id),
		ui.Tick(ui.Control{Name: action.TickServer, Arg: id}, name, isChosen),
		ui.Span("note", s.ChosenBy()),
		g.If(isChosen, h.Select(h.ID(level.ID()), h.Aria("label", "Tools of "+name), h.AutoComplete("off"), ui.Act(level.Name, id),
			g.Map(fit.Choices, func(choice fit.Level) g.Node {
				return ui.Option(string(choice), phrase.Capital(string(choice)), string(s.Level))
			}))))
}

func fitOptions(p view.Page) g.Node {
	logs := ui.Row(
		ui.Span("note", "Your client's logs show which tools you use."),
		view.GoButton("small", "Add logs", view.Usage, view.UsageID))
	if !p.Workspace.Usage.Empty() {
		logs = g.Group{ui.Note("The tools that your logs show in use come first."), firstWarnings(p.UsageReport().Doubts())}
	}
	off := len(stdx.Filter(p.SwitchedOff(), func(isOff bool) bool { return isOff }))
	return g.Group{
		ui.Div("request",
			p.Field(ui.Input{
				Control:     view.KeepField.Control(),
				Label:       "Tools to keep in any case",
				Value:       p.Fit.Keep,
				Placeholder: "names, with commas between them",
			}),
			p.Field(ui.Input{
				Control:     view.BudgetField.Control(),
				Label:       "Token budget",
				Value:       phrase.Number(p.Fit.Budget.Or(p.Window.Limit)),
				Placeholder: phrase.Number(p.Window.Limit),
			})),
		ui.Tick(view.TrimFirstField.Control(), "Trim first, through tare wrap", p.Fit.Trim),
		ui.Tick(view.NoDestructiveField.Control(), "Leave out tools marked destructive", p.Fit.NoDestructive),
		g.If(off > 0, ui.Tick(view.IncludeOffField.Control(),
			"Also choose from the "+phrase.Count(off, "tool")+" that you switched off", p.Fit.IncludeOff)),
		logs,
	}
}

// preview shows a plan, which is provisional while a model is still at work.
func preview(p view.Page, plan view.Plan, provisional bool) g.Node {
	others := g.Group{
		ui.Button("", "Close", action.Disclose, view.FitID, h.Value("false")),
		g.If(p.Fit.Servers != "" || p.Fit.Ticks != "", ui.Button("quiet", "Clear my ticks", action.ClearTicks, "")),
	}
	switch {
	case errors.Is(plan.Err, fit.ErrNothingToGoOn):
		return g.Group{
			ui.Para("lead", "What do you use these tools for? Describe your work, or tick servers. "+
				"You will see what stays before anything changes."),
			ui.Row(others),
		}
	case provisional && errors.Is(plan.Err, fit.ErrNoMatch):
		return ui.Row(others)
	case plan.Err != nil:
		return g.Group{ui.Row(others), ui.Alert(ui.Para("", phrase.Sentence(plan.Err.Error()))), previewTable(p, plan)}
	}
	faulty := p.Drafts[view.BudgetField.Control()].Fault != ""
	apply := ui.Button("primary", "Keep these "+phrase.Count(len(plan.Kept), "tool"), action.ApplyFit,
		strconv.Itoa(len(plan.Kept)), h.ID("apply-fit"), h.Value(p.RefsOf(plan.Places())), ui.Unusable(faulty))
	return g.Group{
		ui.Row(apply, others),
		ui.Para("", plan.Sentence(), h.Role("status")),
		ui.Note(strings.Join(plan.Notes, " ")),
		previewTable(p, plan),
	}
}

// remarks stand below the controls, so that none moves when they change.
func remarks(plan view.Plan) g.Node {
	return g.Group{
		firstWarnings(plan.Warnings()),
		g.Map(plan.Rivalries(), func(rivalry string) g.Node { return ui.Note(rivalry) }),
	}
}

// previewTable has a server's rows in the order of its list, so that a tick moves none.
func previewTable(p view.Page, plan view.Plan) g.Node {
	var all []fit.Choice
	for _, s := range plan.Servers {
		all = append(all, s.Shown...)
	}
	if all == nil {
		return nil
	}
	shown, pager := ui.Paged(p.Form, view.FitID, all)
	var rows g.Group
	for i, choice := range shown {
		if at := plan.Row(choice.Row).Server; i == 0 || at != plan.Row(shown[i-1].Row).Server {
			rows = append(rows, serverHead(p, plan.Servers[at]))
		}
		rows = append(rows, previewRow(p, plan, choice))
	}
	return g.Group{
		h.Table(h.ID("fit-preview"),
			ui.Head(ui.Column("", "Stays"), ui.Column("", "Why"), ui.Column("n", "Tokens")),
			h.TBody(rows)),
		pager,
	}
}

func serverHead(p view.Page, s fit.Server) g.Node {
	server := p.Workspace.Servers[s.Place]
	return h.Tr(h.Class("server"), h.ID("fit-of-"+strconv.Itoa(server.ID)),
		ui.RowName(ui.Text(display.Name(server.Name))),
		ui.Cell("note", phrase.Number(len(s.Kept))+" of "+phrase.Count(len(server.Tools), "tool")),
		ui.Count("", s.Tokens))
}

func previewRow(p view.Page, plan view.Plan, choice fit.Choice) g.Node {
	row := plan.Row(choice.Row)
	control, stays := ui.Control{Name: action.TickTool, Arg: p.RefOf(row).String()}, choice.Obstacle == fit.NoObstacle
	return h.Tr(h.ID(control.ID()+"-row"), g.If(!stays, h.Class("next")),
		ui.RowName(h.Label(h.Class("tick"), h.Title(display.Line(trim.FirstSentence(phrase.Prefix(row.Tool.Description.Str(), 300)))),
			ui.Checkbox(control, stays, h.ID(control.ID()), g.If(row.Blocked, h.Disabled())),
			h.Span(ui.Breakable(display.Name(row.Tool.Name))))),
		ui.Cell("note", choice.Why()),
		ui.Count("", row.Tokens))
}
