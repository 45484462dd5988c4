// Package app is the page's update loop: it carries out an action, measures the
// workspace and has the views draw it. It is plain Go that knows no browser, so
// tests run it natively.
package app

import (
	"cmp"
	"slices"
	"time"

	g "maragu.dev/gomponents"

	"tare/app/action"
	"tare/app/task"
	"tare/app/ui"
	"tare/app/view"
	"tare/app/view/shell"
	"tare/internal/intake/input"
	"tare/internal/model/tokens"
	"tare/internal/retrieval/bert"
	"tare/internal/workspace"
)

// Action is something that the user did, or one of the shim's own.
type Action struct {
	Name       action.Name
	Arg, Value string
	Inputs     []input.Input
	// Quiet is set on an action from the journal, which is carried out but not
	// drawn.
	Quiet bool
}

// Reply is what the shim must do after an action.
type Reply struct {
	// HTML is the page, in which a part that has not changed is an empty element
	// marked data-same. It is empty if nothing has changed.
	HTML string
	// Journal is what the shim must add to its journal. Given all of that again,
	// a new App comes to the same state, undo included.
	Journal []Action
	// Spares, unless it is nil, names the only earlier actions that the journal is to keep.
	Spares []action.Name
	// Refused is set when pasted text failed and must stay in its box.
	Refused bool
	// More is set when figures are outstanding; a step works on them.
	More bool
	// Unsaved is set while closing the page would lose decisions.
	Unsaved bool
	// Tab is the open tab, for the address.
	Tab view.Tab
	// Focus is the id of an element to move to; Say, a result to announce.
	Focus, Say string
	// File is the name under which to save Download.
	File, Download string
}

// Host is what the page needs from outside.
type Host struct {
	Tokens *tokens.Set
	// WarmUp has the blank page prepare a browser's compiler for the first paste.
	WarmUp bool
	// Today decides which prices hold.
	Today time.Time
	// Progress is called now and then in long work, with words for it. It may be nil.
	Progress func(done, total float64, text string)
	// Kernel returns the arithmetic for a ranker. It is not called until one is given.
	Kernel func() (bert.Kernel, error)
}

// App is one page.
type App struct {
	host    Host
	history workspace.History
	state   view.State
	meter   meter
	keeper  keeper
	tasks   task.Runner
	frame   ui.Frame
	// journal is the size of the shim's, which may pass what is loaded by mostSpareBytes.
	journal        journalSize
	mostSpareBytes int64
	// warmUp is nil once none is wanted.
	warmUp *warmUp

	// reply is being put together for the action at hand.
	reply Reply
	// announced is what a screen reader last heard of the total.
	announced    string
	lastProgress time.Time
}

const defaultModel = "claude-sonnet-5-5"

// New returns a blank page.
func New(host Host) *App {
	blank := workspace.Workspace{Settings: workspace.Settings{}.WithDefaultModel(defaultModel)}
	a := &App{host: host, history: workspace.NewHistory(blank), state: view.NewState(), mostSpareBytes: mostSpareBytes}
	if host.WarmUp {
		a.warmUp = newWarmUp()
	}
	return a
}

// Update carries out an action and draws the page.
func (a *App) Update(act Action) Reply {
	a.reply = Reply{}
	began := time.Now()
	a.lastProgress = began
	switch act.Name {
	case action.Start:
		a.tasks.SetStopped(act.Value == "stopped")
		a.host.Tokens.Get(a.chosenModel().Family.Vocabulary) // so that the first paste does not wait for it
		if act.Arg == "blank" {                              // the document has that page already
			return Reply{More: true}
		}
	case action.Step:
		if !a.tasks.Step() {
			return Reply{More: true}
		}
	default:
		a.tasks.SetStopped(false)
		a.apply(act)
		a.boundJournal(act.Quiet)
	}
	if act.Quiet {
		return Reply{}
	}
	a.render(a.inlineTime(act, began))
	return a.reply
}

// inlineTime is how long new side figures may hold up the page. After a large
// input, a slow count or a change to many tools, they would not be ready by then.
// So the page is painted before any is worked out, as it is for a sort and the start.
func (a *App) inlineTime(act Action, began time.Time) time.Duration {
	const largeInput, manyTools, slow = 256 << 10, 500, 100 * time.Millisecond
	isLarge := func(in input.Input) bool { return in.Size > largeInput }
	changed := a.meter.revision != a.history.Revision()
	tools := len(a.cost().Sheet.Rows) // which counts them
	isMuch := changed && tools > manyTools || time.Since(began) > slow || slices.ContainsFunc(act.Inputs, isLarge)
	if isMuch || act.Name == action.Start || act.Name == action.Sort {
		return 0
	}
	return 20 * time.Millisecond
}

func (a *App) render(inline time.Duration) {
	page := a.page()
	a.tasks.Begin(inline)
	a.reply.HTML = a.frame.Render(func() g.Node { return shell.Draw(page) })
	a.keepWarmingUp()
	a.reply.More = a.tasks.Pending()
	a.reply.Tab, a.reply.Unsaved = a.state.Tab, a.isUnsaved()
	total := cmp.Or(page.Start.Sentence(), page.Sentence()) + " " + page.Share() + "."
	if page.HasAnswer() && total != a.announced {
		a.say(total)
	}
	a.announced = total
}

// page returns what views are drawn from, for the state as it is now.
func (a *App) page() view.Page {
	undo, redo := a.history.Labels()
	cost := a.cost()
	return view.Page{
		State: &a.state,
		Cost:  cost,
		AllOn: a.meter.allOn,
		Undo:  undo,
		Redo:  redo,
		Tasks: &a.tasks,
		Frame: &a.frame,
	}
}

func (a *App) say(sentence string) {
	if a.reply.Say != "" {
		a.reply.Say += " "
	}
	a.reply.Say += sentence
}

// progress reports long work, at most ten times a second.
func (a *App) progress(done, total float64, text func() string) {
	if a.host.Progress != nil && time.Since(a.lastProgress) > 100*time.Millisecond {
		a.lastProgress = time.Now()
		a.host.Progress(done, total, text())
	}
}
