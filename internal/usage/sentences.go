package usage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/client"
	"tare/internal/client/transcript"
	"tare/internal/clients"
)

// Fewer conversations than this are too few to judge by, and a shorter period
// may have missed weekly work.
const (
	enoughConversations = 10
	enoughTime          = 7 * 24 * time.Hour
)

func (b *builder) addSentences() {
	if b.Conversations == 0 {
		b.Finding = "No conversation was found in these files."
		b.TooFew = true
		b.addNote(b.skippedNote())
		return
	}
	b.renamed, b.missing = b.renamedNote(), b.missingNote()
	b.Lead, b.Priced, b.Untraced = b.lead(), b.priced(), b.untracedNote()
	b.Finding, b.Sequel = b.headline()
	b.TooFew = b.Conversations < enoughConversations
	b.Caution = b.caution()
	b.Reported = b.reported()
	b.Estimated = b.estimated()
	b.addNote(b.renamed)
	b.addNote(b.missing)
	b.addNote(b.Untraced)
	b.addNote(b.eagerNote())
	b.addNote(b.notLoadedNote())
	for _, c := range b.Clients {
		b.addNote(c.source.Lacks)
	}
	b.addNote(b.skippedNote())
}

// Headline returns the lead, the finding and its sequel.
func (r *Report) Headline() string { return join(r.Lead, r.Finding, r.Sequel) }

func join(sentences ...string) string { return strings.Join(phrase.Present(sentences...), " ") }

// Asides returns the notes that are not among the Doubts.
func (r *Report) Asides() []string {
	return slices.DeleteFunc(slices.Clone(r.Notes), func(note string) bool { return note == r.renamed || note == r.missing || note == r.Untraced })
}

// Doubts returns the reasons not to choose tools by these logs alone: Caution, and the
// notes on servers that the logs know by another name and on subagents that they lack.
func (r *Report) Doubts() []string { return phrase.Present(r.Caution, r.renamed, r.missing) }

// missingNote is about subagents that were started, and whose logs are not there.
func (b *builder) missingNote() string {
	missing, advice := map[transcript.Key]bool{}, ""
	for _, t := range b.merged.threads {
		for _, child := range t.Children {
			missing[child] = true
			c, _ := clients.Find(t.Client) // every format has a client
			advice = c.Logs.Export
		}
	}
	for _, t := range b.merged.threads {
		delete(missing, t.Session)
	}
	if len(missing) == 0 {
		return ""
	}
	return "These logs lack " + phrase.Count(len(missing), "subagent") + ", whose tools may seem never called. To get them, " + advice + "."
}

func (b *builder) addNote(note string) {
	if note != "" {
		b.Notes = append(b.Notes, note)
	}
}

// Day writes a date of a report, or a dash for none.
func Day(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(time.DateOnly)
}

// span returns, for example, "12 conversations from 2026-01-02 to 2026-02-03".
func (b *builder) span() string {
	conversations := phrase.Count(b.Conversations, "conversation")
	switch {
	case b.First.IsZero():
		return conversations
	case Day(b.First) == Day(b.Last):
		return conversations + " on " + Day(b.First)
	}
	return conversations + " from " + Day(b.First) + " to " + Day(b.Last)
}

func were(n int) string {
	if n == 1 {
		return "was"
	}
	return "were"
}

func (b *builder) headline() (finding, sequel string) {
	on, sent := b.sheet.On.Tools, len(b.sheet.Sent())
	every := "Every tool that is on"
	if sent < on {
		every = "Every tool that the model is sent"
	}
	switch {
	case len(b.sheet.Rows) == 0:
		return b.headlineWithoutTools()
	case sent == 0 && len(b.Unused) == 0:
		return "No tool is on.", fmt.Sprintf("The logs hold %s in %s.", phrase.Count(b.toolCalls(), "MCP call"), b.span())
	case len(b.Unused) == 0 && b.renamed != "":
		return every + " may have been called in " + b.span() + ", so none is left to switch off.", ""
	case len(b.Unused) == 0:
		return every + " was called in " + b.span() + ", so none is left to switch off.", ""
	}
	return fmt.Sprintf("%s of %s %s never called in %s.",
		phrase.Number(len(b.Unused)), phrase.Count(on, "tool"), were(len(b.Unused)), b.span()), b.cost()
}

func (b *builder) toolCalls() int {
	calls := 0
	for _, tool := range b.Tools {
		calls += tool.Calls
	}
	return calls
}

func (b *builder) headlineWithoutTools() (finding, sequel string) {
	const addLists = "Add your tool lists to see "
	tools := 0
	for _, offered := range b.Offered {
		if offered.Name != "" {
			tools++
		}
	}
	switch {
	case tools > 0:
		return fmt.Sprintf("%s on offer %s never called in %s.", phrase.Count(tools, "tool"),
			were(tools), b.span()), addLists + "what they cost."
	case len(b.Offered) > 0:
		return fmt.Sprintf("%s on offer %s never called in %s.", phrase.Count(len(b.Offered), "server"),
			were(len(b.Offered)), b.span()), addLists + "the same for each tool."
	case len(b.Tools) == 0:
		return "No MCP tool was called in " + b.span() + ".", addLists + "what they cost."
	}
	return fmt.Sprintf("%s %s called %s in %s.", phrase.Count(len(b.Tools), "MCP tool"), were(len(b.Tools)),
		phrase.Count(b.toolCalls(), "time"), b.span()), addLists + "which never were."
}

// cost says what carrying the unused tools cost.
func (b *builder) cost() string {
	name := b.Clients[0].Name
	them := "them"
	if len(b.Unused) == 1 {
		them = "it"
	}
	perCall := phrase.Count(b.main.unused, "token")
	inAll := "about " + phrase.Count(b.Estimates.Unused, "token")
	if b.Input > 0 && b.Estimates.Definitions <= b.Input {
		inAll += ", " + phrase.Percent(b.Estimates.Unused, b.Input) + " of the reported input"
	}
	switch {
	case len(b.Clients) > 1 && b.ModelCalls > 0:
		return fmt.Sprintf("Carrying %s cost %s, counting each client as it loads tools.", them, inAll)
	case b.main.loading == client.DeferredUnknown:
		return fmt.Sprintf("%s defers tools, so carrying %s probably cost little; how much is unknown.", name, them)
	case b.main.loading == client.Deferred && b.main.unused == 0:
		return fmt.Sprintf("%s defers tools and lists only servers, so carrying %s cost next to nothing.", name, them)
	case b.main.loading == client.Deferred:
		return fmt.Sprintf("%s defers tools, so carrying %s cost %s a model call, in all %s.",
			name, them, perCall, inAll)
	}
	cost := perCall + " on every model call"
	if b.ModelCalls > 0 {
		cost += ", in all " + inAll
	}
	if b.main.loading == client.InDoubt {
		return fmt.Sprintf("Unless %s deferred %s, that cost %s.", name, them, cost)
	}
	return fmt.Sprintf("In %s, carrying %s cost %s.", name, them, cost)
}

func (b *builder) caution() string {
	switch {
	case b.TooFew:
		return fmt.Sprintf("The logs are too few to judge: a tool that you need may not come up in %s. It takes %d or more.",
			phrase.Count(b.Conversations, "conversation"), enoughConversations)
	case !b.First.IsZero() && b.Last.Sub(b.First) < enoughTime:
		return "The logs cover less than a week, so a tool that you need only now and then may not have come up."
	}
	return ""
}

func (b *builder) reported() string {
	if b.ModelCalls == 0 {
		return ""
	}
	return fmt.Sprintf("The logs report %s with %s, of which %s were read from the cache, and %s.",
		phrase.Count(b.ModelCalls, "model call"), phrase.Count(b.Input, "input token"),
		phrase.Number(b.CacheRead), phrase.Count(b.Output, "output token"))
}

func (b *builder) estimated() string {
	e := b.Estimates
	switch {
	case b.Input == 0 || len(b.sheet.Rows) == 0:
		return ""
	case e.Definitions > b.Input:
		return fmt.Sprintf("The definitions that are on would have been %s, more than that input, "+
			"so not all of them can have been sent.", phrase.Count(e.Definitions, "token"))
	}
	definitions := "Definitions"
	if b.main.loading == client.Deferred {
		definitions = "Definitions, apart from those loaded on demand,"
	}
	return fmt.Sprintf("%s were %s of the input (%s), if the tools that are on now were on throughout.",
		definitions, phrase.Percent(e.Definitions, b.Input), phrase.Count(e.Definitions, "token"))
}

func (b *builder) eagerNote() string {
	if b.main.ifEager <= b.main.unused {
		return ""
	}
	return fmt.Sprintf("Deferring is the default of %s, but these logs do not show that it was on. If it was not, the tools that were never "+
		"called cost %s on every model call.", b.Clients[0].Name, phrase.Count(b.main.ifEager, "token"))
}

// renamedNote points out loaded servers that the logs seem to know by another name.
func (b *builder) renamedNote() string {
	pairs := map[string]bool{}
	for i, m := range b.matches {
		if len(m.namesakes) > 0 && b.merged.tools[i].calls > 0 {
			loaded := b.sheet.ServerOf(b.sheet.Rows[m.namesakes[0]])
			pairs[display.Name(loaded)+" for "+display.Name(cmp.Or(m.server, m.tool))] = true
			if !slices.ContainsFunc(b.Pairs, func(p Pair) bool { return p.Loaded == loaded }) {
				b.Pairs = append(b.Pairs, Pair{Loaded: loaded, Logged: cmp.Or(m.server, m.tool)})
			}
		}
	}
	if len(pairs) == 0 {
		return ""
	}
	return "Some calls are to tools that are loaded under another server's name (" +
		phrase.List(slices.Sorted(maps.Keys(pairs)), 3) + "). Those tools do not count as never called. " +
		"Pair the names, or name each server as your client's config does, and its calls will match."
}

func (b *builder) notLoadedNote() string {
	calls, tools := 0, 0
	for _, tool := range b.Tools {
		if !tool.Loaded() {
			calls += tool.Calls
			tools++
		}
	}
	if tools == 0 || len(b.sheet.Rows) == 0 {
		return ""
	}
	return fmt.Sprintf("%s went to %s that no loaded list has.",
		phrase.Count(calls, "call"), phrase.Count(tools, "tool"))
}

func (b *builder) skippedNote() string {
	var skipped []string
	if b.SkippedFiles > 0 {
		skipped = append(skipped, phrase.Count(b.SkippedFiles, "file"))
	}
	if damaged := len(b.Skipped) - b.SkippedFiles; damaged > 0 {
		part := "part of " + phrase.Count(damaged, "log")
		if b.SkippedLines > 0 {
			part += " (" + phrase.Count(b.SkippedLines, "line") + ")"
		}
		skipped = append(skipped, part)
	}
	if skipped == nil {
		return ""
	}
	return "Skipped: " + phrase.List(skipped, len(skipped)) + "."
}
