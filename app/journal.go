package app

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/base/stdx"
	"tare/internal/intake/input"
	"tare/internal/workspace"
)

// The shim keeps every action with its inputs, to replay them in a new worker. Once that is much
// more than the page still holds, a snapshot takes its place. A worker that starts from one has
// the same workspace, but no earlier step to undo.

// mostSpareBytes is how much the journal may hold beyond what is loaded.
const mostSpareBytes = 16 << 20

// The files of local models and rankers are in no snapshot, so their actions stay.
var (
	modelActions  = []action.Name{action.HandedTerminal, action.RestoreModel, action.DiscardModel, action.KeepModel}
	rankerActions = []action.Name{action.RestoreRanker, action.DiscardRanker, action.ChooseRanker, action.RemoveRanker, action.StopRanker}
)

// journalSize is what the journal has gained since the last snapshot.
type journalSize struct{ bytes, rankerBytes int64 }

func (s *journalSize) add(act Action) {
	const bytesOfAnAction = 200
	size := int64(bytesOfAnAction + len(act.Value))
	for _, in := range act.Inputs {
		size += in.Size
	}
	switch {
	case slices.Contains(rankerActions, act.Name):
		s.rankerBytes += size
	case !slices.Contains(modelActions, act.Name):
		s.bytes += size
	}
}

// boundJournal counts the reply's entries, and replaces the journal if it has grown too large.
func (a *App) boundJournal(isReplay bool) {
	for _, act := range a.reply.Journal {
		a.journal.add(act)
	}
	if isReplay || !a.history.HasCrossedMark() && !a.isSnapshotDue() {
		return
	}
	snapshot, err := a.page().WithTyped().Snapshot()
	if err != nil {
		return // a later action tries again
	}
	spares, left := modelActions, journalSize{}
	if a.hasRankerFiles() {
		spares, left.rankerBytes = slices.Concat(modelActions, rankerActions), a.journal.rankerBytes
	}
	isSpared := func(act Action) bool { return slices.Contains(spares, act.Name) }
	a.reply.Journal = append(stdx.Filter(a.reply.Journal, isSpared), a.actionsFor(snapshot)...)
	a.reply.Spares, a.journal = spares, left
	a.history.Mark()
}

func (a *App) hasRankerFiles() bool {
	r := a.state.Rankers
	return len(r.All()) > 0 || r.Weights != nil || r.Vocabulary != nil
}

// isSnapshotDue reports whether the journal is too large, and nothing is going on that a snapshot would lose.
func (a *App) isSnapshotDue() bool {
	for _, draft := range a.state.Drafts {
		if draft.IsBeingTyped {
			return false
		}
	}
	spare := a.journal.bytes
	if !a.hasRankerFiles() {
		spare += a.journal.rankerBytes
	}
	for _, source := range a.history.Present().Sources() {
		spare -= int64(len(source.Text))
	}
	return spare > a.mostSpareBytes && a.state.PutAside == nil && !a.state.AwaitsLogs
}

func textInput(name, text string) input.Input {
	return input.Input{Name: name, Size: int64(len(text)), Data: strings.NewReader(text)}
}

// actionsFor returns those that bring a new page to the present.
func (a *App) actionsFor(snapshot workspace.Snapshot) []Action {
	w := a.history.Present()
	restore := Action{Name: action.RestoreSnapshot, Inputs: []input.Input{textInput("", snapshot.Text)}}
	for _, id := range snapshot.IDs {
		restore.Arg += strconv.Itoa(id) + " "
	}
	if w.Usage != nil {
		restore.Value = w.Usage.SaveForPage().JSON()
	}
	if w.Config != nil {
		for _, file := range w.Config.Files {
			restore.Inputs = append(restore.Inputs, textInput(file.Path, file.Text()))
		}
	}
	actions := []Action{restore, {Name: action.Type, Arg: string(view.FilterField), Value: a.state.Filter}}
	if result := a.state.Result; result != nil {
		actions = append(actions, Action{Name: action.Load, Arg: string(view.ResultPlace), Inputs: []input.Input{textInput(result.File, result.Text)}})
	}
	for _, id := range slices.Sorted(maps.Keys(a.state.Open)) {
		actions = append(actions, Action{Name: action.Disclose, Arg: id, Value: strconv.FormatBool(a.state.Open[id])})
	}
	return append(actions, Action{Name: action.Go, Arg: string(a.state.Tab)})
}

// restoreSnapshot reads only what actionsFor wrote.
func (a *App) restoreSnapshot(act Action) {
	text, _ := act.Inputs[0].Bytes()
	snapshot := workspace.Snapshot{Text: string(text)}
	for field := range strings.FieldsSeq(act.Arg) {
		id, _ := strconv.Atoi(field)
		snapshot.IDs = append(snapshot.IDs, id)
	}
	w, err := a.history.Present().Restore(snapshot)
	if err != nil {
		a.refuse(view.AddPlace, view.Problem{Err: err})
		return
	}
	w.Usage, _ = openLogs(act.Value) // an empty value gives none
	if files := act.Inputs[1:]; len(files) > 0 {
		loaded := &workspace.Config{}
		for _, in := range files {
			data, _ := in.Bytes()
			content, _ := input.Read(in.Name, string(data))
			loaded.Files = append(loaded.Files, content.Config)
		}
		w = w.WithSameConfig(loaded)
	}
	a.history, a.meter, a.keeper = workspace.NewHistory(w), meter{}, keeper{revision: -1}
}
