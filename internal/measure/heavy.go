package measure

import (
	"slices"

	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/model"
)

// Heaviest sorts rows by tokens, most first, and returns them.
func Heaviest(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Tokens - a.Tokens })
	return rows
}

// OverBudget returns the heaviest rows, as few as must go to bring Total
// within budget.
func (s *Sheet) OverBudget(budget int) []Row {
	rows, total := Heaviest(s.Sent()), s.Total
	for i, row := range rows {
		if total <= budget {
			return rows[:i]
		}
		total -= row.Tokens
	}
	return rows
}

// Parameter is a top-level property of a tool's schema.
type Parameter struct {
	Name   string
	Tokens int
}

// Parameters returns what each parameter adds to an otherwise empty schema,
// heaviest first. A definition that it refers to is not included.
func (s Setup) Parameters(server string, t *catalog.Tool) []Parameter {
	sent := s.Client.Apply(server, t, s.Model.ID)
	cost := func(properties ...jsontree.Value) int {
		alone := jsontree.NewObject(jsontree.NewObject(properties...).As("properties"))
		tool := catalog.NewTool(jsontree.NewObject(alone.As("inputSchema")))
		return s.Model.Family.Count(s.Tokens, s.Model.Family.Render(tool))[model.Schema]
	}
	var all []Parameter
	empty := cost()
	for p := range sent.Schema.Get("properties").All() {
		all = append(all, Parameter{p.Key, cost(*p) - empty})
	}
	slices.SortStableFunc(all, func(a, b Parameter) int { return b.Tokens - a.Tokens })
	return all
}
