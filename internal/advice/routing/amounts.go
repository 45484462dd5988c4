package routing

import (
	"math"

	"tare/internal/advice/routers"
	"tare/internal/base/phrase"
)

// Saving is what one way saves against another, at the two ends of their ranges. It is
// negative for a loss.
type Saving struct {
	// Least and Most are shares of the other's cost, and LeastCost and MostCost amounts of it.
	Least, Most         float64
	LeastCost, MostCost float64
}

// savingOf compares two runs. If they load tools alike, both miss equally often.
func savingOf(run, other routers.Run, loadAlike bool) Saving {
	gap := func(own, others routers.Outcome) (share, cost float64) {
		return (others.Cost - own.Cost) / max(others.Cost, 1), others.Cost - own.Cost
	}
	var s Saving
	if !loadAlike {
		s.Least, s.LeastCost = gap(run.High, other.Low)
		s.Most, s.MostCost = gap(run.Low, other.High)
		return s
	}
	lowShare, lowCost := gap(run.Low, other.Low)
	highShare, highCost := gap(run.High, other.High)
	return Saving{
		Least: min(lowShare, highShare), Most: max(lowShare, highShare),
		LeastCost: min(lowCost, highCost), MostCost: max(lowCost, highCost),
	}
}

func wholePercent(share float64) int { return int(math.Round(100 * share)) }

// span writes two figures as a range, or as one if they are the same.
func span(least, most string) string {
	if least == most {
		return least
	}
	return least + " to " + most
}

func percents(least, most int) string { return span(phrase.Number(least), phrase.Number(most)) + "%" }

// String writes the saving as a table's cell.
func (s Saving) String() string {
	switch least, most := wholePercent(s.Least), wholePercent(s.Most); {
	case least == 0 && most == 0:
		return "the same"
	case least >= 0:
		return percents(least, most) + " less"
	case most <= 0:
		return percents(-most, -least) + " more"
	default:
		return percents(most, most) + " less to " + percents(-least, -least) + " more"
	}
}

// Amount writes the cost of a call or a conversation, without its unit if that is tokens.
func (b Basis) Amount(cost float64) string {
	if b.Conversation.Priced {
		return phrase.Dollars(cost / 1e6)
	}
	return phrase.Number(int64(math.Round(cost)))
}

// Monthly returns the team's dollars a month for the cost of a conversation.
func (b Basis) Monthly(cost float64) float64 {
	return cost / 1e6 * float64(b.Developers) * float64(b.Conversations)
}

// WholeDollars writes an amount without cents from $10 on.
func WholeDollars(dollars float64) string {
	if dollars < 10 {
		return phrase.Dollars(dollars)
	}
	return "$" + phrase.Number(int64(math.Round(dollars)))
}

// spending writes a range of costs as the team bears it, to two digits.
func (b Basis) spending(least, most float64) string {
	if !b.Conversation.Priced {
		return span(b.Amount(twoDigits(least)), b.Amount(twoDigits(most))) + " tokens a conversation"
	}
	return span(WholeDollars(twoDigits(b.Monthly(least))), WholeDollars(twoDigits(b.Monthly(most)))) +
		" a month for " + phrase.Count(b.Developers, "developer")
}

func twoDigits(figure float64) float64 {
	if figure <= 0 {
		return 0
	}
	unit := math.Pow(10, math.Floor(math.Log10(figure))-1)
	return math.Round(figure/unit) * unit
}
