package report

import (
	"slices"
	"strconv"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/trim"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/measure"
)

// Markdown returns the whole report.
func Markdown(a answer.Answer, waste []trim.Waste) string {
	var d document
	title := "# What these MCP tools cost"
	if a.Start.Known {
		title = "# What is sent before the first word"
	}
	d.block(title)
	d.paragraphs(figures(a.Cost)...)
	d.advice(a.Advice)
	d.warnings(a.Caveats)
	d.paragraphs(accuracy(a.Cost)...)
	d.items(a.Cost)
	if len(a.Sheet.Servers) > 0 {
		d.servers(a.Sheet)
		d.block("## Tools")
		d.table(toolColumns...)
	}
	for _, row := range measure.Heaviest(slices.Clone(a.Sheet.Rows)) {
		d.row(toolCells(a.Sheet, row, code, phrase.Number[int])...)
	}
	d.block("## Findings")
	d.findings(a.Findings)
	d.waste(waste)
	if sentences := routingSummary(a.Routing); len(sentences) > 0 {
		d.block("## Over a whole conversation")
		d.paragraphs(sentences...)
	}
	d.paragraphs(madeBy())
	return d.String()
}

// document is Markdown being written, block by block.
type document struct{ strings.Builder }

func (d *document) block(markdown string) {
	if d.Len() > 0 {
		d.WriteByte('\n')
	}
	d.WriteString(markdown + "\n")
}

func (d *document) paragraphs(texts ...string) {
	for _, text := range texts {
		d.block(escape(text))
	}
}

func (d *document) table(header ...string) {
	d.block("| " + strings.Join(header, " | ") + " |\n" + strings.Repeat("|---", len(header)) + "|")
}

func (d *document) row(cells ...string) { d.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func (d *document) advice(advice answer.Advice) {
	d.block("**" + escape(advice.Verdict.Text) + "**")
	var items []string
	for i, action := range advice.Actions {
		items = append(items, strconv.Itoa(i+1)+". "+escape(withSaving(action)))
	}
	if items != nil {
		d.block(strings.Join(items, "\n"))
	}
}

func (d *document) warnings(caveats []string) {
	for _, caveat := range caveats {
		d.paragraphs("Warning: " + caveat)
	}
}

func (d *document) servers(sheet *measure.Sheet) {
	d.block("## Servers")
	d.table("server", "tools on", "tokens")
	for _, i := range answer.ServersByCost(sheet) {
		t := sheet.Tallies[i]
		on := phrase.Number(t.On.Tools) + " of " + phrase.Number(t.All.Tools)
		d.row(code(sheet.Servers[i].Name), on, phrase.Number(t.On.Tokens))
	}
	if sheet.Overhead != 0 {
		d.row("("+answer.OverheadName(sheet)+")", "", phrase.Number(sheet.Overhead))
	}
}

func (d *document) findings(findings []check.Finding) {
	if len(findings) == 0 {
		d.paragraphs(check.None)
		return
	}
	findings, routine := check.Fold(findings)
	if len(findings) > 0 {
		d.table("kind", "where", "evidence")
	}
	for _, f := range findings {
		d.row(f.Kind, code(f.Where()), code(f.Evidence))
	}
	if routine != "" {
		d.paragraphs("Notes: " + routine + ".")
	}
}

func (d *document) waste(list []trim.Waste) {
	if len(list) == 0 {
		return
	}
	d.block("## Waste, for a server's author")
	d.table("tokens", "what", "how to fix it")
	for _, w := range list {
		d.row(phrase.Number(w.Tokens), escape(w.Title()), escape(w.Fix()))
	}
}

// code writes a cell as code, in which nothing is markup or a link. Renderers
// disagree on | and ` there, so text with either is escaped instead.
func code(text string) string {
	text = display.Line(text)
	if strings.ContainsAny(text, "|`") || strings.TrimSpace(text) != text || text == "" {
		return escape(text)
	}
	return "`" + text + "`"
}

// escape keeps text from being read as markup, a link, a mention or a formula.
// It leaves figures such as $1.50 readable in the source.
func escape(text string) string {
	var b strings.Builder
	for i, r := range text {
		next := byte(' ')
		if i+1 < len(text) {
			next = text[i+1]
		}
		beforeDigit := stdx.IsDigit(next)
		inWord := next != ' ' && !beforeDigit
		switch {
		case strings.ContainsRune("\\`*_[]<>|&~!#@", r), r == '$' && !beforeDigit, inWord && (r == ':' || r == '.'):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
