package app

// A browser compiles each WebAssembly function at its first call, which would
// add a few tenths of a second to the first paste. So while the blank page
// waits, a page that nobody sees goes through the example. The user's first
// action ends that.
type rehearsal struct {
	page *App
	next int
}

var script = []Action{
	{Name: "fictional"}, {Name: "switch", Arg: "1-0"}, {Name: "set", Arg: "model", Value: "o200k"},
	{Name: "set", Arg: "request", Value: "searching for open issues"}, {Name: "go", Arg: routeView},
}

// rehearse takes one step, and reports whether there are more.
func (a *App) rehearse() bool {
	r := a.rehearsal
	r.page.Update(script[r.next])
	if r.next++; r.next == len(script) {
		a.endRehearsal()
	}
	return a.rehearsal != nil
}

func (a *App) endRehearsal() {
	if a.rehearsal != nil {
		a.rehearsal.page.dropTasks()
		a.rehearsal = nil
	}
}
