package model

import (
	"errors"
	"strings"

	"tare/internal/base/display"
	"tare/internal/model/modelfile/chat"
)

// Entry is a tool that a model's own template has written.
type Entry struct {
	tool   *chat.Tool
	core   string
	framed bool // by the layout's whole head and tail
	// dropped and lost are worked out on demand, since most counts need no caveat.
	dropped func() []string
	lost    func() []Lost
}

// Lost returns the parameters that the template passes over. A nil entry has none.
func (e *Entry) Lost() []Lost {
	if e == nil {
		return nil
	}
	return e.lost()
}

// Dropped returns the keywords of the tool's schema that the template leaves
// out, sorted. A nil entry has none.
func (e *Entry) Dropped() []string {
	if e == nil {
		return nil
	}
	return e.dropped()
}

// List counts the whole prompt for any choice among some tools. The sum of
// their own counts would not do: a token can span two tools, the last has no
// separator, and a template may number them.
//
// Running a template again for every switch is too slow for a long list. So if
// the prompts for each tool alone and for all together follow the layout, and
// the template never worked with the number of tools, a prompt is put together
// from the cores. Either way its whole text is counted.
type List struct {
	own      *ownFile
	entries  []*Entry
	joinable bool
	all      int
	allErr   error
}

// alwaysRendered is the most tools for which the template is run whatever its layout.
const alwaysRendered = 16

// NewList returns the list of some entries, for a model that [Model.HasTemplate].
// Nil entries are passed over.
func (m Model) NewList(entries []*Entry) *List {
	l := &List{own: m.Family.own, entries: entries}
	tools, cores, framed := l.chosen(func(int) bool { return true })
	if len(tools) == 0 {
		return l
	}
	prompt, err := l.render(tools, cores)
	if err != nil {
		l.allErr = err
		return l
	}
	l.all = l.own.Tokenizer.Count(prompt.Text) - l.own.bare
	l.joinable = l.own.layout.regular && framed && !prompt.Counted && prompt.Text == l.own.layout.prompt(cores)
	return l
}

// render runs the template. It is an error if that loses a tool which it writes
// when alone, as one does that lists only the first few.
func (l *List) render(tools []*chat.Tool, cores []string) (chat.Prompt, error) {
	prompt, err := l.own.Template.Render(tools)
	length := 0
	for _, core := range cores {
		length += len(core)
	}
	if err != nil || len(prompt.Text) >= length+len(l.own.layout.head)+len(l.own.layout.tail) {
		return prompt, err
	}
	rest := prompt.Text
	for i, tool := range tools {
		_, after, inOrder := strings.Cut(rest, tool.Name)
		if inOrder {
			rest = after
		} else if strings.Contains(cores[i], tool.Name) && !strings.Contains(prompt.Text, tool.Name) {
			return prompt, errors.New("it leaves out " + display.Name(tool.Name))
		}
	}
	return prompt, nil
}

func (l *List) chosen(on func(int) bool) (tools []*chat.Tool, cores []string, framed bool) {
	framed = true
	for i, entry := range l.entries {
		if entry != nil && on(i) {
			tools = append(tools, entry.tool)
			cores = append(cores, entry.core)
			framed = framed && entry.framed
		}
	}
	return tools, cores, framed
}

// Tokens returns the prompt with the entries that are on, less the prompt with
// none. The error says why the template fails on them.
func (l *List) Tokens(on func(entry int) bool) (int, error) {
	all := true
	for i, entry := range l.entries {
		all = all && (entry == nil || on(i))
	}
	if all {
		return l.all, l.allErr
	}
	tools, cores, _ := l.chosen(on)
	if l.joinable && len(tools) > alwaysRendered {
		return l.own.Tokenizer.Count(l.own.layout.prompt(cores)) - l.own.bare, nil
	}
	prompt, err := l.render(tools, cores)
	if err != nil {
		return 0, err
	}
	return l.own.Tokenizer.Count(prompt.Text) - l.own.bare, nil
}
