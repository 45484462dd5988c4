// Package model knows the text that each model is sent for a tool, how to
// count it, and the model's window and prices.
package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Vendor groups models in the picker.
type Vendor string

// The vendors.
const (
	Anthropic Vendor = "Anthropic"
	OpenAI    Vendor = "OpenAI"
	Local     Vendor = "Local models"
	Tokenizer Vendor = "Plain JSON, exact"
)

// PricesDate is the day of the table's prices and windows.
const PricesDate = "2026-10-15"

// Gemini says why Gemini is not in the table.
const Gemini = "there is no figure for Gemini: it uses another vocabulary, and the text it is sent for a tool is not established"

// Model is one row of the table.
type Model struct {
	ID, Name string
	Vendor   Vendor
	Family   *Family
	// Chat is set for OpenAI's Chat Completions; the default is Responses.
	Chat bool
	// Window is only a common setting for a local model or a tokenizer.
	Window int
	Prices Prices
	// Borrows says whose rules stand in when no reported count covers the model.
	Borrows string

	// prompt is the one-off cost beside the family's frame; chatPrompt is that
	// under Chat Completions.
	prompt, chatPrompt int
}

// Prices are in US dollars per million tokens; all zero means none.
type Prices struct {
	Input, Read, Write, Output float64
	// CacheMinimum is the shortest prompt that is cached.
	CacheMinimum int
	Long         Tier
}

// Tier reprices a whole request whose input is over a size.
type Tier struct {
	Over          int
	Input, Output float64 // factors
}

// For returns the prices of a request with that much input.
func (p Prices) For(input int) Prices {
	if p.Long.Over > 0 && input > p.Long.Over {
		p.Input, p.Read, p.Write, p.Output = p.Input*p.Long.Input, p.Read*p.Long.Input, p.Write*p.Long.Input, p.Output*p.Long.Output
	}
	return p
}

// Priced reports whether the model is paid for by the token.
func (m Model) Priced() bool { return m.Vendor == Anthropic || m.Vendor == OpenAI }

const (
	likeOpus5 = "Claude Opus 5's rules"
	likeGPT5  = "GPT-5's rules"
	million   = 1_000_000
)

var flat, haikuTier, gptTier = Tier{}, Tier{100_000, 5, 5}, Tier{272_000, 2, 1.5}

// All is the table: id, name, vendor, family, Chat, window, prices, borrowed
// rules, one-off prompts. docs/accuracy.md names the sources.
var All = []Model{
	{"claude-fable-5-1", "Claude Fable 5.1", Anthropic, claudeNew, false, million, Prices{10, 0.25, 12.5, 50, 512, flat}, "Claude Opus 5's rules and tool prompt", 286, 0},
	{"claude-opus-5-5", "Claude Opus 5.5", Anthropic, claudeNew, false, million, Prices{4, 0.2, 5, 20, 512, flat}, likeOpus5, 286, 0},
	{"claude-sonnet-5-5", "Claude Sonnet 5.5", Anthropic, claudeNew, false, million, Prices{2, 0.1, 2.5, 10, 512, flat}, likeOpus5, 286, 0},
	{"claude-haiku-5-5", "Claude Haiku 5.5", Anthropic, claudeNew, false, million, Prices{0.1, 0.01, 0.125, 0.5, 512, haikuTier}, likeOpus5, 286, 0},
	{"claude-opus-5", "Claude Opus 5", Anthropic, claudeNew, false, million, Prices{5, 0.5, 6.25, 25, 512, flat}, "", 286, 0},
	{"claude-sonnet-5", "Claude Sonnet 5", Anthropic, claudeNew, false, million, Prices{2, 0.2, 2.5, 10, 1024, flat}, "", 354, 0},
	{"claude-sonnet-4-6", "Claude Sonnet 4.6", Anthropic, claudeOld, false, million, Prices{3, 0.3, 3.75, 15, 1024, flat}, "", 497, 0},
	{"claude-haiku-4-5", "Claude Haiku 4.5", Anthropic, claudeOld, false, 200_000, Prices{1, 0.1, 1.25, 5, 4096, flat}, "", 496, 0},
	{"gpt-6-astra", "GPT-6 Astra", OpenAI, gpt, false, 1_050_000, Prices{10, 1, 12.5, 50, 1024, gptTier}, likeGPT5, 3, 85},
	{"gpt-6.1-sol", "GPT-6.1 Sol", OpenAI, gpt, false, 1_050_000, Prices{2, 0.1, 2.5, 10, 1024, gptTier}, likeGPT5, 3, 85},
	{"gpt-6-luna", "GPT-6 Luna", OpenAI, gpt, false, 1_050_000, Prices{0.1, 0.01, 0.125, 0.5, 1024, gptTier}, likeGPT5, 3, 85},
	{"gpt-5.5", "GPT-5.5", OpenAI, gpt, false, million, Prices{5, 0.5, 5, 30, 1024, gptTier}, "", 3, 85},
	{"gpt-5.4-mini", "GPT-5.4 mini", OpenAI, gpt, false, 400_000, Prices{0.75, 0.075, 0.75, 4.5, 1024, flat}, "GPT-5.4's rules", 3, 85},
	{"gpt-4.1", "GPT-4.1", OpenAI, gpt, false, million, Prices{2, 0.5, 2, 8, 1024, flat}, "", -3, -1},
	{"gpt-4o", "GPT-4o", OpenAI, gpt, false, 128_000, Prices{2.5, 1.25, 2.5, 10, 1024, flat}, "", -3, -1},
	{"qwen3", "Qwen3", Local, qwen, false, 32_768, Prices{}, "", 82, 0},
	{"llama3.1", "Llama 3.1", Local, llama, false, 32_768, Prices{}, "", 56, 0},
	{"local", "Another local model", Local, qwen, false, 32_768, Prices{}, "Qwen3's rules", 82, 0},
	{"o200k", "o200k", Tokenizer, plainO200k, false, 200_000, Prices{}, "", 0, 0},
	{"cl100k", "cl100k", Tokenizer, plainCl100k, false, 200_000, Prices{}, "", 0, 0},
}

// Find returns the model with an id. The api is "chat", "responses" or empty,
// and matters only to OpenAI's models.
func Find(id, api string) (Model, error) {
	if api != "" && api != "chat" && api != "responses" {
		return Model{}, fmt.Errorf("unknown API %q; choose responses or chat", api)
	}
	i := slices.IndexFunc(All, func(m Model) bool { return m.ID == id })
	switch {
	case i >= 0:
		m := All[i]
		m.Chat = m.Vendor == OpenAI && api == "chat"
		return m, nil
	case strings.HasPrefix(strings.ToLower(id), "gemini"):
		return Model{}, errors.New(Gemini)
	}
	ids := make([]string, len(All))
	for i, m := range All {
		ids[i] = m.ID
	}
	return Model{}, fmt.Errorf("unknown model %q; choose one of %s", id, strings.Join(ids, ", "))
}
