package model

import (
	"slices"
	"strings"
	"sync"

	"tare/internal/base/jsontree"
	"tare/internal/intake/catalog"
	"tare/internal/model/modelfile/chat"
)

// render returns a tool's text in the model's template. Where the template
// gives none, Qwen3's text stands in.
func (o *ownFile) render(t *catalog.Tool) Text {
	tool := offered(t)
	prompt, err := o.Template.Render([]*chat.Tool{tool})
	if err == nil && prompt.Text == o.Template.Bare() {
		err = ErrLeftOut
	}
	if err != nil {
		text := renderQwen(t)
		text.Unwritten = err
		return text
	}
	core, framed := o.layout.core(prompt.Text)
	core = strings.Clone(core) // so as not to keep the whole prompt
	w := newBuilder()
	w.write(Framing, o.layout.opening)
	writeCore(w, core, tool)
	w.write(Framing, o.layout.closing)
	w.before, w.after = o.layout.closing, o.layout.opening
	w.Entry = &Entry{
		tool:    tool,
		core:    core,
		framed:  framed,
		dropped: sync.OnceValue(func() []string { return dropped(tool.Schema, core) }),
		lost:    sync.OnceValue(func() []Lost { return o.lost(tool) }),
	}
	text := w.text()
	if !o.layout.regular {
		text.markers = o.unseen(tool, text)
	}
	return text
}

// unseen returns what a tool adds to a prompt beyond its text's tokens. Without
// a regular layout, that text can lack a separator, or hold text that all tools share.
func (o *ownFile) unseen(tool *chat.Tool, text Text) int {
	first := offered(sampleTools()[0])
	alone, aloneErr := o.Template.Render([]*chat.Tool{first})
	both, bothErr := o.Template.Render([]*chat.Tool{first, tool})
	added := o.Tokenizer.Count(both.Text) - o.Tokenizer.Count(alone.Text)
	if aloneErr != nil || bothErr != nil || added <= 0 {
		return 0
	}
	return added - len(o.starts(text))
}

// writeCore finds the name and description in a core. What follows both is the schema.
func writeCore(w *builder, core string, tool *chat.Tool) {
	type span struct {
		part       Part
		start, end int
	}
	var description, name span
	description.start, description.end = locate(core, tool.Description)
	name.start, name.end = locate(core[:description.start], tool.Name)
	if name.end == 0 {
		start, end := locate(core[description.end:], tool.Name)
		name.start, name.end = description.end+start, description.end+end
	}
	description.part, name.part = Description, Name
	spans := []span{name, description}
	slices.SortFunc(spans, func(a, b span) int { return a.start + a.end - b.start - b.end })
	at := 0
	for _, s := range spans {
		w.write(Framing, core[at:s.start])
		w.write(s.part, core[s.start:s.end])
		at = s.end
	}
	w.write(Schema, core[at:])
}

// locate returns where a text is in a core, as it is or as JSON, or zeros.
func locate(core, text string) (start, end int) {
	text = strings.TrimSpace(text)
	quoted := jsontree.AppendQuoted(nil, text)
	for _, spelling := range []string{text, string(quoted[1 : len(quoted)-1])} {
		if at := strings.Index(core, spelling); at >= 0 {
			return at, at + len(spelling)
		}
	}
	return 0, 0
}

// starts returns the offsets of the tokens that start in a text's body, when it
// stands between two other tools.
func (o *ownFile) starts(t Text) []int {
	all := o.Tokenizer.Starts(t.before + t.Body + t.after)
	for i := range all {
		all[i] -= len(t.before)
	}
	first, _ := slices.BinarySearch(all, 0)
	end, _ := slices.BinarySearch(all, len(t.Body))
	return all[first:end]
}

func (o *ownFile) countSpans(t Text) []int {
	starts := o.starts(t)
	counts := make([]int, len(t.ends))
	for i, end := range t.ends {
		counts[i], _ = slices.BinarySearch(starts, end)
		starts = starts[counts[i]:]
	}
	return counts
}
