package measure

import (
	"maps"
	"slices"

	"tare/internal/catalog"
	"tare/internal/display"
	"tare/internal/phrase"
)

// Partial reports whether Total is only a lower bound, because a list has
// further pages.
func (s *Sheet) Partial() bool {
	return slices.ContainsFunc(s.Servers, func(server catalog.Server) bool { return server.Partial })
}

// Accuracy says how far to trust the sheet's figures.
func (s *Sheet) Accuracy() string {
	accuracy := s.Model.Accuracy(s.On.Tools)
	if s.Client.ID != "" {
		accuracy += " What " + s.Client.Name + " changes is not measured against a bill."
	}
	return accuracy
}

// ShortAccuracy is Accuracy in a few words.
func (s *Sheet) ShortAccuracy() string {
	if s.Model.Exact() && !s.Exact() {
		return "estimate, not measured"
	}
	return s.Model.ShortAccuracy(s.On.Tools)
}

// Warnings returns everything that qualifies Total.
func (s *Sheet) Warnings() []string {
	var warnings []string
	for _, server := range s.Servers {
		for _, note := range server.Notes() {
			warnings = append(warnings, display.Clip(server.Name, 80)+": "+note)
		}
	}
	guessed := map[string][]string{}
	for _, row := range s.Select(func(r Row) bool { return r.Guess != "" }) {
		guessed[row.Guess] = append(guessed[row.Guess], display.Clip(row.Tool.Name, 80))
	}
	for _, guess := range slices.Sorted(maps.Keys(guessed)) {
		warnings = append(warnings, "In "+phrase.List(guessed[guess], 3)+", "+guess+".")
	}
	if limit := s.Client.Cap; limit > 0 && s.On.Tools > limit {
		rows := Heaviest(s.OnRows())
		if s.Client.Picks {
			warnings = append(warnings, s.Client.Name+" sends only its best "+phrase.Count(limit, "tool")+" each turn: between "+
				phrase.Number(s.Overhead+Tokens(rows[len(rows)-limit:]))+" and "+phrase.Count(s.Overhead+Tokens(rows[:limit]), "token")+". The total is for all of them.")
		} else {
			warnings = append(warnings, s.Client.Name+" sends at most "+phrase.Count(limit, "tool")+" in a request and groups the rest, so the total is an upper bound.")
		}
	}
	return warnings
}
