package config

import (
	"slices"
	"strings"

	"tare/internal/filename"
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
		if projects := f.projects(r.Project); r.Project != anyProject && len(projects) > 0 {
			return projects[0].Key
		}
	}
	return filename.Slashed(r.Project)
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

func (claudeSwitches) standAlone() bool { return true }

// isPersonal reports whether a server is defined for all of a user's projects.
func isPersonal(s server) bool {
	return len(s.slots) > 0 && isClaudeState(s.home().file) && s.home().path[0] != "projects"
}

// claudeSettings returns the file for a server's new rules: if there is a choice,
// one that holds wherever the server does. Without any it notes so, and returns
// nil.
func claudeSettings(e *editor, w wish) *File {
	scope, usual := ProjectScope, ".claude/settings.json"
	if isPersonal(w.server) {
		scope, usual = UserScope, "~/.claude/settings.json"
	}
	settings := filter(e.Files, func(f *File) bool {
		return !isClaudeState(f) && f.get("mcpServers") == nil && !strings.HasSuffix(f.Path, ".mcp.json")
	})
	if fitting := filter(settings, func(f *File) bool { return f.Scope == scope }); len(fitting) > 0 {
		settings = fitting
	}
	if len(settings) == 0 {
		e.need(w, usual)
		return nil
	}
	return settings[len(settings)-1]
}

func denyList(f *File) list { return list{file: f, path: []string{"permissions", "deny"}} }

func (c claudeSwitches) stop(e *editor, w wish) {
	isKnown := len(w.slots) > 0
	if isKnown && isClaudeState(w.home().file) {
		c.stopInProject(e, w)
	} else if settings := claudeSettings(e, w); settings != nil {
		e.add(list{file: settings, path: []string{"disabledMcpjsonServers"}}, w.name)
	}
	if isKnown && !isPersonal(w.server) {
		return
	}
	// Neither key stops such a server everywhere, so its tools are denied too.
	settings := claudeSettings(e, w)
	switch {
	case settings == nil:
	case overlaps(e.prefix, w.name, e.serverNames()):
		c.hide(e, w, w.off)
	default:
		e.add(denyList(settings), e.prefix(w.name)+"*")
	}
	if !isKnown {
		e.note("disabledMcpjsonServers stops only the servers of .mcp.json. Stop any other with /mcp in Claude Code.")
	}
}

func (claudeSwitches) stopInProject(e *editor, w wish) {
	project := claudeProject(e.reading, w.server)
	if project == anyProject {
		return
	}
	e.add(list{file: w.home().file, path: []string{"projects", project, "disabledMcpServers"}}, w.name)
	if isPersonal(w.server) {
		e.note("Claude Code stops a server for one project at a time. In others, the tools of %s are off "+
			"but its instructions are still sent.", shown(w.name))
	}
}

func (c claudeSwitches) start(e *editor, w wish) {
	for _, l := range c.stopLists(e.reading, w.server) {
		e.remove(l, w.name)
	}
}

func (claudeSwitches) hide(e *editor, w wish, tools []string) {
	if settings := claudeSettings(e, w); settings != nil {
		e.add(denyList(settings), spelled(e.toolName, w.name, tools)...)
	}
}

// show also takes away a wildcard, if it holds for this server alone.
func (claudeSwitches) show(e *editor, w wish, tools []string) {
	names := spelled(e.toolName, w.name, tools)
	isAlone := !overlaps(e.prefix, w.name, e.serverNames())
	for _, l := range e.lists("permissions", "deny") {
		wildcards := filter(l.names(), func(rule string) bool {
			pattern := claudePattern(rule)
			return isAlone && strings.Contains(pattern, "*") && strings.HasPrefix(pattern, e.prefix(w.name)) &&
				slices.ContainsFunc(names, func(name string) bool { return matches(pattern, name) })
		})
		if len(wildcards) > 0 {
			e.note("%s gives way to a rule for each tool that stays off, so a tool that Tare has not loaded is now on.",
				shown(wildcards...))
		}
		e.remove(l, slices.Concat(names, wildcards)...)
	}
}
