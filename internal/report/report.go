package report

import (
	"cmp"
	"encoding/csv"
	"strconv"
	"strings"

	"tare/internal/check"
	"tare/internal/display"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/route"
)

// Basis says whether a sheet's figures are "exact" or an "estimate".
func Basis(sheet *measure.Sheet) string {
	if sheet.Exact() {
		return "exact"
	}
	return "estimate"
}

// Subject names a sheet's model and client.
func Subject(sheet *measure.Sheet) string {
	subject := sheet.Model.Name
	if sheet.Model.Chat {
		subject += " (Chat Completions)"
	}
	if sheet.Client.ID != "" {
		subject += " in " + sheet.Client.Name
	}
	return subject
}

// Summary returns the answer and what qualifies it, a sentence or two a line.
// It holds no text of the user's.
func Summary(sheet *measure.Sheet) []string {
	total := phrase.Count(sheet.Total, "token")
	if sheet.Partial() {
		total = "At least " + total
	}
	lines := []string{total + " on every call for " + phrase.Count(sheet.On.Tools, "tool") + ", on " + Subject(sheet) + " (" + Basis(sheet) + ")."}
	if up, defers := route.Upfront(sheet); defers {
		lines = []string{
			phrase.Count(up.Total(), "token") + " up front, as " + sheet.Client.Name + " defers tools by default (estimate, not measured).",
			"With everything loaded: " + lines[0],
		}
	}
	if sheet.On != sheet.All {
		lines = append(lines, phrase.Number(sheet.All.Tools-sheet.On.Tools)+" of "+phrase.Count(sheet.All.Tools, "tool")+" switched off, saving "+phrase.Count(sheet.Full-sheet.Total, "token")+".")
	}
	return append(lines, sheet.Accuracy())
}

var columns = []string{"server", "tool", "on", "tokens", "name", "description", "schema", "framing"}

func cells(sheet *measure.Sheet, row measure.Row, text func(string) string, number func(int) string) []string {
	on := "no"
	if row.On {
		on = "yes"
	}
	return []string{
		text(sheet.ServerOf(row)), text(row.Tool.Name), on, number(row.Tokens),
		number(row.Parts[model.Name]), number(row.Parts[model.Description]), number(row.Parts[model.Schema]), number(row.Parts[model.Framing]),
	}
}

// CSV returns a row for each tool, and one for the one-off tool prompt.
func CSV(sheet *measure.Sheet, findings []check.Finding) string {
	kinds := map[int][]string{}
	for _, f := range findings {
		kinds[f.Row] = append(kinds[f.Row], f.Kind)
	}
	records := [][]string{append(columns[:len(columns):len(columns)], "findings", "model", "client", "basis")}
	add := func(row int, cells []string) {
		records = append(records, append(cells, strings.Join(kinds[row], " "), sheet.Model.ID, cmp.Or(sheet.Client.ID, "none"), Basis(sheet)))
	}
	if n := strconv.Itoa(sheet.Overhead); sheet.Overhead > 0 {
		add(-1, []string{"", "(one-off tool prompt)", "yes", n, "0", "0", "0", n})
	}
	for i, row := range sheet.Rows {
		add(i, cells(sheet, row, spreadsheetText, strconv.Itoa))
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(records) // a Builder takes every write
	return b.String()
}

// spreadsheetText puts an apostrophe before whatever could start a formula,
// also after a semicolon, where some locales start a new cell.
func spreadsheetText(text string) string {
	parts := strings.Split(display.Line(text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, " \u00a0\""), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Markdown returns the summary, the servers, the tools and the findings.
func Markdown(sheet *measure.Sheet, findings []check.Finding) string {
	var b strings.Builder
	row := func(cells ...string) { b.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	table := func(title string, header ...string) {
		b.WriteString("\n## " + title + "\n\n")
		row(header...)
		b.WriteString(strings.Repeat("|---", len(header)) + "|\n")
	}
	b.WriteString("# What these MCP tools cost\n\n" + strings.Join(Summary(sheet), "\n\n") + "\n")
	for _, warning := range sheet.Warnings() {
		b.WriteString("\nWarning: " + markdownEscape(display.Line(warning)) + "\n")
	}
	table("Servers", "server", "tools on", "tokens")
	if sheet.Overhead > 0 {
		row("One-off tool prompt", "", phrase.Number(sheet.Overhead))
	}
	for i, t := range sheet.Tallies {
		row(markdownText(sheet.Servers[i].Name), phrase.Number(t.On.Tools)+" of "+phrase.Number(t.All.Tools), phrase.Number(t.On.Tokens))
	}
	table("Tools", columns...)
	for _, r := range measure.Heaviest(append([]measure.Row{}, sheet.Rows...)) {
		row(cells(sheet, r, markdownText, phrase.Number[int])...)
	}
	if findings == nil {
		return b.String() + "\n## Findings\n\n" + check.None + "\n"
	}
	table("Findings", "server", "tool", "kind", "evidence")
	for _, f := range findings {
		row(markdownText(f.Server), markdownText(f.Tool), f.Kind, markdownText(f.Evidence))
	}
	return b.String()
}

// markdownText writes a cell as code, in which nothing is markup or a link.
// Renderers disagree on | and ` there, so text with either is escaped instead.
func markdownText(text string) string {
	if text = display.Line(text); strings.ContainsAny(text, "|`") || strings.TrimSpace(text) != text || text == "" {
		return markdownEscape(text)
	}
	return "`" + text + "`"
}

func markdownEscape(text string) string {
	var b strings.Builder
	for i, r := range text {
		inWord := i+1 < len(text) && text[i+1] != ' '
		if strings.ContainsRune("\\`*_[]<>|&~!#$@", r) || inWord && (r == ':' || r == '.') {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
