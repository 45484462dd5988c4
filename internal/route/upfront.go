package route

import (
	"tare/internal/client"
	"tare/internal/measure"
)

// Upfront returns what the servers add to a call before any search, in a
// client that defers tools: its roster and dispatcher. It reports false unless
// that size is known. If the sheet's Loading is InDoubt, it is the size in
// case the client does defer.
func Upfront(sheet *measure.Sheet) (Choice, bool) {
	loading := sheet.Loading()
	if loading != client.Deferred && loading != client.InDoubt {
		return Choice{}, false
	}
	for _, r := range routers {
		if r.client == sheet.Client.ID {
			c := r.choice(sheet, Options{}, nil)
			c.Parts[Discovery] = 0
			c.Parts[Selected] = 0
			c.Unknown = [4]bool{}
			return c, true
		}
	}
	return Choice{}, false
}

// PerCall returns, for each of sheet.Rows, what the tool adds to every call
// while it is on. That is its line in the roster if the sheet's Loading is
// Deferred (none in Codex, which lists servers), and otherwise its row.
func PerCall(sheet *measure.Sheet) []int {
	deferred := sheet.Loading() == client.Deferred
	tokens := make([]int, len(sheet.Rows))
	for i, row := range sheet.Rows {
		switch {
		case !deferred, row.Tokens == 0, sheet.Client.AlwaysLoads(row.Tool):
			tokens[i] = row.Tokens
		case sheet.Client.ID == client.ClaudeCode:
			tokens[i] = rosterLine(sheet, row)
		}
	}
	return tokens
}
