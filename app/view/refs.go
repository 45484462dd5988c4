package view

import "strings"

// RefsOf names the tools at some places of the sheet's rows, for the value of an
// action.
func (p Page) RefsOf(places []int) string {
	refs := make([]string, len(places))
	for i, place := range places {
		refs[i] = p.RefOf(p.Sheet.Rows[place]).String()
	}
	return strings.Join(refs, " ")
}

// PlacesIn undoes RefsOf. It passes over a tool that is gone.
func (p Page) PlacesIn(refs string) []int {
	byRef := make(map[Ref]int, len(p.Sheet.Rows))
	for place, row := range p.Sheet.Rows {
		byRef[p.RefOf(row)] = place
	}
	var places []int
	for ref := range strings.FieldsSeq(refs) {
		if place, found := byRef[ParseRef(ref)]; found {
			places = append(places, place)
		}
	}
	return places
}
