package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/signal"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/intake/catalog"
	"tare/internal/model"
	"tare/internal/model/tokens/vocab"
	"tare/internal/report"
	"tare/internal/start/collect"
	"tare/internal/workspace"
)

// interrupted is the status that a shell gives a command ended by Ctrl-C.
const interrupted = 130

// scan is one run of tare scan.
type scan struct {
	*terminal
	user     person
	setup    *setupFlags
	output   *format
	yes, all bool
	timeout  time.Duration
	// timeoutText is the flag as it was given.
	timeoutText string
	saveTo      string
	// earlier is the workspace at saveTo, which the scan is merged into.
	earlier workspace.Workspace

	// isBrief is set if the page will have the rest of the answer, and alsoReads says
	// what else the user agrees to with the scan.
	isBrief   bool
	alsoReads string
}

// declareScan declares the flags that scan and open share.
func declareScan(t *terminal, flags *pflag.FlagSet) *scan {
	s := &scan{terminal: t, user: personAt(t), output: &format{}}
	flags.BoolVarP(&s.yes, "yes", "y", false, "run and call the config's servers without asking")
	flags.StringVarP(&s.saveTo, "output", "o", "", "save a `WORKSPACE` for the page and the other commands; "+
		"one that exists keeps its plan")
	flags.BoolVar(&s.all, "all", false, "also start the servers that the config switches off")
	flags.StringVar(&s.timeoutText, "timeout", "60s", "how much `TIME` each server has")
	s.setup = declareSetup(flags).withWindow(flags)
	flags.Lookup("model").Usage = "the model's `ID`, the client's usual one by default; tare count --help lists them"
	flags.Lookup("client").Usage = "the `ID` of the client whose servers to scan; tare count --help lists them"
	return s
}

func scanCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	s := declareScan(t, flags)
	s.output = declareFormat(flags)
	s.output.rowsAfter = 3
	t.declareAllTools(flags)
	return func(args []string) error {
		if err := s.check(); err != nil {
			return err
		}
		dash := flags.ArgsLenAtDash()
		found, err := s.findServers(args, dash)
		if err != nil {
			return err
		}
		switch {
		case s.saveTo != "":
			s.output.given.files = []string{s.saveTo}
		case found.typed: // it may hold a key, so it is not repeated
			s.output.given = given{}
		default:
			s.output.given.arguments = args
		}
		return s.run(found)
	}
}

// check reads the flags, and the workspace that -o names.
func (s *scan) check() error {
	var timeoutErr, outputErr error
	s.timeout, timeoutErr = parseTimeout(s.timeoutText)
	s.earlier, outputErr = openOutput(s.saveTo)
	return errors.Join(timeoutErr, s.output.check(), s.setup.check(), outputErr)
}

// nothingToScan is the error of a search that found no server.
type nothingToScan struct{ error }

// parseTimeout takes a bare number for seconds.
func parseTimeout(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, errors.New("--timeout: give a time such as 30s or 2m")
	}
	return timeout, nil
}

func (s *scan) run(found source) error {
	entries, err := s.agree(found)
	if err != nil {
		return err
	}
	planned, missing, err := s.weigh(found, entries)
	if err != nil {
		return err
	}
	if err := s.answer(found, planned, sinceEarlier(planned)); err != nil {
		return err
	}
	if len(missing) > 0 {
		return outcome{status: failed}
	}
	return nil
}

// weigh asks some entries' servers, and returns the cost of the new setup under the
// earlier plan, with the names of those that failed.
func (s *scan) weigh(found source, entries []config.Entry) (planned *answer.Cost, missing []string, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals...)
	restore := surviveClosedOutput()
	servers, missing := s.fetch(ctx, entries, found.typed)
	wasInterrupted := ctx.Err() != nil
	restore()
	stop()

	if wasInterrupted {
		return nil, nil, outcome{status: interrupted, cause: "interrupted; every server that was started has ended"}
	}
	if len(servers) == 0 && len(entries) > 0 {
		return nil, nil, outcome{status: failed, cause: "no server gave its tools, so there is nothing to count"}
	}
	planned, err = s.merge(found, servers, missing)
	return planned, missing, err
}

// merge puts what was scanned in place of the earlier setup.
func (s *scan) merge(found source, servers []catalog.Server, missing []string) (*answer.Cost, error) {
	scanned := workspace.Scan{Servers: servers, Failed: missing, Config: found.config}
	for _, entry := range found.entries {
		if s.skips(entry) {
			scanned.Stopped = append(scanned.Stopped, entry.Name)
		}
	}
	clientID := cmp.Or(s.setup.client, found.clientID())
	if _, err := clients.Find(clientID); err == nil { // a proxy has a config, but is no client
		scanned.Settings = workspace.Configured(clientID, found.settings)
	}
	if clientID == found.clientID() && !found.typed {
		var err error
		if scanned.Start, err = collect.FromDisk(found.setup, found.env, vocab.Set()); err != nil {
			return nil, err
		}
	}
	if program := ownPath(); config.IsFullPath(program) {
		scanned.Settings.Program = program
	}
	w, err := s.earlier.Rescan(scanned)
	if err != nil {
		return nil, err
	}
	return s.setup.cost(w)
}

// sinceEarlier compares a scan with the earlier workspace. It is nil if there was none.
func sinceEarlier(planned *answer.Cost) *answer.Rescan {
	if planned.Workspace.Rescanned == nil {
		return nil
	}
	return new(planned.SinceScan(nil))
}

// answer prints what tare count would for the setup as it is, and saves it with the plan.
func (s *scan) answer(found source, planned *answer.Cost, since *answer.Rescan) error {
	a := s.output.answerFor(planned.With(planned.Workspace.AsConfigured()))
	if err := s.print(a, since); err != nil {
		return err
	}
	if err := s.save(planned.Workspace); err != nil {
		return err
	}
	if !s.isBrief {
		s.nameGuesses(planned)
		s.sayWhatNext(a.Actions, planned)
	}
	s.warnOfStrayBackups(found.setup)
	if !found.typed {
		fmt.Fprintf(&s.note, "A scan cannot see %s.\n", found.setup.Client.Unseen)
	}
	return nil
}

// save writes the workspace that -o names, if it names one.
func (s *scan) save(w workspace.Workspace) error {
	if s.saveTo == "" {
		return nil
	}
	text, err := w.SaveScan()
	if err == nil {
		err = writeOutput(s.saveTo, text)
	}
	if err != nil {
		return outcome{status: badInput, cause: "the workspace was not saved: " + err.Error()}
	}
	return nil
}

// print leads with what has changed since the earlier workspace, if there was one.
func (s *scan) print(a answer.Answer, since *answer.Rescan) error {
	switch {
	case since == nil:
	case s.output.json:
		return s.printJSON(report.NewScanJSON(a, *since))
	case s.output.markdown:
		s.out.WriteString(report.RescanMarkdown(*since))
	case s.fitsScreen():
		s.out.WriteString(s.screen().Rescan(*since) + "\n")
	default:
		s.out.WriteString(report.Rescan(*since))
	}
	if s.isBrief {
		s.out.WriteString(s.screen().Verdict(a))
		return nil
	}
	return s.printAnswer(a, nil, *s.output)
}

// nameGuesses says which settings the answer rests on that the user did not give.
func (s *scan) nameGuesses(cost *answer.Cost) {
	m := cost.Sheet.Model
	settings := cost.Workspace.Settings
	if !settings.IsModelChosen() && m.ID == settings.UsualModel() {
		fmt.Fprintf(&s.note, "Counted for %s. If you use another model, give --model.\n", m.Name)
	}
	if !settings.Models[m.ID].Window.Set && m.Vendor == model.Local {
		fmt.Fprintf(&s.note, "The window of %s is a guess. Give the context length that you set, as in --window 8k.\n",
			phrase.Count(cost.Window.Size, "token"))
	}
}

// sayWhatNext names the command for the first action that a command can take.
func (s *scan) sayWhatNext(actions []answer.Action, planned *answer.Cost) {
	file, first := display.Line(s.saveTo), ""
	if file == "" {
		file, first = "tools.json", "scan again with -o tools.json, then "
	} else {
		fmt.Fprintf(&s.note, "Saved %s, for tare open, count, fit and apply.\n", file)
	}
	if plan := planned.Plan(); plan.Changes != "" {
		figure := planned.Headline.Figure()
		if planned.Start.Known {
			figure += " for the tools, and " + planned.Start.Figure() + " in all"
		}
		fmt.Fprintf(&s.note, "Your plan (%s) would make it %s. To put it into effect, run: tare apply \"%s\"\n",
			plan.Changes, figure, file)
		return
	}
	if s.fitsScreen() && !s.output.json && !s.output.markdown { // its actions have their commands
		return
	}
	for _, action := range actions {
		switch action.Kind {
		case answer.Apply:
			fmt.Fprintf(&s.note, "To repair it, %srun: tare apply \"%s\"\n", first, file)
			return
		case answer.Choose:
			fmt.Fprintf(&s.note, "To choose tools, %srun: tare fit --for \"what you do\" -o lean.json \"%s\"\n", first, file)
			return
		case answer.DropUnusedDefinitions, answer.Trim:
			fmt.Fprintf(&s.note, "To trim a server, %srun: tare apply --wrap SERVER \"%s\"\n", first, file)
			return
		}
	}
}
