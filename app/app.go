// Package app is the page: its state, the actions that change it, and the
// views of it. It is plain Go that knows no browser, so tests run it natively.
package app

import (
	"fmt"
	"strings"
	"time"

	"tare/internal/measure"
	"tare/internal/tokens"
)

// Action is something that the user did, or "start" or "step" from the shim.
type Action struct {
	Name, Arg, Value string
	Inputs           []Input
}

// Input is pasted text or a file. The shim numbers inputs from 1 and keeps
// them, to hand them to a new App after a crash.
type Input struct {
	ID    int
	File  string
	Bytes []byte
	// TooLarge is set, and Bytes empty, for an input that was not worth reading.
	TooLarge bool
}

// Reply is what the shim must do after an action.
type Reply struct {
	// HTML is the page, in which a region that has not changed is an empty
	// element marked data-same. It is empty if nothing has changed.
	HTML string
	// Snapshot, with the inputs in Keep, lets "start" restore the state.
	Snapshot string
	Keep     []int
	// Refused is set when pasted text failed and must stay in its box.
	Refused bool
	// More is set when figures are outstanding; "step" works on them.
	More bool
	// Focus is the id of an element to move to; Say, a result to announce.
	Focus, Say     string
	File, Download string
}

// App is one page.
type App struct {
	state
	inputs   map[int]*input
	tokens   *tokens.Set
	progress func(done, total int)

	// Messages that need not outlive a crash.
	problems map[string][]problem // by box
	faults   map[string]string    // by field

	sheet *measure.Sheet
	// costsKey changes with any tool's cost, and sheetKey with any switch too.
	costsKey, sheetKey string
	// These count changes: to which tools are loaded, and to anything about them.
	loads, edits int

	tasks      map[string]*task
	rehearsal  *rehearsal
	wanted     []*task // unfinished tasks that the page shows
	deadline   time.Time
	sent, next map[string]string // the regions of the last page, and of this one
	// listedRows is how many rows of the table are on the page, if not yet all.
	listedRows int
	// stepping is set during a "step"; behind, when the page lacks something that the next will add.
	stepping, behind bool
	reply            Reply
}

// New returns an empty page. It calls progress now and then in a long count.
func New(set *tokens.Set, progress func(done, total int)) *App {
	return &App{
		state: state{fields: map[string]string{}}, tokens: set, progress: progress,
		inputs: map[int]*input{}, problems: map[string][]problem{}, faults: map[string]string{}, tasks: map[string]*task{},
	}
}

// Update applies an action and renders the page.
func (a *App) Update(action Action) Reply {
	a.reply, a.stepping = Reply{}, action.Name == "step"
	if a.stepping && a.rehearsal != nil {
		return Reply{More: a.rehearse()}
	}
	a.endRehearsal()
	if a.stepping && !a.behind && !a.step() {
		return Reply{More: true}
	}
	if action.Name == "start" {
		a.tokens.Get(a.setup().Model.Family.Vocabulary) // so that the first paste does not wait for it
		if action.Value == "" {
			a.rehearsal = &rehearsal{page: New(a.tokens, a.progress)}
			return Reply{More: true} // the file holds the blank page already
		}
	}
	a.apply(action)
	a.forgetInputs()
	a.measure()

	// A large input is painted before any side figure is worked out.
	a.deadline = time.Now().Add(inlineTime)
	for _, in := range action.Inputs {
		if len(in.Bytes) > largeInput {
			a.deadline = time.Time{}
		}
	}
	a.reply.HTML = a.render()
	a.reply.Snapshot, a.reply.More = a.snapshot(), len(a.wanted) > 0 || a.behind
	return a.reply
}

func (a *App) apply(action Action) {
	switch arg, value := action.Arg, action.Value; action.Name {
	case "start":
		a.restore(value, action.Inputs)
	case "set":
		a.set(arg, value)
	case "go":
		a.fields["view"], a.reply.Focus = arg, value
	case "load":
		a.load(arg, value, action.Inputs)
	case "fictional":
		a.loadFictional()
	case "settle":
		a.settle(arg)
	case "rename":
		a.rename(arg, value)
	case "remove":
		a.remove(arg)
	case "switch":
		a.switchOne(arg, value != "")
	case "bulk":
		a.switchMany(arg)
	case "undo":
		a.undoLast()
	case "dismiss":
		a.replaced, a.reply.Focus = nil, "servers-title"
	case "show":
		a.showTool(arg)
	case "weigh":
		a.weighOffered()
	case "calculator":
		a.calculate(arg)
	case "download":
		a.download(arg)
	}
}

// measure brings the sheet up to date. Tools remember their costs, so this
// counts only what is new.
func (a *App) measure() {
	setup := a.setup()
	costsKey := fmt.Sprint(a.loads, setup.Model.ID, setup.Model.Chat, setup.Client.ID)
	key := fmt.Sprint(a.edits, costsKey)
	if costsKey == a.costsKey {
		if key != a.sheetKey {
			a.sheetKey, a.sheet = key, a.sheet.Follow(plain(a.servers))
		}
		return
	}
	a.costsKey = costsKey
	done, total, last := 0, a.toolCount(), time.Now()
	a.sheetKey, a.sheet = key, setup.Measure(plain(a.servers), func() {
		if done++; done%16 == 0 && time.Since(last) > 100*time.Millisecond {
			last = time.Now()
			a.progress(done, total)
		}
	})
}

func (a *App) render() string {
	a.wanted, a.behind, a.next = nil, false, make(map[string]string, len(a.sent))
	var b strings.Builder
	_ = a.page().Render(&b) // a Builder takes every write
	a.sent = a.next
	return b.String()
}
