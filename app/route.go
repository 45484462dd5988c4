package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/internal/phrase"
	"tare/internal/route"
	"tare/internal/search"
)

func (a *App) route(shown bool) g.Node {
	if !shown {
		return nil
	}
	if a.sheet.Total == 0 {
		return a.needsTools("Route shows whether loading tools on demand pays, with the router's own menu, its extra calls and the cache counted.")
	}
	sheet := a.sheet
	index := later(a, "index", "", func(pause func()) *search.Index { return search.NewIndex(sheet.Servers, pause) })
	var choices figure[[]route.Choice]
	if index.known {
		index.value.Follow(sheet.Servers)
	}
	if index.known || a.fields["request"] == "" {
		choices = later(a, "choices", a.comparisonKey(), a.comparison(index.value))
	}
	talk, fields := a.conversation()
	runs := figure[[]route.Run]{known: choices.known, fresh: choices.fresh}
	for _, c := range choices.value {
		runs.value = append(runs.value, talk.Run(c))
	}
	sound := faultless(fields...) && a.editsAreSound(choices.value)
	return g.Group{
		a.region("verdict", awaited(runs, func(runs []route.Run) g.Node {
			if !sound {
				return para("verdict", "Correct the marked field to see which choice is cheapest.")
			}
			return a.verdict(talk, runs)
		})),
		a.region("request-region", a.tryRequest(index)),
		a.region("call-region", section("call", "One call that needs a new tool", awaited(choices, a.oneCall))),
		a.region("talk-region", section("talk", "A conversation",
			note("A model of a conversation, not a forecast. Each turn is a message, a tool call, its result and an answer. Every search finds its tool, and nothing expires from the cache."),
			div("fields", g.Map(fields, setting.input)), tick("caching", "Prompt caching is on", talk.Caching),
			g.Iff(sound, func() g.Node { return awaited(runs, func(runs []route.Run) g.Node { return a.runs(talk, runs) }) }))),
		a.region("requests-region", a.checkRequests(index)),
	}
}

// index returns the search index, now: an action cannot wait for a task.
func (a *App) index() *search.Index {
	if t := a.tasks["index"]; t != nil && t.value != nil {
		return t.value.(*search.Index)
	}
	return search.NewIndex(a.sheet.Servers, nil)
}

func (a *App) comparisonKey() string {
	key := a.sheetKey + "\n" + a.fields["request"]
	for _, name := range slices.Sorted(maps.Keys(a.fields)) {
		if strings.HasPrefix(name, "router:") {
			key += "\n" + name + "=" + a.fields[name]
		}
	}
	return key
}

// comparison returns the work of pricing every router for the state as it is.
func (a *App) comparison(index *search.Index) func(pause func()) []route.Choice {
	sheet, request := a.sheet, route.Request{Text: a.fields["request"]}
	if request.Text != "" {
		for _, hit := range index.Rank(request.Text) {
			request.Rows = append(request.Rows, hit.Row)
		}
	}
	// An edit changes the task's key, so a task never sees two states.
	edit := func(id string) route.Edit { e, _ := a.edit(id); return e }
	return func(pause func()) []route.Choice { return route.Compare(sheet, request, edit, pause) }
}

// edit returns the user's own figures for a router, and their fields.
func (a *App) edit(id string) (route.Edit, []setting) {
	var e route.Edit
	fields := make([]setting, 5)
	key := "router:" + id + ":"
	for part := range e.Fixed {
		fields[part], e.Fixed[part] = a.optional(key+strconv.Itoa(part), route.PartNames[part]+", in all", 0, mostTokens)
	}
	fields[3], e.K = a.optional(key+"k", "Tools a search returns", 1, 20_000)
	fields[4], e.Calls = a.optional(key+"calls", "Extra calls a search", 0, 10)
	if value, set := a.fields[key+"reranks"]; set {
		e.Reranks = new(value != "")
	}
	return e, fields
}

func (a *App) editsAreSound(choices []route.Choice) bool {
	return !slices.ContainsFunc(choices, func(c route.Choice) bool { _, fields := a.edit(c.ID); return !faultless(fields...) })
}

func atLeast(c route.Choice, figure string) string {
	if c.AtLeast() {
		return "at least " + figure
	}
	return figure
}

// against says what a router does to one call, beside loading everything.
func against(c, eager route.Choice) string {
	switch saved := eager.Total() - c.Total(); {
	case saved < 0:
		return "costs more than it saves: " + atLeast(c, phrase.Count(-saved, "token")) + " more"
	case c.AtLeast():
		return "saves at most " + phrase.Percent(saved, eager.Total())
	case saved > 0:
		return "saves " + phrase.Count(saved, "token") + ", " + phrase.Percent(saved, eager.Total())
	}
	return "saves nothing"
}

func (a *App) oneCall(choices []route.Choice) g.Node {
	most := slices.MaxFunc(choices, func(x, y route.Choice) int { return x.Total() - y.Total() }).Total()
	selected := "Selected is k average tools; type a request above to use its hits."
	if choices[1].Hits {
		selected = "Selected is the request's best hits, up to each router's k."
	}
	return g.Group{
		h.P(h.Class("note"), g.Text("Tokens in the prompt once the search is done. "+selected+
			" Fixed parts were measured in o200k and scaled to this model; the dispatcher includes the one-off tool prompt. The error is not measured. "), basis(false)),
		legend(route.PartNames),
		h.Ul(h.Class("routers"), g.Map(choices, func(c route.Choice) g.Node {
			var sizes []string
			for i, n := range c.Parts {
				size := phrase.Number(n)
				if c.Unknown[i] {
					size = strings.TrimPrefix(size+" + unknown", "0 + ")
				}
				sizes = append(sizes, strings.ToLower(route.PartNames[i])+" "+size)
			}
			outcome, kind := against(c, choices[0]), ""
			switch {
			case c.ID == route.Eager:
				outcome = "all " + phrase.Count(c.K, "tool")
			case c.ID == route.Own && !c.Edited:
				outcome = "needs your numbers"
			case c.Total() > choices[0].Total():
				kind = "loss"
			}
			split := strings.Join(sizes, " · ") + " (k = " + phrase.Number(c.K) + ")"
			return h.Li(h.ID("router-"+c.ID),
				div("who", h.Strong(g.Text(c.Name)), g.Text(" "), span(cmp.Or(kind, "soft"), outcome), g.If(c.Edited, span("tag", "edited")), g.If(c.Lacks != "", span("tag", c.Lacks))),
				bar("", most, parts(c.Parts)...), span("n", atLeast(c, phrase.Number(c.Total()))),
				g.If(c.ID == route.Eager, note(c.Unknowns)),
				g.If(c.ID != route.Eager, a.disclosure("router-"+c.ID, false, g.Group{span("note", split+". Source and edits"), unseen(" of " + c.Name)}, func() g.Node { return a.preset(c) })))
		})),
	}
}

func (a *App) preset(c route.Choice) g.Node {
	_, fields := a.edit(c.ID)
	var inputs g.Group
	for i, n := range [...]int{c.Parts[0], c.Parts[1], c.Parts[2], c.K, c.Calls} {
		current := phrase.Number(n)
		if i < route.Selected && c.Unknown[i] {
			current = "unknown"
		}
		s := fields[i]
		inputs = append(inputs, textField(s.key, s.label, s.text, s.fault, "", "numeric", h.Placeholder(current)))
	}
	return g.Group{
		note(strings.TrimSuffix(fmt.Sprintf("Source: %s; %s", c.Source, c.Date), "; ") + ". " + c.Unknowns),
		div("fields", inputs), tick("router:"+c.ID+":reranks", "It swaps the tools at the front of the prompt every turn, which loses the cache", c.Reranks),
		div("row", button("small", "Open in the calculator", "calculator", c.ID)),
	}
}
