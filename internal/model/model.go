// Package model knows the text that each model is sent for a tool, how to
// count it, and the model's window and prices.
package model

// Vendor groups models in the picker.
type Vendor string

// The vendors.
const (
	Anthropic Vendor = "Anthropic"
	OpenAI    Vendor = "OpenAI"
	Google    Vendor = "Google"
	Local     Vendor = "Local models"
	Tokenizer Vendor = "Plain JSON, exact"
)

// Vendors is every vendor, in the picker's order.
var Vendors = []Vendor{Anthropic, OpenAI, Google, Local, Tokenizer}

// Series is a line of models that clients and APIs treat alike.
type Series uint8

// The series. A local model or a tokenizer is of none.
const (
	NoSeries Series = iota
	Fable
	Opus
	Sonnet
	Haiku
	// Claude4 is Opus and Sonnet before 4.5.
	Claude4
	GPT4
	// GPT5 is those before GPT-5.5.
	GPT5
	GPT55
	// GPT6 includes GPT-5.6, which is cached alike and finds tools alike in Codex.
	GPT6
	Gemini25
	// Gemini3 includes the later ones.
	Gemini3
)

// Model is one row of the table.
type Model struct {
	ID, Name string
	Vendor   Vendor
	Series   Series
	Family   *Family
	// Chat is set for OpenAI's Chat Completions; the default is Responses.
	Chat bool
	// Runtime is that of a local model, if one was chosen.
	Runtime Runtime
	// Window is only a common setting for a local model or a tokenizer.
	Window int
	// Trained is the context length that a model's own file states, or 0.
	Trained int
	// Prices are those of PricesDate. To charge for anything, use PricesOn.
	Prices Prices
	// Borrows says whose rules stand in when no reported count covers the model.
	Borrows string
	// Relative is set if the table does not have the model. It names the row that
	// lent everything but ID and Name, which are as the user wrote them.
	Relative string

	change priceChange
	// prompt is the one-off cost beside the family's frame; chatPrompt is that
	// under Chat Completions.
	prompt, chatPrompt int
}
