package report

import (
	"fmt"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/trim"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
)

// Summary returns the answer for a terminal: the cost, the verdict and the
// actions. The caveats are left to the caller, for standard error.
func Summary(a answer.Answer) string {
	var b strings.Builder
	for _, sentence := range append(figures(a.Cost), accuracy(a.Cost)...) {
		fmt.Fprintln(&b, sentence)
	}
	fmt.Fprintf(&b, "\n%s\n", a.Verdict.Text)
	for i, action := range a.Actions {
		fmt.Fprintf(&b, "  %d. %s\n", i+1, withSaving(action))
	}
	if a.Routing.Verdict != "" {
		fmt.Fprintf(&b, "\n%s\nThat is over a whole conversation; tare route gives the other ways and the assumptions.\n",
			a.Routing.Verdict)
	}
	return b.String()
}

// Rows lists the tools that are on, by server, heaviest first.
func Rows(sheet *measure.Sheet) string {
	var b strings.Builder
	if sheet.Overhead != 0 {
		fmt.Fprintf(&b, "\n%9s  %s\n", phrase.Number(sheet.Overhead), answer.OverheadName(sheet))
	}
	byServer := make([][]measure.Row, len(sheet.Servers))
	for _, row := range sheet.OnRows() {
		byServer[row.Server] = append(byServer[row.Server], row)
	}
	for _, i := range answer.ServersByCost(sheet) {
		on := sheet.Tallies[i].On
		name := display.Name(sheet.Servers[i].Name)
		fmt.Fprintf(&b, "\n%9s  %s, %s\n", phrase.Number(on.Tokens), name, phrase.Count(on.Tools, "tool"))
		for _, row := range measure.Heaviest(byServer[i]) {
			fmt.Fprintf(&b, "%9s    %s\n", phrase.Number(row.Tokens), display.Name(row.Tool.Name))
		}
		if n := sheet.Instructions[i]; n > 0 {
			fmt.Fprintf(&b, "%9s  its instructions, outside the total\n", phrase.Change(n))
		}
	}
	return b.String()
}

func toolPath(server, tool string) string {
	return strings.Join(phrase.Present(display.Name(server), display.Name(tool)), "/")
}

// Waste lists the heaviest few entries of a waste list, with their fixes.
func Waste(list []trim.Waste) string {
	const few = 5
	if len(list) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\nWaste, for a server's author:\n")
	for i, w := range list[:min(len(list), few)] {
		fmt.Fprintf(&b, "%9s  %s\n", phrase.Number(w.Tokens), w.Title())
		if fix := trim.NewFix(list, i); fix != "" {
			fmt.Fprintf(&b, "%11s%s\n", "", fix)
		}
	}
	if len(list) > few {
		fmt.Fprintf(&b, "%11s%s more: see --markdown or --json.\n", "", phrase.Number(len(list)-few))
	}
	return b.String()
}

// Findings lists the findings, with the routine notes folded into one line.
func Findings(findings []check.Finding) string {
	if len(findings) == 0 {
		return "\nFindings: " + check.None + "\n"
	}
	var b strings.Builder
	b.WriteByte('\n')
	findings, routine := check.Fold(findings)
	for _, f := range findings {
		fmt.Fprintln(&b, strings.Join(phrase.Present(f.Kind, f.Where(), display.Line(f.Evidence)), ": "))
	}
	if routine != "" {
		fmt.Fprintf(&b, "Notes: %s; see --json.\n", routine)
	}
	return b.String()
}
