package start

import (
	"fmt"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"tare/internal/base/stdx"
	"tare/internal/config"
)

// Markdown is a file with front matter, as those of skills and subagents are.
type Markdown struct {
	Path, Body string
	fields     map[string]any
}

// Markdown reads a file, if it is there and within the limits.
func (r *Reader) Markdown(path string) (Markdown, bool) {
	text, ok := r.Text(path)
	m := Markdown{Path: path, Body: text}
	rest, opens := strings.CutPrefix(text, "---\n")
	front, body, closes := strings.Cut("\n"+rest, "\n---")
	if opens && !closes && filepath.Base(path) == SkillFile {
		r.Note("The front matter of " + r.Shown(path) + " has no closing ---, so its description is not read.")
	}
	if !opens || !closes {
		return m, ok
	}
	_, m.Body, _ = strings.Cut(body, "\n")
	if yaml.Unmarshal([]byte(front), &m.fields) != nil { // clients forgive a colon in a description
		m.fields = map[string]any{}
		for line := range strings.Lines(front) {
			key, value, _ := strings.Cut(line, ":")
			m.fields[key] = strings.TrimSpace(value)
		}
	}
	return m, ok
}

// Field returns a value of the front matter as text, a list joined by commas, or "".
func (m Markdown) Field(key string) string {
	switch value := m.fields[key].(type) {
	case nil, map[string]any:
		return ""
	case []any:
		var texts []string
		for _, item := range value {
			texts = append(texts, fmt.Sprint(item))
		}
		return strings.Join(texts, ", ")
	default:
		return strings.TrimSpace(fmt.Sprint(value))
	}
}

// Stem returns the file's name without its ending or, for a SKILL.md, its folder's.
func (m Markdown) Stem() string {
	if filepath.Base(m.Path) == SkillFile {
		return filepath.Base(filepath.Dir(m.Path))
	}
	return strings.TrimSuffix(filepath.Base(m.Path), filepath.Ext(m.Path))
}

// SkillFile is the name of a skill's file in its folder.
const SkillFile = "SKILL.md"

// Skills returns those that stand directly in a folder of skills.
func (r *Reader) Skills(folder ...string) []Markdown {
	var paths []string
	for _, own := range r.Children(folder...) {
		paths = append(paths, filepath.Join(own, SkillFile))
	}
	return r.Each(paths)
}

// Each reads those of some files that are there.
func (r *Reader) Each(paths []string) []Markdown {
	var files []Markdown
	for _, path := range paths {
		if file, ok := r.Markdown(path); ok {
			files = append(files, file)
		}
	}
	return files
}

// Tagged returns a skill's entry as the clients write it that use tags.
func Tagged(skill Markdown) string {
	return "  <skill>\n    <name>" + skill.Field("name") + "</name>\n    <description>" + skill.Field("description") +
		"</description>\n    <location>" + skill.Path + "</location>\n  </skill>"
}

var (
	code   = stdx.Pattern("(?s)```.*?```|`[^`\n]*`")
	atPath = stdx.Pattern(`(?:^|\s)@([\w.~/][^\s#]*)`)
)

// Import is an @path in a memory file.
type Import struct {
	// Path is the file that it names. From and To are where it stands in the text.
	Path     string
	From, To int
}

// Imports returns those that stand outside code in a file's text.
func (r *Reader) Imports(path, text string) []Import {
	prose := code().ReplaceAllStringFunc(text, func(span string) string { return strings.Repeat("`", len(span)) })
	var imports []Import
	for _, match := range atPath().FindAllStringSubmatchIndex(prose, -1) {
		named := text[match[2]:match[3]]
		switch rest, inHome := strings.CutPrefix(named, "~/"); {
		case inHome:
			named = filepath.Join(r.Home, rest)
		case !filepath.IsAbs(named):
			named = filepath.Join(filepath.Dir(path), named)
		}
		imports = append(imports, Import{Path: named, From: match[2] - len("@"), To: match[3]})
	}
	return imports
}

// Glob reports whether a path fits a pattern in which * and ** are any text.
func Glob(pattern, path string) bool {
	pattern, path = stdx.Slashed(pattern), stdx.Slashed(path)
	return config.Matches(pattern, path) || config.Matches(strings.ReplaceAll(pattern, "**/", ""), path)
}
