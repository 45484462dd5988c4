package report

import (
	"strings"

	"tare/internal/advice/audit"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// Check is all that tare check reports.
type Check struct {
	audit.Audit
	// Exceeded names the limits that fail, and Subject what they are counted for.
	Exceeded []string
	Subject  string
	// Growth is nil without an older version.
	Growth   *answer.Growth
	Warnings []string
}

func (c Check) table() [][]string {
	table := [][]string{{"Target", "Result", "Tokens", "On every call", "Counted for"}}
	for _, row := range c.Rows {
		if loaded, everyCall := row.Figures(); row.Status != audit.Skipped {
			table = append(table, []string{row.ID, row.Result, loaded, everyCall, row.Model.Name})
		}
	}
	return table
}

func (c Check) hint() string {
	for _, p := range c.Problems {
		if p.Severity == audit.Fails {
			return "To let a finding pass, add --accept " + p.Accept[0] + ". To leave a target out, add --skip TARGET."
		}
	}
	return ""
}

// Text returns the check for a terminal. The warnings are left to the caller.
func (c Check) Text() string {
	text := c.Verdict(c.Exceeded) + "\n\n" + aligned(c.table())
	if c.Problems != nil {
		text += "\n"
	}
	for _, p := range c.Problems {
		text += strings.Join(phrase.Present(p.Label(), p.Where(), p.Sentence()), ": ") + "\n"
	}
	if c.Growth != nil {
		g := *c.Growth
		g.NewFindings = nil // the problems say which are new
		text += Changes(g)
	}
	return text + "\n" + strings.Join(phrase.Present(c.hint(), audit.Basis), "\n") + "\n"
}

// Markdown returns the check as a short comment for a pull request.
func (c Check) Markdown() string {
	const longestProblem = 400
	var d document
	d.block("**" + escape(c.Verdict(c.Exceeded)) + "**")
	var items []string
	for _, p := range c.Problems[:min(len(c.Problems), mostFindings)] {
		where := ""
		if p.Where() != "" {
			where = code(p.Where())
		}
		items = append(items, "- "+strings.Join(phrase.Present(p.Label(), where, escape(display.Clip(p.Sentence(), longestProblem))), ": "))
	}
	if more := len(c.Problems) - len(items); more > 0 {
		items = append(items, "- And "+phrase.Number(more)+" more.")
	}
	if items != nil {
		d.block(strings.Join(items, "\n"))
	}
	if c.Growth != nil {
		d.paragraphs(c.Growth.Sentence() + " That is on " + c.Subject + ".")
		d.changes(c.Growth.Changes)
	}
	d.warnings(c.Warnings)
	d.block("<details><summary>Each provider and client</summary>")
	d.grid(c.table())
	d.paragraphs(audit.Basis)
	d.block("</details>")
	return d.String()
}

// CheckJSON is the output of check --json. Released fields never change.
type CheckJSON struct {
	Passed   bool          `json:"passed"`
	Verdict  string        `json:"verdict"`
	Targets  []targetJSON  `json:"targets"`
	Problems []problemJSON `json:"problems"`
	Limits   []string      `json:"limits"`
	Against  *againstJSON  `json:"against,omitzero"`
	Warnings []string      `json:"warnings"`
}

type targetJSON struct {
	ID        string       `json:"id"`
	Name      string       `json:"name"`
	Model     string       `json:"model"`
	Status    audit.Status `json:"status"`
	Result    string       `json:"result"`
	Tokens    int          `json:"tokens"`
	EveryCall *int         `json:"everyCall"`
}

type problemJSON struct {
	Kind       string         `json:"kind"`
	Severity   audit.Severity `json:"severity"`
	Tools      []string       `json:"tools"`
	Text       string         `json:"text"`
	By         []string       `json:"rejectedBy"`
	Maybe      []string       `json:"mayBeRejectedBy"`
	New        bool           `json:"new"`
	Repairable bool           `json:"repairable"`
}

// JSON returns the output of check --json.
func (c Check) JSON() CheckJSON {
	out := CheckJSON{
		Passed:   len(c.Failures())+len(c.Exceeded) == 0,
		Verdict:  c.Verdict(c.Exceeded),
		Limits:   c.Exceeded,
		Against:  newAgainstJSON(c.Growth),
		Warnings: c.Warnings,
	}
	for _, row := range stdx.Except(c.Rows, func(row audit.Row) bool { return row.Status == audit.Skipped }) {
		target := targetJSON{ID: row.ID, Name: row.Name, Model: row.Model.ID, Status: row.Status, Result: row.Result, Tokens: row.Tokens}
		if row.EveryCall >= 0 {
			target.EveryCall = &row.EveryCall
		}
		out.Targets = append(out.Targets, target)
	}
	for _, p := range c.Problems {
		out.Problems = append(out.Problems, problemJSON{
			Kind: p.Kind, Severity: p.Severity, Tools: p.Tools, Text: p.Sentence(), By: p.By, Maybe: p.Maybe, New: p.IsNew, Repairable: p.IsRepairable,
		})
	}
	return out
}
