package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/paste"
	"tare/internal/report"
	"tare/internal/tokens/vocab"
)

func orStdin(files []string) []string {
	if len(files) == 0 {
		return []string{"-"}
	}
	return files
}

// inFile names the input in which an error arose.
func inFile(file string, err error) error {
	if file == "-" {
		file = "standard input"
	}
	return fmt.Errorf("%s: %w", file, err)
}

func (t *terminal) readBytes(file string) ([]byte, error) {
	in := t.in
	if file != "-" {
		f, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		in = f
	}
	data, err := io.ReadAll(io.LimitReader(in, paste.MaxBytes+1))
	if len(data) > paste.MaxBytes {
		err = inFile(file, paste.ErrTooLarge)
	}
	return data, err
}

func (t *terminal) readText(file string) (string, error) {
	data, err := t.readBytes(file)
	if err != nil {
		return "", err
	}
	return paste.Decode(data)
}

// load reads files into one workspace.
func (t *terminal) load(files []string) (report.Workspace, error) {
	var all report.Workspace
	for _, file := range orStdin(files) {
		text, err := t.readText(file)
		if err != nil {
			return all, err
		}
		name := file
		if file == "-" {
			name = ""
		}
		w, err := report.Open(name, text)
		if err != nil {
			return all, inFile(file, err)
		}
		twinOf := catalog.Twins(all.Servers)
		for i, s := range w.Servers {
			if twin := twinOf(s); twin >= 0 {
				w.Servers[i].Warnings = append(w.Servers[i].Warnings, "This looks like the same server as "+all.Servers[twin].Name+". Both are counted.")
			}
		}
		if all.Servers = catalog.Append(all.Servers, w.Servers...); catalog.CountTools(all.Servers) > catalog.MaxTools {
			return all, inFile(file, catalog.ErrTooManyTools)
		}
		if w.Settings != nil {
			all.Settings = w.Settings
		}
	}
	return all, nil
}

// setupFlags choose the model and client.
type setupFlags struct{ model, api, client string }

func declareSetup(flags *pflag.FlagSet) *setupFlags {
	var f setupFlags
	var models, clients []string
	for _, m := range model.All {
		models = append(models, m.ID)
	}
	for _, c := range client.All {
		clients = append(clients, c.ID)
	}
	flags.StringVar(&f.model, "model", "", "the model's `ID`, o200k by default: "+strings.Join(models, ", "))
	flags.StringVar(&f.api, "api", "", "OpenAI's `API`: responses (the default) or chat")
	flags.StringVar(&f.client, "client", "", "the client's `ID`, none by default: "+strings.Join(clients, ", "))
	return &f
}

// resolve fills what no flag sets from a saved workspace's settings.
func (f *setupFlags) resolve(saved map[string]string) (measure.Setup, error) {
	m, err := model.Find(cmp.Or(f.model, saved["model"], "o200k"), cmp.Or(f.api, saved["api"]))
	if err != nil {
		return measure.Setup{}, err
	}
	c, err := client.Find(cmp.Or(f.client, saved["client"]))
	return measure.Setup{Tokens: vocab.Set(), Model: m, Client: c}, err
}

// measure loads and measures files. A bad flag fails before any input is
// waited for.
func (t *terminal) measure(f *setupFlags, files []string) (*measure.Sheet, error) {
	if _, err := f.resolve(nil); err != nil {
		return nil, err
	}
	w, err := t.load(files)
	if err != nil {
		return nil, err
	}
	setup, err := f.resolve(w.Settings)
	if err != nil {
		return nil, err
	}
	return setup.Measure(w.Servers, nil), nil
}

func (t *terminal) warn(sheet *measure.Sheet) {
	for _, warning := range sheet.Warnings() {
		fmt.Fprintln(&t.note, "tare: warning:", display.Line(warning))
	}
}
