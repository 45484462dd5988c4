package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/clients"
	"tare/internal/model"
	"tare/internal/model/tokens/vocab"
	"tare/internal/workspace"
)

// setupFlags override a workspace's settings.
type setupFlags struct {
	model, runtime, api, client, window string
	modelFiles                          modelFiles
}

func declareSetup(flags *pflag.FlagSet) *setupFlags {
	var f setupFlags
	var ids []string
	for _, c := range clients.All {
		ids = append(ids, c.ID)
	}
	flags.StringVar(&f.model, "model", "", "the model's `ID` as your client spells it, such as "+model.Examples+
		"; o200k by default")
	flags.StringArrayVar(&f.modelFiles.paths, "model-file", nil, "count with a local model's own file at `PATH`: a GGUF "+
		"file, a model's folder, a tokenizer.json or a chat template; repeat it for several parts")
	flags.StringVar(&f.runtime, "runtime", "", "what runs a local model: `NAME` is ollama, or jinja for llama.cpp and LM Studio")
	flags.StringVar(&f.api, "api", "", "OpenAI's `API`: responses (the default) or chat")
	flags.StringVar(&f.client, "client", "", "the client's `ID`, none by default: "+strings.Join(ids, ", "))
	return &f
}

// withWindow adds --window, for a command whose answer depends on it.
func (f *setupFlags) withWindow(flags *pflag.FlagSet) *setupFlags {
	flags.StringVar(&f.window, "window", "", "the context window's `SIZE`, such as 16k; the model's by default")
	return f
}

// apply returns settings with every flag that was given in place.
func (f *setupFlags) apply(s workspace.Settings) (workspace.Settings, error) {
	if s.Model == "" {
		s = s.WithDefaultModel("o200k")
	}
	if f.model != "" && len(f.modelFiles.paths) == 0 {
		s.Model, s.DefaultModel = f.model, ""
	}
	s.API, s.Runtime = cmp.Or(f.api, s.API), cmp.Or(strings.ToLower(f.runtime), s.Runtime)
	s.Client = cmp.Or(f.client, s.Client)
	if len(f.modelFiles.paths) > 0 {
		if f.model != "" && f.model != model.AnotherLocal {
			return s, errors.New("choose either --model or --model-file")
		}
		m, err := f.modelFiles.model()
		if err != nil {
			return s, err
		}
		s = s.WithModelFile(m)
	}
	if f.window == "" {
		return s, nil
	}
	id := s.Model
	if _, awaited := s.AwaitedModel(); awaited {
		id = model.AnotherLocal
	} else if m, known := model.Nearest(id); known {
		id = m.ID
	}
	s, err := s.With(workspace.KeysOfModel(id).Window, f.window)
	if err != nil {
		return s, fmt.Errorf("--window: %w, or a size such as 16k", err)
	}
	return s, nil
}

// check reports a bad flag, so that it fails before any input is waited for.
func (f *setupFlags) check() error {
	_, err := f.cost(workspace.Workspace{})
	return err
}

// cost measures a workspace under the flags.
func (f *setupFlags) cost(w workspace.Workspace) (*answer.Cost, error) {
	settings, err := f.apply(w.Settings)
	if err != nil {
		return nil, err
	}
	w.Settings = settings
	setup, err := settings.Setup(vocab.Set())
	if err != nil {
		return nil, err
	}
	if f.runtime != "" && setup.Model.Vendor != model.Local && (f.model != "" || len(w.Servers) > 0) {
		return nil, errors.New("--runtime is for a local model; give its file with --model-file, or name it with --model")
	}
	sheet := setup.Measure(w.Catalog(), nil)
	if sheet.Failure != nil {
		return nil, sheet.Failure
	}
	return answer.CostOf(w, sheet, time.Now()), nil
}

// measure loads files and measures them under the flags.
func (t *terminal) measure(f *setupFlags, files []string) (*answer.Cost, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	w, err := t.load(files)
	if err != nil {
		return nil, err
	}
	return f.cost(w)
}

func (t *terminal) warn(caveats []string) {
	for _, caveat := range caveats {
		fmt.Fprintln(&t.note, "tare: warning:", caveat)
	}
}
