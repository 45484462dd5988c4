package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/ui"
	"tare/internal/model"
	"tare/internal/model/modelfile"
)

// Local is what the page knows of the files of local models. The models
// themselves are in the workspace, where Undo reaches them.
type Local struct {
	// Waiting is the files that make no model yet. It has no Names if there are none.
	Waiting ModelFiles
	// Loaded has the files of each model that was made, by its family, so that a
	// template can join them later.
	Loaded  map[*model.Family]ModelFiles
	Amended Amended
}

// Amended is a template that came alone, and was taken to be for the chosen model. A
// tokenizer that follows shows that it was not.
type Amended struct {
	// Model is the family that has the template, or nil, and Before the model as it was.
	Model  *model.Family
	Before model.Model
	// Files has only the template.
	Files ModelFiles
}

// ModelFiles is the files of one model.
type ModelFiles struct {
	Parts modelfile.Parts
	Names []string
	// HasVocabulary is set if one is a GGUF file or a tokenizer.json.
	HasVocabulary bool
}

// ModelButtons ask for a local model's files.
func ModelButtons() g.Node { return fileButtons(ModelPlace, "Choose model file") }

func fileButtons(place Place, label string) g.Node {
	return g.Group{
		ui.FilePicker("small", string(place), h.Multiple(), g.Text(label)),
		ui.FilePicker("small", string(place), g.Attr("webkitdirectory"), g.Text("Choose its folder")),
	}
}
