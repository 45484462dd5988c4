package fit

import (
	"fmt"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
)

// Plan says which tools stay and why. Nothing changes until its switches are taken over.
type Plan struct {
	// Kept has the tools that stay, in the order in which they were chosen.
	Kept []Choice
	// Missed has the tools that are wanted but do not stay.
	Missed []Choice
	// Servers has the same by server, for each of the sheet's.
	Servers []Server
	// On has the switch for each of the sheet's rows.
	On []bool
	// Total is what the sheet totals with those switches; it is at most Budget.
	Total, Budget int

	sheet *measure.Sheet
	// unmatched has the lines that chose no server, and unserved the others that got no tool.
	unmatched, unserved []string
	// unsent is how many tools stay on besides Kept, since the model is not sent them.
	unsent    int
	toolLimit string
}

// Places returns the places of the rows that stay on.
func (p *Plan) Places() []int {
	var places []int
	for place, on := range p.On {
		if on {
			places = append(places, place)
		}
	}
	return places
}

// Changes returns the rows that the plan switches on, and those that it switches off.
func (p *Plan) Changes() (on, off []measure.Row) {
	for i, row := range p.sheet.Rows {
		switch {
		case p.On[i] && !row.On:
			on = append(on, row)
		case !p.On[i] && row.On:
			off = append(off, row)
		}
	}
	return on, off
}

// Summary says in a few sentences what the plan comes to, from a total before it.
func (p *Plan) Summary(before int) string {
	on, off := p.Changes()
	change := fmt.Sprintf("That switches %s off and %s on, from %s.",
		phrase.Number(len(off)), phrase.Number(len(on)), phrase.Count(before, "token"))
	switch {
	case len(on) == 0 && len(off) == 0:
		change = "That is what is on now."
	case len(on) == 0:
		change = fmt.Sprintf("That switches %s off, from %s.",
			phrase.Number(len(off)), phrase.Count(before, "token"))
	}
	if p.unsent > 0 {
		change += " It leaves on " + phrase.Count(p.unsent, "tool") + " that the model is not sent."
	}
	return fmt.Sprintf("Keep %s of %s: %s in a budget of %s. %s", phrase.Number(len(p.Kept)),
		phrase.Count(len(p.sheet.Rows), "tool"), phrase.Count(p.Total, "token"), phrase.Number(p.Budget), change)
}

// Warnings say in sentences what the user needs and the plan does not give.
func (p *Plan) Warnings() []string {
	var warnings []string
	for _, line := range p.unmatched {
		warnings = append(warnings, quote(line)+" chose no server. Say it in other words, or choose its server yourself.")
	}
	for _, line := range p.unserved {
		warnings = append(warnings, "No tool for "+quote(line)+" can stay.")
	}
	var insisted []string
	left := map[Obstacle][]string{}
	for _, choice := range p.Missed {
		name := display.Name(p.sheet.Rows[choice.Row].Tool.Name)
		if choice.isInsisted() && choice.Obstacle != Struck && choice.Obstacle != TooMany {
			insisted = append(insisted, name+" ("+choice.Why()+")")
		} else {
			left[choice.Obstacle] = append(left[choice.Obstacle], name)
		}
	}
	say := func(lead string, names []string) {
		if names != nil {
			warnings = append(warnings, lead+": "+phrase.List(names, 5)+".")
		}
	}
	say("Left out", insisted)
	say("Left out as destructive", left[Destructive])
	say("Wanted, but you switched them off", left[SwitchedOff])
	say("Wanted, but your config blocks them", left[Blocked])
	say("Left out because "+p.toolLimit, left[TooMany])
	return warnings
}

// NoRoomFor names the next few tools that did not fit, with their tokens. It may be empty.
func (p *Plan) NoRoomFor() string {
	var tools []string
	for _, choice := range p.Missed {
		if choice.Obstacle == NoRoom && !choice.isInsisted() {
			row := p.sheet.Rows[choice.Row]
			tools = append(tools, display.Name(row.Tool.Name)+" ("+phrase.Number(row.Tokens)+")")
		}
	}
	if tools == nil {
		return ""
	}
	return "No room for " + phrase.List(tools, 3) + "."
}

// Rivalries names in sentences the servers that do one job.
func (p *Plan) Rivalries() []string {
	var remarks []string
	said := map[[2]int]bool{}
	for _, s := range p.Servers {
		for _, at := range s.rivals {
			pair, rival := [2]int{min(s.Place, at), max(s.Place, at)}, p.Servers[at]
			if said[pair] || rival.asked == None {
				continue
			}
			said[pair] = true
			one, other := display.Name(p.sheet.Servers[s.Place].Name), display.Name(p.sheet.Servers[at].Name)
			if rival.Level == None {
				remarks = append(remarks, other+" may do the same job as "+one+", which was chosen.")
			} else {
				remarks = append(remarks, one+" and "+other+" may do the same job; one might be enough.")
			}
		}
	}
	return remarks
}
