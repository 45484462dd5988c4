// Package check points at wording, characters, key shapes and names in tool
// definitions. It sees only text, so finding nothing does not mean safe.
package check

import (
	"slices"

	"tare/internal/base/display"
	"tare/internal/base/jsontree"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// Finding is something that a rule found.
type Finding struct {
	// Row is the tool's place in the sheet. It is -1 for a server's
	// instructions, where Server is set, and for the tools as a whole.
	Row int
	// Server and Tool are as loaded, so show them only through package display.
	Server, Tool string
	Kind         string
	// Note is set for what is ordinary, such as a declared capability.
	Note bool
	// DropsServer is set for a rejection that switching its tool off does not end.
	DropsServer bool
	// InItem is set for one in a memory file, a skill or a subagent, which Server then names.
	InItem bool
	// Field is where a text rule matched, such as "description" or
	// "inputSchema.properties.path.description". It is empty for other rules.
	Field string
	// Evidence, like Field, is fit to show: keys are masked and hidden
	// characters visible.
	Evidence string
}

// Where names the server, tool and field of a finding, as far as it has them,
// on one line that is fit to show: "files/read, description".
func (f Finding) Where() string {
	where := display.Name(f.Server)
	if f.Tool != "" {
		where += "/" + display.Name(f.Tool)
	}
	if where != "" && f.Field != "" {
		where += ", "
	}
	return where + f.Field
}

// None is what to say when there is no finding.
const None = "None. The checks read text only, so that does not show the tools to be safe."

// Tools checks the instructions of every server of a sheet, then every tool,
// on or off, in row order. It calls step, if not nil, after each tool.
func Tools(sheet *measure.Sheet, step func()) []Finding {
	var all []Finding
	for _, server := range sheet.Servers {
		all = append(all, instructionFindings(server)...)
	}
	names, clean := newNames(sheet), textSet{}
	for i, row := range sheet.Rows {
		for _, f := range slices.Concat(ownFindings(row.Tool, clean), names.findings(i), lostParameters(sheet, row)) {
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

// MostTools returns how many tools the client or the API takes in a request, and says who
// sets that limit. It is 0 if neither has one.
func MostTools(sheet *measure.Sheet) (most int, limit string) {
	switch c := sheet.Client; {
	case c.Loads.Cap > 0 && sheet.Loading() != client.DeferredUnknown:
		return c.Loads.Cap, c.Name + " sends at most " + phrase.Number(c.Loads.Cap) + " in a request"
	case sheet.Model.Chat && sheet.Loading() == client.Eager:
		return chatTools, "Chat Completions rejects more than " + phrase.Number(chatTools)
	}
	return 0, ""
}

// Count checks the number of tools that are on.
func Count(sheet *measure.Sheet) []Finding {
	most, limit := MostTools(sheet)
	sent := len(sheet.Sent())
	if most == 0 || sent <= most {
		return nil
	}
	evidence := phrase.Count(sent, "tool") + " are on, and " + limit + "."
	return []Finding{{Row: -1, Kind: "tool-count", Note: sheet.Loading() == client.PicksBest, Evidence: evidence}}
}

func instructionFindings(server catalog.Server) []Finding {
	var s scanner
	s.scanMember(new(jsontree.NewString(server.Instructions).As("instructions")), hiddenInstruction)
	for i := range s.found {
		s.found[i].Row, s.found[i].Server = -1, server.Name
	}
	return s.found
}

type ownKey struct{}

// ownFindings returns the findings that depend on nothing but the tool.
func ownFindings(t *catalog.Tool, clean textSet) []Finding {
	return catalog.Memo(t, ownKey{}, func() []Finding {
		s := scanner{clean: clean}
		for field := range t.JSON.All() {
			kind := hiddenInstruction
			if field == t.Schema {
				kind = parameterInstruction
			}
			s.scanMember(field, kind)
		}
		return slices.Concat(s.found, destructive(t), upkeepNotes(t))
	})
}

// Result checks the whole of a tool result, and returns the most serious
// findings first. Each has Row -1.
func Result(v *jsontree.Value) []Finding {
	var s scanner
	s.scanValue(v, hiddenInstruction)
	for i := range s.found {
		s.found[i].Row = -1
		s.found[i].Note = s.found[i].Kind == "ansi-escape" // coloured logs are ordinary
	}
	return BySeverity(s.found)
}
