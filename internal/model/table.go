package model

const (
	likeOpus5       = "Claude Opus 5's rules"
	likeOpus5Prompt = "Claude Opus 5's rules and tool prompt"
	likeSonnet4     = "Claude Sonnet 4's rules"
	likeGPT5        = "GPT-5's rules"
	likeGemini3     = "Gemini 3's rules"
	million         = 1_000_000
)

var (
	haikuTier = Tier{Over: 100_000, Input: 5, Output: 5}
	gptTier   = Tier{Over: 272_000, Input: 2, Output: 1.5}
	over200k  = Tier{Over: 200_000, Input: 2, Output: 1.5}

	flashOfferEnds = priceChange{from: "2027-01-01", factor: 2}
)

// claude completes a row with what holds for all of Anthropic's models.
func claude(m Model) Model {
	m.Vendor = Anthropic
	m.Prices.Write, m.Prices.WriteHour = 1.25*m.Prices.Input, 2*m.Prices.Input
	return m
}

// openAI completes a row with what follows from its series. Two reported effects
// are not counted: before GPT-5, Chat Completions costs 4 tokens more without a
// system message, and on GPT-5 Responses, parallel_tool_calls: false adds 78.
func openAI(m Model) Model {
	m.Vendor, m.Family = OpenAI, gpt
	m.prompt, m.chatPrompt = 3, 85
	m.Prices.Write, m.Prices.CacheMinimum = m.Prices.Input, 1024
	switch m.Series {
	case GPT4:
		m.prompt, m.chatPrompt = -3, -1
	case GPT6:
		m.Prices.Write *= 1.25
	}
	return m
}

// gemini completes a row with what follows from its series.
func gemini(m Model) Model {
	m.Vendor, m.Family = Google, gemini3
	m.Prices.Write = m.Prices.Input
	if m.Series == Gemini25 {
		m.Family = gemini25
	}
	return m
}

// All is the models that the picker offers, in its order. docs/accuracy.md names
// the sources. Saved workspaces hold these ids, so a row is never removed.
//
// These figures, here and in older, depart from those sources:
//   - Gemini 2.5 Pro keeps its prices of 2026-10-15, since the newer data gives it
//     those of a Flash model.
//   - The windows of Gemini's Pro models are the limits that Gemini CLI applies.
//   - OpenAI's Pro models have no price for a cached read, so it costs the same as input.
//   - The cache minimums of Claude 5.5 and Fable 5.1 are second-hand. Those of the
//     other Opus and Fable models, of Sonnet 4, 4.5 and 5.6, and of Gemini's
//     Flash-Lite, 3 Pro and 4 models other than Argon are assumed.
var All = []Model{
	claude(Model{ID: "claude-fable-5-2", Name: "Claude Fable 5.2", Series: Fable, Family: claudeNew,
		Prices: Prices{Input: 8, Read: 0.2, Output: 40, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5Prompt}),
	claude(Model{ID: "claude-opus-5-6", Name: "Claude Opus 5.6", Series: Opus, Family: claudeNew,
		Prices: Prices{Input: 4, Read: 0.2, Output: 20, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5Prompt}),
	claude(Model{ID: "claude-sonnet-5-6", Name: "Claude Sonnet 5.6", Series: Sonnet, Family: claudeNew,
		Prices: Prices{Input: 2, Read: 0.1, Output: 10, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5Prompt}),
	claude(Model{ID: "claude-fable-5-1", Name: "Claude Fable 5.1", Series: Fable, Family: claudeNew,
		Prices: Prices{Input: 10, Read: 0.25, Output: 50, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5Prompt}),
	claude(Model{ID: "claude-opus-5-5", Name: "Claude Opus 5.5", Series: Opus, Family: claudeNew,
		Prices: Prices{Input: 4, Read: 0.2, Output: 20, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5}),
	claude(Model{ID: "claude-sonnet-5-5", Name: "Claude Sonnet 5.5", Series: Sonnet, Family: claudeNew,
		Prices: Prices{Input: 2, Read: 0.1, Output: 10, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5}),
	claude(Model{ID: "claude-haiku-5-5", Name: "Claude Haiku 5.5", Series: Haiku, Family: claudeNew,
		Prices: Prices{Input: 0.1, Read: 0.01, Output: 0.5, CacheMinimum: 512, Long: haikuTier},
		Window: million, prompt: 286, Borrows: likeOpus5}),
	claude(Model{ID: "claude-opus-5", Name: "Claude Opus 5", Series: Opus, Family: claudeNew,
		Prices: Prices{Input: 5, Read: 0.5, Output: 25, CacheMinimum: 512}, Window: million, prompt: 286}),
	claude(Model{ID: "claude-sonnet-5", Name: "Claude Sonnet 5", Series: Sonnet, Family: claudeNew,
		Prices: Prices{Input: 2, Read: 0.2, Output: 10, CacheMinimum: 1024}, Window: million, prompt: 354}),
	claude(Model{ID: "claude-sonnet-4-6", Name: "Claude Sonnet 4.6", Series: Sonnet, Family: claudeOld,
		Prices: Prices{Input: 3, Read: 0.3, Output: 15, CacheMinimum: 1024}, Window: million, prompt: 497}),
	claude(Model{ID: "claude-haiku-4-5", Name: "Claude Haiku 4.5", Series: Haiku, Family: claudeOld,
		Prices: Prices{Input: 1, Read: 0.1, Output: 5, CacheMinimum: 4096}, Window: 200_000, prompt: 496}),
	openAI(Model{ID: "gpt-6.3-astra", Name: "GPT-6.3 Astra", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 8, Read: 0.4, Output: 40, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-6.2-astra", Name: "GPT-6.2 Astra", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 8, Read: 0.4, Output: 40, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-6.2-sol", Name: "GPT-6.2 Sol", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 2, Read: 0.1, Output: 10, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-6.1-terra", Name: "GPT-6.1 Terra", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 1, Read: 0.05, Output: 5, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-6-astra", Name: "GPT-6 Astra", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 10, Read: 1, Output: 50, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-6.1-sol", Name: "GPT-6.1 Sol", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 2, Read: 0.1, Output: 10, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-6-luna", Name: "GPT-6 Luna", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 0.1, Read: 0.01, Output: 0.5, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.5", Name: "GPT-5.5", Series: GPT55, Window: million,
		Prices: Prices{Input: 5, Read: 0.5, Output: 30, Long: gptTier}}),
	openAI(Model{ID: "gpt-5.4-mini", Name: "GPT-5.4 mini", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 0.75, Read: 0.075, Output: 4.5}, Borrows: "GPT-5.4's rules"}),
	openAI(Model{ID: "gpt-4.1", Name: "GPT-4.1", Series: GPT4, Window: million,
		Prices: Prices{Input: 2, Read: 0.5, Output: 8}}),
	openAI(Model{ID: "gpt-4o", Name: "GPT-4o", Series: GPT4, Window: 128_000,
		Prices: Prices{Input: 2.5, Read: 1.25, Output: 10}}),
	gemini(Model{ID: "gemini-4-argon", Name: "Gemini 4 Argon", Series: Gemini3, Window: 1_048_576,
		Prices: Prices{Input: 4, Read: 0.2, Output: 20, CacheMinimum: 4096}, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-4-carbon", Name: "Gemini 4 Carbon", Series: Gemini3, Window: 1_048_576,
		Prices: Prices{Input: 4, Read: 0.2, Output: 20, CacheMinimum: 4096}, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-4-neon", Name: "Gemini 4 Neon", Series: Gemini3, Window: 1_048_576,
		Prices: Prices{Input: 3, Read: 0.15, Output: 15, CacheMinimum: 4096}, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-4-hydrogen", Name: "Gemini 4 Hydrogen", Series: Gemini3, Window: 1_048_576,
		Prices: Prices{Input: 1.5, Read: 0.075, Output: 7.5, CacheMinimum: 4096}, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-3.8-flash", Name: "Gemini 3.8 Flash", Series: Gemini3, Window: million,
		Prices: Prices{Input: 0.75, Read: 0.075, Output: 3.75, CacheMinimum: 4096},
		change: flashOfferEnds, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-3.7-flash", Name: "Gemini 3.7 Flash", Series: Gemini3, Window: million,
		Prices: Prices{Input: 0.75, Read: 0.075, Output: 3.75, CacheMinimum: 4096},
		change: flashOfferEnds, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-3.6-flash", Name: "Gemini 3.6 Flash", Series: Gemini3, Window: million,
		Prices: Prices{Input: 0.75, Read: 0.075, Output: 3.75, CacheMinimum: 4096}, change: flashOfferEnds}),
	gemini(Model{ID: "gemini-3.5-flash", Name: "Gemini 3.5 Flash", Series: Gemini3, Window: million,
		Prices: Prices{Input: 1.5, Read: 0.15, Output: 9, CacheMinimum: 4096}}),
	gemini(Model{ID: "gemini-3.5-flash-lite", Name: "Gemini 3.5 Flash-Lite", Series: Gemini3, Window: million,
		Prices: Prices{Input: 0.3, Read: 0.03, Output: 2.5, CacheMinimum: 4096}, Borrows: likeGemini3}),
	gemini(Model{ID: "gemini-3.1-pro-preview", Name: "Gemini 3.1 Pro Preview", Series: Gemini3, Window: 1_048_576,
		Prices: Prices{Input: 2, Read: 0.2, Output: 12, CacheMinimum: 4096, Long: over200k}}),
	gemini(Model{ID: "gemini-3.1-flash-lite", Name: "Gemini 3.1 Flash-Lite", Series: Gemini3, Window: million,
		Prices: Prices{Input: 0.25, Read: 0.025, Output: 1.5, CacheMinimum: 4096}}),
	gemini(Model{ID: "gemini-3-flash-preview", Name: "Gemini 3 Flash Preview", Series: Gemini3, Window: million,
		Prices: Prices{Input: 0.5, Read: 0.05, Output: 3, CacheMinimum: 1024}}),
	gemini(Model{ID: "gemini-2.5-pro", Name: "Gemini 2.5 Pro", Series: Gemini25, Window: 1_048_576,
		Prices: Prices{Input: 1.25, Read: 0.125, Output: 10, CacheMinimum: 2048, Long: over200k}}),
	gemini(Model{ID: "gemini-2.5-flash", Name: "Gemini 2.5 Flash", Series: Gemini25, Window: 1_048_576,
		Prices: Prices{Input: 0.3, Read: 0.03, Output: 2.5, CacheMinimum: 2048}}),
	{
		ID: "qwen3", Name: "Qwen3", Vendor: Local, Family: qwen, Window: 32_768,
		prompt: 82,
	},
	{
		ID: "llama3.1", Name: "Llama 3.1", Vendor: Local, Family: llama, Window: 32_768,
		prompt: 56,
	},
	{
		ID: AnotherLocal, Name: "Another local model", Vendor: Local, Family: qwen, Window: 32_768,
		Borrows: "Qwen3's rules",
		prompt:  82,
	},
	{ID: "o200k", Name: "o200k", Vendor: Tokenizer, Family: plainO200k, Window: 200_000},
	{ID: "cl100k", Name: "cl100k", Vendor: Tokenizer, Family: plainCl100k, Window: 200_000},
}

// older is the models that only a config, a log or a flag names.
var older = []Model{
	claude(Model{ID: "claude-sonnet-4-5", Name: "Claude Sonnet 4.5", Series: Sonnet, Family: claudeOld,
		Prices: Prices{Input: 3, Read: 0.3, Output: 15, CacheMinimum: 1024, Long: over200k},
		Window: 200_000, prompt: 496}),
	claude(Model{ID: "claude-sonnet-4-0", Name: "Claude Sonnet 4", Series: Claude4, Family: claudeOld,
		Prices: Prices{Input: 3, Read: 0.3, Output: 15, CacheMinimum: 1024}, Window: 200_000, prompt: 313}),
	claude(Model{ID: "claude-opus-4-8", Name: "Claude Opus 4.8", Series: Opus, Family: claudeNew,
		Prices: Prices{Input: 5, Read: 0.5, Output: 25, CacheMinimum: 1024},
		Window: million, prompt: 290, Borrows: likeOpus5}),
	claude(Model{ID: "claude-opus-4-7", Name: "Claude Opus 4.7", Series: Opus, Family: claudeNew,
		Prices: Prices{Input: 5, Read: 0.5, Output: 25, CacheMinimum: 1024}, Window: million, prompt: 675}),
	claude(Model{ID: "claude-opus-4-6", Name: "Claude Opus 4.6", Series: Opus, Family: claudeOld,
		Prices: Prices{Input: 5, Read: 0.5, Output: 25, CacheMinimum: 4096},
		Window: million, prompt: 497, Borrows: likeSonnet4}),
	claude(Model{ID: "claude-opus-4-5", Name: "Claude Opus 4.5", Series: Opus, Family: claudeOld,
		Prices: Prices{Input: 5, Read: 0.5, Output: 25, CacheMinimum: 4096},
		Window: 200_000, prompt: 496, Borrows: likeSonnet4}),
	claude(Model{ID: "claude-opus-4-1", Name: "Claude Opus 4.1", Series: Claude4, Family: claudeOld,
		Prices: Prices{Input: 15, Read: 1.5, Output: 75, CacheMinimum: 1024},
		Window: 200_000, prompt: 313, Borrows: likeSonnet4}),
	claude(Model{ID: "claude-opus-4-0", Name: "Claude Opus 4", Series: Claude4, Family: claudeOld,
		Prices: Prices{Input: 15, Read: 1.5, Output: 75, CacheMinimum: 1024},
		Window: 200_000, prompt: 313, Borrows: likeSonnet4}),
	claude(Model{ID: "claude-fable-5", Name: "Claude Fable 5", Series: Fable, Family: claudeNew,
		Prices: Prices{Input: 10, Read: 1, Output: 50, CacheMinimum: 512},
		Window: million, prompt: 286, Borrows: likeOpus5Prompt}),
	openAI(Model{ID: "gpt-6-sol", Name: "GPT-6 Sol", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 2, Read: 0.2, Output: 10, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.6-terra", Name: "GPT-5.6 Terra", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 2, Read: 0.2, Output: 12, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.6-sol", Name: "GPT-5.6 Sol", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 5, Read: 0.5, Output: 30, Long: gptTier}}),
	openAI(Model{ID: "gpt-5.6-luna", Name: "GPT-5.6 Luna", Series: GPT6, Window: 1_050_000,
		Prices: Prices{Input: 0.2, Read: 0.02, Output: 1.2, Long: gptTier}}),
	openAI(Model{ID: "gpt-5.5-pro", Name: "GPT-5.5 Pro", Series: GPT55, Window: million,
		Prices: Prices{Input: 30, Read: 30, Output: 180, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.4-pro", Name: "GPT-5.4 Pro", Series: GPT5, Window: 1_050_000,
		Prices: Prices{Input: 30, Read: 30, Output: 180, Long: gptTier}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.4-nano", Name: "GPT-5.4 nano", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 0.2, Read: 0.02, Output: 1.25}}),
	openAI(Model{ID: "gpt-5.4", Name: "GPT-5.4", Series: GPT5, Window: 1_050_000,
		Prices: Prices{Input: 2.5, Read: 0.25, Output: 15, Long: gptTier}}),
	openAI(Model{ID: "gpt-5.3-codex", Name: "GPT-5.3 Codex", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 1.75, Read: 0.175, Output: 14}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.3", Name: "GPT-5.3", Series: GPT5, Window: 128_000,
		Prices: Prices{Input: 1.75, Read: 0.175, Output: 14}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.2-pro", Name: "GPT-5.2 Pro", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 21, Read: 21, Output: 168}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.2", Name: "GPT-5.2", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 1.75, Read: 0.175, Output: 14}}),
	openAI(Model{ID: "gpt-5.1-codex-mini", Name: "GPT-5.1 Codex mini", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 0.25, Read: 0.025, Output: 2}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5.1", Name: "GPT-5.1", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 1.25, Read: 0.125, Output: 10}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5-pro", Name: "GPT-5 Pro", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 15, Read: 15, Output: 120}, Borrows: likeGPT5}),
	openAI(Model{ID: "gpt-5-nano", Name: "GPT-5 nano", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 0.05, Read: 0.005, Output: 0.4}}),
	openAI(Model{ID: "gpt-5-mini", Name: "GPT-5 mini", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 0.25, Read: 0.025, Output: 2}}),
	openAI(Model{ID: "gpt-5", Name: "GPT-5", Series: GPT5, Window: 400_000,
		Prices: Prices{Input: 1.25, Read: 0.125, Output: 10}}),
	openAI(Model{ID: "gpt-4o-mini", Name: "GPT-4o mini", Series: GPT4, Window: 128_000,
		Prices: Prices{Input: 0.15, Read: 0.075, Output: 0.6}}),
	openAI(Model{ID: "gpt-4.1-nano", Name: "GPT-4.1 nano", Series: GPT4, Window: million,
		Prices: Prices{Input: 0.1, Read: 0.025, Output: 0.4}}),
	openAI(Model{ID: "gpt-4.1-mini", Name: "GPT-4.1 mini", Series: GPT4, Window: million,
		Prices: Prices{Input: 0.4, Read: 0.1, Output: 1.6}}),
	gemini(Model{ID: "gemini-3-pro-preview", Name: "Gemini 3 Pro Preview", Series: Gemini3, Window: 1_048_576,
		Prices: Prices{Input: 2, Read: 0.2, Output: 12, CacheMinimum: 4096, Long: over200k}}),
	gemini(Model{ID: "gemini-2.5-flash-lite", Name: "Gemini 2.5 Flash-Lite", Series: Gemini25, Window: million,
		Prices: Prices{Input: 0.1, Read: 0.01, Output: 0.4, CacheMinimum: 2048}}),
}
