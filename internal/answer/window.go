package answer

import (
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/model"
)

// Window is how the tools sit in the model's context window.
type Window struct {
	Size int
	// Tools is the headline figure, and Instructions what the servers' own
	// instructions add to every call.
	Tools, Instructions int
	// Items is memory files, skills and subagents.
	Items int
	// Reserve is the part that tools must leave free. If ReserveIsClients is
	// set, it is the client's own prompt and tools; otherwise it is the user's
	// figure, or a guess.
	Reserve          int
	ReserveIsClients bool
	// Limit is the most that Tools can be without crowding the window. It is 0
	// if nothing would fit.
	Limit int
	// Overflows and Crowded are never both set. Neither is where the client
	// defers tools and the size of what it sends is unknown.
	Overflows, Crowded bool
}

// mostGuessedReserve caps the quarter of the window that is kept for a prompt
// and a conversation of unknown size.
const mostGuessedReserve = 20_000

func (c *Cost) window() Window {
	sheet, settings := c.Sheet, c.Workspace.Settings
	w := Window{
		Size:  settings.Models[sheet.Model.ID].Window.Or(c.UsualWindow()),
		Tools: c.Headline.Tokens,
		Items: c.Start.Of(config.Memory, config.Skill, config.Subagent, config.Listing),
	}
	w.Instructions, _ = sheet.InstructionsSent()
	others := w.Instructions + w.Items
	room := w.Size - others
	if own := c.Start.Of(config.BuiltIn); sheet.Own().Known && !settings.Reserve.Set {
		w.Reserve, w.ReserveIsClients = own, true
		room -= own
		w.Limit = max(0, (w.Size-own)/2-others)
	} else {
		w.Reserve = settings.Reserve.Or(min(mostGuessedReserve, w.Size/4))
		w.Limit = max(0, min(w.Size/2, w.Size-w.Reserve)-others)
	}
	if c.Loading == client.DeferredUnknown || w.Tools+w.Items == 0 {
		return w
	}
	w.Overflows = w.Tools > room
	w.Crowded = !w.Overflows && (c.usualTokens() > w.Limit || w.Limit == 0)
	return w
}

// usualTokens is the headline, but for a client that picks its best tools:
// it will rarely pick just the heaviest, so crowding goes by average ones.
func (c *Cost) usualTokens() int {
	if c.Loading != client.PicksBest {
		return c.Headline.Tokens
	}
	sheet := c.Sheet
	return sheet.Overhead + sheet.On.Tokens*sheet.Client.Loads.Cap/len(sheet.Sent())
}

// Share is the Lead's share of the window, as "187% of 32,768".
func (c *Cost) Share() string {
	return phrase.Percent(c.Lead().Tokens, c.Window.Size) + " of " + phrase.Number(c.Window.Size)
}

// Lead returns the figure to lead with: the whole start once that is known, and else the Headline.
func (c *Cost) Lead() Headline {
	if !c.Start.Known {
		return c.Headline
	}
	lead := Headline{Tokens: c.Start.Total, When: "before you type a word"}
	if c.Start.AtLeast {
		lead.Bound = LowerBound
	}
	return lead
}

// WindowSentence says how the window is divided.
func (c *Cost) WindowSentence() string {
	w := c.Window
	if c.Start.Known {
		return "The whole start is " + phrase.Percent(c.Start.Total, w.Size) + " of the " + phrase.Number(w.Size) + "-token window."
	}
	s := "That is " + phrase.Percent(w.Tools, w.Size) + " of the " + phrase.Number(w.Size) + "-token window"
	switch reserve := phrase.Number(w.Reserve); {
	case w.ReserveIsClients:
		s += "; " + c.Sheet.Client.Name + "'s own prompt and tools take at least " + reserve + " more"
	case w.Tools+w.Instructions+w.Reserve > w.Size:
		s += ", of which " + reserve + " should stay free for prompt and conversation"
	default:
		s += ", with " + reserve + " kept free for prompt and conversation"
	}
	if w.Instructions > 0 {
		s += "; the servers' instructions add " + phrase.Number(w.Instructions)
	}
	return s + "."
}

// UsualWindow is the model's. A plain tokenizer has none of its own, so in a client
// for local models it gets a local model's.
func (c *Cost) UsualWindow() int {
	m, usualID := c.Sheet.Model, c.Sheet.Client.UsualModel
	if usualID == "" || !m.Exact() || m.HasFile() {
		return m.Window
	}
	if usual, _ := model.Find(usualID, ""); usual.Vendor == model.Local {
		return usual.Window
	}
	return m.Window
}
