package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tare/internal/base/display"
	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/model"
)

// Target is someone whom a server has to satisfy: the protocol, a provider or a client.
type Target struct {
	// ID is released.
	ID, Name string

	modelID string
	client  client.Client
}

// protocol is the id of MCP itself, and anyModel that of the model for a client that takes any.
const protocol, anyModel = "mcp", "claude-sonnet-5-5"

// Targets has the protocol, each provider's API, and each client with its usual model.
func Targets() []Target {
	targets := []Target{
		{ID: protocol, Name: "MCP itself", modelID: "o200k"},
		{ID: "anthropic", Name: "Anthropic", modelID: anyModel},
		{ID: "openai", Name: "OpenAI", modelID: "gpt-5.5"},
		{ID: "openai-gpt-4", Name: "OpenAI (GPT-4)", modelID: "gpt-4.1"},
		{ID: "google", Name: "Google", modelID: "gemini-3.8-flash"},
		{ID: "llama.cpp", Name: "llama.cpp", modelID: "qwen3"},
	}
	for _, c := range clients.All {
		targets = append(targets, Target{ID: c.ID, Name: c.Name, modelID: cmp.Or(c.UsualModel, anyModel), client: c})
	}
	return targets
}

func (t Target) model() model.Model {
	m, _ := model.Find(t.modelID, "") // each is in the table
	return m
}

// CheckTargets returns an error unless each id is a target's.
func CheckTargets(ids []string) error {
	var known []string
	for _, t := range Targets() {
		known = append(known, t.ID)
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return fmt.Errorf(`there is no target "%s"; choose from %s`, display.Name(id), strings.Join(known, ", "))
		}
	}
	return nil
}
