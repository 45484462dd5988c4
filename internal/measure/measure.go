// Package measure counts the tokens of servers, tools and their parts for one
// model and client.
package measure

import (
	"cmp"
	"math"
	"slices"

	"tare/internal/base/display"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/model"
	"tare/internal/model/tokens"
)

// Setup is what a count depends on besides the tools.
type Setup struct {
	Tokens *tokens.Set
	Model  model.Model
	Client client.Client
}

// Cost is what one tool costs.
type Cost struct {
	Tokens int
	Parts  model.Parts
	Guess  string
	// Omitted says in a sentence why the client does not send the tool, which then costs 0.
	Omitted string
	// Unwritten says why the template from a model's file gives no text for the
	// tool, whose cost is then an estimate.
	Unwritten error

	entry *model.Entry
	// passed is what the runtime made of it, without the tool.
	passed model.Passed
}

// Key holds all that the cost of a tool on its own depends on besides the tool.
type Key struct {
	family   *model.Family
	variant  client.Variant
	server   string
	onOllama bool
}

// Key returns the key of a server's tools.
func (s Setup) Key(server string) Key {
	key := Key{family: s.Model.Family, variant: s.Client.Variant(s.Model), onOllama: s.Model.Runtime == model.Ollama}
	if s.Client.ID != "" {
		key.server = client.Abridge(server)
	}
	return key
}

type costKey struct {
	Key
	name string
}

// cost measures a tool once for a family, client and name.
func (s Setup) cost(server string, fate client.Fate, t *catalog.Tool) *Cost {
	if fate.Omitted != "" {
		return &Cost{Omitted: fate.Omitted}
	}
	return catalog.Memo(t, costKey{Key: s.Key(server), name: fate.Name}, func() *Cost {
		passed := s.Passed(fate.Name, t)
		text := s.Model.Family.Render(passed.Tool)
		passed.Tool = nil
		parts := s.Model.Family.Count(s.Tokens, text)
		parts[model.Schema] += s.ExtraArgument(t)
		cost := &Cost{
			Tokens:    parts.Sum(),
			Parts:     parts,
			Guess:     text.Guess,
			Unwritten: text.Unwritten,
			entry:     text.Entry,
			passed:    passed,
		}
		if len(server) > client.LongestServerName && len(fate.Name) > len(t.Name)+client.LongestServerName/2 {
			cost.Guess = "the server's name is too long for any model, and only its two ends are counted"
		}
		return cost
	})
}

// Passed returns a tool, under the name that it is sent by, as the client and the runtime leave it.
func (s Setup) Passed(name string, t *catalog.Tool) model.Passed {
	return s.Model.Runtime.Pass(s.Client.Apply(name, t, s.Model))
}

// ExtraArgument returns the tokens of the argument that the client adds to a
// tool. They are in a row's schema part, but not in Render's text.
func (s Setup) ExtraArgument(t *catalog.Tool) int {
	if !s.Client.AddsArgument(t) {
		return 0
	}
	extra := s.Client.Shape.Extra
	return cmp.Or(extra.Measured[s.Model.Series], s.ScaleTool(extra.Tokens))
}

// Render returns, for showing, the text that is counted for a tool on its own.
// Keys are masked before the client cuts or respells them past recognition.
func (s Setup) Render(server string, t *catalog.Tool) model.Text {
	masked := catalog.NewTool(display.MaskValue(t.JSON))
	name := s.Client.Fate(display.Mask(server), masked).Name
	return s.Model.Family.Render(s.Passed(name, masked).Tool)
}

// TokenStarts returns the offset in text.Body of each token that starts there, by
// the model's own tokenizer or the one that stands in for it. A token may start
// inside a character. Body may be cut short first, to save time.
func (s Setup) TokenStarts(text model.Text) []int { return s.Model.Family.Starts(s.Tokens, text) }

// Text returns the tokens of text that is no tool definition.
func (s Setup) Text(text string) int { return s.Model.Family.CountText(s.Tokens, text) }

// ScaleTool estimates definitions that were measured in o200k tokens.
func (s Setup) ScaleTool(o200k int) int {
	return int(math.Round(float64(o200k) * s.Model.Family.ToolScale))
}

// ScaleText estimates other text that was measured in o200k tokens.
func (s Setup) ScaleText(o200k int) int {
	return int(math.Round(float64(o200k) * s.Model.Family.TextScale))
}

// Plain returns the tokenizer for exact counts of text: the chosen one, or
// o200k when a model is chosen.
func (s Setup) Plain() (tokens.Vocabulary, *tokens.Encoding) {
	name := tokens.O200k
	if s.Model.Exact() {
		name = s.Model.Family.Vocabulary
	}
	return name, s.Tokens.Get(name)
}

// Row is a tool in a Sheet.
type Row struct {
	*Cost
	Tool          *catalog.Tool
	Server, Index int
	// SentName is the name under which the model sees the tool.
	SentName string
	// Blocked is set if a rule of the user's own keeps it off.
	On, Blocked bool
}

// Sum is a number of tools and their tokens.
type Sum struct{ Tools, Tokens int }

func (s *Sum) add(tokens int) {
	s.Tools++
	s.Tokens += tokens
}

// Tally sums the tools that are on, and all of them.
type Tally struct{ On, All Sum }

func (t *Tally) add(row Row) {
	t.All.add(row.Tokens)
	if row.On {
		t.On.add(row.Tokens)
	}
}

// Sheet is the measurement of some servers.
type Sheet struct {
	Setup
	Servers []catalog.Server
	Rows    []Row   // in the order of servers and tools
	Tallies []Tally // of each server
	Tally           // of all servers
	// Overhead is what having any tool adds once a call: ToolPrompt plus
	// ServerTools. It is 0 when no tool is sent. For a model from a file it is
	// what the whole prompt has beyond the rows, which can change with a switch.
	Overhead int
	// Total is Overhead plus the tools that are on; Full is what it would be
	// with every tool on.
	Total, Full int
	// Instructions holds the tokens of each server's, which are outside Total.
	Instructions []int
	// Failure is set if the template from a model's file was refused while it ran.
	// The figures are then estimates. Its message is for the user.
	Failure error
	// Unlisted says why that template fails on the tools together, if it does.
	Unlisted error

	list *model.List // nil unless a model's own template writes the tools
}

// Exact reports whether Total is exact and no estimate.
func (s *Sheet) Exact() bool {
	if s.Model.HasFile() {
		return s.exactWithFile()
	}
	return s.Model.Exact() && s.Client.Shape.Extra.Tokens == 0
}

// Measure counts servers. It calls step, if not nil, after each tool.
func (s Setup) Measure(servers []catalog.Server, step func()) *Sheet {
	fates := s.Client.Fates(servers)
	rows := make([]Row, 0, len(fates))
	for i, server := range servers {
		for j, t := range server.Tools {
			fate := fates[len(rows)]
			cost := s.cost(server.Name, fate, t)
			if model.IsRunaway(cost.Unwritten) {
				return s.measureRefused(servers, step, t, cost.Unwritten)
			}
			rows = append(rows, Row{Cost: cost, Tool: t, Server: i, Index: j, SentName: fate.Name})
			if step != nil {
				step()
			}
		}
	}
	sheet := s.addUp(servers, rows, s.listOf(rows))
	for _, server := range servers {
		instructions := s.Model.CountProse(s.Tokens, s.Client.Instructions(server.Instructions))
		sheet.Instructions = append(sheet.Instructions, instructions.Tokens)
	}
	return sheet
}

// Follow returns the sheet for the same servers with other switches.
func (s *Sheet) Follow(servers []catalog.Server) *Sheet {
	sheet := s.addUp(servers, slices.Clone(s.Rows), s.list)
	if s.list == nil {
		sheet.Failure = s.Failure
	}
	sheet.Instructions = s.Instructions
	return sheet
}

func (s Setup) addUp(servers []catalog.Server, rows []Row, list *model.List) *Sheet {
	sheet := &Sheet{Setup: s, Servers: servers, Tallies: make([]Tally, len(servers)), Rows: rows, list: list}
	for i := range rows {
		row := &rows[i]
		row.On, row.Blocked = servers[row.Server].On(row.Index), servers[row.Server].IsBlocked(row.Index)
		sheet.Tallies[row.Server].add(*row)
		sheet.add(*row)
	}
	sheet.Full = sheet.TotalWith(func(int) bool { return true })
	total, err := sheet.totalWith(func(row int) bool { return rows[row].On })
	sheet.Total = total
	sheet.Overhead = total - sheet.On.Tokens
	if model.IsRunaway(err) {
		sheet.Failure = model.TemplateRefused(err)
	} else {
		sheet.Unlisted = err
	}
	return sheet
}

// TotalWith returns what Total would be with some rows on, given by their places.
func (s *Sheet) TotalWith(on func(row int) bool) int {
	total, _ := s.totalWith(on) // where a template fails, the estimate stands
	return total
}

// totalWith returns an estimate, and an error, where the template from a
// model's file fails on the rows together.
func (s *Sheet) totalWith(on func(row int) bool) (int, error) {
	total, written, hasResources := 0, 0, false
	for i, row := range s.Rows {
		if !on(i) {
			continue
		}
		total += row.Tokens
		hasResources = hasResources || s.Servers[row.Server].HasResources
		if row.entry != nil {
			written += row.Tokens - s.ExtraArgument(row.Tool)
		}
	}
	if total == 0 {
		return 0, nil
	}
	total += s.serverTools(hasResources)
	if written == 0 || s.Setup.Own().Known {
		return total + s.ToolPrompt(), nil
	}
	prompt, err := s.list.Tokens(on)
	if err != nil {
		return total + s.ToolPrompt(), err
	}
	return total - written + prompt, nil
}

// Select returns the rows that are on and that keep accepts.
func (s *Sheet) Select(keep func(Row) bool) []Row {
	var rows []Row
	for i, row := range s.Rows {
		if row.On && keep(row) {
			if rows == nil {
				rows = make([]Row, 0, len(s.Rows)-i)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// OnRows returns the rows that are on.
func (s *Sheet) OnRows() []Row { return s.Select(func(Row) bool { return true }) }

// Sent returns the rows that reach the model.
func (s *Sheet) Sent() []Row { return s.Select(func(r Row) bool { return r.Tokens > 0 }) }

// Stranded marks the rows that the model is not sent, in each server none of whose
// other tools stays. Such a tool serves an app that only those others can open, so
// it would keep the server running for nothing.
func (s *Sheet) Stranded(stays func(row int) bool) []bool {
	offers, keeps := make([]bool, len(s.Servers)), make([]bool, len(s.Servers))
	for i, row := range s.Rows {
		if row.Tokens > 0 {
			offers[row.Server] = true
			keeps[row.Server] = keeps[row.Server] || stays(i)
		}
	}
	stranded := make([]bool, len(s.Rows))
	for i, row := range s.Rows {
		stranded[i] = row.Tokens == 0 && offers[row.Server] && !keeps[row.Server]
	}
	return stranded
}

// ServerOf returns the name of a row's server.
func (s *Sheet) ServerOf(row Row) string { return s.Servers[row.Server].Name }

// Tokens adds rows up.
func Tokens(rows []Row) int {
	n := 0
	for _, row := range rows {
		n += row.Tokens
	}
	return n
}

// Subject names the model and client.
func (s Setup) Subject() string {
	subject := s.Model.Name
	if s.Model.Chat {
		subject += " (Chat Completions)"
	}
	if s.Model.Runtime == model.Ollama {
		subject += " (Ollama)"
	}
	if s.Client.ID != "" {
		subject += " in " + s.Client.Name
	}
	return subject
}
