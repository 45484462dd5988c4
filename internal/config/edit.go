package config

import (
	"slices"

	"tare/internal/base/stdx"
	"tare/internal/config/document"
	"tare/internal/intake/catalog"
)

// Options are the edits besides the plan's.
type Options struct {
	// Wrap names the servers to run through tare wrap for the trims' saving, and
	// Unwrap those to run directly again. No later plan takes either back.
	Wrap, Unwrap []string
	// Program is how a newly wrapped entry starts Tare. Without it, the entry says
	// "tare" if the client runs in a terminal, and is not wrapped otherwise.
	Program string
	// Shared puts a project's rules in the file that its team shares, where a client has
	// a personal one too.
	Shared bool
	// Items has the plan for what is sent besides the servers' tools.
	Items []ItemRequest
}

// Result is what an edit comes to. All of it but Files is fit to show.
type Result struct {
	// Files has the files that change.
	Files []Edited
	// Lifted has a sentence for each block that goes, the user's own first, and
	// Changes one for each other change.
	Lifted, Changes []string
	// Notes says what was not done, and what the user should know.
	Notes []string
	// Needs names the file that holds the client's switches, if the edit needed
	// it and the Setup lacks it. A note says the same.
	Needs string
	// UsesProgram is set if an entry got Options.Program, and NeedsProgram if one
	// was left unwrapped for want of it.
	UsesProgram, NeedsProgram bool
	// After has, for each Wish, what the edited files say of its server. It is nil
	// for one that they do not have.
	After []*Standing
	// ItemsOff says, for each of Options.Items, whether the edited files keep it out.
	ItemsOff []bool
}

// Edited is a file's new text.
type Edited struct {
	// File is the file as it was.
	File *File
	Text string
	// Deleted is set for a file that Tare had created, and that now holds nothing.
	Deleted bool
	// Diff is a unified diff, with secrets masked.
	Diff string
	// Record is what to remember of the file once it is written.
	Record Record
}

// Edit merges a plan into the files. It takes Tare's earlier switches for the
// plan's servers out, which leaves the user's own rules, and adds the plan's to
// those. So it lifts a rule of the user's only where a Wish names its tool. It
// leaves alone all that concerns other servers, and s itself. Editing the result
// changes nothing more.
func (s Setup) Edit(asked []Request, options Options) (Result, error) {
	now, err := s.read()
	if err != nil {
		return Result{}, err
	}
	if s.Client == Plain {
		return Result{}, errPlain
	}
	servers := make([]catalog.Server, len(asked))
	for i, a := range asked {
		servers[i] = a.Server
	}
	placed := now.placeAll(servers)
	items := itemsOf(options.Items, func(ItemRequest) bool { return true })
	past := now.past(placed, items...)
	wishes := wishesOf(asked, placed)
	isWished := map[string]bool{}
	for _, w := range wishes {
		isWished[w.Name] = true
	}
	wishes = append(wishes, now.bystanders(isWished, options)...)
	for _, w := range wishes {
		isWished[w.Name] = true
	}
	for _, item := range items {
		isWished[item.owner()] = true
	}

	own := past.without(func(server string) bool { return isWished[server] })
	e := newEditor(own, options)
	e.programs = now.programs()
	if err := e.checkOptions(); err != nil {
		return Result{}, err
	}
	e.noteAbsent(servers, placed)
	e.editAsUser(wishes)
	e.Wishes = e.resolved(past)
	e.block()
	e.blockItems(itemsOf(options.Items, func(r ItemRequest) bool { return r.Off }))
	if e.err != nil {
		return Result{}, e.err
	}

	e.report(now, own)
	e.reportItems(now, own)
	e.result.After = e.after(asked, servers)
	if len(e.result.Lifted)+len(e.result.Changes) > 0 {
		e.result.Files = e.editedFiles(past, wishes)
		e.noteReach(now)
	}
	return e.result, nil
}

// noteReach names the edited files that hold beyond this project.
func (e *Editor) noteReach(before Reading) {
	hasProjects := slices.ContainsFunc(e.Places(Environment{}), func(p Place) bool { return p.Scope == ProjectScope })
	isForAll := func(c document.Change) bool {
		return len(c.Path) == 0 && c.Name != Projects || len(c.Path) > 0 && c.Path[0] != Projects
	}
	for i, f := range e.Files {
		if hasProjects && f.Scope == UserScope && slices.ContainsFunc(document.Changes(before.Files[i].doc, f.doc), isForAll) {
			e.Note("The change to %s holds in all your projects, since that file has your user settings.", Shown(f.Name()))
		}
	}
}

// bystanders returns a wish without tools for each server outside the plan whose
// wrapper is to change.
func (r Reading) bystanders(isWished map[string]bool, options Options) []Wish {
	isNamed := stdx.Set(slices.Concat(options.Wrap, options.Unwrap))
	var wishes []Wish
	for _, s := range r.servers() {
		if !isWished[s.Name] && (isNamed[s.Name] || r.hasLostTare(s)) {
			wishes = append(wishes, Wish{Server: s, Partial: true})
		}
	}
	return wishes
}

// programs returns, by server, the tare that wraps it, if that is still there.
func (r Reading) programs() map[string]string {
	programs := map[string]string{}
	for _, s := range r.servers() {
		wrap, _ := unwrapped(s.commandLine())
		if wrap != nil && !r.hasLostTare(s) {
			programs[s.Name] = wrap.Program
		}
	}
	return programs
}

func (e *Editor) noteAbsent(servers []catalog.Server, placed []placement) {
	isPlaced := make([]bool, len(servers))
	for _, p := range placed {
		isPlaced[p.from] = true
	}
	var absent []string
	for i, s := range servers {
		if !isPlaced[i] && len(s.Tools) > 0 {
			absent = append(absent, s.Name)
		}
	}
	if absent != nil {
		e.Note("Not in this config, and so left alone: %s. A server's name in Tare must be its name in the config.",
			Shown(absent...))
	}
}

// editAsUser makes the edits that the user asked for by name. They become part of
// the user's own rules.
func (e *Editor) editAsUser(wishes []Wish) {
	e.Wishes = e.bound(wishes)
	e.lift(e.Wishes)
	e.rewrapAsAsked()
	e.liftItems(itemsOf(e.options.Items, func(r ItemRequest) bool { return r.Allow }))
}

// resolved returns the wishes with what the user's rules block taken out, and
// with what the plan does not speak of as Tare had left it.
func (e *Editor) resolved(past *past) []Wish {
	states, earlierStates := e.states(), past.states()
	wasLifted := map[Tool]bool{}
	for _, tool := range past.lifted() {
		wasLifted[tool] = true
	}
	wishes := slices.Clone(e.Wishes)
	for i := range wishes {
		w := &wishes[i]
		users, earlier := states(w.Name), earlierStates(w.Name)
		e.noteStillBlocked(*w, users)
		// A list that is added here could take the place of one in a file that is not at hand.
		mayOverrule := e.Merges && e.Project == AnyProject && len(w.Off) > 0
		w.Off = append(w.Off, stdx.Filter(w.unwished, func(tool string) bool {
			return earlier.hidden(tool) || wasLifted[Tool{Server: w.Name, Name: tool}] || mayOverrule
		})...)
		w.On, w.Off = stdx.Except(w.On, users.isOff), stdx.Except(w.Off, users.isOff)
	}
	settle(wishes, e.ruleName, func(w Wish, tools []string) { e.Note("%s", sameNameNote(w, tools)) })
	for i := range wishes {
		w := &wishes[i]
		e.keepUnloaded(w, stdx.Distinct(past.named[w.Name]), earlierStates(w.Name), states(w.Name))
	}
	return wishes
}

// keepUnloaded has a wish repeat Tare's earlier switches that it says nothing
// about: those of tools that are not loaded, and the trims.
func (e *Editor) keepUnloaded(w *Wish, named []string, earlier, users state) {
	if w.trims == TrimsStay && earlier.wrap.Trims() {
		w.trims = TrimsOn
	}
	if w.Partial {
		w.only = earlier.isHeld() && !users.isHeld()
		w.Stop = earlier.stopped && len(w.On) == 0
	}
	isLoaded := stdx.Set(Spelled(e.ruleName, w.Name, w.tools))
	for _, tool := range stdx.Except(named, func(tool string) bool { return isLoaded[e.ruleName(w.Name, tool)] }) {
		w.tools = append(slices.Clip(w.tools), tool)
		switch {
		case users.isOff(tool):
		case earlier.hidden(tool):
			w.Off = append(w.Off, tool)
		case w.Partial:
			w.On = append(w.On, tool)
		}
	}
}

func (e *Editor) noteStillBlocked(w Wish, users state) {
	isAllowed := stdx.Set(w.Allow)
	if locked := stdx.Filter(w.Allow, users.isOff); len(locked) > 0 {
		e.Note("Still blocked in %s: %s. Your rule covers other tools too, so change it yourself.",
			Shown(w.Name), Shown(locked...))
	}
	unnamed := stdx.Filter(w.On, func(tool string) bool { return users.isOff(tool) && !isAllowed[tool] })
	if len(unnamed) > 0 {
		e.Note("Your config blocks %s of %s, and that stays so. To lift a block, name its tool with --allow.",
			Shown(unnamed...), Shown(w.Name))
	}
}

// lifted returns the user's blocks that earlier edits lifted.
func (p *past) lifted() []Tool {
	var tools []Tool
	for _, f := range p.Files {
		if f.Record != nil {
			tools = append(tools, f.Record.Lifted...)
		}
	}
	return tools
}

// after returns what the edited files say of each server.
func (e *Editor) after(asked []Request, servers []catalog.Server) []*Standing {
	placed := e.placeAll(servers)
	standings := e.standings(e.Reading, e.Reading, servers, placed)
	after := make([]*Standing, len(servers))
	for _, p := range placed {
		after[p.from] = &standings[p.from]
	}
	if e.Project != AnyProject {
		return after
	}
	// What the files at hand do not block, others may.
	for from, a := range asked {
		blocks := make([]Block, len(a.Server.Tools))
		for i := range blocks {
			blocks[i] = standings[from].Block(i)
			if a.Server.IsBlocked(i) {
				blocks[i] = ByUser
			}
		}
		standings[from].Blocks = blocks
	}
	return after
}

// editedFiles returns the files that the edit has changed, each with its record.
func (e *Editor) editedFiles(past *past, wishes []Wish) []Edited {
	users := newEditor(past.without(anyServer), e.options)
	users.programs = e.programs
	users.editAsUser(wishes)

	var lifted []Tool
	states := past.states()
	for _, w := range wishes {
		for _, tool := range stdx.Filter(w.Allow, states(w.Name).isOff) {
			lifted = append(lifted, Tool{Server: w.Name, Name: tool})
		}
	}

	wasOff := past.itemTest()
	for _, item := range itemsOf(e.options.Items, func(r ItemRequest) bool { return r.Allow && wasOff(r.Item) }) {
		lifted = append(lifted, Tool{Server: item.owner()})
	}

	var files []Edited
	for i, f := range e.Files {
		old := past.Files[i]
		if f.doc.Text == old.doc.Text || isSame(old.doc, f.doc) {
			continue
		}
		record := Record{Own: users.Files[i].doc.Text, Written: f.doc.Text, Created: old.Missing, Lifted: lifted}
		if old.Record != nil {
			record.Created = record.Created || old.Record.Created
			record.Lifted = slices.Concat(old.Record.Lifted, lifted)
		}
		files = append(files, editedAs(old, f, record))
	}
	return files
}

// isSame reports whether two texts differ at most in layout and the order of lists.
func isSame(a, b document.Document) bool {
	return len(a.Text) == len(b.Text) && len(document.Changes(a, b)) == 0
}

func editedAs(old, edited *File, record Record) Edited {
	result := Edited{File: old, Text: edited.doc.Text, Record: record}
	if record.Created && edited.doc.Text == emptyText(edited.doc.Syntax) {
		result.Deleted, result.Text, result.Record.Written = true, "", ""
		edited = new(*edited)
		edited.doc.Text = ""
	}
	result.Diff = maskedDiff(old, edited)
	return result
}
