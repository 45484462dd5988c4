package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/check"
	"tare/internal/client"
	"tare/internal/export"
	"tare/internal/jsontree"
	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/report"
)

// target returns the client to export for: the one picked there, else the
// chosen client, else one that runs the chosen model.
func (a *App) target() export.Target {
	id := cmp.Or(a.fields["target"], a.sheet.Client.ID, map[model.Vendor]string{model.OpenAI: client.Codex, model.Local: "opencode"}[a.sheet.Model.Vendor])
	return export.Targets[max(0, slices.IndexFunc(export.Targets, func(t export.Target) bool { return t.ID == id }))]
}

func (a *App) export() g.Node {
	target := a.target()
	choose := picker("target", "Config for", g.Map(export.Targets, func(t export.Target) g.Node { return option(t.ID, t.Name, target.ID) }))
	if a.sheet.On == a.sheet.All {
		return section("export", "Export", choose, note("Switch a tool off, and the config that does the same appears here."))
	}
	var unnamed g.Group
	for i, s := range a.servers {
		if t := a.sheet.Tallies[i]; s.MadeUp && (t.On != t.All || target.ID == "vscode") && len(unnamed) < 20 {
			unnamed = append(unnamed, div("named", swatch(colour(s.id)), a.nameField("ask-", s), button("small", "Keep", "rename", strconv.Itoa(s.id), h.Value(s.Name), unseen(" this name"))))
		}
	}
	f := target.Write(a.sheet.Servers)
	return section("export", "Export", choose,
		g.If(a.sheet.Client.ID == "cursor" && a.fields["target"] == "", note("No config syntax is known for Cursor; use the switches in its settings.")),
		g.If(unnamed != nil, div("warning", para("", "Tare made up these names. What are the servers called in your config?"), unnamed)),
		g.Map(f.Refused[:min(len(f.Refused), 20)], func(why string) g.Node { return warning(why) }),
		g.If(len(f.Refused) > 20, warning("And "+phrase.Number(len(f.Refused)-20)+" more like these.")),
		g.If(f.Text != "", g.Group{
			h.P(g.Text("Goes in "), h.Strong(g.Text(target.File)), g.Text(". "+target.Merge)),
			snippet("fragment", "config", f.Text, button("small", "Download", "download", "fragment", unseen(" config"))),
			note(strings.TrimSpace("Server names must match those in your config. " + target.Caveat)),
		}))
}

func (a *App) keep() g.Node {
	return section("keep", "Keep or share",
		div("row", button("small", "Download workspace", "download", "workspace"), button("small", "Markdown report", "download", "markdown"), button("small", "CSV report", "download", "csv")),
		g.If(a.faults["workspace"] != "", para("fault", a.faults["workspace"], h.Role("alert"))),
		note("Load a workspace like any file. It holds the definitions whole, keys included; reports mask them."))
}

func (a *App) download(what string) {
	findings := func() []check.Finding { return slices.Concat(check.Count(a.sheet), check.Tools(a.sheet, nil)) }
	file, content := "", ""
	switch kind, arg, _ := strings.Cut(what, ":"); kind {
	case "fragment":
		file, content = a.target().Download, a.target().Write(a.sheet.Servers).Text
	case "markdown":
		file, content = "tare-report.md", report.Markdown(a.sheet, findings())
	case "csv":
		file, content = "tare-report.csv", report.CSV(a.sheet, findings())
	case "workspace":
		settings := map[string]string{"model": a.sheet.Model.ID}
		for key, value := range a.fields {
			if isSaved(key) {
				settings[key] = value
			}
		}
		var err error
		delete(a.faults, kind)
		if content, err = (report.Workspace{Servers: a.sheet.Servers, Settings: settings}).Save(); err != nil {
			a.faults[kind] = phrase.Sentence(err.Error())
			return
		}
		file = "tare-workspace.json"
	case "trimmed":
		if at := a.find(arg); at >= 0 {
			list := a.ticked().List(a.servers[at].Server)
			file, content = phrase.Prefix(check.Mask(a.servers[at].Name), 100)+".json", jsontree.Indented.Format(&list)+"\n"
		}
	case "format":
		file, content = a.formatText(arg)
	}
	a.reply.File, a.reply.Download = file, content
}
