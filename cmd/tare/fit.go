package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/client"
	"tare/internal/display"
	"tare/internal/fit"
	"tare/internal/phrase"
	"tare/internal/workspace"
)

type fitFlags struct {
	budget            string
	lines, keep, logs []string
	noDestructive     bool
}

func fitCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	var f fitFlags
	flags.StringVar(&f.budget, "budget", "", "keep at most `N` tokens of tools, such as 8000 or 8k; "+
		"by default, what leaves the window comfortable")
	flags.StringArrayVar(&f.lines, "for", nil, "keep the best matches for `TEXT`, a line about your work")
	flags.StringArrayVar(&f.keep, "keep", nil, "keep `TOOL`, SERVER/TOOL or SERVER/* whatever else goes")
	flags.StringArrayVar(&f.logs, "usage", nil, "keep the tools called in a client's `LOG`, or a folder of logs")
	flags.BoolVar(&f.noDestructive, "no-destructive", false, "leave out tools that declare themselves destructive, "+
		"unless --keep names them")
	folders := declareRanker(flags)
	setup := declareSetup(flags).withWindow(flags)
	return func(files []string) error {
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		request, err := t.fitRequest(f, cost)
		if err != nil {
			return err
		}
		ranker, err := t.ranker(folders, cost.Sheet.Servers)
		if err != nil {
			return err
		}
		t.announce(ranker, request.Lines...)
		plan, err := fit.Choose(cost.Sheet, request, ranker)
		if err != nil {
			return fitFailure(err)
		}
		on, off := plan.Changes()
		w := cost.Workspace.Switch(true, answer.PlacesOf(on)).Switch(false, answer.PlacesOf(off))
		w.Usage = request.Usage
		saved, err := w.Save()
		if err != nil {
			return err
		}
		t.out.WriteString(saved)
		t.explainFit(plan, cost, answer.CostOf(w, cost.Sheet.Follow(w.Catalog()), cost.Today))
		return nil
	}
}

func (t *terminal) fitRequest(f fitFlags, cost *answer.Cost) (fit.Request, error) {
	request := fit.Request{Budget: cost.Window.Limit, Lines: f.lines, NoDestructive: f.noDestructive}
	var err error
	if f.budget != "" {
		request.Budget, err = workspace.ParseWhole(f.budget, 0, workspace.MostTokens)
		if err != nil {
			return request, fmt.Errorf("--budget: %w, or a size such as 8k", err)
		}
	}
	request.Pins, err = fit.Pins(cost.Sheet, f.keep)
	if err != nil {
		return request, fmt.Errorf("--keep: %w", err)
	}
	read, err := t.readLogs(f.logs)
	if err != nil {
		return request, fmt.Errorf("--usage: %w", err)
	}
	request.Usage, err = cost.Workspace.Usage.Join(read.logs)
	if err != nil || request.Usage.Empty() {
		return request, err
	}
	report := request.Usage.Report(cost.Sheet)
	t.warnOfSkipped(report)
	t.warn(report.Doubts())
	return request, nil
}

// fitFailure tells a budget that cannot be kept from a request that says too little.
func fitFailure(err error) error {
	_, pinsDoNotFit := errors.AsType[*fit.PinsError](err)
	if pinsDoNotFit || errors.Is(err, fit.ErrNothingFits) {
		return outcome{status: failed, cause: err.Error()}
	}
	return fmt.Errorf("%w (--keep, --usage, --for)", err)
}

// explainFit says what stays and why, on standard error, since the workspace takes standard output.
func (t *terminal) explainFit(plan *fit.Plan, before, after *answer.Cost) {
	sheet := before.Sheet
	fmt.Fprintf(&t.note, "%s Counted for %s (%s).\n", plan.Summary(), answer.Subject(sheet), answer.Basis(sheet.Exact()))
	switch before.Loading {
	case client.Deferred, client.PicksBest:
		fmt.Fprintf(&t.note, "Those figures are with everything loaded. What %s sends on every call goes from %s to %s.\n",
			sheet.Client.Name, headlineFigure(before), headlineFigure(after))
	case client.DeferredUnknown:
		fmt.Fprintf(&t.note, "Those figures are with everything loaded. %s loads tools on demand, so a call changes less.\n",
			sheet.Client.Name)
	}
	for _, choice := range plan.Kept {
		row := sheet.Rows[choice.Row]
		fmt.Fprintf(&t.note, "%9s  %s/%s: %s\n",
			phrase.Number(row.Tokens), display.Name(sheet.ServerOf(row)), display.Name(row.Tool.Name), choice.Why())
	}
	t.warn(slices.Concat(after.Caveats, plan.Warnings()))
}

// headlineFigure is a cost's headline as "at most 12 tokens".
func headlineFigure(cost *answer.Cost) string {
	h := cost.Headline
	return strings.TrimSpace(strings.ToLower(h.Bound) + " " + phrase.Count(h.Tokens, "token"))
}
