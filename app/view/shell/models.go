package shell

import (
	"cmp"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/model"
	"tare/internal/workspace"
)

func modelPicker(p view.Page) g.Node {
	settings := p.Workspace.Settings
	chosen, listed := p.Sheet.Model.ID, slices.Clone(settings.Files)
	if name, awaited := settings.AwaitedModel(); awaited {
		chosen = settings.Model
		listed = append(listed, model.Model{ID: chosen, Name: display.Name(name) + " (file needed)", Vendor: model.Local})
	}
	listed = append(listed, model.All...)
	if !slices.ContainsFunc(listed, func(m model.Model) bool { return m.ID == chosen }) {
		listed = append(listed, p.Sheet.Model)
	}
	var groups g.Group
	for _, vendor := range model.Vendors {
		var options g.Group
		for _, m := range listed {
			if m.Vendor == vendor {
				options = append(options, ui.Option(m.ID, m.Name, chosen))
			}
		}
		groups = append(groups, h.OptGroup(g.Attr("label", string(vendor)), options))
	}
	return ui.Picker(view.Setting(workspace.ModelKey), "Model", groups)
}

func runtimePicker(p view.Page) g.Node {
	m := p.Sheet.Model
	chosen := string(m.Runtime)
	return g.If(m.Vendor == model.Local, ui.Picker(view.Setting(workspace.RuntimeKey), "Runtime",
		g.If(m.MayBeOnOllama(), ui.Option("", "Choose…", chosen)),
		ui.Option(string(model.Jinja), "Not Ollama", chosen),
		ui.Option(string(model.Ollama), "Ollama", chosen)))
}

// modelNotice asks for the files of a local model, where some are wanted.
func modelNotice(p view.Page) g.Node {
	waiting := p.Local.Waiting
	_, awaited := p.Workspace.Settings.AwaitedModel()
	offBy := p.Sheet.Model.ErrorLabel(p.Sheet.On.Tools)
	var request string
	var discard g.Node
	switch {
	case len(waiting.Names) > 0:
		request = "Read " + phrase.List(waiting.Names, 3) + ". " +
			cmp.Or(waiting.Parts.Missing(), "The model needs a chat template that can be used: add its chat_template.jinja.")
		discard = ui.Button("quiet small", "Discard", action.DiscardModel, "")
	case awaited:
		request = "This workspace needs " + p.SavedFiles() +
			". Until then it is counted as another local model, which can be off by " + offBy + "."
	case p.OtherModel() != "":
		request = p.OtherModel()
		discard = ui.Button("quiet small", "Keep this one", action.KeepModel, "")
	case p.Local.Amended.Model == p.Sheet.Model.Family && p.Local.Amended.Before.Origin().Print != p.Sheet.Model.Origin().Print:
		request = p.Sheet.Model.Name + " is now counted with " + p.Sheet.Model.Origin().Template + " in place of its own template. " +
			"If that belongs to another model, add that model's tokenizer.json."
		discard = ui.Button("quiet small", "Keep this one", action.KeepModel, "")
	case p.Sheet.Model.ID == model.AnotherLocal && p.Tab == view.Inspect:
		request = "This is Qwen3's count, and can be off by " + offBy + ". Your model's GGUF file gives the exact one."
	}
	return h.Div(h.ID(view.ModelID), h.TabIndex("-1"),
		g.If(request != "", ui.Div("notice asks", ui.Para("", request), ui.Row(view.ModelButtons(), discard))),
		p.ProblemsAt(view.ModelPlace))
}

// rankerNotice tells of a ranker's files that were given where no chooser is.
func rankerNotice(p view.Page) g.Node {
	if p.ShowsRankers() {
		return nil
	}
	chosen := p.Rankers.Chosen
	return h.Div(h.ID(view.RankerNewsID), h.TabIndex("-1"),
		g.Iff(chosen != nil && p.IsOpen(view.RankerNewsID, false), func() g.Node {
			return ui.Div("notice asks",
				ui.Para("", chosen.Name()+" is loaded. It ranks tools in Route, and when you choose which to keep."),
				ui.Row(
					g.If(p.Sheet.Total > 0, view.GoButton("small", "Try a request", view.Route, view.RequestField.Control().ID())),
					ui.Button("quiet small", "Dismiss", action.Disclose, view.RankerNewsID, h.Value("false"))))
		}),
		p.MissingRankerFile(),
		p.ProblemsAt(view.RankerPlace))
}

// embedding keeps in view how far the blend's model has read the tools.
func embedding(p view.Page) g.Node {
	progress, chosen := p.Embedding(), p.Rankers.Chosen
	if !progress.Begun() {
		return nil
	}
	return view.Working(chosen.Name()+" is reading the tools", progress, view.StopButton(chosen))
}
