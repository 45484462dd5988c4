package app

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/check"
	"tare/internal/phrase"
)

// findings returns the findings of each tool, which no switch changes.
func (a *App) findings() figure[[]check.Finding] {
	sheet := a.sheet
	return later(a, "findings", sheet.Model.ID+a.fields["api"]+sheet.Client.ID, func(pause func()) []check.Finding { return check.Tools(sheet, pause) })
}

func badge(f check.Finding) g.Node {
	switch {
	case f.Kind == "destructive-annotation":
		return span("tag", "destructive")
	case f.Kind == "destructive-name":
		return span("tag", "destructive by name")
	case f.Note:
		return span("tag", f.Kind)
	}
	return span("tag alarm", "! "+f.Kind)
}

func (a *App) findingList(found figure[[]check.Finding]) g.Node {
	return section("findings", "Findings", awaited(found, func(all []check.Finding) g.Node {
		all = slices.Concat(check.Count(a.sheet), all)
		alarms := slices.DeleteFunc(slices.Clone(all), func(f check.Finding) bool { return f.Note })
		notes := slices.DeleteFunc(all, func(f check.Finding) bool { return !f.Note })
		list := func(id string, open bool, summary string, findings []check.Finding) g.Node {
			return g.If(len(findings) > 0, a.disclosure(id, open, g.Text(summary), func() g.Node {
				shown, pager := paged(a, id+"-page", findings)
				return g.Group{h.Ul(h.Class("findings"), g.Map(shown, a.findingItem)), pager}
			}))
		}
		outcome := ""
		if len(alarms) == 0 {
			outcome = check.None + " "
			if len(notes) > 0 {
				outcome = "Apart from the notes, nothing found by these rules. "
			}
		}
		return g.Group{
			note(outcome + "The rules read wording, characters, key shapes and names. They cannot see what a server does."),
			list("alarms", len(alarms) <= 15, phrase.Count(len(alarms), "finding")+" to review", alarms),
			list("notes", false, phrase.Count(len(notes), "note")+" on what tools can do or share", notes),
		}
	}))
}

func (a *App) findingItem(f check.Finding) g.Node {
	return h.Li(badge(f), g.Iff(f.Row >= 0, func() g.Node { return a.toolLink(a.sheet.Rows[f.Row]) }), span("evidence", f.Evidence))
}
