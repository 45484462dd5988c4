package workspace

import (
	"cmp"
	"maps"
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/config"
)

// Plan is what the user has decided about one server. It goes by names, so it
// outlasts a new version of the list. The zero Plan leaves all as the config has it.
type Plan struct {
	// switches is by the keys of [keysOf]. It is replaced, never changed.
	switches map[string]decision
	// leftOut has the keys of the tools that a fit switched off, and the next may choose.
	leftOut map[string]bool
	// only holds the server to the tools that are on, and trim has it trimmed.
	only, trim routers.Optional[bool]
	// allowsAll lifts even the user's rules about the whole server. It is not saved.
	allowsAll bool
}

// decision is what a plan says of one tool.
type decision uint8

const (
	undecided decision = iota
	switchedOff
	// switchedOn is needed only where the tool would be off otherwise.
	switchedOn
	// allowed is switchedOn for a tool that the user named, which lifts their own block.
	allowed
)

// IsEmpty reports whether nothing has been decided.
func (p Plan) IsEmpty() bool { return len(p.switches) == 0 && !p.only.Set && !p.trim.Set }

// over returns p, with the decisions of another where p has none.
func (p Plan) over(other Plan) Plan {
	if other.IsEmpty() {
		return p
	}
	switches := map[string]decision{}
	maps.Copy(switches, other.switches)
	maps.Copy(switches, p.switches)
	leftOut := map[string]bool{}
	for key := range switches {
		put(&leftOut, key, p.leftOut[key] || p.switches[key] == undecided && other.leftOut[key])
	}
	return Plan{switches: switches, leftOut: leftOut, only: cmp.Or(p.only, other.only), trim: cmp.Or(p.trim, other.trim)}
}

// decide returns s with what choose says about each of some tools.
func (s Server) decide(indices []int, choose func(i int, was decision) decision) Server {
	keys := keysOf(s.Listed)
	switches := make(map[string]decision, len(s.Plan.switches))
	maps.Copy(switches, s.Plan.switches)
	for _, i := range indices {
		put(&switches, keys[i], choose(i, switches[keys[i]]))
	}
	s.Plan.switches = switches
	return s.planned()
}

// switched sets tools on or off, but passes over those that are blocked.
func (s Server) switched(on bool, indices []int) Server {
	s = s.markedLeftOut(false, indices)
	return s.decide(indices, func(i int, was decision) decision {
		block := s.Standing.Block(i)
		switch {
		case s.IsBlocked(i), on && was == allowed:
			return was
		case !on && block.IsUsers():
			return undecided
		case !on:
			return switchedOff
		case block == config.ByTare, s.Plan.only.Value:
			return switchedOn
		}
		return undecided
	})
}

func (s Server) markedLeftOut(isLeftOut bool, indices []int) Server {
	keys := keysOf(s.Listed)
	s.Plan.leftOut = maps.Clone(s.Plan.leftOut)
	for _, i := range indices {
		put(&s.Plan.leftOut, keys[i], isLeftOut)
	}
	return s
}

// SwitchedOff marks the tools that are off by the user's own switch: not by a rule in
// the config, not by a fit, and not just for having come after one.
func (s Server) SwitchedOff() []bool {
	marks := make([]bool, len(s.Listed))
	for i, key := range keysOf(s.Listed) {
		isByFit := s.Plan.leftOut[key] || s.Plan.switches[key] == undecided && s.IsHeld()
		marks[i] = !s.On(i) && !s.IsBlocked(i) && !isByFit
	}
	return marks
}

func (s Server) everyTool() []int {
	indices := make([]int, len(s.Listed))
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// held returns s held to the tools that are on, or no longer. Either way each of
// its present tools stays as it is.
func (s Server) held(only bool) Server {
	before := s
	s.Plan.only = routers.Optional[bool]{Value: only, Set: only || s.Standing.Held}
	return s.decide(s.everyTool(), func(i int, was decision) decision {
		switch {
		case before.IsBlocked(i), was == allowed:
			return was
		case !before.On(i):
			return switchedOff
		case only || before.Standing.Block(i) == config.ByTare:
			return switchedOn
		}
		return undecided
	})
}

// Tool is the place of a tool: its server's index in Servers, and its own in
// that server's tools.
type Tool struct{ Server, Index int }

// withEach returns w with the server of some tools changed.
func (w Workspace) withEach(tools []Tool, change func(s Server, indices []int) Server) Workspace {
	byServer := map[int][]int{}
	for _, t := range tools {
		byServer[t.Server] = append(byServer[t.Server], t.Index)
	}
	w.Servers = slices.Clone(w.Servers)
	for at, indices := range byServer {
		w.Servers[at] = change(w.Servers[at], indices)
	}
	return w
}

// with returns w with the servers at some places changed.
func (w Workspace) with(places []int, change func(Server) Server) Workspace {
	w.Servers = slices.Clone(w.Servers)
	for _, at := range places {
		w.Servers[at] = change(w.Servers[at])
	}
	return w
}

// Switch sets tools on or off. One that the user's config blocks stays off.
func (w Workspace) Switch(on bool, tools []Tool) Workspace {
	return w.withEach(tools, func(s Server, indices []int) Server { return s.switched(on, indices) })
}

// Allow switches on tools that the user has named, and lifts their own blocks on them.
func (w Workspace) Allow(tools []Tool) Workspace {
	return w.withEach(tools, func(s Server, indices []int) Server {
		return s.decide(indices, func(int, decision) decision { return allowed })
	})
}

// AllowAll is Allow for a server that the user has named as a whole.
func (w Workspace) AllowAll(at int) Workspace {
	return w.with([]int{at}, func(s Server) Server {
		s.Plan.allowsAll = true
		return s.decide(s.everyTool(), func(int, decision) decision { return allowed })
	})
}

// AllOn switches on every tool that is not blocked.
func (w Workspace) AllOn() Workspace {
	w.Servers = slices.Clone(w.Servers)
	for at, s := range w.Servers {
		w.Servers[at] = s.switched(true, s.everyTool())
	}
	return w
}

// KeepOnly switches all tools off but some, and holds each server to those. A
// server with pages that nobody has seen is not held.
func (w Workspace) KeepOnly(kept []Tool) Workspace {
	isKept := make(map[Tool]bool, len(kept))
	for _, t := range kept {
		isKept[t] = true
	}
	w.Servers = slices.Clone(w.Servers)
	for at, s := range w.Servers {
		var on, leftOut []int
		for i, isOff := range s.SwitchedOff() {
			if isKept[Tool{Server: at, Index: i}] {
				on = append(on, i)
			} else if !isOff {
				leftOut = append(leftOut, i)
			}
		}
		w.Servers[at] = s.switched(true, on).switched(false, leftOut).held(!s.Partial).markedLeftOut(true, leftOut)
	}
	return w
}

// Hold says whether the later tools of the server at a place stay off.
func (w Workspace) Hold(only bool, at int) Workspace {
	return w.with([]int{at}, func(s Server) Server { return s.held(only) })
}

// Trim says whether the servers at some places run through tare wrap for the trims.
func (w Workspace) Trim(on bool, places ...int) Workspace {
	return w.with(places, func(s Server) Server {
		s.Plan.trim = routers.Optional[bool]{Value: on, Set: on || s.Standing.Trimmed}
		return s.planned()
	})
}

// AsConfigured returns the setup without the plan: what a scan measures.
func (w Workspace) AsConfigured() Workspace {
	w.Servers = slices.Clone(w.Servers)
	for i, s := range w.Servers {
		w.Servers[i] = s.asConfigured()
	}
	w.Items = nil
	return w
}

// ForClient returns w as a plan for a client's config. If it was made with another
// client's, all that is off in it is to go off, and it lifts no block: those that
// the user named were in the other config.
func (w Workspace) ForClient(id string) Workspace {
	isOther := !slices.Contains([]string{"", "none", id}, cmp.Or(w.Settings.ConfigFor, w.Settings.Client))
	w.Settings.Client = id
	if !isOther {
		return w
	}
	w.Servers = slices.Clone(w.Servers)
	for at, s := range w.Servers {
		before := s
		s.Plan.only = routers.Optional[bool]{Value: s.IsHeld(), Set: s.IsHeld()}
		s.Standing = config.Standing{}
		w.Servers[at] = s.decide(s.everyTool(), func(i int, _ decision) decision {
			if before.On(i) {
				return switchedOn
			}
			return switchedOff
		})
	}
	return w
}

// Against returns w as a plan for a config as it is now. The user's leave to lift a
// block holds once, and only for the entry that was scanned. The warnings are fit to show.
func (w Workspace) Against(setup config.Setup) (_ Workspace, warnings []string) {
	standings, err := setup.Standings(w.listed())
	if err != nil { // an edit reports it
		return w, nil
	}
	w = w.itemsAgainst(setup)
	var elsewhere []string
	w.Servers = slices.Clone(w.Servers)
	for at, s := range w.Servers {
		now := standings[at]
		isElsewhere := s.scanned.Entry != "" && now.Entry != "" && now.Entry != s.scanned.Entry
		if isElsewhere {
			elsewhere = append(elsewhere, display.Name(s.Name))
		}
		w.Servers[at] = s.decide(s.everyTool(), func(i int, was decision) decision {
			if was == allowed && now.Block(i).IsUsers() && (isElsewhere || now.WasLiftedSince(s.scanned, s.Listed[i].Name)) {
				warnings = append(warnings, "Your block on "+display.Name(s.Listed[i].Name)+" stays: it is not the one "+
					"that was lifted in this workspace. To lift it, give --allow.")
				return undecided
			}
			return was
		})
	}
	if elsewhere != nil {
		warnings = append(warnings, "This workspace has "+phrase.List(elsewhere, 5)+" from another config. "+
			"Its figure holds only if the tools are the same here; scan again to be sure.")
	}
	return w, warnings
}

// Pending is what the plan has that the config does not have yet.
type Pending struct {
	// Off, On and Lifted count tools; Trimmed and Untrimmed count servers.
	Off, On, Lifted, Trimmed, Untrimmed int
	// Items counts the skills, subagents and the like that go on or off.
	Items int
}

// Pending compares the plan with the setup.
func (w Workspace) Pending() Pending {
	var p Pending
	count := func(n *int, counts bool) {
		if counts {
			*n++
		}
	}
	for _, s := range w.Servers {
		for i := range s.Listed {
			block := s.Standing.Block(i)
			count(&p.Off, block == config.Open && !s.On(i))
			count(&p.On, block == config.ByTare && s.On(i))
			count(&p.Lifted, block.IsUsers() && s.On(i))
		}
		count(&p.Trimmed, s.IsTrimmed() && !s.Standing.Trimmed)
		count(&p.Untrimmed, !s.IsTrimmed() && s.Standing.Trimmed)
	}
	if set := w.StartIn(); set != nil {
		for _, item := range set.Items {
			isOn := w.IsItemOn(item)
			count(&p.Items, isOn != (item.Block == config.Open))
			count(&p.Lifted, item.Block.IsUsers() && isOn)
		}
	}
	return p
}

// Wishes returns what the plan asks of a config, server by server.
func (w Workspace) Wishes() []config.Request {
	wishes := make([]config.Request, len(w.Servers))
	for at, s := range w.Servers {
		wish := config.Request{Server: s.Server, AllowAll: s.Plan.allowsAll, Only: s.IsHeld(), Trims: s.trims()}
		wish.Server.Blocked = make([]bool, len(s.Listed))
		for i, key := range keysOf(s.Listed) {
			decided := s.Plan.switches[key]
			wish.Server.Blocked[i] = s.IsBlocked(i) && decided != switchedOff
			// Files that were handed over have no record, but the scan knew which rules are Tare's.
			isTares := w.Config != nil && s.Standing.Block(i) == config.ByTare && s.On(i)
			if decided == allowed || isTares {
				wish.Allow = append(wish.Allow, i)
			}
		}
		wishes[at] = wish
	}
	return wishes
}

func (s Server) trims() config.Trims {
	switch standing := s.Standing; {
	case s.Plan.trim.Or(standing.TrimmedByTare):
		return config.TrimsOn
	case s.Plan.trim.Set:
		return config.TrimsOff
	case standing.Launch == config.UnknownLaunch, standing.Trimmed:
		return config.TrimsStay
	}
	return config.TrimsBack
}

// After returns the setup that an edit of the config leaves. A server that the
// config does not have is taken to be as planned.
func (w Workspace) After(edit config.Result) Workspace {
	w = w.itemsAfter(edit.ItemsOff)
	w.Servers = slices.Clone(w.Servers)
	for at, standing := range edit.After {
		if standing == nil {
			continue
		}
		s := w.Servers[at]
		s.Standing, s.Plan = *standing, Plan{}
		if standing.Launch == config.UnknownLaunch {
			s.Standing.Trimmed = w.Servers[at].Standing.Trimmed
		}
		w.Servers[at] = s.planned()
	}
	return w
}
