package answer

import (
	"tare/internal/advice/trim"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/client"
)

// Trims is what the trims that keep the meaning can still save.
type Trims struct {
	// Servers has the places of those to wrap: each that tare wrap can start, and
	// that the trims make smaller. The verdict, the page and the commands all go by it.
	Servers []int
	// Remote has the places of those that they would make smaller, but that are at a URL.
	Remote []int
	// Savings has those of every server.
	Savings []trim.ServerSaving
}

// Trims decides whom to wrap. It calls step, if not nil, often.
func (c *Cost) Trims(step func()) Trims {
	t := Trims{Savings: trim.ByServer(c.Sheet, step)}
	for at, saving := range t.Savings {
		switch {
		case saving.Lossless <= 0:
		case c.Workspace.Servers[at].CanBeWrapped():
			t.Servers = append(t.Servers, at)
		default:
			t.Remote = append(t.Remote, at)
		}
	}
	return t
}

// Saves returns what trimming the servers at some places saves.
func (t Trims) Saves(places []int) int {
	sum := 0
	for _, at := range places {
		sum += t.Savings[at].Lossless
	}
	return sum
}

// TrimActions offers the trims where every definition is sent on every call. A
// server with many unused definitions has an action of its own.
func (c *Cost) TrimActions(trims Trims) []Action {
	if c.Loading != client.Eager {
		return nil
	}
	var actions []Action
	var rest []int
	for _, at := range trims.Servers {
		if trims.Savings[at].Unused < WorthSaving {
			rest = append(rest, at)
			continue
		}
		name := display.Line(display.Clip(c.Sheet.Servers[at].Name, 60))
		text := "Drop " + name + "'s unused schema definitions"
		if trims.Savings[at].Lossless != trims.Savings[at].Unused {
			text += ", with its other trims"
		}
		actions = append(actions, Action{
			Kind:    DropUnusedDefinitions,
			Text:    text,
			Saves:   trims.Savings[at].Lossless,
			Servers: []int{at},
		})
	}
	if saves := trims.Saves(rest); saves >= WorthSaving {
		const text = "Drop schema keywords that tell the model nothing"
		actions = append(actions, Action{Kind: Trim, Text: text, Saves: saves, Servers: rest})
	}
	return actions
}

// ServerNames lists the servers at some places.
func (c *Cost) ServerNames(places []int) string {
	const most = 5
	names := make([]string, len(places))
	for i, at := range places[:min(len(places), most)] {
		names[i] = display.Name(c.Sheet.Servers[at].Name)
	}
	return phrase.List(names, most)
}
