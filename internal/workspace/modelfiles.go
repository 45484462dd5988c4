package workspace

import (
	"cmp"
	"maps"
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/model"
)

// SavedModel is a model from a file, as a saved workspace knows it.
type SavedModel struct {
	Name string
	model.Origin
}

// Is reports whether a model is the saved one. Earlier releases saved only its name.
func (s SavedModel) Is(m model.Model) bool {
	if s.Print == "" {
		return model.FileID(s.Name) == m.ID
	}
	return s.Print == m.Origin().Print
}

// WithModelFile returns the settings with a model from a file loaded and chosen. It
// replaces a loaded one of the same name. A window that was entered for the model before
// it stays, unless that is a hosted model's and more than this one was trained for.
func (s Settings) WithModelFile(m model.Model) Settings {
	before, err := s.chosenModel()
	typed, saved := s.Models[before.ID].Window, s.SavedWith
	s.Files = slices.DeleteFunc(slices.Clone(s.Files), func(other model.Model) bool { return other.ID == m.ID })
	s.Files = append(s.Files, m)
	s = s.WithModel(m.ID)
	s.SavedWith = saved
	if saved.Is(m) {
		s.SavedWith = SavedModel{}
	}
	if err == nil && (m.Trained == 0 || typed.Value <= m.Trained) {
		s = s.withWindowUnlessSet(m.ID, typed)
	}
	return s
}

func (s Settings) withWindowUnlessSet(id string, window routers.Optional[int]) Settings {
	edits := s.Models[id]
	edits.Window = cmp.Or(edits.Window, window)
	s.Models = maps.Clone(s.Models)
	put(&s.Models, id, edits)
	return s
}

// WithModel returns the settings with a model chosen. The user's own local model,
// with or without its file, is what a built-in one stood in for, so it takes over
// the window that was entered for that, unless it has one.
func (s Settings) WithModel(id string) Settings {
	before, err := s.chosenModel()
	window := cmp.Or(s.Models[before.ID].Window, s.Models[s.Model].Window)
	if id != s.Model {
		s.SavedWith = SavedModel{}
	}
	s.Model, s.DefaultModel = id, ""
	_, isFile := model.FileName(id)
	isOwn := isFile || id == model.AnotherLocal
	if err != nil || before.Vendor != model.Local || !isOwn {
		return s
	}
	return s.withWindowUnlessSet(id, window)
}

// AwaitedModel returns the name of the chosen model if its file is not loaded,
// as after opening a workspace. It is counted as another local model meanwhile.
func (s Settings) AwaitedModel() (name string, awaited bool) {
	name, isFile := model.FileName(s.Model)
	if !isFile || s.chosenFile() >= 0 {
		return "", false
	}
	return name, true
}

func (s Settings) chosenFile() int {
	return slices.IndexFunc(s.Files, func(m model.Model) bool { return m.ID == s.Model })
}

// chosenOrigin returns that of the chosen model's files, or of those that it waits for.
func (s Settings) chosenOrigin() model.Origin {
	if i := s.chosenFile(); i >= 0 {
		return s.Files[i].Origin()
	}
	return s.SavedWith.Origin
}

// setModelFile reads the name that is saved beside the id of another local model.
func (s *Settings) setModelFile(name string) {
	if name != "" && s.Model == model.AnotherLocal {
		s.Model, s.SavedWith.Name = model.FileID(name), name
	}
}

func (s Settings) chosenModel() (model.Model, error) {
	if _, isFile := model.FileName(s.Model); !isFile {
		return model.Find(cmp.Or(s.Model, "o200k"), s.API)
	}
	standIn, err := model.Find(model.AnotherLocal, s.API)
	if i := s.chosenFile(); i >= 0 {
		return s.Files[i], err
	}
	standIn.Window = s.Models[s.Model].Window.Or(standIn.Window)
	return standIn, err
}
