package fit

import (
	"cmp"
	"slices"

	"tare/internal/base/stdx"
)

// Server is a server's part of a plan.
type Server struct {
	// Place is its place in the sheet's Servers.
	Place int
	// Level is None, or one of the Choices.
	Level Level
	// IsSuggested is set if the lines choose it, whatever the user has said. Word is the
	// word of theirs that did most to; it is empty if a model did.
	IsSuggested bool
	Word        string
	// Kept has the tools that stay, and Tokens their sum.
	Kept   []Choice
	Tokens int
	// Shown adds the next few that do not, and all that the user left out. It is in
	// the order in which the lines want them, which no tick changes.
	Shown []Choice

	asked  Level
	rivals []int
}

// ChosenBy says in a few words why the server is chosen. It is empty if the lines have no part in it.
func (s Server) ChosenBy() string {
	switch {
	case s.Word != "":
		return "for " + quote(s.Word)
	case s.IsSuggested:
		return "by meaning"
	}
	return ""
}

// group sorts a finished plan's tools by server, and finds the lines that it does not serve.
func (c *chooser) group() {
	c.Servers = slices.Clone(c.wants.servers)
	serverOf := func(choice Choice) *Server { return &c.Servers[c.sheet.Rows[choice.Row].Server] }
	for _, choice := range c.Kept {
		s := serverOf(choice)
		s.Kept, s.Tokens = append(s.Kept, choice), s.Tokens+c.sheet.Rows[choice.Row].Tokens
		if choice.Reason == Matches && s.Level == None { // a long line reaches beyond its servers
			s.Level, s.IsSuggested, s.Word = Everyday, true, cmp.Or(s.Word, choice.Line)
		}
	}
	const few = 3
	offered := make(map[*Server]int)
	for _, choice := range slices.Concat(c.Missed, c.spares()) {
		s := serverOf(choice)
		if choice.Obstacle != Struck && choice.Obstacle != Destructive && !choice.isInsisted() {
			offered[s]++
			if offered[s] > few {
				continue
			}
		}
		s.Shown = append(s.Shown, choice)
	}
	c.sortShown()
	c.noteUnserved()
}

func (c *chooser) sortShown() {
	// A row that no list has comes first, such as one that is pinned or used.
	places := make([]int, len(c.sheet.Rows))
	for place, w := range slices.Concat(c.wants.list, c.wants.spare) {
		places[w.Row] = cmp.Or(places[w.Row], place+1)
	}
	for at, s := range c.Servers {
		shown := slices.Concat(s.Kept, s.Shown)
		slices.SortFunc(shown, func(a, b Choice) int { return cmp.Or(places[a.Row]-places[b.Row], a.Row-b.Row) })
		c.Servers[at].Shown = shown
	}
}

// spares returns the tools of the chosen servers that no list reached.
func (c *chooser) spares() []Choice {
	var spares []Choice
	seen := slices.Clone(c.judged)
	for _, w := range c.wants.spare {
		if !seen[w.Row] && !c.sheet.Rows[w.Row].Blocked {
			w.Obstacle, seen[w.Row] = NotNeeded, true
			if c.ticks[w.Row] == StruckOut {
				w.Obstacle = Struck
			}
			spares = append(spares, w.Choice)
		}
	}
	return spares
}

func (c *chooser) noteUnserved() {
	served := map[string]bool{}
	for _, w := range c.wants.list {
		served[w.Line] = served[w.Line] || c.On[w.Row]
	}
	for _, choice := range c.Kept {
		served[choice.Line] = true
	}
	for _, line := range stdx.Except(c.wants.lines, func(line askedLine) bool { return served[line.Text] }) {
		if line.choseAny {
			c.unserved = append(c.unserved, line.Text)
		} else {
			c.unmatched = append(c.unmatched, line.Text)
		}
	}
}
