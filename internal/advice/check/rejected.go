package check

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/schema"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/model"
)

// Effect is what a rejected tool does to the user's setup.
type Effect int

// The effects, the most serious first.
const (
	// RequestFails means that every request that holds the tool fails, whether or not it is called.
	RequestFails Effect = iota
	// ServerDropped means that the client loads none of the server's tools.
	ServerDropped
	// ToolDropped means that the client leaves this tool out.
	ToolDropped
)

// Rejection is a reason why a provider or client will not take a tool.
type Rejection struct {
	// Row is the tool's place in the sheet.
	Row    int
	Effect Effect
	// By names the provider or client.
	By string
	// Doubtful is set when the evidence is thin, or depends on a version or
	// runtime that is not known: the tool may be rejected, not will be.
	Doubtful bool
	// OfServerName is set when the fault is in the name of the server, whose first tool Row is.
	OfServerName bool

	fault schema.Fault
	basis string // how the rule is known
}

// Evidence says who rejects the tool, where in its schema, the effect, the fix
// and how sure that is. It is fit to show.
func (r Rejection) Evidence() string {
	verb := " rejects "
	if r.Doubtful {
		verb = " may reject "
	}
	_, _, place := r.Fault()
	if place != "" {
		place = ", at " + place
	}
	return r.By + verb + r.fault.Problem + place + ". " + r.consequence() +
		" Fix: " + r.fault.Fix + ". How sure: " + r.basis + "."
}

func (r Rejection) consequence() string {
	switch {
	case r.OfServerName:
		return "The server then loses all its tools."
	case r.Effect == ServerDropped:
		return "The server then loses all its tools, even with this one switched off, unless tare wrap hides it."
	case r.Effect == ToolDropped:
		return "The tool is then left out."
	}
	return "Every request that holds the tool then fails, whether or not it is called."
}

// Rejections returns, in row order, the rejections that affect the sheet as it
// is switched: those of the tools that are on, and those that drop a server
// with any tool on. A tool may have several. Each is examined once for a model
// and client, so it is cheap to ask again.
func Rejections(sheet *measure.Sheet) []Rejection {
	return slices.DeleteFunc(allRejections(sheet), func(r Rejection) bool {
		if r.Effect == ServerDropped {
			return !StillDropsServer(sheet, r.Row)
		}
		return !sheet.Rows[r.Row].On
	})
}

// StillDropsServer reports whether a rejection at a row, of the kind that drops a
// server, costs any tool that is on.
func StillDropsServer(sheet *measure.Sheet, row int) bool {
	return sheet.Tallies[sheet.Rows[row].Server].On.Tools > 0
}

// allRejections returns the rejections of every tool that the client sees, on or off.
func allRejections(sheet *measure.Sheet) []Rejection {
	var all []Rejection
	sent := 0
	for i, row := range sheet.Rows {
		var found []Rejection
		if !sheet.Servers[row.Server].Withheld[row.Tool.Name] {
			found = toolRejections(sheet, row)
		}
		if row.Index == 0 {
			found = slices.Concat(nameRejections(sheet.Client, sheet.ServerOf(row)), found)
		}
		if row.On && row.Omitted == "" {
			sent++
			if sent == geminiFunctions+1 && sendsAllToGemini(sheet) {
				found = slices.Concat(found, []Rejection{tooManyForGemini()})
			}
		}
		for _, r := range found {
			r.Row = i
			all = append(all, r)
		}
	}
	return all
}

func nameRejections(c client.Client, server string) []Rejection {
	found := ruleOf(c.Name, c.RefusesName(server)).apply(nil, ServerDropped)
	for i := range found {
		found[i].OfServerName = true
	}
	return found
}

func sendsAllToGemini(sheet *measure.Sheet) bool {
	return sheet.Model.Vendor == model.Google && sheet.Client.Loads.Cap == 0 && sheet.Loading() == client.Eager
}

type rejectionsKey struct {
	measure.Key
	model, sentName string
	omitted         bool
}

// toolRejections returns the rejections that a tool brings about by itself.
func toolRejections(sheet *measure.Sheet, row measure.Row) []Rejection {
	if sheet.Client.ID == "" && sheet.Model.Vendor == model.Tokenizer {
		return nil // nobody is chosen who could reject it
	}
	server := sheet.ServerOf(row)
	key := rejectionsKey{Key: sheet.Key(server), model: sheet.Model.ID, sentName: row.SentName, omitted: row.Omitted != ""}
	return catalog.Memo(row.Tool, key, func() []Rejection {
		found := clientDrops(sheet.Client, server, row.Tool)
		if row.Omitted != "" {
			return found
		}
		sent := sheet.Passed(row.SentName, row.Tool).Tool
		for _, rule := range requestRules(sheet.Setup, sent) {
			found = rule.apply(found, RequestFails)
		}
		return found
	})
}

// rule is a check that has been run on a tool.
type rule struct {
	by       string
	fault    *schema.Fault // nil if the tool passes
	basis    string
	doubtful bool
}

// apply adds the rule's rejection, unless one of those found names the same place.
func (r rule) apply(found []Rejection, effect Effect) []Rejection {
	if r.fault == nil {
		return found
	}
	if slices.ContainsFunc(found, func(other Rejection) bool { return slices.Equal(other.fault.Path, r.fault.Path) }) {
		return found
	}
	return append(found, Rejection{Effect: effect, By: r.by, Doubtful: r.doubtful, fault: *r.fault, basis: r.basis})
}

// Fault returns what is rejected and how to fix it, and where in the tool, if that is in its
// schema. Each is fit to show.
func (r Rejection) Fault() (problem, fix, place string) {
	if r.fault.Path != nil {
		place = display.Line(display.Clip("inputSchema."+strings.Join(r.fault.Path, "."), 300))
	}
	return r.fault.Problem, r.fault.Fix, place
}

// Disallowed returns, in row order, the tools that are on whose schemas MCP itself does not allow.
func Disallowed(sheet *measure.Sheet) []Rejection {
	var all []Rejection
	for i, row := range sheet.Rows {
		root := row.Tool.Schema
		dialect := schema.Draft2020
		if schema.DeclaresOlder(root) {
			dialect = schema.Draft7
		}
		invalid := schema.Invalid(root, dialect)
		if strings.Contains(root.Get("$schema").Str(), "draft-04") { // whose keywords differ
			invalid = nil
		}
		fault := cmp.Or(schema.NotMCP(root), invalid)
		if root == nil && !row.Tool.Abridged {
			fault = &schema.Fault{Problem: "a tool without an inputSchema", Fix: `give it {"type": "object"}`}
		}
		if row.On && fault != nil {
			all = append(all, Rejection{Row: i, Effect: ServerDropped, By: "MCP", fault: *fault, basis: client.Documented})
		}
	}
	return all
}
