package answer

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/model"
	"tare/internal/start"
)

// Start is all that is sent before the first word.
type Start struct {
	// Known is set once memory files and skills have been looked for. Until then the
	// headline is the tools', and Total lacks those.
	Known bool
	// Yours is the part of Total that is not the client's own.
	Total, Yours int
	AtLeast      bool
	// Groups has the parts that are not empty, in the order in which they are drawn.
	Groups []Group
	// Rows has every item, on or off.
	Rows []start.Row
}

// Group is one kind of thing in the start.
type Group struct {
	Kind   GroupKind
	Label  string
	Tokens int
}

// GroupKind is a [config.ItemKind], or one of these. The values are released.
type GroupKind = config.ItemKind

// The groups that hold no items.
const (
	InstructionsGroup GroupKind = "instructions"
	ToolsGroup        GroupKind = "tools"
)

func (c *Cost) start() Start {
	sheet := c.Sheet
	tokens := map[GroupKind]int{
		config.BuiltIn: sheet.Own().Tokens, ToolsGroup: c.Headline.Tokens, InstructionsGroup: c.instructionsAsSent(),
	}
	s := Start{AtLeast: c.Headline.Bound == LowerBound || c.Workspace.Start != c.Workspace.StartIn()}
	if set := c.Workspace.StartIn(); set != nil {
		s.Known, s.AtLeast = true, s.AtLeast || set.Partial
		s.Rows = set.Weigh(sheet.Model, sheet.Client.Judge(sheet.Model), c.Workspace.IsItemOn)
	}
	for _, row := range s.Rows {
		if row.Kind == config.BuiltIn { // the client's own cost has it as it comes
			tokens[row.Kind] -= row.Size.On(sheet.Model)
		}
		if row.Sent {
			tokens[row.Kind] += row.Tokens
		}
	}
	for _, group := range []Group{
		{Kind: config.BuiltIn, Label: sheet.Client.Name + " itself"},
		{Kind: config.Memory, Label: "Memory"},
		{Kind: config.Skill, Label: "Skills"},
		{Kind: config.Subagent, Label: "Subagents"},
		{Kind: config.Listing, Label: "File tree"},
		{Kind: InstructionsGroup, Label: "Instructions"},
		{Kind: ToolsGroup, Label: "MCP tools"},
	} {
		if group.Tokens = tokens[group.Kind]; group.Tokens > 0 {
			s.Groups = append(s.Groups, group)
			s.Total += group.Tokens
		}
	}
	s.Yours = s.Total - s.Of(config.BuiltIn)
	return s
}

// instructionsAsSent adds what the client puts around the servers' instructions.
func (c *Cost) instructionsAsSent() int {
	sheet := c.Sheet
	tokens, servers := sheet.InstructionsSent()
	if servers == 0 || sheet.Client.Start == nil {
		return tokens
	}
	return tokens + sheet.ScaleText(sheet.Client.Start.AroundInstructions+servers*sheet.Client.Start.AroundEach)
}

// Of returns the tokens of some groups.
func (s Start) Of(kinds ...GroupKind) int {
	tokens := 0
	for _, group := range s.Groups {
		if slices.Contains(kinds, group.Kind) {
			tokens += group.Tokens
		}
	}
	return tokens
}

// Figure is the total as "at least 12 tokens".
func (s Start) Figure() string {
	if s.AtLeast {
		return "at least " + phrase.Count(s.Total, "token")
	}
	return phrase.Count(s.Total, "token")
}

// Sentence gives the total and the user's part. It is empty unless the start is Known.
func (s Start) Sentence() string {
	if !s.Known {
		return ""
	}
	return phrase.Capital(s.Figure()) + " before you type a word (estimate). " + s.Share()
}

// Share says how much of the total the user can change.
func (s Start) Share() string {
	if s.Yours == 0 {
		return "All of that is the client's own."
	}
	return phrase.Number(s.Yours) + " of that is yours to change."
}

// Switchable says how much of the client's own part has switches. It is empty if none has.
func (s Start) Switchable() string {
	tokens := 0
	for _, row := range s.Rows {
		if row.Kind == config.BuiltIn && row.Sent && row.CanSwitch {
			tokens += row.Tokens
		}
	}
	if tokens == 0 {
		return ""
	}
	return "Of the rest, " + phrase.Number(tokens) + " are built-in tools that you can switch off."
}

// Breakdown lists the groups. It is empty unless the start is Known.
func (s Start) Breakdown() string {
	if !s.Known {
		return ""
	}
	var parts []string
	for _, group := range s.Groups {
		parts = append(parts, group.Label+" "+phrase.Number(group.Tokens))
	}
	return strings.Join(parts, " · ")
}

// Heaviest returns the user's rows that are sent, the heaviest first.
func (s Start) Heaviest() []start.Row {
	rows := stdx.Filter(s.Rows, func(row start.Row) bool { return row.Sent && row.Tokens > 0 && row.Kind != config.BuiltIn })
	slices.SortStableFunc(rows, func(a, b start.Row) int { return b.Tokens - a.Tokens })
	return rows
}

// StartAccuracy says how far to trust the figures for text.
func (c *Cost) StartAccuracy() string {
	const sample = "Keep each function short, and run the tests before you commit a change to the main branch of it."
	accuracy := c.Sheet.Client.Name + "'s own part was measured in o200k tokens in an empty project, and changes with each release."
	if c.Sheet.Model.Family.Prose == model.ScaledProse && c.Sheet.Model.Family.TextScale != 1 {
		return accuracy + " Memory files and skills are scaled from o200k, with an error that is not measured."
	}
	code := "```go\nfunc add(a, b int) int {\n\treturn a + b\n}\n```\n"
	ofProse, ofCode := c.Sheet.Model.CountProse(c.Sheet.Tokens, sample).Accuracy, c.Sheet.Model.CountProse(c.Sheet.Tokens, code).Accuracy
	if ofProse == ofCode {
		return accuracy + " Memory files and skills: " + phrase.Small(ofProse)
	}
	ofProse, _, _ = strings.Cut(ofProse, ". ") // what follows holds for both
	return accuracy + " The prose in memory files and skills has this " + phrase.Small(strings.TrimSuffix(ofProse, ".")) +
		". Their code has this " + phrase.Small(ofCode)
}

func (c *Cost) startCaveats() []string {
	w := c.Workspace
	if w.Start == nil {
		return nil
	}
	if !c.Start.Known {
		reader, _ := clients.Find(w.Start.Client) // an unknown one has no name
		return []string{"The memory files and skills were read for " + cmp.Or(reader.Name, "another client") + ", so they are left out. " +
			"To count them for this client, choose it first and then add them."}
	}
	var caveats, rough []string
	for _, note := range w.Start.Notes {
		caveats = append(caveats, display.Line(note))
	}
	for _, row := range c.Start.Rows {
		if row.Sent && row.Kind == config.Memory && row.Size.Rough && !c.Sheet.Model.Exact() {
			rough = append(rough, display.Name(row.Name))
		}
	}
	if rough != nil {
		caveats = append(caveats, "The figure for "+phrase.List(rough, 3)+" is rough, as the text is not English.")
	}
	return caveats
}
