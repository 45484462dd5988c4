package app

import (
	"io"
	"strings"
	"testing"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/intake/input"
	"tare/internal/model/modelfile/modeltest"
)

const loopingTemplate = `{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}`

// namesOnly is a template that leaves out the schemas.
const namesOnly = `{% for t in tools %}{{ t.function.name }}: {{ t.function.description }}
{% endfor %}{% for m in messages %}{{ m.content }}{% endfor %}`

func gguf(name, template string) input.Input {
	return file(name, string(modeltest.Tiny(template).GGUF()))
}

func tinyModel() input.Input { return gguf("tiny.gguf", modeltest.Template) }

// chosenModel returns the name that the picker shows.
func (u *user) chosenModel() string {
	u.Helper()
	return elements(u.control("Model"), "selected")[0].FirstChild.Data
}

// survivesACrash fails unless the journal gives the same page again.
func (u *user) survivesACrash() {
	u.Helper()
	if updated, fresh := u.html(), newUser(u.T, u.journal...).html(); updated != fresh {
		u.Error(firstDifference(updated, fresh))
	}
}

func userWithNotes(t *testing.T) *user {
	u := newUser(t)
	u.load(file("notes.json", testdata(t, "notes.json")))
	return u
}

func TestEveryWayToGiveAModelCountsTheSame(t *testing.T) {
	whole := userWithNotes(t)
	whole.load(tinyModel())
	tokenizer := func(folder string) input.Input { return file(folder+"tokenizer.json", modeltest.TokenizerJSON()) }
	template := func(folder string) input.Input { return file(folder+"chat_template.jinja", modeltest.Template) }
	pasted := file("", modeltest.Template)
	cases := []struct {
		name, model string
		drops       [][]input.Input
	}{
		{name: "no extension", model: "Tiny", drops: [][]input.Input{{gguf("sha256-0f", modeltest.Template)}}},
		{name: "together", model: "Your model", drops: [][]input.Input{{template(""), tokenizer("")}}},
		{name: "the tokenizer first", model: "Your model", drops: [][]input.Input{{tokenizer("")}, {template("")}}},
		{name: "the template first", model: "Your model", drops: [][]input.Input{{template("")}, {tokenizer("")}}},
		{name: "a pasted template", model: "Your model", drops: [][]input.Input{{tokenizer("")}, {pasted}}},
		{name: "a template given later", model: "Tiny", drops: [][]input.Input{{gguf("a.gguf", namesOnly)}, {template("")}}},
		{name: "a folder", model: "granite", drops: [][]input.Input{{
			file("granite/README.md", "# Granite"), file("granite/model.safetensors", "weights"),
			file("granite/onnx/config.json", "{}"), template("granite/"), tokenizer("granite/"),
		}}},
		{name: "Ollama's folder", model: "Tiny", drops: [][]input.Input{{
			gguf("blobs/sha256-0f", modeltest.Template), file("blobs/sha256-1f", "{{ .Prompt }}"),
		}}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			u := userWithNotes(t)
			for _, drop := range c.drops {
				u.load(drop...)
			}
			if u.chosenModel() != c.model || u.total() != whole.total() {
				t.Errorf("%s counts %d, want %s and %d", u.chosenModel(), u.total(), c.model, whole.total())
			}
			u.shows("exact for this template")
			u.lacks("not loaded", "is missing")
			u.survivesACrash()
		})
	}
}

func TestThePageSaysWhichPartIsMissing(t *testing.T) {
	u := userWithNotes(t)
	u.load(file("tokenizer.json", modeltest.TokenizerJSON()))
	u.shows("Read tokenizer.json.", "chat template is missing")
	u.survivesACrash()
	u.press("Discard")
	u.load(file("chat_template.jinja", modeltest.Template))
	u.shows("vocabulary is missing")
}

// endless is a file that goes on with zeros, and notes how far it was read.
type endless struct {
	start    string
	farthest int64
}

func (e *endless) ReadAt(p []byte, offset int64) (int, error) {
	e.farthest = max(e.farthest, offset+int64(len(p)))
	clear(p)
	copy(p, e.start[min(offset, int64(len(e.start))):])
	return len(p), nil
}

func TestOnlyTheHeaderIsReadAndJournaled(t *testing.T) {
	data := &endless{start: string(modeltest.Tiny(modeltest.Template).GGUF())}
	u := userWithNotes(t)
	u.journal = nil
	u.load(input.Input{Name: "large.gguf", Size: 20 << 30, Data: data})
	var kept strings.Builder
	for _, act := range u.journal {
		for _, in := range act.Inputs {
			_, _ = io.Copy(&kept, io.LimitReader(in.Reader(), 1<<20))
		}
	}
	if kept.String() != data.start || data.farthest > 4<<20 {
		t.Errorf("it read %d bytes and kept %d of a header of %d", data.farthest, kept.Len(), len(data.start))
	}
}

func TestABadModelIsRefusedWhereItWasGivenAndLosesNothing(t *testing.T) {
	header := string(modeltest.Tiny(modeltest.Template).GGUF())
	lying := header[:16] + strings.Repeat("\x7f", 99)
	cases := []struct {
		name, cause string
		given       input.Input
	}{
		{name: "a looping template", cause: "loop.jinja was not loaded", given: file("loop.jinja", loopingTemplate)},
		{name: "a model with one", cause: "cannot be used", given: gguf("loop.gguf", loopingTemplate)},
		{name: "a cut-off header", cause: "cut.gguf was not loaded", given: file("cut.gguf", header[:len(header)/2])},
		{name: "a lying header", cause: "lie.gguf was not loaded", given: file("lie.gguf", lying)},
		{name: "another file", cause: "no part of a model", given: file("notes.txt", "Buy milk")},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			u := userWithNotes(t)
			u.load(tinyModel())
			before := u.total()
			u.loadAt(view.ModelPlace, c.given)
			if got := u.text(view.ModelID); !strings.Contains(got, c.cause) || u.total() != before {
				t.Errorf("the total went from %d to %d, with %q", before, u.total(), got)
			}
			u.survivesACrash()
			u.load(file("chat_template.jinja", modeltest.Template))
			u.lacks(c.cause)
			u.survivesACrash()
		})
	}
}

func TestUndoTakesAModelBack(t *testing.T) {
	u := userWithNotes(t)
	before := u.total()
	u.load(tinyModel())
	after := u.total()
	u.press("Undo")
	if u.total() != before || strings.Contains(u.html(), "file/Tiny") {
		t.Errorf("after Undo the total is %d, want %d and no Tiny", u.total(), before)
	}
	u.press("Redo")
	if u.total() != after || after == before {
		t.Errorf("after Redo the total is %d, want %d", u.total(), after)
	}
}

func TestTheTrainedLengthStandsBesideTheWindow(t *testing.T) {
	u := userWithNotes(t)
	u.load(tinyModel())
	u.shows("trained for 8,192")
	u.fill("Context window", "16k")
	u.shows("trained for only 8,192")
}

func TestWhatATemplateLosesIsNamed(t *testing.T) {
	t.Run("parts of schemas", func(t *testing.T) {
		u := userWithNotes(t)
		u.load(gguf("a.gguf", namesOnly))
		u.press("The chat template leaves parts of")
		u.shows("leaves parts of schemas out", "exact for this template")
		u.send(Action{Name: action.OpenTool, Arg: view.Ref{Server: 1, Index: 1}.String()})
		u.shows("The chat template leaves out")
	})
	t.Run("all tools", func(t *testing.T) {
		u := userWithNotes(t)
		u.load(gguf("a.gguf", `{% for m in messages %}{{ m.content }}{% endfor %}`))
		u.fill("Context window", "100")
		u.shows("If your runtime writes them into the prompt itself, these tools do not fit")
		u.send(Action{Name: action.OpenTool, Arg: view.Ref{Server: 1, Index: 1}.String()})
		u.shows("ignores find_notes, so")
	})
	t.Run("a tool that it fails on", func(t *testing.T) {
		failing := `{% for t in tools %}{% if t.function.name == "add_note" %}` +
			`{{ raise_exception("no") }}{% endif %}{% endfor %}`
		u := userWithNotes(t)
		u.load(gguf("a.gguf", failing+modeltest.Template))
		u.shows("fails on add_note")
		for _, tab := range view.Tabs {
			u.press(tab.Title())
			u.openAll()
			u.lacks("exact for this template")
		}
	})
}

func TestAWorkspaceAsksForItsModel(t *testing.T) {
	first := userWithNotes(t)
	first.fill("Model", "local")
	first.shows("−25% to +571%", "Choose model file")
	asLocal := first.total()
	first.loadAt(view.ModelPlace, tinyModel())
	first.lacks("Choose model file")
	exact, saved := first.total(), file("saved.json", first.download("Download workspace"))

	t.Run("on a new page", func(t *testing.T) {
		u := newUser(t)
		u.load(saved)
		u.shows("needs the file of Tiny", "Choose model file")
		u.lacks("--model-file")
		if u.total() != asLocal || u.chosenModel() != "Tiny (file needed)" {
			t.Errorf("%s counts %d, want %d", u.chosenModel(), u.total(), asLocal)
		}
		u.loadAt(view.ModelPlace, tinyModel())
		if u.lacks("needs the file"); u.total() != exact {
			t.Errorf("it counts %d, want %d", u.total(), exact)
		}
	})
	t.Run("unless that is loaded", func(t *testing.T) {
		u := newUser(t)
		u.load(tinyModel())
		u.load(saved)
		if u.total() != exact {
			t.Errorf("it counts %d, want %d", u.total(), exact)
		}
	})
}

func TestTextThatOnlyLooksLikeATemplateIsNone(t *testing.T) {
	t.Run("JSON with a brace too many", func(t *testing.T) {
		u := newUser(t)
		u.paste("{" + list("a"))
		u.lacks("vocabulary is missing")
	})
	t.Run("a tool's result", func(t *testing.T) {
		u := newUser(t)
		u.press("Trim")
		u.loadAt(view.ResultPlace, file("", modeltest.Template))
		u.lacks("vocabulary is missing")
	})
}

func TestTheWindowThatWasEnteredForAStandInHoldsForTheUsersOwnModel(t *testing.T) {
	for _, c := range []struct {
		name, want string
		models     []string // chosen in turn; the window is entered for the first
	}{
		{name: "straight from a built-in one", models: []string{"qwen3"}, want: "4,096"},
		{name: "by way of another local model", models: []string{"qwen3", "local"}, want: "4,096"},
		{name: "from a hosted one", models: []string{"gpt-4o"}, want: "4,096"},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := userWithNotes(t)
			u.fill("Model", c.models[0])
			u.fill("Context window", "4k")
			for _, id := range c.models[1:] {
				u.fill("Model", id)
			}
			u.load(tinyModel())
			if got := u.value("Context window"); got != c.want {
				t.Errorf("the window is %s, want %s", got, c.want)
			}
		})
	}
}

func TestATemplateGoesWithTheTokenizerThatFollowsIt(t *testing.T) {
	u := userWithNotes(t)
	u.load(gguf("a.gguf", namesOnly))
	own := u.total()
	u.load(file("chat_template.jinja", modeltest.Template))
	u.shows("in place of its own template")
	amended := u.total()
	u.load(file("tokenizer.json", modeltest.TokenizerJSON()))
	if u.chosenModel() != "Your model" || u.total() != amended {
		t.Errorf("%s counts %d, want %d", u.chosenModel(), u.total(), amended)
	}
	u.survivesACrash()
	if u.fill("Model", "file/Tiny"); u.total() != own {
		t.Errorf("the first model counts %d, and counted %d", u.total(), own)
	}
}

func TestAWorkspaceKnowsItsModelsFiles(t *testing.T) {
	u := userWithNotes(t)
	u.load(gguf("a.gguf", namesOnly), file("mine.jinja", modeltest.Template))
	total, saved := u.total(), u.download("Download workspace")
	reopened := func() *user {
		u := newUser(t)
		u.load(file("workspace.json", saved))
		return u
	}
	u = reopened()
	u.shows("needs the file of Tiny, with the template mine.jinja")
	u.load(gguf("a.gguf", namesOnly))
	u.shows("counted with the chat template in mine.jinja, and this is another")
	u.load(file("mine.jinja", modeltest.Template))
	if u.lacks("figures differ", "in place of its own"); u.total() != total {
		t.Errorf("got %d, want %d", u.total(), total)
	}

	u = reopened()
	u.load(file("tokenizer.json", modeltest.TokenizerJSON()), file("chat_template.jinja", namesOnly))
	u.shows("but this is Your model, so the figures differ")
	u.press("Keep this one")
	u.lacks("figures differ")
}

func TestOllama(t *testing.T) {
	u := newUser(t)
	u.load(file("s.json", `[{"name":"a","inputSchema":{"properties":{"at":{"$ref":"#/$defs/p"},"n":{"type":"integer","maximum":5}}}}]`))
	u.load(gguf("sha256-"+strings.Repeat("0f", 32), modeltest.Template))
	whole := u.total()
	u.shows("This file is from Ollama")
	u.lacks("exact")
	if u.fill("Runtime", "ollama"); u.total() >= whole {
		t.Errorf("it went from %d to %d", whole, u.total())
	}
	u.shows("Ollama leaves parts of 1 schema out: $ref, maximum", "does not get every parameter of a")
	u.lacks("exact")
	u.load(file("template", "<|start|>{{- range .Messages }}{{ .Content }}{{ end }}"))
	u.shows("Ollama's Go templates")
}
