package answer

import (
	"slices"
	"strings"

	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/route"
)

// Routing compares the ways of loading the tools over a conversation.
type Routing struct {
	Conversation route.Conversation
	// Runs has loading everything first. It is nil if no tool is sent.
	Runs []route.Run
	// Verdict says which way is cheapest, and Caveats what qualifies that.
	Verdict string
	Caveats []string
	// Losses says which routers cost more than they save, and Overflow where
	// loading everything does not fit. Either may be empty.
	Losses, Overflow string
}

// Conversation returns the assumptions under which routers are compared.
func (c *Cost) Conversation() route.Conversation {
	talk := c.Workspace.Settings.Talk
	return route.Conversation{
		Turns:        talk.Turns.Or(10),
		NewToolEvery: talk.NewToolEvery.Or(3),
		System:       talk.System.Or(500),
		Message:      talk.Message.Or(100),
		Call:         talk.Call.Or(50),
		Result:       talk.Result.Or(400),
		Answer:       talk.Answer.Or(150),
		Caching:      talk.Caching.Or(true),
		Prices:       c.Dollars.Prices,
		Priced:       c.Dollars.Priced,
		Window:       c.Window.Size,
	}
}

// RoutingOf prices every way of loading. It calls step, if not nil, often.
func RoutingOf(c *Cost, request route.Request, step func()) Routing {
	r := Routing{Conversation: c.Conversation()}
	if c.Sheet.Total == 0 {
		return r
	}
	for _, choice := range route.Choices(c.Sheet, request, c.Workspace.Settings.Routers, step) {
		r.Runs = append(r.Runs, r.Conversation.Run(choice))
	}
	r.Overflow = r.overflow(c, step)
	best := route.Cheapest(r.Runs, -1)
	if best < 0 {
		r.Verdict = "Under these assumptions no choice that is fully known fits the window."
		return r
	}
	r.Verdict = r.verdict(best, c.Sheet.Client.ID)
	r.Caveats = r.caveats(best)
	r.Losses = r.losses()
	return r
}

// Qualifiers returns every sentence that goes with the verdict.
func (r Routing) Qualifiers() []string {
	all := append([]string{r.Overflow, r.Losses}, r.Caveats...)
	return slices.DeleteFunc(all, func(sentence string) bool { return sentence == "" })
}

// Amount writes a cost without its unit.
func (r Routing) Amount(cost float64) string {
	if r.Conversation.Priced {
		return phrase.Dollars(cost / 1e6)
	}
	return phrase.Number(int(cost))
}

func (r Routing) withUnit(cost float64) string {
	if r.Conversation.Priced {
		return r.Amount(cost)
	}
	return r.Amount(cost) + " tokens to process"
}

// AtLeast marks a figure of a choice that has an unknown part.
func AtLeast(c route.Choice, figure string) string {
	if c.AtLeast() {
		return "at least " + figure
	}
	return figure
}

func nameOf(run route.Run) string {
	if run.ID == route.Eager {
		return "loading everything"
	}
	return run.Name
}

func (r Routing) verdict(best int, clientID string) string {
	winner := r.Runs[best]
	sentence := "Under these assumptions, " + nameOf(winner) + " is cheapest: " + r.withUnit(winner.Cost) + " for " +
		phrase.Count(r.Conversation.Turns, "turn")

	// The saving is against what the user has today, where that is ranked.
	other := max(0, slices.IndexFunc(r.Runs, func(run route.Run) bool { return run.ID == clientID && run.Ranked() }))
	if other == best || !r.Runs[other].Ranked() {
		other = route.Cheapest(r.Runs, best)
	}
	if other < 0 {
		return sentence + "."
	}
	rival := r.Runs[other]
	gap := rival.Cost - winner.Cost
	if gap == 0 {
		return sentence + ", the same as " + nameOf(rival) + "."
	}
	return sentence + ", " + r.Amount(gap) + " (" + phrase.Percent(gap, rival.Cost) + ") less than " + nameOf(rival) + "."
}

// offered returns the routers that exist here and have figures.
func (r Routing) offered() []route.Run {
	return slices.DeleteFunc(slices.Clone(r.Runs[1:]), func(run route.Run) bool {
		return run.Lacks != "" || run.ID == route.Own && !run.Edited
	})
}

func (r Routing) caveats(best int) []string {
	var caveats []string
	winner := r.Runs[best]
	if winner.ID != route.Eager {
		caveats = append(caveats, "That assumes the model always finds the right tool. "+winner.Unknowns)
	}
	for _, run := range r.offered() {
		if run.AtLeast() && !run.Overflows && run.Cost < winner.Cost {
			caveats = append(caveats, run.Name+" may be cheaper, at least "+r.withUnit(run.Cost)+
				", but a part of it is unknown, so it is not ranked.")
		}
	}
	return caveats
}

func (r Routing) losses() string {
	eager := r.Runs[0]
	var dearer []string
	for _, run := range r.offered() {
		if eager.Ranked() && run.Cost > eager.Cost && len(dearer) < 2 {
			more := AtLeast(run.Choice, r.Amount(run.Cost-eager.Cost))
			dearer = append(dearer, run.Name+" costs more than it saves ("+more+" more)")
		}
	}
	if dearer == nil {
		return ""
	}
	return "Over this conversation, " + strings.Join(dearer, "; ") + "."
}

// overflow says if loading everything overflows the window, or that of one of
// the vendor's smaller models, each judged in its own tokens.
func (r Routing) overflow(c *Cost, step func()) string {
	says := func(window, peak int) string {
		return "Loading everything overflows a " + phrase.Number(window) + "-token window: it reaches " +
			phrase.Count(peak, "token")
	}
	eager, sheet := r.Runs[0], c.Sheet
	if eager.Overflows {
		return says(c.Window.Size, eager.Peak) + "."
	}
	for _, m := range model.All {
		// No family counts the same text at twice another's tokens.
		if m.Vendor != sheet.Model.Vendor || !m.Priced() || m.Window >= c.Window.Size || 2*eager.Peak <= m.Window {
			continue
		}
		setup := sheet.Setup
		setup.Model = m
		setup.Model.Chat = sheet.Model.Chat
		peak := eager.Peak - sheet.Total + setup.Measure(sheet.Servers, step).Total
		if peak > m.Window {
			return says(m.Window, peak) + " on " + m.Name + ". That rules it out, though the tools fit " +
				sheet.Model.Name + "."
		}
	}
	return ""
}
