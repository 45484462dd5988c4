package report

import (
	"slices"

	"tare/internal/advice/check"
	"tare/internal/advice/routers"
	"tare/internal/advice/trim"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// CountJSON is the output of count --json. Released fields never change.
type CountJSON struct {
	Model    string        `json:"model"`
	Client   string        `json:"client,omitempty"`
	Exact    bool          `json:"exact"`
	Total    int           `json:"total"`
	Overhead int           `json:"overhead"`
	Upfront  *int          `json:"upfront,omitzero"`
	Partial  bool          `json:"partial,omitzero"`
	Accuracy string        `json:"accuracy,omitempty"`
	Warnings []string      `json:"warnings"`
	Servers  []serverJSON  `json:"servers"`
	Findings []findingJSON `json:"findings"`
	Against  *againstJSON  `json:"against,omitzero"`

	EveryCall   int          `json:"everyCall"`
	Start       startJSON    `json:"start"`
	AtLeast     bool         `json:"atLeast,omitzero"`
	Window      windowJSON   `json:"window"`
	Dollars     *dollarsJSON `json:"dollars,omitzero"`
	Verdict     string       `json:"verdict"`
	VerdictKind string       `json:"verdictKind"`
	Actions     []actionJSON `json:"actions"`
	Routing     *routingJSON `json:"routing,omitzero"`
	Waste       []wasteJSON  `json:"waste"`
}

// ScanJSON is the output of scan --json, where -o names an earlier workspace.
type ScanJSON struct {
	CountJSON `json:",inline"`

	Changes      []changeJSON  `json:"changes"`
	Instructions []changeJSON  `json:"changedInstructions"`
	NewFindings  []findingJSON `json:"newFindings"`
	Promised     *int          `json:"promised,omitzero"`
}

// NewScanJSON returns the output of scan, where -o names an earlier workspace.
func NewScanJSON(a answer.Answer, r answer.Rescan) ScanJSON {
	out := ScanJSON{CountJSON: NewCountJSON(a, nil), NewFindings: newFindingsJSON(r.NewFindings)}
	out.Changes, out.Instructions = newChangesJSON(r.Changes)
	if r.HadPlan {
		out.Promised = &r.Promised.Tokens
	}
	return out
}

type windowJSON struct {
	Size      int  `json:"size"`
	Overflows bool `json:"overflows"`
	Crowded   bool `json:"crowded"`
	Limit     int  `json:"limit"`
	Reserve   int  `json:"reserve"`
}

type dollarsJSON struct {
	PerThousandCalls float64 `json:"perThousandCalls"`
	Cached           float64 `json:"cached"`
	Note             string  `json:"note"`
}

type actionJSON struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Saves int    `json:"saves"`
}

type routingJSON struct {
	Verdict string   `json:"verdict"`
	Caveats []string `json:"caveats"`
}

type wasteJSON struct {
	Title  string `json:"title"`
	Fix    string `json:"fix"`
	Tokens int    `json:"tokens"`
}

type serverJSON struct {
	Name         string     `json:"name"`
	Tokens       int        `json:"tokens"`
	Instructions int        `json:"instructions,omitzero"`
	Tools        []toolJSON `json:"tools"`
}

type toolJSON struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}

type findingJSON struct {
	Server   string `json:"server"`
	Tool     string `json:"tool"`
	Kind     string `json:"kind"`
	Note     bool   `json:"note"`
	Evidence string `json:"evidence"`
	Field    string `json:"field,omitempty"`
}

// NewCountJSON returns the output of count. The growth may be nil.
func NewCountJSON(a answer.Answer, growth *answer.Growth) CountJSON {
	sheet := a.Sheet
	out := CountJSON{
		Model:     sheet.Model.ID,
		Client:    sheet.Client.ID,
		Exact:     sheet.Exact(),
		Total:     sheet.Total,
		Overhead:  sheet.Overhead,
		Partial:   slices.ContainsFunc(sheet.Servers, func(s catalog.Server) bool { return s.Partial }),
		Warnings:  a.Caveats,
		Servers:   newServersJSON(sheet),
		EveryCall: a.Headline.Tokens,
		Start:     newStartJSON(a.Start),
		AtLeast:   a.Headline.Bound == answer.LowerBound,
		Window: windowJSON{
			Size:      a.Window.Size,
			Overflows: a.Window.Overflows,
			Crowded:   a.Window.Crowded,
			Limit:     a.Window.Limit,
			Reserve:   a.Window.Reserve,
		},
		Verdict:     a.Verdict.Text,
		VerdictKind: string(a.Verdict.Kind),
	}
	if !sheet.Exact() {
		out.Accuracy = a.Accuracy()
	}
	if routers.MayDefer(sheet) {
		upfront := routers.Upfront(sheet)
		out.Upfront = new(upfront.Total())
	}
	if d := a.ToolDollars(); d.Priced {
		out.Dollars = &dollarsJSON{PerThousandCalls: d.Uncached, Cached: d.Cached, Note: d.Qualifier()}
	}
	if a.Routing.Verdict != "" {
		out.Routing = &routingJSON{Verdict: a.Routing.Verdict, Caveats: a.Routing.Qualifiers()}
	}
	for _, action := range a.Actions {
		out.Actions = append(out.Actions, actionJSON{Kind: string(action.Kind), Text: action.Text, Saves: action.Saves})
	}
	out.Findings = newFindingsJSON(a.Findings)
	for _, w := range trim.FindWaste(sheet, nil) {
		out.Waste = append(out.Waste, wasteJSON{Title: w.Title(), Fix: w.Fix(), Tokens: w.Tokens})
	}
	if growth != nil {
		out.Warnings = slices.Concat(out.Warnings, growth.Caveats)
		out.Against = newAgainstJSON(growth)
	}
	return out
}

func newServersJSON(sheet *measure.Sheet) []serverJSON {
	servers := make([]serverJSON, len(sheet.Servers))
	for i, s := range sheet.Servers {
		servers[i] = serverJSON{
			Name:         display.Mask(s.Name),
			Tokens:       sheet.Tallies[i].On.Tokens,
			Instructions: sheet.Instructions[i],
		}
	}
	for _, row := range sheet.OnRows() {
		s := &servers[row.Server]
		s.Tools = append(s.Tools, toolJSON{Name: display.Mask(row.Tool.Name), Tokens: row.Tokens})
	}
	return servers
}

func newFindingsJSON(findings []check.Finding) []findingJSON {
	var out []findingJSON
	for _, f := range findings {
		out = append(out, findingJSON{
			Server:   display.Mask(f.Server),
			Tool:     display.Mask(f.Tool),
			Kind:     f.Kind,
			Note:     f.Note,
			Evidence: f.Evidence,
			Field:    f.Field,
		})
	}
	return out
}
