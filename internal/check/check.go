// Package check points at wording, characters, key shapes and names in tool
// definitions. It sees only text, so finding nothing does not mean safe.
package check

import (
	"slices"

	"tare/internal/catalog"
	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/phrase"
)

// Finding is something that a rule found.
type Finding struct {
	// Row is the tool's place in the sheet, or -1 for the tools as a whole.
	Row          int
	Server, Tool string
	Kind         string
	// Note is set for what is ordinary, such as a declared capability.
	Note bool
	// Evidence is fit to show: keys are masked and hidden characters visible.
	Evidence string
}

// None is what to say when there is no finding.
const None = "Nothing found by these rules."

// All returns the findings of Count, then those of Tools.
func All(sheet *measure.Sheet) []Finding { return slices.Concat(Count(sheet), Tools(sheet, nil)) }

// Tools checks every tool of a sheet, on or off, and returns the findings in
// row order. It calls step, if not nil, after each tool.
func Tools(sheet *measure.Sheet, step func()) []Finding {
	names := newNames(sheet)
	var all []Finding
	for i, row := range sheet.Rows {
		for _, f := range slices.Concat(ownFindings(row.Tool), names.findings(i)) {
			f.Row, f.Server, f.Tool = i, sheet.ServerOf(row), row.Tool.Name
			all = append(all, f)
		}
		if step != nil {
			step()
		}
	}
	return all
}

// chatTools is the most tools that OpenAI's Chat Completions accepts.
const chatTools = 128

// Count checks the number of tools that are on.
func Count(sheet *measure.Sheet) []Finding {
	c, evidence := sheet.Client, phrase.Count(sheet.On.Tools, "tool")+" are on, and "
	switch {
	case c.Cap > 0 && sheet.On.Tools > c.Cap:
		evidence += c.Name + " sends at most " + phrase.Number(c.Cap) + " in a request."
	case sheet.Model.Chat && !c.Defers && sheet.On.Tools > chatTools:
		evidence += "Chat Completions rejects more than 128."
	default:
		return nil
	}
	return []Finding{{Row: -1, Kind: "tool-count", Note: c.Picks, Evidence: evidence}}
}

type ownKey struct{}

// ownFindings returns the findings that depend on nothing but the tool.
func ownFindings(t *catalog.Tool) []Finding {
	return catalog.Memo(t, ownKey{}, func() []Finding {
		var found []Finding
		for field := range t.JSON.All() {
			kind := "hidden-instruction"
			if field == t.Schema {
				kind = "parameter-instruction"
			}
			found = scan(found, field, kind)
		}
		return append(found, destructive(t)...)
	})
}

// Result checks the whole of a tool result.
func Result(v *jsontree.Value) []Finding {
	found := scan(nil, v, "hidden-instruction")
	for i := range found {
		found[i].Note = found[i].Kind == "ansi-escape" // coloured logs are ordinary
	}
	return found
}

// scan applies the text rules to every key and string of v, and adds the first
// finding of each kind.
func scan(found []Finding, v *jsontree.Value, instructionKind string) []Finding {
	add := func(kind, evidence string) {
		if !slices.ContainsFunc(found, func(f Finding) bool { return f.Kind == kind }) {
			found = append(found, Finding{Kind: kind, Evidence: evidence})
		}
	}
	v.Walk(func(v *jsontree.Value) {
		for _, text := range [...]string{v.Key, v.Str()} {
			if start, end := instruction(text); end > 0 {
				add(instructionKind, excerpt(text, start, end))
			}
			if keys := display.Keys(text); keys != nil {
				add("credential", keys[0].Issuer+": "+excerpt(text, keys[0].Start, keys[0].End))
			}
			var kinds []string
			for _, run := range display.HiddenRuns(text) {
				if run.Kind != "" && !slices.Contains(kinds, run.Kind) {
					kinds = append(kinds, run.Kind)
					add(run.Kind, excerpt(text, run.Start, run.End))
				}
			}
		}
	})
	return found
}

// excerpt quotes a match with a little of what surrounds it. Keys are masked
// before the cut, which could leave too little of one to recognise.
func excerpt(text string, start, end int) string {
	const around, longest = 40, 600
	text = display.Mask(text)
	from, to := len(phrase.Prefix(text, max(0, start-around))), len(phrase.Prefix(text, min(end, start+longest)+around))
	quoted := display.Text(text[from:to])
	if from > 0 {
		quoted = "…" + quoted
	}
	if to < len(text) {
		quoted += "…"
	}
	return quoted
}
