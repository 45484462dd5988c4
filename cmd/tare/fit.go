package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/advice/fit"
	"tare/internal/advice/fit/need"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/workspace"
)

type fitFlags struct {
	budget                              string
	lines, servers, keep, without, logs []string
	noDestructive, includeOff, trim     bool
	saveTo                              string
}

func fitCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	var f fitFlags
	flags.StringVar(&f.budget, "budget", "", "keep at most `N` tokens of tools, such as 8000 or 8k; "+
		"by default, what leaves the window comfortable")
	flags.StringArrayVar(&f.lines, "for", nil, "keep the tools for `TEXT`, a line about your work")
	flags.StringArrayVar(&f.servers, "server", nil, "choose only from `NAME`, and keep its everyday tools; "+
		"or NAME=read-only, NAME=all")
	flags.StringArrayVar(&f.keep, "keep", nil, "keep `TOOL`, SERVER/TOOL or SERVER/* whatever else goes")
	flags.StringArrayVar(&f.without, "without", nil, "leave out `TOOL`, named as for --keep")
	flags.StringArrayVar(&f.logs, "usage", nil, "keep the tools called in a client's `LOG`, or a folder of logs")
	flags.BoolVar(&f.noDestructive, "no-destructive", false, "leave out tools that declare themselves destructive, "+
		"unless --keep names them")
	flags.BoolVar(&f.includeOff, "include-off", false, "also choose among the tools that you switched off")
	flags.BoolVar(&f.trim, "trim", false, "first trim the servers that tare wrap can start, so that more fits")
	flags.StringVarP(&f.saveTo, "output", "o", "", "save the `WORKSPACE` there, which may be one of the files; "+
		"by default it goes to standard output")
	t.declareAllTools(flags)
	folders := declareRanker(flags)
	setup := declareSetup(flags).withWindow(flags)
	return func(files []string) error {
		if _, err := openOutput(f.saveTo); err != nil {
			return err
		}
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		request, err := t.fitRequest(f, cost)
		if err != nil {
			return err
		}
		allOn := catalog.AllOn(cost.Sheet.Servers)
		ranker, err := t.ranker(folders, allOn)
		if err != nil {
			return err
		}
		t.announce(ranker, request.Lines...)
		request.Index, request.Ranker = need.NewIndex(allOn, nil), ranker
		plan, err := cost.Fitting(f.trim, nil).Choose(request, f.includeOff)
		if err != nil {
			return fitFailure(err)
		}
		w := plan.Keep(plan.Places())
		w.Usage, w.Notes = request.Usage, w.Notes.With(f.notes(request))
		if err := t.saveFit(w, f.saveTo); err != nil {
			return err
		}
		t.explainFit(plan, cost.With(w))
		if f.saveTo != "" {
			fmt.Fprintf(&t.note, "Saved %[1]s. To see what that changes in your config, run: tare apply \"%[1]s\"\n", display.Line(f.saveTo))
		}
		return nil
	}
}

// notes returns the flags as the page's Fit has them.
func (f fitFlags) notes(request fit.Request) map[string]string {
	unless := func(usual, value bool) string {
		if value == usual {
			return ""
		}
		return strconv.FormatBool(value)
	}
	return map[string]string{
		fit.WorkNote:          strings.Join(f.lines, "\n"),
		fit.KeepNote:          strings.Join(f.keep, ", "),
		fit.BudgetNote:        f.budget,
		fit.ServersNote:       string(request.Servers),
		fit.TicksNote:         string(request.Ticks),
		fit.NoDestructiveNote: unless(false, f.noDestructive),
		fit.IncludeOffNote:    unless(false, f.includeOff),
		fit.TrimNote:          unless(true, f.trim),
	}
}

func (t *terminal) saveFit(w workspace.Workspace, path string) error {
	saved, err := w.Save()
	if err != nil {
		return err
	}
	if path == "" {
		t.out.WriteString(saved)
		return nil
	}
	if err := writeOutput(path, saved); err != nil {
		return fmt.Errorf("the workspace was not saved: %w", err)
	}
	return nil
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
	request.Ticks, err = fit.StrikeOut(cost.Sheet, f.without)
	if err != nil {
		return request, fmt.Errorf("--without: %w", err)
	}
	request.Servers, err = fit.OnlyServers(cost.Sheet, f.servers)
	if err != nil {
		return request, fmt.Errorf("--server: %w", err)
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
	if errors.Is(err, fit.ErrSwitchedOff) {
		return fmt.Errorf("%w (--include-off, --keep)", err)
	}
	return fmt.Errorf("%w (--for, --server, --keep, --usage)", err)
}

// explainFit says what stays and why, on standard error, since the workspace takes standard output.
func (t *terminal) explainFit(plan answer.Fit, after *answer.Cost) {
	sheet := after.Sheet
	fmt.Fprintf(&t.note, "%s Counted for %s (%s).\n", plan.Sentence(), sheet.Subject(), answer.Basis(sheet.Exact()))
	servers := stdx.Filter(plan.Servers, func(s fit.Server) bool { return s.Kept != nil })
	sentences := slices.Concat(phrase.Present(plan.NoRoomFor()), plan.Rivalries(), plan.Basis())
	const otherLines = 8
	shown := plan.Kept[:t.rowsFor(len(plan.Kept), otherLines+len(servers)+2*len(sentences))]
	isShown := stdx.Set(shown)
	for _, s := range servers {
		rows := stdx.Filter(s.Kept, func(choice fit.Choice) bool { return isShown[choice] })
		if len(rows) == 0 {
			continue
		}
		about := []string{display.Name(sheet.Servers[s.Place].Name), phrase.Count(len(s.Kept), "tool")}
		if s.Level != fit.None {
			about = append(about, strings.TrimSpace(string(s.Level)+" "+s.ChosenBy()))
		}
		fmt.Fprintf(&t.note, "%9s  %s\n", phrase.Number(s.Tokens), strings.Join(about, ", "))
		for _, choice := range rows {
			row := plan.Row(choice.Row)
			fmt.Fprintf(&t.note, "%9s    %s: %s\n", phrase.Number(row.Tokens), display.Name(row.Tool.Name), choice.Why())
		}
	}
	if more := len(plan.Kept) - len(shown); more > 0 {
		fmt.Fprintf(&t.note, "%11sAnd %s more; --all-tools lists them.\n", "", phrase.Number(more))
	}
	for _, sentence := range sentences {
		fmt.Fprintln(&t.note, sentence)
	}
	t.warn(slices.Concat(after.Caveats, plan.Warnings()))
}
