package inspect

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/advice/audit"
	"tare/internal/answer"
	"tare/internal/base/stdx"
)

type auditKey struct {
	cost *answer.Cost
	view.Exceptions
}

var auditFigure = task.Define(func(k auditKey, pause func()) audit.Audit {
	return audit.Of(k.cost.AsListed(pause), nil, k.Options(), pause)
})

// authorsCheck is tare check: whether each provider and client takes the servers as they are.
func authorsCheck(p view.Page) g.Node {
	if !p.Loaded() {
		return nil
	}
	return p.Disclosure(view.AuditID, g.Text("For a server's author: check every provider and client"), func() g.Node {
		result := auditFigure.Get(p.Tasks, auditKey{cost: p.Cost, Exceptions: p.Exceptions})
		return ui.Awaited(result, func(a audit.Audit) g.Node {
			kind := "verdict"
			if len(a.Failures()) > 0 {
				kind += " rejected"
			}
			problems, pager := ui.Paged(p.Form, view.AuditID, a.Problems)
			return g.Group{
				ui.Para(kind, a.Verdict(nil), h.Role("status")),
				ui.Div("pair",
					targets(p, a.Rows),
					ui.Div("", h.Ul(h.Class("findings"), g.Map(problems, problem)), pager, inCI(p.Exceptions.Options()))),
				ui.Note(audit.Basis + " Your switches and trims play no part here."),
			}
		})
	})
}

func targets(p view.Page, rows []audit.Row) g.Node {
	skipped := stdx.Set(p.Exceptions.Options().Skip)
	shades := map[audit.Status]string{audit.Rejected: "loss", audit.Doubtful: "caution", audit.Skipped: "soft"}
	return h.Table(h.ID("targets"),
		ui.Head(ui.Column("", "Target"), ui.Column("", "Result"), ui.Column("n", "Tokens"), ui.Column("n wide", "On every call")),
		h.TBody(g.Map(rows, func(row audit.Row) g.Node {
			loaded, everyCall := row.Figures()
			return h.Tr(h.Title("Counted for "+row.Model.Name),
				ui.RowName(ui.Tick(ui.Control{Name: action.TickTarget, Arg: row.ID}, row.Name, !skipped[row.ID])),
				ui.Cell(shades[row.Status], row.Result), ui.Cell("n", loaded), ui.Cell("n wide", everyCall))
		})))
}

func problem(p audit.Problem) g.Node {
	badge, label, accepts := ui.Span("tag", p.Label()), "Accept", "true"
	switch p.Severity {
	case audit.Fails:
		badge = ui.Span("tag alarm", p.Label())
	case audit.Waived:
		label, accepts = "Take back", "false"
	case audit.Warns:
	}
	accept := ui.Button("small", label, action.AcceptFinding, strings.Join(p.Accept, "\n"), h.Value(accepts), ui.Unseen(" "+p.Where()))
	return h.Li(ui.Row(badge, ui.Span("", p.Where()), g.If(p.Severity != audit.Warns, accept)), ui.Para("evidence", p.Sentence()))
}

func inCI(options audit.Options) g.Node {
	command := "tare check"
	for _, id := range options.Skip {
		command += " --skip " + stdx.ShellWord(id)
	}
	for _, name := range options.Accept {
		command += " --accept " + stdx.ShellWord(name)
	}
	return g.Group{ui.Note("The same in CI:"), ui.Snippet("check-command", "the command", command+" tools.json")}
}
