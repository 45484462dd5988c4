package catalog

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/jsontree"
)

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
	isOther := func(m jsontree.Value) bool { return !isServerEntry(&m) }
	if table == nil && v.Len() > 0 && !slices.ContainsFunc(v.Items, isOther) &&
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
	return &Refusal{
		Kind: Config,
		Cause: "this is a client configuration: it says how to start servers and holds no tool definitions. " +
			"Run `tare scan CONFIG` on its file to get their lists. " + withoutInstalling,
		Commands: inspectEach(names),
		rank:     rankConfig,
	}
}
