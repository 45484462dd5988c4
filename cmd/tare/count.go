package main

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"tare/internal/check"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/phrase"
	"tare/internal/report"
)

func countCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	setup := declareSetup(flags)
	asJSON := flags.Bool("json", false, "print JSON")
	asText := flags.Bool("text", false, "count the input as plain UTF-8 text, on o200k or cl100k, and print the number")
	budget := flags.Uint("budget", 0, "exit with status 1 if the total is over `N` tokens")
	against := flags.StringArray("against", nil, "show what changed since the tool list in file `OLD`; repeat it for several")
	return func(files []string) error {
		var total int
		var err error
		switch {
		case *asText && (setup.client != "" || *against != nil):
			err = errors.New("--text takes neither --client nor --against")
		case *asText:
			total, err = t.countText(setup, files)
		default:
			total, err = t.countTools(setup, files, *against, *asJSON)
		}
		if err == nil && flags.Changed("budget") && uint(total) > *budget {
			return outcome{status: failed, cause: "over budget: " + phrase.Count(total, "token") + " against a budget of " + phrase.Number(int(*budget))}
		}
		return err
	}
}

// countText counts every character as it stands, a byte order mark too.
func (t *terminal) countText(f *setupFlags, files []string) (int, error) {
	setup, err := f.resolve(nil)
	if err != nil {
		return 0, err
	}
	if !setup.Exact() {
		return 0, errors.New("--text counts exactly, so it takes --model o200k or cl100k")
	}
	total := 0
	for _, file := range orStdin(files) {
		data, err := t.readBytes(file)
		if err != nil {
			return 0, err
		}
		if !utf8.Valid(data) {
			return 0, inFile(file, errors.New("this is not UTF-8 text; save it as UTF-8"))
		}
		total += setup.Text(string(data))
	}
	fmt.Fprintln(&t.out, total)
	return total, nil
}

func (t *terminal) countTools(f *setupFlags, files, against []string, asJSON bool) (int, error) {
	sheet, err := t.measure(f, files)
	if err != nil {
		return 0, err
	}
	var old *measure.Sheet
	if against != nil {
		w, err := t.load(against)
		if err != nil {
			return 0, err
		}
		if len(w.Servers) == 1 && len(sheet.Servers) == 1 { // two versions, whatever their files are called
			w.Servers[0].Name = sheet.Servers[0].Name
		}
		old = sheet.Measure(w.Servers, nil)
	}
	findings := check.All(sheet)
	if asJSON {
		return sheet.Total, t.printJSON(newCountJSON(sheet, old, findings))
	}
	t.warn(sheet)
	fmt.Fprintln(&t.out, strings.Join(report.Summary(sheet), "\n"))
	if old != nil {
		t.warn(old)
		t.printChanges(old, sheet)
	} else {
		t.printRows(sheet)
	}
	t.printFindings(findings)
	return sheet.Total, nil
}

func (t *terminal) printRows(sheet *measure.Sheet) {
	if sheet.Overhead > 0 {
		fmt.Fprintf(&t.out, "\n%9s  one-off tool prompt\n", phrase.Number(sheet.Overhead))
	}
	rows := sheet.OnRows()
	for i, tally := range sheet.Tallies {
		fmt.Fprintf(&t.out, "\n%9s  %s, %s\n", phrase.Number(tally.On.Tokens), display.Line(sheet.Servers[i].Name), phrase.Count(tally.On.Tools, "tool"))
		for _, row := range measure.Heaviest(rows[:tally.On.Tools]) {
			fmt.Fprintf(&t.out, "%9s    %s\n", phrase.Number(row.Tokens), display.Line(row.Tool.Name))
		}
		rows = rows[tally.On.Tools:]
		if n := sheet.Instructions[i]; n > 0 {
			fmt.Fprintf(&t.out, "%9s  its instructions, outside the total\n", "+"+phrase.Number(n))
		}
	}
}

func (t *terminal) printChanges(old, sheet *measure.Sheet) {
	fmt.Fprintf(&t.out, "\n%9s  tokens against the old %s\n", phrase.Change(sheet.Total-old.Total), phrase.Number(old.Total))
	for _, c := range measure.Diff(old, sheet) {
		fmt.Fprintf(&t.out, "%9s    %-9s%s\n", phrase.Change(c.After-c.Before), c.Kind, display.Line(c.Server+"/"+c.Tool))
	}
}

func (t *terminal) printFindings(findings []check.Finding) {
	notes := 0
	t.out.WriteByte('\n')
	for _, f := range findings {
		if f.Note {
			notes++
		} else {
			fmt.Fprintf(&t.out, "%s: %s\n", f.Kind, display.Line(strings.TrimPrefix(f.Server+"/"+f.Tool+": ", "/: ")+f.Evidence))
		}
	}
	if findings == nil {
		fmt.Fprintln(&t.out, "Findings:", check.None)
	} else if notes > 0 {
		fmt.Fprintf(&t.out, "%s, such as on destructive tools: see --json.\n", phrase.Count(notes, "note"))
	}
}
