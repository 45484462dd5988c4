package app

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
)

// families sets the same tools side by side on each family of models.
func (a *App) families() g.Node {
	sheet := a.sheet
	var models []model.Model
	for _, m := range model.All {
		if m.Family == sheet.Model.Family {
			m = sheet.Model
		}
		if !slices.ContainsFunc(models, func(seen model.Model) bool { return seen.Family == m.Family }) && (m.ID != "cl100k" || m.ID == sheet.Model.ID) &&
			(m.Borrows == "" || m.ID == sheet.Model.ID) {
			models = append(models, m)
		}
	}
	totals := later(a, "families", a.costsKey, func(pause func()) (all []*measure.Sheet) {
		for _, m := range models {
			all = append(all, measure.Setup{Tokens: sheet.Tokens, Model: m, Client: sheet.Client}.Measure(sheet.Servers, pause))
		}
		return all
	})
	title := "On each model family"
	if sheet.Client.Defers || sheet.Client.ID == client.AnythingLLM {
		title += ", all loaded"
	}
	return section("families", title, awaited(totals, func(all []*measure.Sheet) g.Node {
		all = slices.Clone(all)
		for i, s := range all {
			all[i] = s.Follow(sheet.Servers)
		}
		most := slices.MaxFunc(all, func(x, y *measure.Sheet) int { return x.Total - y.Total }).Total
		return h.Table(h.Class("families"), columns("Family", "{n}Tokens", "Worst error"), h.TBody(g.Map(all, func(s *measure.Sheet) g.Node {
			shade := "idle"
			if s.Model.ID == sheet.Model.ID {
				shade = "p1"
			}
			return h.Tr(rowName(g.Text(s.Model.Family.Name), bar("thin", most, segment{shade, s.Total})), count("", s.Total), cell("note", s.ShortAccuracy()))
		})))
	}), note(phrase.Sentence(model.Gemini)))
}
