package view

import (
	"slices"

	"tare/app/task"
	"tare/internal/answer"
	"tare/internal/config"
	"tare/internal/measure"
)

// Target returns the client to write a fragment for.
func (p Page) Target() config.Target { return answer.TargetFor(p.Sheet, p.Config.Target) }

// ConfigSetup returns the loaded config as its client reads it.
func (p Page) ConfigSetup() config.Setup {
	return config.SetupOf(p.Config.Given.Files, p.Config.Target, p.Sheet.Client.ID)
}

// ChoosesWraps reports whether any choice about tare wrap stands.
func (p Page) ChoosesWraps() bool {
	if p.Config.Given == nil {
		return len(p.Config.Choices()) > 0
	}
	return p.Edit().Wraps
}

// Edit is the loaded config with the switches put in, or why they cannot be.
type Edit struct {
	config.Result
	// Entries are the config's servers as they were.
	Entries []config.Entry
	// Wraps is set if it follows a choice about tare wrap.
	Wraps bool
	// Shortfall says what the tools that stay on cost. It may be empty.
	Shortfall string
	// Created is the file that the edit Needs, for a user who has none yet.
	Created config.Edited
	Err     error
}

// Downloads returns the edited files, and after them the created one.
func (e Edit) Downloads() []config.Edited {
	if e.Created.Text == "" {
		return e.Files
	}
	return append(slices.Clip(e.Files), e.Created)
}

type editKey struct {
	config Config
	client string
	sheet  *measure.Sheet
}

var editFigure = task.Define(func(k editKey, _ func()) Edit {
	setup := config.SetupOf(k.config.Given.Files, k.client)
	entries, _ := setup.Entries(config.Environment{}) // Edit reports the same error
	options := k.config.Choices().Options(entries)
	result, err := setup.Edit(k.sheet.Servers, options)
	edit := Edit{Result: result, Entries: entries, Wraps: len(options.Wrap)+len(options.Unwrap) > 0, Err: err}
	edit.Shortfall = answer.Shortfall(k.sheet, result)
	if result.Needs != "" {
		edit.Created = setup.Create(result.Needs, k.sheet.Servers, options)
	}
	return edit
})

// Edit returns the edit of the loaded config. It is never stale, since it can be
// downloaded.
func (p Page) Edit() Edit {
	return editFigure.Now(p.Tasks, editKey{config: p.Config, client: p.ConfigSetup().Client, sheet: p.Sheet})
}
