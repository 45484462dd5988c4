package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"tare/internal/base/stdx"
	"tare/internal/client"
	"tare/internal/start"
)

// aroundMemory is the o200k tokens of the line above a memory file, less its path.
const aroundMemory = 13

var htmlComment = stdx.Pattern(`(?ms)^[ \t]*<!--.*?-->\n?`)

func readMemory(r *start.Reader) {
	if off, _ := variable(r.Config, r.Environment, "CLAUDE_CODE_DISABLE_CLAUDE_MDS"); off != "" && off != "0" {
		return
	}
	m := memory{Reader: r, seen: map[string]bool{}}
	for _, l := range r.Config.Lists("claudeMdExcludes") {
		m.excluded = append(m.excluded, l.Names()...)
	}
	m.isUsers = true
	m.add(filepath.Join(home(r.Environment), "CLAUDE.md"), 0)
	m.addRules(home(r.Environment))

	m.isUsers = false
	hasOwn := slices.ContainsFunc(r.Parents(), func(folder string) bool {
		return r.Exists(folder, "CLAUDE.md") || folder != r.Home && r.Exists(folder, ".claude/CLAUDE.md")
	})
	for _, folder := range r.Parents() {
		m.add(filepath.Join(folder, "CLAUDE.md"), 0)
		m.add(filepath.Join(folder, ".claude/CLAUDE.md"), 0)
		if !hasOwn {
			m.add(filepath.Join(folder, "AGENTS.md"), 0)
		}
		m.addRules(filepath.Join(folder, ".claude"))
		m.add(filepath.Join(folder, "CLAUDE.local.md"), 0)
	}
	if isOn, _ := r.Config.Last("autoMemoryEnabled"); !isOn.False() {
		addAutoMemory(r)
	}
}

// memory follows the imports of memory files.
type memory struct {
	*start.Reader
	excluded []string
	seen     map[string]bool
	// isUsers is set for the user's own files, which may import from outside the project.
	isUsers bool
}

func (m memory) addRules(folder string) {
	for _, path := range m.Walk(filepath.Join(folder, "rules"), ".md") {
		m.add(path, 0)
	}
}

func (m memory) add(path string, hops int) {
	const mostHops = 4
	isExcluded := slices.ContainsFunc(m.excluded, func(pattern string) bool { return start.Glob(pattern, path) })
	if m.seen[path] || isExcluded || hops > mostHops {
		return
	}
	m.seen[path] = true
	file, ok := m.Markdown(path)
	if !ok || file.Field("paths") != "" { // such a rule is sent only once a file fits it
		return
	}
	text := htmlComment().ReplaceAllString(file.Body, "")
	m.AddMemory(path, text, aroundMemory+m.Tokens(path))
	for _, named := range m.Imports(path, text) {
		if m.isUsers || start.Inside(m.Root(), named.Path) {
			m.add(named.Path, hops+1)
		}
	}
}

// addAutoMemory adds the start of the index that Claude Code keeps for the project.
func addAutoMemory(r *start.Reader) {
	const mostLines, around = 200, 55
	project := strings.ReplaceAll(client.CleanUnits(r.Root(), ""), "_", "-")
	path := filepath.Join(home(r.Environment), "projects", project, "memory/MEMORY.md")
	text, _ := r.Text(path)
	if lines := strings.Split(strings.TrimSpace(text), "\n"); lines[0] != "" {
		quoted := "> " + strings.Join(lines[:min(len(lines), mostLines)], "\n> ")
		// The real folder's name spells out the user's home.
		r.AddMemory(filepath.Join(home(r.Environment), "projects/…/MEMORY.md"), quoted, around+r.Tokens(path))
	}
}
