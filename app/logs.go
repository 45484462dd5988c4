package app

import (
	"io"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/intake/input"
	"tare/internal/intake/paste"
	"tare/internal/usage"
)

// loadLogs reads logs as streams. The journal gets what was kept of them, and
// never the logs themselves.
func (a *App) loadLogs(inputs []input.Input) {
	delete(a.state.Problems, view.LogsPlace)
	reader := &progressReader{app: a}
	for _, in := range inputs {
		reader.total += in.Size
	}
	var logs *usage.Logs
	for _, in := range inputs {
		before := reader.done
		reader.from, reader.failed = in.Reader(), false
		next, err := logs.Add(in.Name, reader, a.host.Tokens)
		if err != nil && reader.failed {
			next, err = logs.Unreadable(in.Name)
		}
		if err != nil {
			a.refuse(view.LogsPlace, view.Problem{File: in.Name, Err: err})
			a.show(view.Usage, "")
			return
		}
		logs, reader.done = next, before+in.Size
	}
	a.addLogs(logs)
	a.reply.Journal = append(a.reply.Journal, Action{Name: action.RestoreLogs, Value: logs.SaveForPage().JSON()})
}

// openLogs reads what SaveForPage wrote.
func openLogs(text string) (*usage.Logs, error) {
	saved, err := jsontree.Parse(text, paste.MaxDepth)
	if err != nil {
		return nil, err
	}
	return usage.Open(&saved)
}

func (a *App) restoreLogs(act Action) {
	logs, _ := openLogs(act.Value) // loadLogs wrote it
	a.addLogs(logs)
}

func (a *App) addLogs(logs *usage.Logs) {
	w := a.history.Present()
	joined, err := w.Usage.Join(logs)
	if err != nil {
		a.refuse(view.LogsPlace, view.Problem{Err: err})
	} else {
		w.Usage = joined
		a.change("adding logs", w)
	}
	if !a.state.Open[view.FitID] || a.state.Tab != view.Inspect || logs.Empty() || err != nil {
		a.show(view.Usage, view.UsageID)
	}
}

func (a *App) forgetLogs(Action) {
	w := a.history.Present()
	w.Usage = nil
	a.change("removing the logs", w)
}

func (a *App) pairServer(act Action) {
	w := a.history.Present()
	w.Usage = w.Usage.Paired(act.Arg)
	a.change("pairing a server's names", w)
	a.reply.Focus = view.UsageID
}

// progressReader reports how much of some files has been read.
type progressReader struct {
	app         *App
	from        io.Reader
	done, total int64
	// failed is set when the present file could not be read.
	failed bool
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	r.done += int64(n)
	r.failed = err != nil && err != io.EOF
	r.app.progress(float64(r.done), float64(r.total), func() string {
		return phrase.Number(r.done>>20) + " of " + phrase.Number(r.total>>20) + " MB of logs"
	})
	return n, err
}
