package report

import (
	"cmp"
	"math"

	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/answer"
)

// The output of route --json. Released fields never change.
type (
	// RouteJSON is the whole.
	RouteJSON struct {
		Model   string       `json:"model"`
		Client  string       `json:"client,omitempty"`
		Verdict string       `json:"verdict"`
		Caveats []string     `json:"caveats"`
		Pays    routing.Pays `json:"pays"`
		// Current and Winner are ids of Choices, or null.
		Current *string `json:"current"`
		Winner  *string `json:"winner"`
		// Recommended is the id of the way to choose, and Today that of the way that savings are against.
		Recommended *string `json:"recommended"`
		Today       *string `json:"today"`
		// Unit is that of every cost: "dollars", or "tokens" to process.
		Unit        string            `json:"unit"`
		Choices     []ChoiceJSON      `json:"choices"`
		Unavailable []unavailableJSON `json:"unavailable"`
		Assumptions assumptionsJSON   `json:"assumptions"`
		Warnings    []string          `json:"warnings"`
	}
	// ChoiceJSON is one way of loading.
	ChoiceJSON struct {
		ID   string  `json:"id"`
		Name string  `json:"name"`
		Cost float64 `json:"cost"`
		// AtLeast is set if a part or the misses are left out of Cost.
		AtLeast bool     `json:"atLeast"`
		Monthly *float64 `json:"monthly"`
		// MissPercent is null where it is unknown.
		MissPercent *float64 `json:"missPercent"`
		MissSource  string   `json:"missSource"`
		StopsAt     *int     `json:"stopsPayingAt"`
		Peak        int      `json:"peak"`
		Overflows   bool     `json:"overflows"`
		Roster      int      `json:"roster"`
		Dispatcher  int      `json:"dispatcher"`
		Discovery   int      `json:"discovery"`
		Selected    int      `json:"selected"`
		K           int      `json:"k"`
		Calls       int      `json:"calls"`
		Once        int      `json:"once"`
		// Least and Most are the range of Cost. Saves is null where today's cost is unknown.
		Least float64    `json:"least"`
		Most  float64    `json:"most"`
		Saves *savesJSON `json:"saves"`
		// Replayed is set where logs were.
		Replayed *replayedJSON `json:"replayed,omitzero"`
	}
	savesJSON struct {
		LeastPercent float64 `json:"leastPercent"`
		MostPercent  float64 `json:"mostPercent"`
	}
	replayedJSON struct {
		Total       float64 `json:"total"`
		WinsPercent float64 `json:"winsPercent"`
	}
	unavailableJSON struct {
		ID   string `json:"id"`
		Name string `json:"name"`
		Why  string `json:"why"`
	}
	assumptionsJSON struct {
		Developers       int      `json:"developers"`
		Conversations    int      `json:"conversations"`
		Turns            int      `json:"turns"`
		NewToolEvery     int      `json:"newToolEvery"`
		System           int      `json:"system"`
		Message          int      `json:"message"`
		Call             int      `json:"call"`
		Result           int      `json:"result"`
		Answer           int      `json:"answer"`
		Caching          bool     `json:"caching"`
		Window           int      `json:"window"`
		Logged           int      `json:"loggedConversations"`
		Replayed         bool     `json:"replayed"`
		CacheMissPercent int      `json:"cacheMissPercent"`
		InWords          []string `json:"inWords"`
	}
)

// NewRouteJSON returns the output of route.
func NewRouteJSON(cost *answer.Cost, r *routing.Comparison) RouteJSON {
	c := r.Conversation
	out := RouteJSON{
		Model:    cost.Sheet.Model.ID,
		Client:   cost.Sheet.Client.ID,
		Verdict:  r.Verdict,
		Caveats:  r.Qualifiers(),
		Pays:     r.Pays,
		Unit:     "tokens",
		Warnings: cost.Caveats,
		Assumptions: assumptionsJSON{
			Developers:       r.Developers,
			Conversations:    r.Conversations,
			Turns:            c.Turns,
			NewToolEvery:     c.NewToolEvery,
			System:           c.System,
			Message:          c.Message,
			Call:             c.Call,
			Result:           c.Result,
			Answer:           c.Answer,
			Caching:          c.Caching,
			Window:           c.Window,
			Logged:           r.Logged,
			Replayed:         c.Logs != nil,
			CacheMissPercent: c.CacheMissPercent,
			InWords:          RoutingAssumptions(cost, r),
		},
	}
	if c.Priced {
		out.Unit = "dollars"
	}
	if r.Current != nil {
		out.Current, out.Today = &r.Current.ID, &r.Today.ID
	}
	if r.Recommended != nil {
		out.Recommended = &r.Recommended.ID
	}
	if r.Winner != "" {
		out.Winner = &r.Winner
	}
	for _, row := range r.Rows {
		if row.Figured {
			out.Choices = append(out.Choices, newChoiceJSON(r, row))
		}
	}
	for _, row := range r.Unavailable {
		out.Unavailable = append(out.Unavailable, unavailableJSON{ID: row.ID, Name: row.Name, Why: row.Lacks})
	}
	return out
}

func newChoiceJSON(r *routing.Comparison, row routing.Row) ChoiceJSON {
	amount := func(cost float64) float64 {
		if r.Conversation.Priced {
			return math.Round(cost) / 1e6
		}
		return math.Round(cost)
	}
	percent := func(share float64) float64 { return math.Round(1000*share) / 10 }
	out := ChoiceJSON{
		ID:         row.ID,
		Name:       row.Name,
		Cost:       amount(row.Cost),
		Least:      amount(row.Low.Cost),
		Most:       amount(row.High.Cost),
		Once:       row.Once,
		AtLeast:    row.LowerBound(),
		MissSource: cmp.Or(string(row.Misses.Source), "none"),
		Peak:       row.Peak,
		Overflows:  row.Overflows,
		Roster:     row.Parts[routers.Roster],
		Dispatcher: row.Parts[routers.Dispatcher],
		Discovery:  row.Parts[routers.Discovery],
		Selected:   row.Parts[routers.Selected],
		K:          row.K,
		Calls:      row.Calls,
	}
	if r.Today != nil {
		out.Saves = &savesJSON{LeastPercent: percent(row.Saving.Least), MostPercent: percent(row.Saving.Most)}
	}
	if logs := r.Conversation.Logs; logs != nil {
		out.Replayed = &replayedJSON{Total: amount(row.Cost * float64(logs.Conversations)), WinsPercent: percent(row.Wins)}
	}
	if r.Conversation.Priced {
		out.Monthly = new(math.Round(100*r.Monthly(row.Cost)) / 100)
	}
	if row.Misses.Source != routers.Unmeasured {
		out.MissPercent = new(percent(row.Misses.Rate))
	}
	if row.StopsAt.Set {
		out.StopsAt = &row.StopsAt.Value
	}
	return out
}
