package main

import (
	"slices"

	"tare/internal/check"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/route"
)

// countJSON is the output of count --json. Released fields never change.
type countJSON struct {
	Model    string        `json:"model"`
	Client   string        `json:"client,omitempty"`
	Exact    bool          `json:"exact"`
	Total    int           `json:"total"`
	Overhead int           `json:"overhead"`
	Upfront  *int          `json:"upfront,omitzero"`
	Partial  bool          `json:"partial,omitzero"`
	Accuracy string        `json:"accuracy,omitempty"`
	Warnings []string      `json:"warnings"`
	Servers  []serverJSON  `json:"servers"`
	Findings []findingJSON `json:"findings"`
	Against  *againstJSON  `json:"against,omitzero"`
}

type serverJSON struct {
	Name         string     `json:"name"`
	Tokens       int        `json:"tokens"`
	Instructions int        `json:"instructions,omitzero"`
	Tools        []toolJSON `json:"tools"`
}

type toolJSON struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}

type findingJSON struct {
	Server   string `json:"server"`
	Tool     string `json:"tool"`
	Kind     string `json:"kind"`
	Note     bool   `json:"note"`
	Evidence string `json:"evidence"`
}

type againstJSON struct {
	Total  int          `json:"total"`
	Change int          `json:"change"`
	Tools  []changeJSON `json:"tools"`
}

type changeJSON struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Kind   string `json:"kind"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}

func newCountJSON(sheet, old *measure.Sheet, findings []check.Finding) countJSON {
	out := countJSON{Model: sheet.Model.ID, Client: sheet.Client.ID, Exact: sheet.Exact(), Total: sheet.Total, Overhead: sheet.Overhead, Partial: sheet.Partial()}
	if !sheet.Exact() {
		out.Accuracy = sheet.Accuracy()
	}
	if up, defers := route.Upfront(sheet); defers {
		out.Upfront = new(up.Total())
	}
	for i, s := range sheet.Servers {
		out.Servers = append(out.Servers, serverJSON{Name: display.Mask(s.Name), Tokens: sheet.Tallies[i].On.Tokens, Instructions: sheet.Instructions[i]})
	}
	for _, row := range sheet.Rows {
		if s := &out.Servers[row.Server]; row.On {
			s.Tools = append(s.Tools, toolJSON{display.Mask(row.Tool.Name), row.Tokens})
		}
	}
	for _, f := range findings {
		out.Findings = append(out.Findings, findingJSON{display.Mask(f.Server), display.Mask(f.Tool), f.Kind, f.Note, f.Evidence})
	}
	warnings := sheet.Warnings()
	if old != nil {
		warnings = slices.Concat(warnings, old.Warnings())
		out.Against = &againstJSON{Total: old.Total, Change: sheet.Total - old.Total}
		for _, c := range measure.Diff(old, sheet) {
			out.Against.Tools = append(out.Against.Tools, changeJSON{display.Mask(c.Server), display.Mask(c.Tool), c.Kind, c.Before, c.After})
		}
	}
	for _, warning := range warnings {
		out.Warnings = append(out.Warnings, display.Text(warning))
	}
	return out
}
