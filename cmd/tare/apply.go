package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/config/disk"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/tokens/vocab"
	"tare/internal/trim"
	"tare/internal/workspace"
)

// apply is one run of tare apply.
type apply struct {
	*terminal
	clientID string
	write    bool
	options  config.Options
}

func applyCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	a := &apply{terminal: t}
	flags.StringVar(&a.clientID, "client", "", "the `ID` of the client whose config it is, the workspace's by default")
	flags.BoolVar(&a.write, "write", false, "make the changes and keep a backup; without it they are only shown")
	flags.StringArrayVar(&a.options.Wrap, "wrap", nil, "run a `SERVER` through tare wrap, which trims its tools")
	flags.StringArrayVar(&a.options.Unwrap, "unwrap", nil, "run a wrapped `SERVER` directly again")
	flags.StringVar(&a.options.Program, "program", "",
		"the `PATH` by which a wrapped entry starts tare, the full one by default")
	return a.run
}

func (a *apply) run(args []string) error {
	if len(args) == 0 || len(args) > 2 {
		return errors.New("give a workspace, and at most one config; tare scan -o WORKSPACE saves one")
	}
	w, err := a.load(args[:1])
	if err != nil {
		return err
	}
	setup, err := a.findSetup(w, args[1:])
	if err != nil {
		return err
	}
	if a.options.Program == "" {
		a.options.Program = ownPath()
	}
	result, err := setup.Edit(w.Catalog(), a.options)
	if err != nil {
		return err
	}
	for _, file := range result.Files {
		fmt.Fprint(&a.out, file.Diff)
	}
	a.tell(result, setup.Client)
	a.advise(w, setup, result)
	if !a.write {
		return nil
	}
	return a.save(result.Files)
}

// ownPath returns the full path of tare, because an app that is not started from
// a terminal has a shorter PATH. The one on PATH comes first: it may be a link
// that outlasts an upgrade.
func ownPath() string {
	path, err := exec.LookPath("tare")
	if err != nil {
		path, _ = os.Executable()
	}
	if !config.IsTare(path) {
		return ""
	}
	return path
}

func (a *apply) tell(result config.Result, clientID string) {
	const mostListed = 20
	name := clientName(clientID)
	switch count := phrase.Count(len(result.Changes), "change"); {
	case result.Files == nil:
		fmt.Fprintf(&a.note, "Nothing to change in the config of %s.\n", name)
	case a.write:
		fmt.Fprintf(&a.note, "%s to the config of %s:\n", count, name)
	default:
		fmt.Fprintf(&a.note, "With --write, this makes %s to the config of %s:\n", count, name)
	}
	for _, change := range result.Changes[:min(len(result.Changes), mostListed)] {
		fmt.Fprintln(&a.note, " ", change)
	}
	if more := len(result.Changes) - mostListed; more > 0 {
		fmt.Fprintf(&a.note, "  And %s more.\n", phrase.Number(more))
	}
	a.warn(result.Notes)
}

// advise says in tokens what the edit has left undone.
func (a *apply) advise(w workspace.Workspace, setup config.Setup, result config.Result) {
	w.Settings.Client = setup.Client
	counter, err := w.Settings.Setup(vocab.Set())
	if err != nil { // nothing is known of this client or model, so no figure is
		return
	}
	shortfall := ""
	if len(result.LeftOn) > 0 {
		shortfall = answer.Shortfall(counter.Measure(w.Catalog(), nil), result)
	}
	if shortfall != "" {
		a.warn([]string{shortfall})
	}
	a.suggestWrap(counter, w.Catalog(), setup)
}

// suggestWrap names the servers whose trims would save much on every call.
func (a *apply) suggestWrap(counter measure.Setup, servers []catalog.Server, setup config.Setup) {
	wrappable, decided := setup.Wrappable(), slices.Concat(a.options.Wrap, a.options.Unwrap)
	for _, server := range servers {
		if !slices.Contains(wrappable, server.Name) || slices.Contains(decided, server.Name) {
			continue
		}
		sheet := counter.Measure([]catalog.Server{server}, nil)
		saved := trim.Lossless().Saving(sheet, nil).Tokens
		if saved >= answer.WorthSaving && sheet.Loading() == client.Eager {
			fmt.Fprintf(&a.note, "Add --wrap %q to save about %s a call with the trims that keep the meaning.\n",
				display.Name(server.Name), phrase.Count(saved, "token"))
		}
	}
}

func (a *apply) save(files []config.Edited) error {
	written, err := disk.Write(files)
	for _, file := range written {
		if file.Backup == "" {
			fmt.Fprintf(&a.note, "Created %s.\n", display.Line(file.Path))
		} else {
			fmt.Fprintf(&a.note, "Wrote %s; the old one is %s.\n", display.Line(file.Path), display.Line(file.Backup))
		}
	}
	if err == nil && written != nil {
		fmt.Fprintln(&a.note, "Restart the client for this to take effect.")
	}
	return err
}
