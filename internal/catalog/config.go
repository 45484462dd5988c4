package catalog

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tare/internal/jsontree"
)

// Inspector starts MCP Inspector's command line.
const Inspector = "npx @modelcontextprotocol/inspector --cli"

// isServerEntry reports whether v says how to start or reach a server.
func isServerEntry(v *jsontree.Value) bool {
	return v.First("command", "url", "serverUrl", "httpUrl") != nil && !isToolArray(v.Get("tools"))
}

// configuredServers returns the server names of a client's config, or nil.
// Nothing else of it may be shown: keys stand in env, headers, args and URLs.
func configuredServers(v *jsontree.Value) []string {
	if v.Get("command") != nil && v.First("args", "env") != nil && isServerEntry(v) {
		return []string{cmp.Or(v.Key, "NAME")}
	}
	table := v.First("mcpServers", "mcp_servers", "context_servers", "servers", "mcp")
	if table == nil && v.Len() > 0 && !slices.ContainsFunc(v.Items, func(m jsontree.Value) bool { return !isServerEntry(&m) }) &&
		!slices.Contains(wrappers, v.Items[0].Key) {
		table = v // the table alone, copied from inside its file
	}
	var names []string
	for entry := range table.All() {
		if isToolArray(entry) || isToolArray(entry.Get("tools")) {
			return nil
		}
		if isServerEntry(entry) {
			names = append(names, cmp.Or(entry.Key, entry.Get("name").Str(), "NAME"))
		}
	}
	return names
}

// tomlServers returns the names in the [mcp_servers.NAME] lines of Codex's
// config, or nil.
func tomlServers(text string) []string {
	var names []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		rest, ok := strings.CutPrefix(strings.TrimSpace(line), "[mcp_servers.")
		if !ok || rest == "" {
			continue
		}
		ends := ".]"
		if rest[0] == '"' || rest[0] == '\'' {
			ends, rest = rest[:1], rest[1:]
		}
		if end := strings.IndexAny(rest, ends); end > 0 {
			names = append(names, rest[:end])
		}
	}
	return slices.Compact(names)
}

func configRefusal(names []string) *Refusal {
	r := &Refusal{
		Kind: Config,
		Cause: "this is a client configuration: it says how to start servers and holds no tool definitions. " +
			`With its servers saved under "mcpServers" in mcp.json, these commands save each server's list, ready to load:`,
		rank: rankConfig,
	}
	for _, name := range names[:min(len(names), 200)] {
		if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
			name = "NAME"
		}
		file := strings.Map(func(r rune) rune {
			if r == '/' || r == '\\' {
				return '_'
			}
			return r
		}, name)
		if file == "mcp" { // never write over the config
			file = "mcp-tools"
		}
		option := " --server "
		if strings.HasPrefix(name, "-") {
			option = " --server="
		}
		r.Commands = append(r.Commands, Inspector+" --config mcp.json"+option+shellQuote(name)+" --method tools/list > "+shellQuote(file+".json"))
	}
	return r
}

// shellQuote makes s one word of a POSIX shell.
func shellQuote(s string) string {
	if strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.") == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
