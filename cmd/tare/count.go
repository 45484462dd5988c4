package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"tare/internal/advice/trim"
	"tare/internal/answer"
	"tare/internal/intake/paste"
	"tare/internal/report"
	"tare/internal/workspace"
)

// format is how an answer is printed.
type format struct {
	json, markdown bool
	// given is for the commands that an answer on a screen offers.
	given given
	// rowsAfter is how many the command will print below the answer.
	rowsAfter int
}

func declareFormat(flags *pflag.FlagSet) *format {
	f := format{given: given{flags: flags}}
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.BoolVar(&f.markdown, "markdown", false, "print a Markdown report")
	return &f
}

func (f *format) check() error {
	if f.json && f.markdown {
		return errors.New("choose either --json or --markdown")
	}
	return nil
}

func countCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	setup := declareSetup(flags).withWindow(flags)
	output := declareFormat(flags)
	t.declareAllTools(flags)
	asText := flags.Bool("text", false, "count the input as plain UTF-8 text, on o200k or cl100k, and print the number")
	against := flags.StringArray("against", nil, "show what changed since the tool list in file `OLD`; repeat it for "+
		"several. With --markdown, this gives a short comment for a pull request")
	parseLimits := declareLimits(flags)
	strict := flags.Bool("strict", false, "exit with status 1 on a tool that will be rejected, or on a safety finding")
	return func(files []string) error {
		limits, err := parseLimits()
		if err = errors.Join(output.check(), err); err != nil {
			return err
		}
		if *asText {
			return t.countText(setup, flags, limits, files)
		}
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		growth, err := t.growth(cost, *against)
		if err != nil {
			return err
		}
		output.given.files = orStdin(files)
		limits.Strict = *strict
		a, causes := limits.Judge(output.answerFor(cost), growth)
		if err := t.printAnswer(a, growth, *output); err != nil {
			return err
		}
		verdict := failure(causes...)
		if verdict != nil && output.markdown { // whoever reads the report does not see standard error
			fmt.Fprintf(&t.out, "\n**Check failed:** %s.\n", verdict)
		}
		return verdict
	}
}

// countText counts every character as it stands, a byte order mark too.
func (t *terminal) countText(f *setupFlags, flags *pflag.FlagSet, limits answer.Limits, files []string) error {
	if f.client != "" || slices.ContainsFunc([]string{"against", "markdown", "strict", "window"}, flags.Changed) {
		return errors.New("--text takes none of --client, --against, --markdown, --strict and --window")
	}
	empty, err := f.cost(workspace.Workspace{})
	if err != nil {
		return err
	}
	if !empty.Sheet.Exact() {
		return errors.New("--text counts exactly, so it takes --model o200k or cl100k")
	}
	total := 0
	for _, file := range orStdin(files) {
		data, err := t.readBytes(file)
		if err != nil {
			return err
		}
		if len(data) > paste.MaxBytes {
			return inFile(file, paste.ErrTooLarge)
		}
		if !utf8.Valid(data) {
			return inFile(file, errors.New("this is not UTF-8 text; save it as UTF-8"))
		}
		total += empty.Sheet.Text(string(data))
	}
	fmt.Fprintln(&t.out, total)
	return failure(limits.OverBudget(total))
}

// growth compares a cost with that of older files. It is nil without any.
func (t *terminal) growth(cost *answer.Cost, files []string) (*answer.Growth, error) {
	if len(files) == 0 {
		return nil, nil
	}
	old, err := t.load(files)
	if err != nil {
		return nil, err
	}
	return new(answer.GrowthOf(old.Catalog(), cost.Sheet, nil)), nil
}

// answerFor works out as much of the answer as the format shows.
func (f format) answerFor(cost *answer.Cost) answer.Answer {
	if f.json || f.markdown {
		return answer.Of(cost)
	}
	return answer.Brief(cost)
}

// printAnswer prints an answer; growth may be nil.
func (t *terminal) printAnswer(a answer.Answer, growth *answer.Growth, f format) error {
	switch {
	case f.json:
		return t.printJSON(report.NewCountJSON(a, growth))
	case f.markdown && growth != nil:
		t.out.WriteString(report.Comment(a, *growth))
	case f.markdown:
		t.out.WriteString(report.Markdown(a, trim.FindWaste(a.Sheet, nil)))
	case t.fitsScreen() && growth != nil:
		t.warn(growth.Caveats)
		t.out.WriteString(t.screen().Growth(a, *growth))
	case t.fitsScreen():
		screen := t.screen()
		screen.Rows -= strings.Count(t.out.String(), "\n") + f.rowsAfter
		t.out.WriteString(screen.Answer(a, func(action answer.Action) string { return f.given.commandFor(action, a.Workspace) }))
	case growth != nil:
		t.warn(slices.Concat(a.Caveats, growth.Caveats))
		t.out.WriteString(report.Summary(a) + report.Changes(*growth) + report.Findings(a.Findings))
	default:
		t.warn(a.Caveats)
		t.out.WriteString(report.Summary(a) + report.Items(a.Cost) + report.Rows(a.Sheet))
		t.out.WriteString(report.Waste(trim.FindWaste(a.Sheet, nil)) + report.Findings(a.Findings))
	}
	return nil
}
