package routing

import (
	"cmp"
	"slices"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// decidingUnknown names the one unknown that could change the recommendation, and the
// value at which it would.
func (r *Comparison) decidingUnknown(open []Row, step func()) string {
	best := *r.Recommended
	others := stdx.Except(open, func(row Row) bool { return row.ID == best.ID })
	if best.loadsAsToday() {
		others = stdx.Except(others, Row.loadsAsToday)
	}
	if sentence := ownMisses(best, others); sentence != "" {
		return sentence
	}
	if sentence := r.passedOver(best); sentence != "" {
		return sentence
	}
	if sentence := r.rivalsMisses(best, others); sentence != "" {
		return sentence
	}
	if sentence := r.cacheMisses(best, others, step); sentence != "" {
		return sentence
	}
	if len(others) == 0 && !best.IsCurrent {
		return "Nothing else fits the window."
	}
	return "No miss rate, of a router or of the cache, would change that."
}

func rateOf(row Row) string {
	switch row.Misses.Source {
	case routers.Unmeasured:
		return "Nobody has measured that."
	case routers.Entered:
		return "You entered " + row.MissRate + "."
	case routers.Listed:
		return "On your requests it misses " + row.MissRate + "."
	}
	return "On public requests a search like its own misses " + row.MissRate + "."
}

// ownMisses says at what miss rate a recommended router loses to a way that has no such risk.
func ownMisses(best Row, others []Row) string {
	if best.Misses.Source == routers.CannotMiss || best.loadsAsToday() {
		return ""
	}
	safe := stdx.Filter(others, func(row Row) bool { return row.loadsAsToday() || row.Misses.Source == routers.CannotMiss })
	fallback, outcome := "it overflows the window too", routers.Outcome{Overflows: true}
	if len(safe) > 0 {
		cheapest := slices.MinFunc(safe, func(a, b Row) int { return cmp.Compare(a.Cost, b.Cost) })
		fallback, outcome = nameOf(cheapest.Run)+" is cheaper", cheapest.Outcome
	}
	stops := best.StopsBeating(outcome)
	if stops > routers.MostMissPercent {
		return "How often it finds the wrong tool sets the saving. It would pay even if that were " +
			phrase.Number(routers.MostMissPercent) + "% of tries."
	}
	return "If it finds the wrong tool in " + phrase.Number(stops) + "% of tries or more, " + fallback + ". " + rateOf(best)
}

// passedOver explains a row that is surely cheaper than the recommended one, but makes too little room.
func (r *Comparison) passedOver(best Row) string {
	for _, row := range r.Rows {
		if !row.Figured || row.Overflows || row.ID == Configured || r.sureSaving(row) <= r.sureSaving(best)+aboutEqual {
			continue
		}
		would := phrase.Capital(nameOf(row.Run)) + " would cost " + row.Change + ", but "
		if more := row.EveryCall() - best.EveryCall(); more > 0 {
			return would + "puts " + phrase.Count(more, "more token") + " into every call."
		}
		return would + "takes little or nothing off what every call starts with."
	}
	return ""
}

// rivalsMisses says below what miss rate the most promising router would be cheaper.
func (r *Comparison) rivalsMisses(best Row, others []Row) string {
	var rival Row
	most := 0
	for _, row := range others {
		if row.Misses.Source == routers.CannotMiss {
			continue
		}
		worthwhile := best.Outcome
		worthwhile.Cost -= aboutEqual * r.Current.Cost
		if stops := row.StopsBeating(worthwhile); stops > most {
			rival, most = row, stops
		}
	}
	if most == 0 {
		return ""
	}
	return rival.Name + " would be worth it if it finds the wrong tool in under " + phrase.Number(min(most, routers.MostMissPercent)) +
		"% of tries. " + rateOf(rival)
}

// cacheMisses says how often the cache would have to be lost for another way to be worth it.
func (r *Comparison) cacheMisses(best Row, others []Row, step func()) string {
	conversation := r.Conversation
	if conversation.Logs != nil || !conversation.Caching {
		return ""
	}
	const stride = 5
	for percent := (conversation.CacheMissPercent/stride + 1) * stride; percent <= 100; percent += stride {
		conversation.CacheMissPercent = percent
		own := conversation.Run(best.Choice, step)
		for _, row := range others {
			if savingOf(conversation.Run(row.Choice, step), own, false).Least > aboutEqual {
				return "If the cache were lost on " + phrase.Number(percent) + "% of calls, and not " +
					phrase.Number(r.Conversation.CacheMissPercent) + "%, " + nameOf(row.Run) + " would be worth it. Your logs would tell."
			}
		}
	}
	return ""
}
