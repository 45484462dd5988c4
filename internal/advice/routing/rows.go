package routing

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
)

// Row is a way of loading, with its cells as every table shows them.
type Row struct {
	routers.Run
	// IsCurrent and IsToday are set on the Comparison's Current and Today.
	IsCurrent, IsToday bool
	// Figured is unset, and the rest empty, for a row that was not priced and for
	// the user's own router until it has figures.
	Figured bool

	// MissRate is the range of its misses, and MissBasis says where that comes from.
	MissRate, MissBasis string
	// StopsAt is the percentage of misses from which it stops paying: 0 if it
	// never pays, and above routers.MostMissPercent if it always does. It is not set
	// for a way that cannot miss or has nothing to be compared with. Stops says it in a sentence.
	StopsAt routers.Optional[int]
	Stops   string
	// Spent is the team's cost a month or, without a price, that of a conversation.
	Spent string
	// InLogs is the cost of all logged conversations, and Wins the share of them in which it is cheapest.
	InLogs string
	Wins   float64
	// Saving is against today, and Change says that in words. Loses is set if it
	// surely costs more, or overflows.
	Saving Saving
	Change string
	Loses  bool
}

// IsRouter reports whether the row has parts and a miss rate of its own.
func (row Row) IsRouter() bool {
	return row.ID != routers.Eager && row.ID != Trim && row.ID != Configured
}

// Column is a heading of the table, and a row's cell under it.
type Column struct {
	Heading string
	Cell    func(Row) string
}

// NameHeading stands above the rows' names.
const NameHeading = "Way of loading"

// Columns returns the table's columns after the name. The change is the last.
func (b Basis) Columns() []Column {
	columns := []Column{{Heading: "Misses", Cell: func(row Row) string { return row.MissRate }}}
	if b.Conversation.Logs != nil {
		columns = append(columns,
			Column{Heading: "Cheapest in", Cell: func(row Row) string { return row.winsCell() }},
			Column{Heading: "Your logs", Cell: func(row Row) string { return row.InLogs }})
	}
	switch spent := func(row Row) string { return row.Spent }; {
	case b.Conversation.Priced:
		columns = append(columns, Column{Heading: "A month", Cell: spent})
	case b.Conversation.Logs == nil:
		columns = append(columns, Column{Heading: "Tokens to process", Cell: spent})
	}
	return append(columns, Column{Heading: "Against today", Cell: func(row Row) string { return row.Change }})
}

func (row Row) winsCell() string {
	if !row.Figured || row.Lacks != "" {
		return ""
	}
	return phrase.Percent(row.Wins, 1)
}

// middle is the centre of a run's range, by which rows are ordered.
func middle(run routers.Run) float64 { return (run.Low.Cost + run.High.Cost) / 2 }

func (r *Comparison) rows(runs []routers.Run) (offered, unavailable []Row) {
	for _, run := range runs {
		if run.Lacks == "" {
			offered = append(offered, r.row(run))
		} else {
			unavailable = append(unavailable, r.row(run))
		}
	}
	group := func(row Row) int {
		return slices.Index([]bool{row.IsToday, row.IsCurrent, row.Figured && !row.Overflows, row.Figured, true}, true)
	}
	slices.SortStableFunc(offered, func(a, b Row) int {
		return cmp.Or(group(a)-group(b), cmp.Compare(middle(a.Run), middle(b.Run)))
	})
	r.countWins(offered)
	return offered, unavailable
}

// countWins finds the cheapest way for each logged conversation, each at the centre of its range.
func (r *Comparison) countWins(rows []Row) {
	if r.Conversation.Logs == nil {
		return
	}
	conversations := r.Conversation.Logs.Conversations
	for i := range conversations {
		winner, least := -1, math.Inf(1)
		for at, row := range rows {
			if row.Figured && !row.Overflows && row.Low.Each[i]+row.High.Each[i] < least {
				winner, least = at, row.Low.Each[i]+row.High.Each[i]
			}
		}
		if winner >= 0 {
			rows[winner].Wins++
		}
	}
	for at := range rows {
		rows[at].Wins /= float64(conversations)
	}
}

func (r *Comparison) row(run routers.Run) Row {
	row := Row{Run: run, IsCurrent: r.Current != nil && run.ID == r.Current.ID, IsToday: r.Today != nil && run.ID == r.Today.ID}
	if run.Unpriced || run.ID == routers.Own && !run.Edited {
		return row
	}
	row.Figured = true
	row.MissRate, row.MissBasis = missCells(run.Misses)
	if run.Misses.Source != routers.CannotMiss && run.Reranks {
		row.MissBasis += " Each miss leaves a turn without its tool."
	}
	between := func(write func(cost float64) string) string { return span(write(run.Low.Cost), write(run.High.Cost)) }
	row.Spent = between(r.Amount)
	if r.Conversation.Priced {
		row.Spent = between(func(cost float64) string { return WholeDollars(r.Monthly(cost)) })
	}
	if logs := r.Conversation.Logs; logs != nil {
		row.InLogs = between(func(cost float64) string { return r.Amount(cost * float64(logs.Conversations)) })
	}
	r.setChange(&row)
	if run.Misses.Source != routers.CannotMiss && row.IsRouter() {
		r.setStops(&row)
	}
	return row
}

// loadsAsToday reports whether a row is the current way, with these tools or others.
func (row Row) loadsAsToday() bool { return row.IsCurrent || row.ID == Trim || row.ID == Configured }

func (r *Comparison) setChange(row *Row) {
	if r.Today != nil {
		row.Saving = savingOf(row.Run, *r.Today, row.loadsAsToday())
	}
	switch {
	case row.IsToday && row.Overflows:
		row.Change, row.Loses = "today; overflows", true
	case row.Overflows:
		row.Change, row.Loses = "overflows", true
	case r.Today == nil:
		row.Change = "unknown"
	case row.IsToday:
		row.Change = "today"
	case r.Today.Overflows:
		row.Change = "fits; " + row.Saving.String()
	default:
		row.Change, row.Loses = row.Saving.String(), wholePercent(row.Saving.Most) <= 0 && wholePercent(row.Saving.Least) < 0
	}
}

// setStops finds the miss rate at which a router stops paying against the present way.
// The client's own router is held against loading everything.
func (r *Comparison) setStops(row *Row) {
	other := r.Current
	if row.IsCurrent {
		other = &r.eager
	}
	if other == nil {
		return
	}
	stops := row.StopsBeating(other.Outcome)
	pay, paying := "pay against "+nameOf(*other), "paying against "+nameOf(*other)
	if other.Overflows {
		pay, paying = "fit the window", "fitting the window"
	}
	switch {
	case stops == 0 && other.LowerBound(), stops > routers.MostMissPercent && row.AtLeast():
		return // it depends on what the figures leave out
	case stops == 0:
		row.Stops = "It does not " + pay + " even without misses."
	case stops > routers.MostMissPercent:
		row.Stops = "It would " + pay + " even at " + phrase.Number(routers.MostMissPercent) + "% misses."
	default:
		row.Stops = "It stops " + paying + " at " + phrase.Number(stops) + "% misses."
	}
	row.StopsAt = routers.Some(stops)
}

// Part writes the tokens of one of the four parts.
func (row Row) Part(part int) string {
	tokens := phrase.Number(row.Parts[part])
	switch {
	case !row.Unknown[part]:
		return tokens
	case row.Parts[part] == 0:
		return "unknown"
	}
	return tokens + " + unknown"
}

// Origin says in a sentence whose figures a router's are. It is empty for loading everything.
func (row Row) Origin() string {
	if row.Source == "" {
		return ""
	}
	origin := "Source: " + strings.TrimSuffix(row.Source+"; "+row.Date, "; ")
	if row.Edited && row.ID != routers.Own {
		origin += "; edited by you"
	}
	return origin + "."
}

func missPercent(rate float64) string {
	percent := math.Round(1000*rate) / 10
	if percent >= 10 {
		percent = math.Round(100 * rate)
	}
	return strconv.FormatFloat(percent, 'f', -1, 64) + "%"
}

func missCells(m routers.Misses) (cell, basis string) {
	rate, cell := missPercent(m.Rate), percents(wholePercent(m.Least), wholePercent(m.Most))
	first := " lack their tool among the first " + phrase.Number(m.K)
	switch m.Source {
	case routers.CannotMiss:
		return "none", ""
	case routers.Unmeasured:
		return cell + "*", "The model picks from a list, and nobody has measured how often it picks wrongly."
	case routers.Entered:
		return rate, "You entered a miss rate of " + rate + "."
	case routers.Listed:
		if 100*m.Rate >= routers.MostMissPercent {
			rate += " or more"
		}
		basis = "Of your " + phrase.Count(m.Requests, "request") + ", " + rate + first + "; a list of that length allows " + cell + "."
		if m.StandIn {
			basis += " They were ranked by keywords, not by its own model."
		}
		return cell, basis
	}
	basis = "In three public sets, " + rate + " of requests" + first + " (" + cell + " by set)."
	switch {
	case m.ByItself:
		return cell, basis + " That is with its own search."
	case m.StandIn:
		return cell, basis + " Its own model ranked one set, and keywords stand in for it on the others."
	}
	return cell, basis + " That is with Tare's keyword search."
}

// Footnote explains the star in a table of some rows. It is empty if none has one.
func Footnote(rows []Row) string {
	if !slices.ContainsFunc(rows, func(row Row) bool { return row.Figured && row.Misses.Source == routers.Unmeasured }) {
		return ""
	}
	return "* Assumed: nobody has measured how often the model picks the wrong tool from such a list."
}

func nameOf(run routers.Run) string {
	switch {
	case run.Name == asPlanned:
		return "your plan alone"
	case run.ID == routers.Eager:
		return "loading everything"
	case run.ID == Trim:
		return "trimming"
	}
	return run.Name
}
