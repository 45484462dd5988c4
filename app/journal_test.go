package app

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tare/app/view"
)

func TestTheJournalStaysBounded(t *testing.T) {
	u := userWithNotes(t)
	large := `{"tools":[` + tools(2000, "large") + `]}`
	u.app.mostSpareBytes = 5 * int64(len(large))
	for range 50 {
		u.load(file("large.json", large))
		u.press("Remove large")
	}
	var held int64
	for _, act := range u.journal {
		for _, in := range act.Inputs {
			held += in.Size
		}
	}
	if held > 7*int64(len(large)) {
		t.Errorf("it holds %d copies of the list", held/int64(len(large)))
	}
	for range 31 { // far back past the last snapshot
		u.press("Undo")
	}
	if restarted := newUser(t, u.journal...); restarted.text("servers") != u.text("servers") || !strings.Contains(u.text("servers"), "large") {
		t.Errorf("got %s, want %s", restarted.text("servers"), u.text("servers"))
	}
}

// However often snapshots replace the journal, a new worker gets the same workspace.
func TestASnapshotLosesNoDecision(t *testing.T) {
	inputs, models := anyInputs(t), anyModelFiles()
	state := func(u *user) string {
		p := u.app.page()
		saved, _ := p.WithTyped().Save()
		return fmt.Sprint(p.Lead(), p.Sheet.Model.Name, p.Workspace.Config != nil, len(p.Workspace.Waiting), saved)
	}
	for seed := range uint64(16) {
		u, rng := newUser(t), rand.New(rand.NewPCG(seed, 16))
		u.app.mostSpareBytes = int64(seed%4) * 400
		for step := range 40 {
			switch {
			case seed >= 12 && rng.IntN(8) == 0:
				u.load(models[rng.IntN(len(models))]...)
			case rng.IntN(6) == 0 || step == 0:
				u.loadAt(view.AddPlace, inputs[rng.IntN(len(inputs))])
			default:
				u.useAnyControl(rng)
			}
			if u.app.history.HasCrossedMark() {
				continue // the snapshot waits for the answer to a question
			}
			if got, want := state(newUser(t, u.journal...)), state(u); got != want {
				t.Fatalf("seed %d, step %d: %s", seed, step, firstDifference(got, want))
			}
		}
	}
}
