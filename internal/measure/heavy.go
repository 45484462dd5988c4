package measure

import (
	"slices"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/intake/catalog"
	"tare/internal/model"
)

// Heaviest sorts rows by tokens, most first, and returns them.
func Heaviest(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Tokens - a.Tokens })
	return rows
}

// Parameter is a top-level property of a tool's schema.
type Parameter struct {
	Name   string
	Tokens int
}

// Parameters returns what each parameter, with the definitions that it reaches
// through $ref, adds to an otherwise empty schema, heaviest first. Parameters
// that share a definition each count it, so they can add up to more than the tool.
//
// That repetition may grow to a fixed multiple of the schema, which keeps the
// time in line with its size. Past that, later parameters count only the
// definitions that the ones just before them have not.
func (s Setup) Parameters(server string, t *catalog.Tool) []Parameter {
	const repetitionFloor, repetitionFactor = 64 << 10, 16
	root := s.Passed(s.Client.Fate(server, t).Name, t).Tool.Schema
	if root == nil {
		return nil
	}
	definitions := schema.DefinitionsOf(root)
	budget := repetitionFloor + repetitionFactor*len(root.JSON())
	empty := s.schemaTokens(jsontree.NewObject(jsontree.NewObject().As("properties")))
	var all []Parameter
	var counted map[*jsontree.Value]bool
	for p := range root.Get("properties").All() {
		if budget > 0 {
			counted = map[*jsontree.Value]bool{}
		}
		alone := jsontree.NewObject(jsontree.NewObject(*p).As("properties"))
		alone.Items = append(alone.Items, definitions.Reached(p, counted)...)
		budget -= len(alone.JSON())
		all = append(all, Parameter{Name: p.Key, Tokens: s.schemaTokens(alone) - empty})
	}
	slices.SortStableFunc(all, func(a, b Parameter) int { return b.Tokens - a.Tokens })
	return all
}

func (s Setup) schemaTokens(root jsontree.Value) int {
	tool := catalog.NewTool(jsontree.NewObject(root.As("inputSchema")))
	return s.Model.Family.Count(s.Tokens, s.Model.Family.Render(tool))[model.Schema]
}
