package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/compare"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// A short report has only so many changes, details of each, and findings.
const mostChanges, mostDetails, mostFindings = 10, 4, 5

const breaksMark = "breaks callers"

// Changes lists what differs from an older version.
func Changes(g answer.Growth) string {
	return fmt.Sprintf("\n%9s  tokens against the old %s\n", phrase.Change(g.Change()), phrase.Number(g.Before)) +
		changeRows(g.Changes, math.MaxInt) + newFindingRows(g.NewFindings)
}

func changeRows(changes []compare.Change, mostEach int) string {
	var b strings.Builder
	for _, c := range changes {
		name := c.Name()
		if c.Breaks() && c.Details == nil {
			name += " (" + breaksMark + ")"
		}
		fmt.Fprintf(&b, "%9s    %-9s%s\n", phrase.Change(c.After-c.Before), c.Kind, name)
		for _, detail := range detailLines(c, mostEach) {
			fmt.Fprintf(&b, "%15s%s\n", "", detail)
		}
	}
	return b.String()
}

func detailLines(c compare.Change, most int) []string {
	var lines []string
	for _, d := range c.Details[:min(len(c.Details), most)] {
		if d.Breaks {
			lines = append(lines, d.String()+" ("+breaksMark+")")
		} else {
			lines = append(lines, d.String())
		}
	}
	if more := len(c.Details) - len(lines); more > 0 {
		lines = append(lines, "and "+phrase.Number(more)+" more")
	}
	return lines
}

func newFindingRows(findings []check.Finding) string {
	var b strings.Builder
	for _, f := range findings[:min(len(findings), mostChanges)] {
		fmt.Fprintf(&b, "%13snew finding, %s: %s\n", "", f.Kind, f.Where())
	}
	return b.String()
}

// Rescan says what a scan found changed, and whether the plan gave what it promised.
func Rescan(r answer.Rescan) string {
	text := r.Changed() + "\n" + changeRows(r.Changes[:min(len(r.Changes), mostChanges)], mostDetails)
	if more := len(r.Changes) - mostChanges; more > 0 {
		text += fmt.Sprintf("%13sAnd %s more; --json lists all.\n", "", phrase.Number(more))
	}
	text += newFindingRows(r.NewFindings)
	if r.HadPlan {
		text += r.Kept() + "\n"
	}
	return text + "\n"
}

// Comment returns a short report of a change, for a pull request.
func Comment(a answer.Answer, g answer.Growth) string {
	var d document
	d.block("### MCP tool definitions: " + phrase.Change(g.Change()) + " tokens")
	d.paragraphs(g.Sentence(), strings.Join(figures(a.Cost), " "))
	d.changes(g.Changes)
	d.advice(a.Advice)
	shown := slices.Clone(g.NewFindings)
	for i := range shown {
		shown[i].Kind += " (new)"
	}
	isNew := stdx.Set(g.NewFindings)
	shown = append(shown, stdx.Except(a.Failing(), func(f check.Finding) bool { return isNew[f] })...)
	if len(shown) > 0 {
		d.findings(shown[:min(len(shown), mostFindings)])
	}
	d.warnings(slices.Concat(a.Caveats, g.Caveats))
	d.paragraphs(a.Accuracy())
	return d.String()
}

// RescanMarkdown is [Rescan], to stand before a report.
func RescanMarkdown(r answer.Rescan) string {
	var d document
	d.paragraphs(r.Changed())
	d.changes(r.Changes)
	d.paragraphs(phrase.Present(r.Kept())...)
	return d.String() + "\n"
}

func (d *document) changes(changes []compare.Change) {
	const longestDetail = 200
	if len(changes) > 0 {
		d.table("tool", "change", "before", "after", "tokens", "what changed")
	}
	for _, c := range changes[:min(len(changes), mostChanges)] {
		kind := string(c.Kind)
		if c.Breaks() {
			kind += ", **" + breaksMark + "**"
		}
		var details []string
		for _, detail := range c.Details[:min(len(c.Details), mostDetails)] {
			details = append(details, code(display.Clip(detail.String(), longestDetail)))
		}
		if more := len(c.Details) - len(details); more > 0 {
			details = append(details, "and "+phrase.Number(more)+" more")
		}
		d.row(code(c.Name()), kind, phrase.Number(c.Before), phrase.Number(c.After), phrase.Change(c.After-c.Before), strings.Join(details, "; "))
	}
	if len(changes) > mostChanges {
		d.paragraphs("And " + phrase.Count(len(changes)-mostChanges, "more change") + ".")
	}
}

type againstJSON struct {
	Total        int           `json:"total"`
	Change       int           `json:"change"`
	Tools        []changeJSON  `json:"tools"`
	Instructions []changeJSON  `json:"instructions"`
	NewFindings  []findingJSON `json:"newFindings"`
}

type changeJSON struct {
	Server  string       `json:"server"`
	Tool    string       `json:"tool"`
	Kind    string       `json:"kind"`
	Before  int          `json:"before"`
	After   int          `json:"after"`
	Breaks  bool         `json:"breaks"`
	Details []detailJSON `json:"details"`
}

type detailJSON struct {
	Text   string `json:"text"`
	Breaks bool   `json:"breaks"`
}

func newAgainstJSON(g *answer.Growth) *againstJSON {
	if g == nil {
		return nil
	}
	out := &againstJSON{Total: g.Before, Change: g.Change(), NewFindings: newFindingsJSON(g.NewFindings)}
	out.Tools, out.Instructions = newChangesJSON(g.Changes)
	return out
}

func newChangesJSON(changes []compare.Change) (tools, instructions []changeJSON) {
	for _, c := range changes {
		out := changeJSON{
			Server: display.Mask(c.Server), Tool: display.Mask(c.Tool), Kind: string(c.Kind), Before: c.Before, After: c.After, Breaks: c.Breaks(),
		}
		for _, d := range c.Details {
			out.Details = append(out.Details, detailJSON{Text: d.String(), Breaks: d.Breaks})
		}
		if c.Tool == "" {
			instructions = append(instructions, out)
		} else {
			tools = append(tools, out)
		}
	}
	return tools, instructions
}
