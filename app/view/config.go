package view

import (
	"cmp"
	"maps"
	"slices"

	"tare/app/task"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/measure"
	"tare/internal/model"
)

// Target returns the client to write a fragment for: the one picked for that,
// else the page's, else one that runs the page's model.
func (p Page) Target() config.Target {
	usual := map[model.Vendor]string{model.OpenAI: client.Codex, model.Google: client.GeminiCLI, model.Local: client.OpenCode}
	id := cmp.Or(p.Config.Target, p.Sheet.Client.ID, usual[p.Sheet.Model.Vendor])
	at := slices.IndexFunc(config.Targets, func(t config.Target) bool { return t.ID == id })
	return config.Targets[max(at, 0)]
}

// ConfigSetup returns the loaded config as its client reads it.
func (p Page) ConfigSetup() config.Setup {
	return config.SetupOf(p.Config.Given.Files, p.Config.Target, p.Sheet.Client.ID)
}

// Edit is the loaded config with the switches put in, or why they cannot be.
type Edit struct {
	config.Result
	Err error
}

type editKey struct {
	given  *GivenConfig
	client string
	sheet  *measure.Sheet
}

var editFigure = task.Define(func(k editKey, _ func()) Edit {
	setup := config.SetupOf(k.given.Files, k.client)
	entries, _ := setup.Entries(config.Environment{}) // Edit reports the same error
	wrappable := setup.Wrappable()
	var options config.Options
	for _, name := range slices.Sorted(maps.Keys(k.given.Wrapped)) {
		switch {
		case !slices.ContainsFunc(entries, func(e config.Entry) bool { return e.Name == name && len(e.Command) > 0 }):
		case k.given.Wrapped[name]:
			options.Wrap = append(options.Wrap, name)
		case !slices.Contains(wrappable, name):
			options.Unwrap = append(options.Unwrap, name)
		}
	}
	result, err := setup.Edit(k.sheet.Servers, options)
	return Edit{Result: result, Err: err}
})

// Edit returns the edit of the loaded config. It is never stale, since it can be
// downloaded.
func (p Page) Edit() Edit {
	return editFigure.Now(p.Tasks, editKey{given: p.Config.Given, client: p.ConfigSetup().Client, sheet: p.Sheet})
}
