package app

import (
	"slices"
	"strconv"

	"tare/app/action"
	"tare/app/view"
	trimview "tare/app/view/trim"
	"tare/internal/advice/notation"
	"tare/internal/advice/trim"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/report"
)

// download is a file to save. The zero download is none.
type download struct {
	name, content string
	err           error
}

// savers make the files. They change nothing, so the journal leaves them out.
var savers = map[action.Name]func(p view.Page, arg string) download{
	action.SaveWorkspace: func(p view.Page, _ string) download {
		content, err := p.WithTyped().Save()
		return download{name: "tare-workspace.json", content: content, err: err}
	},
	action.SaveMarkdown: func(p view.Page, _ string) download {
		return download{name: "tare-report.md", content: report.Markdown(answer.Of(p.With(p.WithTyped())), trim.FindWaste(p.Sheet, nil))}
	},
	action.SaveCSV: func(p view.Page, _ string) download {
		return download{name: "tare-report.csv", content: report.CSV(answer.Of(p.With(p.WithTyped())))}
	},
	action.SaveFragment: func(p view.Page, _ string) download {
		return download{name: p.Target().Download, content: p.Fragment().Text}
	},
	action.SaveRoute:   routeReport,
	action.SaveConfig:  editedConfig,
	action.SaveTrimmed: trimmedList,
	action.SaveToolsAs: func(p view.Page, format string) download {
		return inFormat("tools", trim.SentTools(p.Sheet), format)
	},
	action.SaveResultAs: func(p view.Page, format string) download {
		return inFormat("result", trimview.Weighed(p).Data, format)
	},
}

func (a *App) save(act Action) {
	delete(a.state.Problems, view.SavePlace)
	d := savers[act.Name](a.page(), act.Arg)
	switch {
	case d.err != nil:
		a.refuse(view.SavePlace, view.Problem{Err: d.err})
		return
	case act.Name == action.SaveWorkspace:
		a.markSaved(act)
		a.record(Action{Name: action.MarkSaved})
	}
	if d.content != "" {
		a.reply.File, a.reply.Download = d.name, d.content
	}
}

func editedConfig(p view.Page, arg string) download {
	if p.Workspace.Config == nil {
		return download{}
	}
	files := p.Edit().Downloads()
	at, _ := strconv.Atoi(arg)
	if at < 0 || at >= len(files) {
		return download{}
	}
	return download{name: files[at].File.Name(), content: files[at].Text}
}

func trimmedList(p view.Page, arg string) download {
	id, _ := strconv.Atoi(arg)
	at := p.Workspace.Place(id)
	if at < 0 {
		return download{}
	}
	s := p.Sheet.Servers[at]
	list := p.Inputs.Trims.List(s)
	return download{name: phrase.Prefix(display.Mask(s.Name), 100) + ".json", content: notation.Indented(&list) + "\n"}
}

func inFormat(name string, value *jsontree.Value, id string) download {
	at := slices.IndexFunc(notation.ForTools, func(f notation.Format) bool { return f.ID == id })
	if at < 0 || value == nil {
		return download{}
	}
	return download{name: name + "-" + id + ".txt", content: notation.ForTools[at].Write(value)}
}
