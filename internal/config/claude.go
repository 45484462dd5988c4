package config

import (
	"slices"
	"strings"
)

// claudeSwitches are Claude Code's: rules in its settings files, which add up.
type claudeSwitches struct{}

// stopLists returns the lists that can stop a server. One of the two keys holds
// only for the servers of .mcp.json.
func (claudeSwitches) stopLists(r reading, s server) []list {
	var lists []list
	keys := []string{"disabledMcpServers"}
	if len(s.slots) == 0 || !isClaudeState(s.home().file) {
		lists = r.lists("disabledMcpjsonServers")
		keys = append(keys, "disabledMcpjsonServers")
	}
	project := claudeProject(r, s)
	if project == anyProject {
		return lists
	}
	for _, key := range keys {
		lists = append(lists, r.lists("projects", project, key)...)
	}
	return lists
}

// isClaudeState reports whether a file is ~/.claude.json.
func isClaudeState(f *File) bool {
	return f.get("projects") != nil || strings.HasSuffix(f.Path, ".claude.json")
}

// claudeProject returns the key under "projects" that holds for a server.
func claudeProject(r reading, s server) string {
	if len(s.slots) > 0 && s.home().path[0] == "projects" {
		return s.home().path[1]
	}
	for _, f := range r.Files {
		if keys := f.projects(r.Project); r.Project != anyProject && keys != nil {
			return keys[0]
		}
	}
	return strings.ReplaceAll(r.Project, `\`, "/")
}

func (c claudeSwitches) stopped(r reading, s server) bool { return anyHas(c.stopLists(r, s), s.name) }

func (claudeSwitches) hides(r reading, s server) func(string) bool {
	exact := map[string]bool{}
	var patterns []string
	for _, l := range r.lists("permissions", "deny") {
		for _, rule := range l.names() {
			pattern := claudePattern(rule)
			if strings.Contains(pattern, "*") {
				patterns = append(patterns, pattern)
			}
			exact[pattern] = true
		}
	}
	return func(tool string) bool {
		name := r.toolName(s.name, tool)
		return exact[name] || slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
	}
}

// claudePattern spells out that the rule mcp__gh means mcp__gh__*.
func claudePattern(rule string) string {
	server, found := strings.CutPrefix(rule, "mcp__")
	if found && !strings.Contains(server, "__") && !strings.Contains(server, "*") {
		return rule + "__*"
	}
	return rule
}
