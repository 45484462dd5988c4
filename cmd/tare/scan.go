package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/signal"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/display"
	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/workspace"
)

// interrupted is the status that a shell gives a command ended by Ctrl-C.
const interrupted = 130

// usualModels are counted for unless --model says otherwise. A client that is
// not here has no usual one.
var usualModels = map[string]string{
	client.ClaudeCode:    "claude-opus-5-5",
	client.ClaudeDesktop: "claude-sonnet-5-5",
	client.Codex:         "gpt-6-astra",
	client.GeminiCLI:     "gemini-3.8-flash",
	client.LMStudio:      "qwen3",
	client.AnythingLLM:   "qwen3",
}

// scan is one run of tare scan.
type scan struct {
	*terminal
	user     person
	setup    *setupFlags
	output   *format
	yes, all bool
	timeout  time.Duration
	saveTo   string
}

func scanCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	s := &scan{terminal: t, user: personAt(t)}
	flags.BoolVarP(&s.yes, "yes", "y", false, "run and call the config's servers without asking")
	flags.StringVarP(&s.saveTo, "output", "o", "", "save a `WORKSPACE` for the page and the other commands")
	flags.BoolVar(&s.all, "all", false, "also start the servers that the config switches off")
	timeout := flags.String("timeout", "60s", "how much `TIME` each server has")
	s.setup = declareSetup(flags).withWindow(flags)
	flags.Lookup("model").Usage = "the model's `ID`, the client's usual one by default; tare count --help lists them"
	flags.Lookup("client").Usage = "the `ID` of the client whose servers to scan; tare count --help lists them"
	s.output = declareFormat(flags)
	return func(args []string) error {
		var err error
		s.timeout, err = parseTimeout(*timeout)
		if err := errors.Join(err, s.output.check(), s.setup.check(), checkSavePath(s.saveTo)); err != nil {
			return err
		}
		found, err := s.findServers(args, flags.ArgsLenAtDash())
		if err != nil {
			return err
		}
		return s.run(found)
	}
}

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
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals...)
	restore := surviveClosedOutput()
	servers, missing := s.fetch(ctx, entries, found.typed)
	wasInterrupted := ctx.Err() != nil
	restore()
	stop()

	if wasInterrupted {
		return outcome{status: interrupted, cause: "interrupted; every server that was started has ended"}
	}
	if len(servers) == 0 {
		return outcome{status: failed, cause: "no server gave its tools, so there is nothing to count"}
	}
	if err := s.answer(found.clientID, servers, missing); err != nil {
		return err
	}
	if len(missing) > 0 {
		return outcome{status: failed}
	}
	return nil
}

// answer prints what tare count would, and saves the workspace.
func (s *scan) answer(clientID string, servers []catalog.Server, missing []string) error {
	file := workspace.File{Source: &workspace.Source{}, Servers: servers}
	w, err := workspace.Workspace{}.Add(file)
	if err == nil {
		w, _, err = w.SettleUnasked() // servers that look alike are all kept
	}
	if err != nil {
		return err
	}
	clientID = cmp.Or(s.setup.client, clientID)
	if _, err := client.Find(clientID); err == nil { // a proxy has a config, but is no client
		w.Settings = workspace.Settings{Client: clientID, Model: usualModels[clientID]}
	}
	cost, err := s.setup.cost(w)
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		caveat := "The total is too low, as no tool list came from " + phrase.List(missing, 10) + "."
		cost.Caveats = slices.Concat([]string{caveat}, cost.Caveats)
		cost.Headline.Bound = cmp.Or(cost.Headline.Bound, answer.LowerBound)
	}
	a := s.output.answerFor(cost)
	if err := s.printAnswer(a, nil, *s.output); err != nil {
		return err
	}
	s.nameGuesses(clientID, cost)
	if s.saveTo != "" {
		if err := saveWorkspace(s.saveTo, cost.Workspace); err != nil {
			return outcome{status: badInput, cause: "the workspace was not saved: " + err.Error()}
		}
		fmt.Fprintf(&s.note, "Saved %s. Drop it on the page, or give it to tare count or tare apply.\n",
			display.Line(s.saveTo))
	}
	s.sayWhatNext(a.Actions)
	return nil
}

// nameGuesses says which settings the answer rests on that the user did not give.
func (s *scan) nameGuesses(clientID string, cost *answer.Cost) {
	m := cost.Sheet.Model
	if s.setup.model == "" && m.ID == usualModels[clientID] {
		fmt.Fprintf(&s.note, "Counted for %s. If you use another model, give --model.\n", m.Name)
	}
	if s.setup.window == "" && m.Vendor == model.Local {
		fmt.Fprintf(&s.note, "The window of %s is a guess. Give the context length that you set, as in --window 8k.\n",
			phrase.Count(cost.Window.Size, "token"))
	}
}

// sayWhatNext names the command for the first action that a command can take.
func (s *scan) sayWhatNext(actions []answer.Action) {
	file, first := display.Line(s.saveTo), ""
	if file == "" {
		file, first = "tools.json", "scan again with -o tools.json, then "
	}
	for _, action := range actions {
		switch action.Kind {
		case answer.Choose:
			fmt.Fprintf(&s.note, "To choose tools, %srun: tare fit --for \"what you do\" \"%s\" > lean.json\n", first, file)
			return
		case answer.DropUnusedDefinitions, answer.Trim:
			fmt.Fprintf(&s.note, "To trim a server, %srun: tare apply --wrap SERVER \"%s\"\n", first, file)
			return
		}
	}
}
