package measure

import (
	"fmt"
	"slices"

	"tare/internal/base/display"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/model"
)

// What is particular to a model that counts with its own file.

// Dropped returns the keywords of the tool's schema that the runtime or the model's
// template leaves out, so that the model never sees them.
func (c *Cost) Dropped() []string {
	if c.passed.Dropped == nil {
		return c.entry.Dropped()
	}
	return stdx.Distinct(slices.Concat(c.passed.Dropped, c.entry.Dropped()))
}

// Lost returns the parameters that the model's template passes over.
func (c *Cost) Lost() []model.Lost { return c.entry.Lost() }

// Blurred returns the parameters whose shape the runtime does not pass on.
func (c *Cost) Blurred() []model.Blurred { return c.passed.Blurred }

// listOf returns nil unless the model's own template writes the rows.
func (s Setup) listOf(rows []Row) *model.List {
	if !s.Model.HasTemplate() {
		return nil
	}
	entries := make([]*model.Entry, len(rows))
	for i, row := range rows {
		entries[i] = row.entry
	}
	return s.Model.NewList(entries)
}

// measureRefused measures without a template that ran out of control on a tool.
// Trying it on each of the others could take long.
func (s Setup) measureRefused(servers []catalog.Server, step func(), t *catalog.Tool, cause error) *Sheet {
	s.Model = s.Model.WithoutTemplate()
	sheet := s.Measure(servers, step)
	sheet.Failure = model.TemplateRefused(fmt.Errorf("on %s, %w", display.Clip(t.Name, 64), cause))
	return sheet
}

// AddsOwnTools reports whether the client sends tools, or parts of them, whose
// text Tare does not have.
func (s Setup) AddsOwnTools() bool {
	return s.Client.Shape.Extra.Tokens > 0 || s.Client.ServerTools > 0 || s.Own().Known
}

func (s *Sheet) exactWithFile() bool {
	unwritten := slices.ContainsFunc(s.Rows, func(row Row) bool {
		return row.On && (row.Unwritten != nil || row.Guess != "")
	})
	isJinja := s.Model.Runtime != model.Ollama && !s.Model.MayBeOnOllama()
	return isJinja && !unwritten && s.Failure == nil && s.Unlisted == nil && s.Model.Doubt() == "" && !s.AddsOwnTools()
}
