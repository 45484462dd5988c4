// Package chat renders a model's chat template as Hugging Face's transformers
// does, within limits.
//
// A template is cut into tokens and parsed into a tree of statements and
// expressions, once. A run then walks that tree with Python's values and
// operations. It pays for each from a budget (limits.go), and is watched to see
// whether each tool's text can be kept for later prompts (turns.go). A filter,
// test or method that is not here fails, so that it cannot give a wrong count.
//
// Unlike in transformers, a template may change a list or an object, map and select
// give lists, and a macro ignores arguments that it has no parameter for.
package chat

import (
	"errors"
	"fmt"

	"tare/internal/base/jsontree"
)

// Template is a compiled chat template.
type Template struct {
	body   []statement
	length int
	manner manner
	bare   string
	frame  *frame // nil unless it writes tools apart
}

// manner is how a template has to be called.
type manner struct {
	noSystem bool // it refuses a system message
	noNone   bool // it wants no tools as an undefined value, and not as None
}

// Tool is what a template is given of a tool. It must not be changed once it has
// been rendered, since it may remember its text.
type Tool struct {
	Name, Description string
	Schema            *jsontree.Value // may be nil

	turn turn
}

var noParameters = jsontree.NewObject(jsontree.NewString("object").As("type"), jsontree.NewObject().As("properties"))

// Prompt is a rendered template.
type Prompt struct {
	Text string
	// Counted is set if the template may have worked with the number of tools,
	// other than to see whether there are any.
	Counted bool
}

// Compile reads a template, and renders it without tools to see that it runs.
func Compile(source string) (*Template, error) {
	if len(source) > MostBytes {
		return nil, fmt.Errorf("it is longer than %d KB", MostBytes>>10)
	}
	body, err := parse(source)
	if err != nil {
		return nil, err
	}
	for _, m := range []manner{{}, {noNone: true}, {noSystem: true}, {noSystem: true, noNone: true}} {
		t := &Template{body: body, length: len(source), manner: m}
		var bare Prompt
		bare, err = t.Render(nil)
		if err == nil {
			t.bare = bare.Text
			t.frame, err = t.findFrame()
			if err == nil {
				return t, nil
			}
		}
		if errors.Is(err, ErrRunaway) {
			break
		}
	}
	return nil, err
}

// Bare returns the prompt without tools.
func (t *Template) Bare() string { return t.bare }

// Render returns the prompt for a short conversation that offers tools. The
// error is [ErrRunaway], or says why the template fails.
func (t *Template) Render(tools []*Tool) (Prompt, error) {
	text, size, apart, err := t.joinTurns(tools)
	prompt := Prompt{Text: text}
	if err == nil && !apart {
		prompt, size, err = t.run(tools, &watch{})
	}
	if err != nil {
		return Prompt{}, err
	}
	if len(prompt.Text) > t.length+outputFloor+outputPerByte*size {
		return Prompt{}, fmt.Errorf("%w: it makes too much text", ErrRunaway)
	}
	return prompt, nil
}

// run runs the whole template. It also returns about the tools' size as JSON.
func (t *Template) run(tools []*Tool, w *watch) (prompt Prompt, size int, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	offered, size := toolValues(tools)
	w.tools = offered
	r := newRun(len(tools), size, w)
	r.execute(t.body, t.manner.conversation(offered, r.globals()))
	return Prompt{Text: string(r.out), Counted: r.counted}, size, nil
}
