// Package measure counts the tokens of servers, tools and their parts for one
// model and client.
package measure

import (
	"math"
	"slices"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/model"
	"tare/internal/tokens"
)

// Setup is what a count depends on besides the tools.
type Setup struct {
	Tokens *tokens.Set
	Model  model.Model
	Client client.Client
}

// Exact reports whether counts are exact and no estimate.
func (s Setup) Exact() bool { return s.Model.Exact() && s.Client.Extra == 0 }

// Cost is what one tool costs; it does not depend on any other tool.
type Cost struct {
	Tokens int
	Parts  model.Parts
	Guess  string
	// Omitted says in a sentence why the client does not send the tool, which then costs 0.
	Omitted string
}

// Key holds all that a tool's cost depends on besides the tool.
type Key struct {
	family         *model.Family
	client, server string
}

// Key returns the key of a server's tools.
func (s Setup) Key(server string) Key {
	if s.Client.ID == "" {
		server = ""
	}
	return Key{s.Model.Family, s.Client.Variant(s.Model.ID), server}
}

// Tool returns a tool's cost, which is measured once for a family and client.
func (s Setup) Tool(server string, t *catalog.Tool) *Cost {
	return catalog.Memo(t, s.Key(server), func() *Cost {
		if s.Client.Hides(t) {
			return &Cost{Omitted: s.Client.Name + " does not send this tool, which is meant for an app's own interface."}
		}
		text := s.Render(server, t)
		parts := s.Model.Family.Count(s.Tokens, text)
		parts[model.Schema] += s.ScaleTool(s.Client.Extra)
		return &Cost{Tokens: parts.Sum(), Parts: parts, Guess: text.Guess}
	})
}

// Render returns the text that is counted for a tool.
func (s Setup) Render(server string, t *catalog.Tool) model.Text {
	return s.Model.Family.Render(s.Client.Apply(server, t, s.Model.ID))
}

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
	On            bool
}

// Sum is a number of tools and their tokens.
type Sum struct{ Tools, Tokens int }

func (s *Sum) add(tokens int) { s.Tools, s.Tokens = s.Tools+1, s.Tokens+tokens }

// Tally sums the tools that are on, and all of them.
type Tally struct{ On, All Sum }

// Sheet is the measurement of some servers.
type Sheet struct {
	Setup
	Servers []catalog.Server
	Rows    []Row   // in the order of servers and tools
	Tallies []Tally // of each server
	Tally           // of all servers
	// Overhead is the one-off tool prompt; it is 0 when no tool is sent.
	Overhead int
	// Total is Overhead plus the tools that are on; Full is what it would be
	// with every tool on.
	Total, Full int
	// Instructions holds the tokens of each server's, which are outside Total.
	Instructions []int
}

// Measure counts servers. It calls step, if not nil, after each tool.
func (s Setup) Measure(servers []catalog.Server, step func()) *Sheet {
	rows := make([]Row, 0, catalog.CountTools(servers))
	for i, server := range servers {
		for j, t := range server.Tools {
			if rows = append(rows, Row{Cost: s.Tool(server.Name, t), Tool: t, Server: i, Index: j}); step != nil {
				step()
			}
		}
	}
	sheet := s.addUp(servers, rows)
	for _, server := range servers {
		sheet.Instructions = append(sheet.Instructions, s.Text(s.Client.Instructions(server.Instructions)))
	}
	return sheet
}

// Follow returns the sheet for the same servers with other switches.
func (s *Sheet) Follow(servers []catalog.Server) *Sheet {
	sheet := s.addUp(servers, slices.Clone(s.Rows))
	sheet.Instructions = s.Instructions
	return sheet
}

func (s Setup) addUp(servers []catalog.Server, rows []Row) *Sheet {
	sheet := &Sheet{Setup: s, Servers: servers, Tallies: make([]Tally, len(servers)), Rows: rows}
	for i := range rows {
		row := &rows[i]
		row.On = servers[row.Server].On(row.Index)
		for _, tally := range [...]*Tally{&sheet.Tallies[row.Server], &sheet.Tally} {
			if tally.All.add(row.Tokens); row.On {
				tally.On.add(row.Tokens)
			}
		}
	}
	if sheet.All.Tokens > 0 {
		overhead := s.ToolPrompt() + s.ServerTools()
		if sheet.Full = sheet.All.Tokens + overhead; sheet.On.Tokens > 0 {
			sheet.Overhead = overhead
		}
	}
	sheet.Total = sheet.On.Tokens + sheet.Overhead
	return sheet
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
