package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/client"
	"tare/internal/export"
	"tare/internal/model"
	"tare/internal/phrase"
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
