// Package chat renders a model's chat template as Hugging Face's transformers
// does, within limits.
//
// The template is scanned and rewritten so that each of its operations calls a
// hook. The library github.com/ardanlabs/jinja then runs its statements, and the
// hooks enforce limits.go and mend what differences.go lists.
package chat

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ardanlabs/jinja"

	"tare/internal/jsontree"
)

// Template is a compiled chat template.
type Template struct {
	compiled *jinja.Template
	length   int
	manner   manner
	bare     string
	frame    *frame // nil unless it writes tools apart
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
	rewritten, err := rewrite(source)
	if err != nil {
		return nil, err
	}
	compiled, err := jinja.Compile(rewritten)
	if err != nil {
		return nil, errors.New("its statements are out of order")
	}
	for _, m := range []manner{{}, {noNone: true}, {noSystem: true}, {noSystem: true, noNone: true}} {
		t := &Template{compiled: compiled, length: len(source), manner: m}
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
	w.tools = offered.AsList()
	r := newRun(len(tools), size, w)
	variables := r.hooks()
	variables[variable("messages")] = t.messages()
	variables[variable("add_generation_prompt")] = jinja.NewBool(true)
	variables[variable("bos_token")] = jinja.NewString("")
	variables[variable("eos_token")] = jinja.NewString("")
	if len(tools) > 0 {
		variables[variable("tools")] = offered
	} else if !t.manner.noNone {
		variables[variable("tools")] = jinja.None()
	}
	text, err := t.compiled.RenderValues(variables)
	return Prompt{Text: text, Counted: r.counted}, size, err
}

func (t *Template) messages() jinja.Value {
	message := func(role, content string) jinja.Value {
		m := jinja.NewDict()
		m.AsDict().Set("role", jinja.NewString(role))
		m.AsDict().Set("content", jinja.NewString(content))
		return m
	}
	if t.manner.noSystem {
		return jinja.NewList([]jinja.Value{message("user", "Hi")})
	}
	return jinja.NewList([]jinja.Value{message("system", "You are helpful."), message("user", "Hi")})
}

// toolValues returns tools in OpenAI's form, and about their size as JSON. The
// values are new each time, since a template can change them.
func toolValues(tools []*Tool) (jinja.Value, int) {
	values := make([]jinja.Value, len(tools))
	size := 0
	for i, tool := range tools {
		function := jsontree.NewObject(
			jsontree.NewString(tool.Name).As("name"),
			jsontree.NewString(tool.Description).As("description"),
		)
		if tool.Schema != nil {
			function.Items = append(function.Items, tool.Schema.As("parameters"))
		}
		wrapped := jsontree.NewObject(jsontree.NewString("function").As("type"), function.As("function"))
		values[i] = valueOf(&wrapped, &size)
	}
	return jinja.NewList(values), size
}

func valueOf(v *jsontree.Value, size *int) jinja.Value {
	*size += len(v.Key) + len(v.Text) + 4
	switch v.Kind {
	case jsontree.Bool:
		return jinja.NewBool(v.True())
	case jsontree.String:
		return jinja.NewString(v.Text)
	case jsontree.Number:
		return numberOf(v.Text)
	case jsontree.Array:
		items := make([]jinja.Value, len(v.Items))
		for i := range v.Items {
			items[i] = valueOf(&v.Items[i], size)
		}
		return jinja.NewList(items)
	case jsontree.Object:
		object := jinja.NewDict()
		dict := object.AsDict()
		dict.Keys = make([]string, 0, len(v.Items))
		for i := range v.Items {
			dict.Set(v.Items[i].Key, valueOf(&v.Items[i], size))
		}
		return object
	}
	return jinja.None()
}

func numberOf(text string) jinja.Value {
	if strings.ContainsAny(text, ".eE") {
		f, _ := strconv.ParseFloat(text, 64) // out of range is infinite, as in Python
		return jinja.NewFloat(f)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return longInteger(text)
	}
	return jinja.NewInt(n)
}
