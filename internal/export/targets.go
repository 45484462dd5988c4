package export

import (
	"slices"
	"strings"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/jsontree"
)

const (
	docsOnly    = "This syntax comes from documentation alone."
	intoEntries = "Add the new key to each server's existing entry, and keep the rest of the entry."
)

// Targets is the table. docs/clients.md names the sources.
var Targets = []Target{
	{client.ClaudeCode, "Claude Code", ".claude/settings.json or ~/.claude/settings.json", "claude-settings.fragment.json",
		"Add these entries to permissions.deny, and keep those already there.",
		"Claude Code defers tools by default, so switching one off saves only its line in the roster. " + docsOnly, claudeCode},
	{client.Codex, "Codex", "~/.codex/config.toml", "codex-config.fragment.toml",
		"Put each line under the server's existing heading. Do not add the heading again: TOML forbids that, and Codex will not start.",
		"Codex defers tools by default, so switching one off saves nothing up front.", codex},
	{"gemini-cli", "Gemini CLI", ".gemini/settings.json or ~/.gemini/settings.json", "gemini-settings.fragment.json", intoEntries, "", gemini},
	{"vscode", "VS Code", ".github/agents/NAME.agent.md", "tare.agent.md",
		"Use this as the file's front matter, then choose that agent in chat. It lists what to keep, so add the built-in tools and other servers that you use.",
		docsOnly, vsCode},
	{"opencode", "OpenCode", "opencode.json", "opencode.fragment.json", `Add these at the end of "permission": the last rule that matches wins.`, "", openCode},
	{client.AnythingLLM, "AnythingLLM", "plugins/anythingllm_mcp_servers.json in its storage folder", "anythingllm.fragment.json", intoEntries,
		"AnythingLLM sends only its best 15 tools each turn, so above 15 switching off saves little.", anythingLLM},
	{"lm-studio", "LM Studio (REST API)", "the body of the chat request", "lm-studio.fragment.json",
		`Replace these servers' entries in "integrations". Each lists what to keep.`,
		docsOnly + " That the other definitions leave the prompt is not verified, and mcp.json has no documented key for a tool.", lmStudio},
	{"anthropic-api", "Anthropic API", "the body of the Messages request", "anthropic.fragment.json",
		`Replace these servers' entries in "tools". It needs the beta header mcp-client-2025-11-20.`, docsOnly + " The saving is not measured.", anthropicAPI},
	{"openai-api", "OpenAI API", "the body of the Responses request", "openai.fragment.json",
		`Add allowed_tools to each server's entry in "tools", and keep its server_url. The allowed_tools under tool_choice is another thing, and saves nothing.`,
		docsOnly + " The saving is not measured.", openAIAPI},
	{"mcpproxy", "MCPProxy", "its JSON config", "mcpproxy.fragment.json", intoEntries + " It cannot stand beside enabled_tools.",
		"This hides tools from MCPProxy's search. Its menu stays the same, so nothing is saved up front.", mcpProxy},
}

func cleanedBy(id string) spelling {
	c, _ := client.Find(id)
	return func(server, tool string) (string, string) { return "", c.ToolName(server, tool) }
}

func claudeCode(w *writer) string {
	spell := cleanedBy(client.ClaudeCode)
	prefixes := make([]string, len(w.servers))
	for i, s := range w.servers {
		_, prefixes[i] = spell(s.Name, "")
	}
	var deny []string
	w.denied(spell, func(s catalog.Server, names []string) {
		// The wildcard of server a would also catch the tools of a server a__b.
		_, prefix := spell(s.Name, "")
		overlaps := 0
		for i := 0; i < len(prefixes) && len(prefixes) <= 1000; i++ { // past that, naming each tool is quicker
			if other := prefixes[i]; strings.HasPrefix(other, prefix) || strings.HasPrefix(prefix, other) {
				overlaps++
			}
		}
		if allOff(s) && overlaps == 1 {
			names = []string{prefix + "*"}
		}
		deny = append(deny, names...)
	})
	return document(object("permissions", list("deny", deny)))
}

func codex(w *writer) string {
	var tables []string
	w.denied(rawName, func(s catalog.Server, names []string) {
		key := s.Name
		if strings.Trim(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") != "" {
			key = quoted(key)
		}
		line := "enabled = false"
		if !allOff(s) {
			line = "disabled_tools = [\n" + quotedLines("  ", names, ",") + "]"
		}
		tables = append(tables, "[mcp_servers."+key+"]\n"+line+"\n")
	})
	return strings.Join(tables, "\n")
}

func quotedLines(before string, names []string, after string) string {
	var b strings.Builder
	for _, name := range names {
		b.WriteString(before + quoted(name) + after + "\n")
	}
	return b.String()
}

func gemini(w *writer) string {
	var entries []jsontree.Value
	w.denied(rawName, func(s catalog.Server, names []string) {
		names = slices.DeleteFunc(names, func(name string) bool {
			if strings.Contains(name, "$") {
				w.refuse(s, name, "stays on: Gemini CLI would read the $ in its name as a variable")
			}
			return strings.Contains(name, "$")
		})
		entries = append(entries, object(s.Name, list("excludeTools", names)))
	})
	return document(object("mcpServers", entries...))
}

func vsCode(w *writer) string {
	w.denied(rawName, func(catalog.Server, []string) {})
	var keep []string
	for _, s := range w.servers {
		switch {
		case strings.ContainsAny(s.Name, "*/"):
			w.refuse(s, "", "is left out, so all its tools are off: VS Code would read the * or / in its name as syntax")
		case s.OffTools() == nil:
			keep = append(keep, s.Name+"/*")
		default:
			w.warnPartial(s)
			for _, name := range kept(s) {
				if strings.ContainsAny(name, "*/") {
					w.refuse(s, name, "is left out, so it is off: VS Code would read the * or / in its name as syntax")
				} else {
					keep = append(keep, s.Name+"/"+name)
				}
			}
		}
	}
	if keep == nil {
		return "---\ntools: []\n---\n"
	}
	return "---\ntools:\n" + quotedLines("  - ", keep, "") + "---\n"
}

func (w *writer) warnPartial(s catalog.Server) {
	if s.Partial {
		w.refuse(s, "", "has further pages, and a list of what to keep switches their tools off too")
	}
}

func openCode(w *writer) string {
	var rules []jsontree.Value
	w.denied(cleanedBy("opencode"), func(_ catalog.Server, names []string) {
		for _, name := range names {
			rules = append(rules, text(name, "deny"))
		}
	})
	return document(object("permission", rules...))
}

func anythingLLM(w *writer) string {
	var entries []jsontree.Value
	w.denied(rawName, func(s catalog.Server, names []string) {
		entries = append(entries, object(s.Name, object("anythingllm", list("suppressedTools", names))))
	})
	return document(object("mcpServers", entries...))
}

// entries writes an array with an entry for each server that has a tool off.
func (w *writer) entries(key string, entry func(catalog.Server, []string) []jsontree.Value) string {
	var all []jsontree.Value
	w.denied(rawName, func(s catalog.Server, names []string) {
		if members := entry(s, names); members != nil {
			all = append(all, jsontree.NewObject(members...))
		}
	})
	w.wrote = all != nil
	return document(jsontree.NewArray(all...).As(key))
}

// keepList adds allowed_tools to an entry. An empty one might mean no filter.
func (w *writer) keepList(s catalog.Server, members ...jsontree.Value) []jsontree.Value {
	if kept(s) == nil {
		w.refuse(s, "", "has every tool off: remove its entry from the request")
		return nil
	}
	w.warnPartial(s)
	return append(members, list("allowed_tools", kept(s)))
}

func lmStudio(w *writer) string {
	return w.entries("integrations", func(s catalog.Server, _ []string) []jsontree.Value {
		return w.keepList(s, text("type", "plugin"), text("id", "mcp/"+s.Name))
	})
}

func openAIAPI(w *writer) string {
	return w.entries("tools", func(s catalog.Server, _ []string) []jsontree.Value {
		return w.keepList(s, text("type", "mcp"), text("server_label", s.Name))
	})
}

func anthropicAPI(w *writer) string {
	return w.entries("tools", func(s catalog.Server, names []string) []jsontree.Value {
		configs := jsontree.ArrayOf(names, func(name string) jsontree.Value { return object(name, jsontree.NewBool(false).As("enabled")) })
		return []jsontree.Value{text("type", "mcp_toolset"), text("mcp_server_name", s.Name), object("configs", configs.Items...)}
	})
}

func mcpProxy(w *writer) string {
	return w.entries("mcpServers", func(s catalog.Server, names []string) []jsontree.Value {
		return []jsontree.Value{text("name", s.Name), list("disabled_tools", names)}
	})
}
