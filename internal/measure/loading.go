package measure

import (
	"tare/internal/client"
	"tare/internal/model"
)

// Loading returns how the sheet's tools reach the model. A client that picks
// its best tools is Eager while it has room for all of them.
func (s *Sheet) Loading() client.Loading {
	loading := s.Client.Loading(s.Model)
	if loading == client.PicksBest && len(s.Sent()) <= s.Client.Loads.Cap {
		return client.Eager
	}
	if loading == client.Deferred && !s.isWorthASearch() {
		return client.Eager
	}
	return loading
}

// isWorthASearch reports whether the tools take the share of the window from which the
// user lets the client defer them. A tokenizer stands for the client's usual model.
func (s *Sheet) isWorthASearch() bool {
	if s.Client.ToolSearch.From == 0 {
		return true
	}
	tokens, window := float64(s.On.Tokens+s.ScaleTool(s.Client.Loads.Search.OwnDeferred)), s.Model.Window
	if usual := s.Client.Judge(s.Model); s.Model.Vendor == model.Tokenizer {
		tokens, window = tokens*usual.Family.ToolScale, usual.Window
	}
	return 100*tokens >= float64(s.Client.ToolSearch.From*window)
}

// IsSearchOff reports whether a setting of the user's makes the client load every tool.
func (s *Sheet) IsSearchOff() bool {
	return s.Client.ToolSearch.From > 0 && s.Loading() == client.Eager
}

// AlwaysLoads reports whether a client that defers tools still sends a row's.
func (s *Sheet) AlwaysLoads(row Row) bool {
	return s.Client.AlwaysLoads(row.Tool) || s.Servers[row.Server].AlwaysLoaded && s.Client.Loads.Always != nil
}

// ExplainLoading tells the user in one sentence what Loading means.
func (s *Sheet) ExplainLoading() string { return s.Client.Explain(s.Loading(), s.Model) }

// Picked returns the least and the most tokens of a call, Overhead included.
// Both are Total unless Loading is PicksBest.
func (s *Sheet) Picked() (least, most int) {
	if s.Loading() != client.PicksBest {
		return s.Total, s.Total
	}
	rows := Heaviest(s.Sent())
	lightest := rows[len(rows)-s.Client.Loads.Cap:]
	heaviest := rows[:s.Client.Loads.Cap]
	return s.Overhead + Tokens(lightest), s.Overhead + Tokens(heaviest)
}

// InstructionsSent returns the tokens of server instructions that every call
// carries, and of how many servers. They are outside Total, and outside what is sent up front.
func (s *Sheet) InstructionsSent() (sum, servers int) {
	if s.Loading() == client.Deferred && s.Client.Loads.Search.PerServer > 0 {
		return 0, 0 // they come with search results
	}
	outlastTools := s.Client.Shape.KeepsInstructions
	for i, tokens := range s.Instructions {
		if s.Tallies[i].On.Tokens > 0 || outlastTools && s.Tallies[i].All.Tokens > 0 && !s.Servers[i].Stopped {
			sum += tokens
			servers += min(tokens, 1)
		}
	}
	return sum, servers
}

// WithInstructions returns Total and the instructions of the servers that have a tool on.
func (s *Sheet) WithInstructions() int {
	total := s.Total
	for i, tokens := range s.Instructions {
		if s.Tallies[i].On.Tools > 0 || s.Tallies[i].All.Tools == 0 {
			total += tokens
		}
	}
	return total
}

// Own is what a client sends by itself on every call, with no server.
type Own struct {
	// Tokens is an estimate in the model's tokens, and a floor: memory files,
	// skills and plugins add to it. It includes the model's one-off tool prompt.
	Tokens int
	// Known is false for a direct call and for a client that was not measured.
	Known bool
	// Borrowed is set when the client was measured with another model only.
	Borrowed bool
}

// Own returns the client's own prompt and tools.
func (s Setup) Own() Own {
	if !s.Client.Has(client.OwnCostPart) {
		return Own{}
	}
	own, measured := s.Client.Own(s.Model)
	tokens := s.ScaleText(own.Text) + s.ScaleTool(own.Tools) + s.Model.Overhead(s.Tokens)
	return Own{Tokens: tokens, Known: true, Borrowed: !measured}
}

// Own adds, where tool search is off, the client's own tools that it would have deferred.
func (s *Sheet) Own() Own {
	own := s.Setup.Own()
	if s.IsSearchOff() {
		own.Tokens += s.ScaleTool(s.Client.Loads.Search.OwnDeferred)
	}
	return own
}

// ToolPrompt returns the share of Overhead that is the model's one-off tool
// prompt. It is 0 where Own holds that prompt, as the client's tools bring it.
func (s Setup) ToolPrompt() int {
	if s.Client.Has(client.OwnCostPart) {
		return 0
	}
	return s.Model.Overhead(s.Tokens)
}

// ServerTools returns the share of Overhead that is tools which the client adds for
// the servers that are on, such as those for reading resources.
func (s *Sheet) ServerTools() int { return s.serverTools(s.OffersResources()) }

func (s Setup) serverTools(withResources bool) int {
	if withResources {
		return s.ScaleTool(s.Client.ServerTools + s.Client.ResourceTools)
	}
	return s.ScaleTool(s.Client.ServerTools)
}

// OffersResources reports whether a server with a tool on does.
func (s *Sheet) OffersResources() bool {
	for i, server := range s.Servers {
		if server.HasResources && s.Tallies[i].On.Tools > 0 {
			return true
		}
	}
	return false
}

// OnDemand returns the tokens of a row's tool when the model loads it by a
// search. A client may then cut less of a long description.
func (s *Sheet) OnDemand(row Row) int {
	setup := s.Setup
	setup.Client = s.Client.OnDemand(row.Tool)
	return setup.cost(s.ServerOf(row), client.Fate{Name: row.SentName, Omitted: row.Omitted}, row.Tool).Tokens
}
