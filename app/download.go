package app

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/phrase"
	"tare/internal/report"
)

func (a *App) keep() g.Node {
	return section("keep", "Keep or share",
		div("row", button("small", "Download workspace", "download", "workspace"), button("small", "Markdown report", "download", "markdown"), button("small", "CSV report", "download", "csv")),
		g.If(a.faults["workspace"] != "", para("fault", a.faults["workspace"], h.Role("alert"))),
		note("Load a workspace like any file. It holds the definitions whole, keys included; reports mask them."))
}

func (a *App) download(what string) {
	file, content := "", ""
	switch kind, arg, _ := strings.Cut(what, ":"); kind {
	case "fragment":
		file, content = a.target().Download, a.target().Write(a.sheet.Servers).Text
	case "markdown":
		file, content = "tare-report.md", report.Markdown(a.wholeAnswer(), nil)
	case "csv":
		file, content = "tare-report.csv", report.CSV(a.wholeAnswer())
	case "workspace":
		var err error
		delete(a.faults, kind)
		if content, err = a.saveWorkspace(); err != nil {
			a.faults[kind] = phrase.Sentence(err.Error())
			return
		}
		file = "tare-workspace.json"
	case "trimmed":
		if at := a.find(arg); at >= 0 {
			list := a.ticked().List(a.servers[at].Server)
			file, content = phrase.Prefix(display.Mask(a.servers[at].Name), 100)+".json", jsontree.Indented.Format(&list)+"\n"
		}
	case "format":
		file, content = a.formatText(arg)
	}
	a.reply.File, a.reply.Download = file, content
}
