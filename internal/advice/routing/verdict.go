package routing

import (
	"cmp"
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// aboutEqual is the share of the present cost within which the way with less to run is preferred.
const aboutEqual = 0.05

// judge sets the verdict, from rows that are in order.
func (r *Comparison) judge(c Subject, step func()) {
	fitting := stdx.Filter(r.Rows, func(row Row) bool { return row.Figured && !row.Overflows && row.ID != Configured })
	switch {
	case r.Scanned.IsAll:
		r.judgeScanned()
	case r.Current == nil:
		r.judgeUnknown(fitting)
	case len(fitting) == 0:
		r.judgeOverflow()
	default:
		r.Pays, r.Winner = r.pays(fitting), winner(fitting)
		open := stdx.Filter(fitting, func(row Row) bool { return r.isOpen(c, row) })
		r.Recommended = new(r.recommend(c, open))
		r.Verdict = r.verdict(c)
		r.Lead = r.decidingUnknown(open, step)
	}
}

func (r *Comparison) judgeScanned() {
	s := r.Scanned
	r.Pays = RoutingUnknown
	r.Verdict = "You already route through " + phrase.List(s.Names, 3) + ", whose own tools take " +
		phrase.Count(s.Roster+s.Dispatcher, "token") + "."
	r.Lead = "To see whether that pays, load the lists of the servers behind it in its place, or measure one search in the calculator."
}

// judgeUnknown is for a client whose own way has no known cost.
func (r *Comparison) judgeUnknown(fitting []Row) {
	r.Pays = RoutingUnknown
	r.Verdict = "No saving can be shown here: " + r.eager.Lacks + ", at a cost that is not known."
	r.Lead = "No router fits the window."
	if len(fitting) > 0 {
		least := fitting[0].Low.Cost
		r.Lead = "A router on top can pay only if you now spend over " + r.spending(least, least) + "."
	}
}

// judgeOverflow is for a conversation that no way fits into the window.
func (r *Comparison) judgeOverflow() {
	r.Pays = NothingFits
	r.Verdict = "Switch tools off, or use a larger window: the conversation overflows it, with or without a router."
	if bare := r.Conversation.With(0); bare.Overflows {
		r.Verdict = "Keep conversations shorter, or use a larger window: even without tools, a conversation of " + r.Length() +
			" reaches " + phrase.Count(bare.Peak, "token") + " in a window of " + phrase.Number(r.Conversation.Window) + "."
	}
}

func (r *Comparison) pays(fitting []Row) Pays {
	others := stdx.Filter(fitting, func(row Row) bool { return row.IsRouter() && !row.IsCurrent })
	switch current := *r.Current; {
	case current.Overflows && len(others) > 0:
		return RoutingNeeded
	case slices.ContainsFunc(others, func(row Row) bool { return row.SurelyBeats(current) }):
		return RoutingPays
	case slices.ContainsFunc(others, func(row Row) bool { return row.Beats(current.Outcome) }):
		return RoutingMayPay
	}
	return RoutingDoesNotPay
}

func winner(fitting []Row) string {
	best := slices.MinFunc(fitting, func(a, b Row) int { return cmp.Compare(a.High.Cost, b.High.Cost) })
	if slices.ContainsFunc(fitting, func(rival Row) bool { return rival.ID != best.ID && rival.Low.Cost < best.High.Cost }) {
		return ""
	}
	return best.ID
}

// isOpen reports whether a way that fits may be recommended. Loading everything in place of a
// client's search is not: it fills the window to save a few calls.
func (r *Comparison) isOpen(c Subject, row Row) bool {
	switch {
	case row.IsCurrent, r.Current.Overflows, slices.Contains(c.Advised, row.ID):
		return true
	case row.ID == Trim:
		return false
	case r.Current.Reranks: // what it costs is the cache, and not its size
		return true
	}
	return r.Current.EveryCall()-row.EveryCall() >= c.WorthSaving
}

// sureSaving is the least share that a row saves against the current way. One that may
// overflow the window ranks below all that surely fit.
func (r *Comparison) sureSaving(row Row) float64 {
	least := savingOf(row.Run, *r.Current, row.loadsAsToday()).Least
	if row.High.Overflows && !row.loadsAsToday() {
		const belowAll = 1000
		return least - belowAll
	}
	return least
}

// recommend takes the way with the least to run, among those that are sure to save about as much
// as any. So a small change in an assumption moves the saving by little more than aboutEqual.
func (r *Comparison) recommend(c Subject, open []Row) Row {
	bySaving := func(a, b Row) int { return cmp.Compare(r.sureSaving(a), r.sureSaving(b)) }
	best := r.sureSaving(slices.MaxFunc(open, bySaving))
	effort := func(row Row) routers.Effort {
		if row.IsCurrent || slices.Contains(c.Advised, row.ID) {
			return routers.NoEffort
		}
		return row.Effort
	}
	near := stdx.Filter(open, func(row Row) bool { return r.sureSaving(row) >= best-aboutEqual })
	return slices.MinFunc(near, func(a, b Row) int { return cmp.Or(int(effort(a)-effort(b)), cmp.Compare(middle(a.Run), middle(b.Run))) })
}

func (r *Comparison) verdict(c Subject) string {
	best := *r.Recommended
	advice, it := best.Advice, "it"
	switch hasPlan := r.Today != r.Current; {
	case best.IsToday && best.IsRouter():
		return "Add no router: " + c.Sheet.Client.Name + " already loads tools on demand, and nothing else is sure to be worth it."
	case best.IsToday:
		return "Keep loading tools as you do: no other way is sure to save enough to be worth running."
	case best.IsCurrent:
		advice = "Apply your plan, with no router"
	case hasPlan:
		advice, it = "Apply your plan, and "+phrase.Small(advice), "that"
	}
	if r.Today.Overflows {
		return advice + ": " + it + " fits the window, and today's setup does not."
	}
	return advice + ": " + it + " " + r.savingSentence() + "."
}

// SavingInShort is the verdict's figure without the money, to follow "which".
func (r *Comparison) SavingInShort() string {
	if r.Today.Overflows {
		return "fits the window"
	}
	words := "makes a conversation cost " + r.Recommended.Saving.String()
	if r.Today != r.Current {
		words += " with your plan"
	}
	return words
}

// savingSentence says what the recommended way does to the cost, without a subject or a full stop.
func (r *Comparison) savingSentence() string {
	s := r.Recommended.Saving
	if wholePercent(s.Least) < 0 || wholePercent(s.Most) == 0 {
		return "costs " + s.String()
	}
	return "saves " + percents(wholePercent(s.Least), wholePercent(s.Most)) + ", or " + r.spending(s.LeastCost, s.MostCost)
}
