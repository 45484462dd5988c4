package app

import (
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/check"
	"tare/internal/jsontree"
	"tare/internal/notation"
	"tare/internal/phrase"
	"tare/internal/trim"
)

// weighing is a tool result's parts and findings.
type weighing struct {
	trim.Result
	findings []check.Finding
}

func (a *App) weighInput(in *input) (weighing, error) {
	name, encoding := a.sheet.Plain()
	if w, ok := in.weighed[name]; ok {
		return w, nil
	}
	r, err := trim.Weigh(in.text, encoding)
	if err != nil {
		return weighing{}, err
	}
	in.weighed[name] = weighing{r, check.Result(&r.Value)}
	return in.weighed[name], nil
}

// weigh makes an input the result that Trim shows, if it can be read.
func (a *App) weigh(id int) error {
	w, err := a.weighInput(a.inputs[id])
	if err == nil {
		a.result, a.reply.Say = id, "The result is "+phrase.Count(w.Whole, "token")+"."
	}
	return err
}

func (a *App) weighed() (weighing, bool) {
	if a.result == 0 {
		return weighing{}, false
	}
	w, err := a.weighInput(a.inputs[a.result])
	return w, err == nil
}

// weighOffered takes over a tool result that was pasted into Inspect.
func (a *App) weighOffered() {
	for _, p := range a.problems[toolsBox] {
		if p.result == 0 {
			continue
		}
		a.fields["view"], a.reply.Focus, a.problems[toolsBox], a.problems[resultBox] = trimView, "weigh-title", nil, nil
		if err := a.weigh(p.result); err != nil {
			a.problems[resultBox] = []problem{{file: p.file, err: err}}
		}
		return
	}
}

func (a *App) toolResult(shown bool) g.Node {
	box := pasteBox(resultBox, "Tool result", "Paste a tools/call response, or any JSON", "Weigh", g.If(shown, filePicker("", resultBox, "", false, g.Text("Choose a file"))))
	if !shown {
		return box
	}
	w, loaded := a.weighed()
	return section("weigh", "Weigh a tool result", div("top", div("", box, a.problemsOf(resultBox)), div("", g.Iff(loaded, func() g.Node { return a.resultParts(w) }))),
		g.Iff(w.Data != nil, func() g.Node {
			return g.Group{h.H3(g.Text("The payload in other formats")), a.formats(resultBox, strconv.Itoa(a.result), notation.ForData, func() *jsontree.Value { return w.Data })}
		}))
}

func (a *App) resultParts(w weighing) g.Node {
	name, _ := a.sheet.Plain()
	structured := "structuredContent"
	if w.IsCopy {
		structured = "Copy in structuredContent"
	}
	sizes := [4]int{w.Payload, w.Escaping, w.Structured, w.Envelope}
	var rows g.Group
	for i, label := range [...]string{"Payload", "Escaping of the text", structured, "Envelope"} {
		rows = append(rows, h.Tr(rowName(g.Text(label)), count("", sizes[i]), h.Td(bar("", w.Whole, segment{"p1", sizes[i]}))))
	}
	calls := a.whole("calls", "Number of such calls", 1, 0, 100_000)
	return g.Group{
		para("verdict", "The payload is "+phrase.Number(w.Payload)+" of "+phrase.Count(w.Whole, "token")+". ", basis(true)),
		h.Table(h.Class("totals"), h.TBody(rows, h.Tr(h.Class("sum"), rowName(g.Text("Whole, minified, in "+string(name))), count("", w.Whole), h.Td()))),
		g.If(w.Media != nil, warning("Left out of the count, since base64 is not billed as text: "+phrase.List(w.Media, 4)+".")),
		g.If(w.IsError, note("The tool reported a failure (isError).")),
		g.If(!w.IsResponse, note("This is no tools/call response, so all of it is payload.")),
		note("Clients usually forward the content, and not the envelope or its escaping."),
		g.If(w.Data == nil, note("The payload is not JSON, so there are no formats to compare.")),
		g.If(w.findings == nil, note("Keys and hidden instructions: "+check.None)),
		g.If(w.findings != nil, h.Ul(h.Class("findings"), g.Map(w.findings, func(f check.Finding) g.Node { return h.Li(badge(f), span("evidence", f.Evidence)) }))),
		div("fields", calls.input()), g.Iff(calls.fault == "", func() g.Node {
			each, caveat := a.sheet.ScaleText(w.Payload), " The payload is scaled from o200k to "+a.sheet.Model.Name+"; that error is not measured."
			if a.sheet.Model.Exact() {
				each, caveat = w.Payload, ""
			}
			return g.Group{para("", fmt.Sprintf("Definitions %s + %s × %s = %s in the context. ", phrase.Number(a.sheet.Total), phrase.Number(calls.int()), phrase.Number(each),
				phrase.Count(a.sheet.Total+calls.int()*each, "token")), basis(a.sheet.Exact())), note(caveat)}
		}),
	}
}
