package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/answer"
	"tare/internal/base/phrase"
)

// RoutingText returns the comparison of routers for a terminal. The cost's
// caveats are left to the caller, for standard error.
func RoutingText(c *answer.Cost, r *routing.Comparison) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n%s\n\n", routingSubject(c), strings.Join(routingSummary(r), "\n"))
	fmt.Fprintf(&b, "%s\n%s\n", routingTableText(r), aligned(partsTable(r)))
	for part, name := range routers.PartNames {
		fmt.Fprintf(&b, "%s is %s.\n", name, routers.PartMeanings[part])
	}
	fmt.Fprintf(&b, "Once is %s.\n\n", routers.OnceMeaning)
	for _, row := range figured(r) {
		fmt.Fprintf(&b, "%s: %s\n", row.Name, strings.Join(phrase.Present(aboutRow(row), row.MissBasis, row.Stops, row.Unknowns, row.Origin()), " "))
	}
	if unavailable := unavailable(r); unavailable != "" {
		fmt.Fprintln(&b, unavailable)
	}
	b.WriteString("\nAssumptions:\n")
	for _, assumption := range RoutingAssumptions(c, r) {
		fmt.Fprintf(&b, "  %s\n", assumption)
	}
	return b.String()
}

// aligned writes a table in columns.
func aligned(table [][]string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, cells := range table {
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a Builder takes every write
	return b.String()
}

// RoutingMarkdown returns the comparison as a page for someone who has never seen Tare.
func RoutingMarkdown(c *answer.Cost, r *routing.Comparison) string {
	var d document
	d.block("# How to load our MCP tools")
	d.block("**" + escape(r.Verdict) + "**")
	d.paragraphs(phrase.Present(r.Lead, strings.Join(r.Warnings, " "), "An AI model is sent the definition of every tool that it may "+
		"use, and that is paid for on every call. These are the ways to send less. "+routingSubject(c))...)
	d.warnings(c.Caveats)
	table := routingTable(r)
	table[0] = append(table[0], "What it is")
	for i, row := range figured(r) {
		table[i+1] = append(table[i+1], aboutRow(row))
	}
	d.grid(table)
	d.paragraphs(phrase.Present(routing.Footnote(r.Rows))...)
	d.block("## Assumptions")
	var items []string
	for _, assumption := range RoutingAssumptions(c, r) {
		items = append(items, "- "+escape(assumption))
	}
	d.block(strings.Join(items, "\n"))
	d.paragraphs(madeBy())
	return d.String()
}

// grid writes a table of plain text whose first row is its header.
func (d *document) grid(table [][]string) {
	d.table(table[0]...)
	for _, row := range table[1:] {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = escape(cell)
		}
		d.row(cells...)
	}
}

func routingSubject(c *answer.Cost) string {
	sheet := c.Sheet
	var names []string
	for _, i := range answer.ServersByCost(sheet) {
		if sheet.Tallies[i].On.Tools > 0 {
			names = append(names, toolPath(sheet.Servers[i].Name, ""))
		}
	}
	return "An estimate for " + phrase.Count(sheet.On.Tools, "tool") + " (" + phrase.List(names, 8) + ") on " +
		sheet.Subject() + "."
}

func figured(r *routing.Comparison) []routing.Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row routing.Row) bool { return !row.Figured })
}

func routingTable(r *routing.Comparison) [][]string {
	table := [][]string{{routing.NameHeading}}
	for _, row := range figured(r) {
		table = append(table, []string{row.Name})
	}
	for _, column := range r.Columns() {
		table[0] = append(table[0], column.Heading)
		for i, row := range figured(r) {
			table[i+1] = append(table[i+1], column.Cell(row))
		}
	}
	return table
}

func routingTableText(r *routing.Comparison) string {
	return strings.TrimSuffix(aligned(routingTable(r))+routing.Footnote(r.Rows), "\n") + "\n"
}

// partsTable has each way's own figures.
func partsTable(r *routing.Comparison) [][]string {
	head := slices.Concat([]string{"Tokens"}, routers.PartNames[:], []string{"Once", "Tools loaded", "Extra calls", "Cache", "Peak"})
	table := [][]string{head}
	for _, row := range figured(r) {
		cells := []string{row.Name}
		for part := range row.Parts {
			cells = append(cells, row.Part(part))
		}
		cache := "kept"
		if row.Reranks || row.Activates {
			cache = "lost"
		}
		cells = append(cells, phrase.Number(row.Once), phrase.Number(row.K), phrase.Number(row.Calls), cache, phrase.Number(row.Peak))
		table = append(table, cells)
	}
	return table
}

func aboutRow(row routing.Row) string {
	return strings.Join(phrase.Present(row.About, phrase.Sentence(row.Where)), " ")
}

func unavailable(r *routing.Comparison) string {
	var items []string
	for _, row := range r.Unavailable {
		items = append(items, row.Name+" ("+row.Lacks+")")
	}
	if items == nil {
		return ""
	}
	return "Not available here: " + strings.Join(items, "; ") + "."
}

// RoutingAssumptions returns in words all that a comparison assumes, but for each router's own figures.
func RoutingAssumptions(c *answer.Cost, r *routing.Comparison) []string {
	var talk []string
	for _, a := range r.Assumptions {
		talk = append(talk, a.Label+": "+phrase.Number(a.Value)+" ("+a.Origin+").")
	}
	caching := "Prompt caching is off."
	if r.Conversation.Caching {
		caching = "Prompt caching is on."
	}
	setting := caching + " The window is " + phrase.Count(r.Conversation.Window, "token") + "."
	all := phrase.Present(r.Scale(), strings.Join(talk, " "), setting)
	if p := r.Conversation.Prices; r.Conversation.Priced {
		price := phrase.Dollars
		all[0] = "The team has " + phrase.Count(r.Developers, "developer") + ". " + all[0]
		all = append(all, "A million tokens cost "+price(p.Input)+" as input, "+price(p.Read)+" read from the cache, "+price(p.Write)+
			" written to it and "+price(p.Output)+" as output ("+c.Dollars.Source+").")
	}
	return append(all, r.Method()...)
}
