// Package audit checks a server for every provider and client at once, for its author.
// Every text here is fit to show.
package audit

import (
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/advice/routers"
	"tare/internal/advice/trim"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/model"
)

// Options are the author's exceptions.
type Options struct {
	// Skip has the ids of the targets to leave out.
	Skip []string
	// Accept names the findings that are not to fail: KIND, TOOL or KIND:TOOL.
	Accept []string
}

// OptionsOf reads the options from their notes, each with a name on each line.
func OptionsOf(skip, accept string) Options {
	return Options{Skip: stdx.DistinctTrimmed(strings.Split(skip, "\n")), Accept: stdx.DistinctTrimmed(strings.Split(accept, "\n"))}
}

// Audit is the outcome.
type Audit struct {
	// Rows has one for each of Targets, skipped or not.
	Rows []Row
	// Problems has those that fail first, then the warnings, then those that were accepted.
	Problems []Problem
	// Unmatched has the names in Accept that no finding has.
	Unmatched []string
}

// Row is how one target takes the server.
type Row struct {
	Target
	Status Status
	// Result says that in a few words.
	Result string
	Model  model.Model
	// Tokens is the tools and the instructions, all loaded. EveryCall is less where the client
	// defers, and -1 if it is unknown by how much.
	Tokens, EveryCall int
}

// Status says whether a target takes the server. The values are released.
type Status string

// The statuses.
const (
	Accepted Status = "accepted"
	Doubtful Status = "doubtful"
	Rejected Status = "rejected"
	Skipped  Status = "skipped"
)

// Of checks the tools that are on in a sheet, whatever its model and client. The older version
// may be nil. It calls step, if not nil, often.
func Of(sheet, older *measure.Sheet, options Options, step func()) Audit {
	rows, cases := examine(sheet, options.Skip, step)
	if repaired, differs := withRepairs(sheet.Servers); differs && slices.ContainsFunc(cases, occurrence.isRejection) {
		_, left := examine(&measure.Sheet{Setup: sheet.Setup, Servers: repaired}, options.Skip, step)
		markUnlessIn(cases, left, func(c *occurrence) { c.isRepairable = c.isRejection() })
	}
	if older != nil {
		_, old := examine(older, options.Skip, step)
		markUnlessIn(cases, old, func(c *occurrence) { c.isNew = true })
	}
	unmatched := accept(cases, options.Accept)
	return Audit{Rows: rows, Problems: group(cases), Unmatched: unmatched}
}

func withRepairs(servers []catalog.Server) (repaired []catalog.Server, differs bool) {
	repaired = slices.Clone(servers)
	for at, s := range servers {
		repaired[at].Tools = trim.Repairs.Tools(s.Tools)
		differs = differs || !slices.Equal(s.Tools, repaired[at].Tools)
	}
	return repaired, differs
}

// examine uses only a sheet's servers and tokenizers.
func examine(base *measure.Sheet, skip []string, step func()) (rows []Row, cases []occurrence) {
	for _, target := range Targets() {
		isSkipped := slices.Contains(skip, target.ID)
		if isSkipped {
			rows = append(rows, Row{Target: target, Status: Skipped, Result: "left out", Model: target.model()})
		}
		if isSkipped && target.ID != protocol { // the text is checked in any case
			continue
		}
		sheet := measure.Setup{Tokens: base.Setup.Tokens, Model: target.model(), Client: target.client}.Measure(base.Servers, step)
		own, ofText := casesIn(sheet, target, step)
		if !isSkipped {
			rows, cases = append(rows, rowOf(sheet, target, own)), append(cases, own...)
		}
		cases = append(cases, ofText...)
	}
	return rows, cases
}

// casesIn returns what a target objects to. For the protocol it also returns the findings in
// the text, which are the same for all.
func casesIn(sheet *measure.Sheet, target Target, step func()) (own, ofText []occurrence) {
	rejections, kind := check.Rejections(sheet), rejectedKind
	if target.ID == protocol {
		rejections, kind = check.Disallowed(sheet), invalidKind
	}
	for _, r := range rejections {
		row := sheet.Rows[r.Row]
		c := occurrence{kind: kind, server: sheet.ServerOf(row), tool: row.Tool.Name, target: target.Name, fails: !r.Doubtful, effect: r.Effect}
		c.problem, c.fix, c.place = r.Fault()
		own = append(own, c)
	}
	for _, f := range slices.Concat(check.Count(sheet), check.Tools(sheet, step)) {
		c := occurrence{kind: f.Kind, server: f.Server, tool: f.Tool, place: f.Field, problem: f.Evidence, fails: f.Safety()}
		switch isOfName := f.Kind == "invalid-name" || f.Kind == "name-collision" || f.Kind == "tool-count"; {
		case f.Note, f.Kind == rejectedKind, f.Row >= 0 && !sheet.Rows[f.Row].On:
		case isOfName:
			c.target = target.Name
			own = append(own, c)
		case target.ID == protocol:
			ofText = append(ofText, c)
		}
	}
	return own, ofText
}

func rowOf(sheet *measure.Sheet, target Target, cases []occurrence) Row {
	row := Row{Target: target, Status: Accepted, Result: "accepted", Model: sheet.Model, Tokens: sheet.WithInstructions()}
	instructions, _ := sheet.InstructionsSent()
	switch sheet.Loading() {
	case client.Deferred:
		row.EveryCall = routers.Upfront(sheet).Total() + instructions
	case client.DeferredUnknown:
		row.EveryCall = -1
	default:
		_, most := sheet.Picked()
		row.EveryCall = most + instructions
	}
	sure := stdx.Filter(cases, func(c occurrence) bool { return c.fails })
	if len(sure) == 0 {
		if cases != nil {
			row.Status, row.Result = Doubtful, "accepted, with a warning"
		}
		if slices.ContainsFunc(cases, occurrence.isRejection) {
			row.Result = "may reject " + toolsOf(stdx.Filter(cases, occurrence.isRejection))
		}
		return row
	}
	worst := slices.MinFunc(sure, func(a, b occurrence) int { return int(a.effect - b.effect) })
	row.Status, row.Result = Rejected, "rejects "+toolsOf(sure)
	switch {
	case target.ID == protocol:
	case worst.effect == check.RequestFails:
		row.Result += "; every request fails"
	case worst.effect == check.ServerDropped:
		row.Result += "; drops the server"
	}
	return row
}

func toolsOf(cases []occurrence) string {
	tools := map[[2]string]bool{}
	for _, c := range cases {
		tools[[2]string{c.server, c.tool}] = true
	}
	return phrase.Count(len(tools), "tool")
}

// Figures returns the row's two counts as cells.
func (r Row) Figures() (loaded, everyCall string) {
	switch {
	case r.Status == Skipped || r.Tokens == 0:
		return "–", "–"
	case r.EveryCall < 0:
		return phrase.Number(r.Tokens), "unknown"
	}
	return phrase.Number(r.Tokens), phrase.Number(r.EveryCall)
}

// Basis says how far to trust the figures.
const Basis = "Tokens include the server's instructions. They are estimates, except in MCP's row, which is exact o200k. " +
	"The rules come from documentation, source code and users' reports; nothing was sent to a provider."

// Failures names what fails the check, in a few words each.
func (a Audit) Failures() []string {
	var causes, rejecting []string
	unsafe := 0
	for _, p := range a.Problems {
		switch {
		case p.Severity != Fails:
		case p.Kind == invalidKind:
			causes = append(causes, "a schema that MCP does not allow")
		case p.Kind == rejectedKind:
			rejecting = append(rejecting, p.By...)
		default:
			unsafe++
		}
	}
	if unsafe > 0 {
		causes = append([]string{phrase.Count(unsafe, "safety finding")}, causes...)
	}
	if rejecting != nil {
		causes = append(causes, "rejected by "+phrase.List(stdx.Distinct(rejecting), 5))
	}
	return stdx.Distinct(causes)
}

// Verdict says in a sentence whether the check passes, given the limits that are exceeded.
func (a Audit) Verdict(exceeded []string) string {
	if causes := append(a.Failures(), exceeded...); len(causes) > 0 {
		return "Check failed: " + strings.Join(causes, "; ") + "."
	}
	count := func(severity Severity) int {
		return len(stdx.Filter(a.Problems, func(p Problem) bool { return p.Severity == severity }))
	}
	checked := len(stdx.Except(a.Rows, func(row Row) bool { return row.Status == Skipped }))
	parts := []string{"Check passed for " + phrase.Count(checked, "target")}
	if n := count(Warns); n > 0 {
		parts = append(parts, "with "+phrase.Count(n, "warning"))
	}
	if n := count(Waived); n > 0 {
		parts = append(parts, "with "+phrase.Count(n, "finding")+" that you accepted")
	}
	return strings.Join(parts, ", ") + "."
}
