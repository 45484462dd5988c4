package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/prompt"
	"tare/internal/base/stdx"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/config/disk"
	"tare/internal/handover"
	"tare/internal/intake/paste"
	"tare/internal/workspace"
)

// The way back of tare open: a plan is pasted, shown, written and measured.

var errStopped = outcome{status: interrupted, cause: "stopped; your config is as it was"}

// awaitPlan takes plans for a workspace until one is written.
func (o *opening) awaitPlan(ctx context.Context, w workspace.Workspace) (edit, error) {
	keyboard, _ := o.in.(*os.File) // it is a terminal
	user := prompt.New(keyboard, o.stderr, paste.MaxBytes)
	fmt.Fprintln(o.stderr, "Choose there and press Apply. Then paste here, and press Enter. Ctrl-C stops.")
	var proposed *edit
	for {
		o.flush()
		question := "Plan, or a workspace's path: "
		if proposed != nil {
			question = "Write this, and scan again to check it? [y/N] "
		}
		line, err := user.Ask(ctx, question)
		typed := strings.ToLower(strings.TrimSpace(line))
		switch {
		case errors.Is(err, prompt.ErrTooLong):
			proposed, err = nil, paste.ErrTooLarge
		case err != nil:
			return edit{}, errStopped
		case proposed == nil && typed == "":
		case proposed == nil, workspace.IsCopied(line): // a newer plan takes the place of the one that is shown
			proposed, err = o.propose(line, w)
		case typed == "y", typed == "yes":
			err = o.write(*proposed)
			if err == nil {
				return *proposed, nil
			}
			proposed = nil
		case typed == "", typed == "n", typed == "no":
			proposed, err = nil, errors.New("you can go on in the page, and paste again")
		default:
			fmt.Fprintln(&o.note, "Answer y or n.")
		}
		if err != nil {
			o.refuse(err)
		}
	}
}

func (o *opening) refuse(err error) {
	fmt.Fprintf(&o.note, "Nothing was changed: %s.\n\n", display.Text(strings.TrimPrefix(err.Error(), "nothing was changed: ")))
}

// propose shows what a plan would change in the files as they are now. It returns
// nil if that is nothing.
func (o *opening) propose(line string, w workspace.Workspace) (*edit, error) {
	env, err := disk.Here()
	if err != nil {
		return nil, err
	}
	decided, err := handover.ReadPlan(line, env.Home)
	if err != nil {
		return nil, err
	}
	w, warnings, err := w.Adopt(decided)
	if err != nil {
		return nil, err
	}
	setup, err := o.currentSetup(w, env)
	if err != nil {
		return nil, err
	}
	o.warn(warnings)
	e, err := o.apply.prepare(w, setup, env)
	if err != nil {
		return nil, err
	}
	o.apply.show(e)
	o.pageFigure = -1
	switch _, lacksModel := w.Settings.AwaitedModel(); {
	case !e.isCounted || decided.Promised < 0:
	case lacksModel:
		o.pageFigure = decided.Promised
		fmt.Fprintf(&o.note, "The page counted %s with your model's own file. The figures above are rough, since you gave "+
			"no --model-file.\n", phrase.Count(decided.Promised, "token"))
	case decided.Promised != e.promise().Headline.Tokens:
		o.warn([]string{"The page showed " + phrase.Number(decided.Promised) + ", for other servers, settings or files than these."})
	}
	if e.result.Files == nil {
		o.keep(e.planned)
		return nil, nil
	}
	return &e, nil
}

// currentSetup reads the config again, since it may have changed while the page was open.
func (o *opening) currentSetup(w workspace.Workspace, env config.Environment) (config.Setup, error) {
	if len(o.configs) > 1 { // tare apply takes only one
		setups, err := o.setups(o.configs, env)
		for _, setup := range setups {
			if setup.Client == o.found.setup.Client {
				return setup, nil
			}
		}
		return config.Setup{}, errors.Join(errors.New("the configs are no longer those that were scanned"), err)
	}
	if o.found.setup.Client != nil {
		o.apply.clientID = o.found.clientID()
	}
	return o.apply.findSetup(w, o.configs, env)
}

func (o *opening) write(e edit) error {
	backups, err := e.write()
	if err == nil {
		o.apply.tellWritten(e.result.Files, backups)
	}
	return err
}

// keep saves a workspace where -o says.
func (o *opening) keep(w workspace.Workspace) {
	if err := o.save(w); err != nil {
		o.warn([]string{display.Line(err.Error())})
	}
}

// verify scans again, and puts the promised figure beside the measured one.
func (o *opening) verify(e edit) error {
	o.earlier = e.planned
	o.keep(o.earlier) // the plan is safe, whatever becomes of the scan
	o.flush()
	fmt.Fprintln(o.stderr)
	planned, missing, err := o.scanAgain(e.setup.Client)
	if err != nil {
		status := failed
		if stopped, ok := errors.AsType[outcome](err); ok && stopped.status == interrupted {
			status = interrupted
		}
		return outcome{status: status, cause: "the config is written, but was not checked: " + err.Error() + "\n" + howToUndo}
	}
	o.keep(planned.Workspace)

	since, screen := planned.SinceScan(nil), o.screen()
	if o.pageFigure >= 0 && since.IsAsPlanned() {
		o.out.WriteString("Your client now gets just the tools that you chose, so the page's " + phrase.Count(o.pageFigure, "token") + " hold.\n")
	} else {
		o.out.WriteString(screen.Verdict(answer.Brief(planned.With(planned.Workspace.AsConfigured()))) + "\n")
		o.out.WriteString(screen.Rescan(since))
	}
	fmt.Fprintln(&o.note, howToUndo)
	if len(missing) > 0 {
		return outcome{status: failed}
	}
	return nil
}

// scanAgain asks only if it would run or call something that the user has not agreed to.
func (o *opening) scanAgain(client *config.Dialect) (planned *answer.Cost, missing []string, err error) {
	c, _ := clients.Find(client.ID)                      // a proxy is no client
	o.setup, o.alsoReads = &setupFlags{client: c.ID}, "" // the plan has the model and the window by now
	found, err := o.findServers(o.configs, -1)
	if err != nil {
		return nil, nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(found.entries), o.skips)
	isNew := func(entry config.Entry) bool {
		return !slices.ContainsFunc(o.agreed, func(agreed config.Entry) bool { return runsAlike(entry, agreed) })
	}
	if slices.ContainsFunc(entries, isNew) {
		entries, err = o.agree(found)
	}
	if err != nil {
		return nil, nil, err
	}
	return o.weigh(found, entries)
}

// runsAlike compares all that the user agrees to. An entry's tare wrap is no part of that.
func runsAlike(a, b config.Entry) bool {
	return a.URL == b.URL && a.Dir == b.Dir && slices.Equal(a.Command, b.Command) && maps.Equal(a.Headers, b.Headers) &&
		maps.Equal(stdx.Set(a.Env), stdx.Set(b.Env)) && reflect.DeepEqual(a.Helper, b.Helper)
}
