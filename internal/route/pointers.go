package route

import (
	"tare/calc"
	"tare/internal/measure"
)

// Edit is an Override in which nil leaves a figure as it is.
type Edit struct {
	Fixed    [3]*int
	K, Calls *int
	Reranks  *bool
}

// Compare is Choices for callers that hold Edits.
func Compare(sheet *measure.Sheet, request Request, edit func(id string) Edit, step func()) []Choice {
	overrides := Overrides{}
	for _, r := range routers {
		e := edit(r.ID)
		o := Override{K: optional(e.K), Calls: optional(e.Calls), Reranks: optional(e.Reranks)}
		for part, tokens := range e.Fixed {
			o.Fixed[part] = optional(tokens)
		}
		overrides[r.ID] = o
	}
	return Choices(sheet, request, overrides, step)
}

// Averages returns the calculator's fields of Carry.
func (c Choice) Averages(sheet *measure.Sheet) calc.Input { return c.Carry(sheet).Input }

func optional[T comparable](value *T) Optional[T] {
	if value == nil {
		return Optional[T]{}
	}
	return Some(*value)
}
