package model

import (
	"slices"
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/intake/catalog"
)

// OpenAI's models are sent TypeScript-like declarations inside this frame.
// The outline is that of openai/harmony. The details are inferred from reported
// counts, and from ChatGPT's rendering of MCP tools.
const (
	harmonyOpen  = "# Tools\n\n## functions\n\nnamespace functions {\n\n"
	harmonyClose = "} // namespace functions"
)

// A definition is expanded only at its first use. Expanding every use would
// triple the largest reference catalog.
const guessedReference = "a $ref is repeated, nested or recursive, and how OpenAI renders that is a guess: " +
	"each definition is counted at its first use only, so the real count may be several times higher"

// renderHarmonyMerged leaves out a tool's leading //, which in o200k joins the
// line ends before it. That makes each row independent of its neighbours.
func renderHarmonyMerged(t *catalog.Tool) Text {
	text := renderHarmony(t)
	if body, ok := strings.CutPrefix(text.Body, "//"); ok {
		text.Body, text.Merged = body, "//"
		for i := range text.ends {
			text.ends[i] -= len("//")
		}
	}
	return text
}

func renderHarmony(t *catalog.Tool) Text {
	w := newBuilder()
	w.write(Description, comment(t.Description.Str()))
	w.write(Framing, "type ")
	w.write(Name, t.Name)
	d := declarer{defs: schema.Index(t.Schema.Get("$defs")), expanded: map[string]bool{}, budget: sizeBudget(t.Schema)}
	if root, _ := d.resolve(t.Schema); root.Get("properties").Len() == 0 {
		w.write(Framing, " = () => any;\n\n")
	} else {
		declared := d.declare(root, 0)
		w.write(Framing, " = (_: ")
		w.write(Schema, declared.head+declared.body)
		w.write(Framing, ") => any;\n\n")
	}
	w.Guess = d.guess
	return w.text()
}

// declarer writes the types of one tool.
type declarer struct {
	defs     map[string]*jsontree.Value
	expanded map[string]bool
	budget   int
	inside   int // definitions being expanded
	guess    string
}

// declaration is a type with the comments before and after it.
type declaration struct{ head, body, tail string }

func (d declaration) inline() bool {
	return d.head == "" && d.tail == "" && !strings.Contains(d.body, "\n")
}

func (d *declarer) declare(s *jsontree.Value, depth int) declaration {
	if d.budget -= 8 + s.Len(); d.budget < 0 || depth > deepestType {
		d.guess = guessedBudget
		return declaration{body: "any"}
	}
	resolved, repeated := d.resolve(s)
	if resolved != s {
		d.inside++
		defer func() { d.inside-- }()
	}
	out := declaration{head(resolved), "any", tail(resolved, repeated)}
	if !resolved.Get("$ref").Is(jsontree.String) {
		out.body = d.body(resolved, depth+1)
	}
	if resolved.Get("nullable").True() && !strings.Contains(out.body, "null") {
		out.body += " | null"
	}
	d.budget -= len(out.head) + len(out.tail)
	return out
}

// resolve replaces a reference by its definition, at its first use. What it
// returns keeps its $ref only where the type is any.
func (d *declarer) resolve(s *jsontree.Value) (_ *jsontree.Value, repeated bool) {
	for link := range deepestType {
		keys, _ := schema.Pointer(s.Get("$ref").Str())
		if len(keys) != 2 || keys[0] != "$defs" || !d.defs[keys[1]].Is(jsontree.Object) {
			break
		}
		if (d.expanded[keys[1]] || d.inside > 0 || link > 0) && d.guess == "" {
			d.guess = guessedReference
		}
		if d.expanded[keys[1]] {
			return s, true
		}
		d.expanded[keys[1]] = true
		// Get takes the last of a key, so the keywords beside the $ref win.
		merged := jsontree.NewObject(slices.Concat(d.defs[keys[1]].Items, s.Drop("$ref").Items)...)
		s = &merged
	}
	return s, false
}

func (d *declarer) body(s *jsontree.Value, depth int) string {
	kind := s.Get("type")
	if constant := s.Get("const"); constant != nil {
		return d.literals(*constant)
	}
	if enum := s.Get("enum"); enum.Is(jsontree.Array) && enum.Len() > 0 {
		return d.literals(enum.Items...)
	}
	if kind.Is(jsontree.Array) && kind.Len() > 0 {
		return d.union(" | ", kind.Len(), depth, func(i int) jsontree.Value {
			return s.With(jsontree.NewString(kind.Items[i].Str()).As("type"))
		})
	}
	if variants, operator := composition(s); variants != nil {
		return d.union(operator, variants.Len(), depth, func(i int) jsontree.Value { return variants.Items[i] })
	}
	switch name := kind.Str(); {
	case name == "array":
		return d.array(s.Get("items"), depth)
	case name == "object" || kind == nil && s.Get("properties") != nil:
		return d.object(s, depth)
	case slices.Contains([]string{"string", "number", "integer", "boolean", "null"}, name):
		return name
	case s.Is(jsontree.Bool) && !s.True():
		return "never"
	}
	return "any"
}

func composition(s *jsontree.Value) (variants *jsontree.Value, operator string) {
	if s.Get("properties").Len() == 0 {
		for _, keyword := range [...][2]string{{"anyOf", " | "}, {"oneOf", " | "}, {"allOf", " & "}} {
			if v := s.Get(keyword[0]); v.Is(jsontree.Array) && v.Len() > 0 {
				return v, keyword[1]
			}
		}
	}
	return nil, ""
}

func (d *declarer) literals(values ...jsontree.Value) string {
	var b []byte
	for i := range values {
		if i > 0 {
			b = append(b, " | "...)
		}
		b = spaced.Append(b, &values[i], 0)
	}
	d.budget -= len(b)
	return string(b)
}

func (d *declarer) union(operator string, n, depth int, variant func(int) jsontree.Value) string {
	var inline, lines []string
	fits := true
	for i := 0; i < n && (i == 0 || d.guess != guessedBudget); i++ {
		s := variant(i)
		v := d.declare(&s, depth)
		fits = fits && v.inline()
		inline, lines = append(inline, v.body), append(lines, v.head, operator, v.body, v.tail, "\n")
	}
	if fits {
		return strings.Join(inline, operator)
	}
	return "\n" + strings.Join(lines, "")
}

func (d *declarer) array(items *jsontree.Value, depth int) string {
	if !items.Is(jsontree.Object) && !items.Is(jsontree.Bool) {
		return "any[]"
	}
	v := d.declare(items, depth)
	switch {
	case !v.inline():
		return "Array<\n" + v.head + v.body + v.tail + "\n>"
	case isUnion(v.body):
		return "(" + v.body + ")[]"
	}
	return v.body + "[]"
}

// isUnion reports whether a type has an operator outside brackets and quotes.
func isUnion(body string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '(':
			depth++
		case c == '}' || c == ')':
			depth--
		case depth == 0 && (c == '|' || c == '&'):
			return true
		}
	}
	return false
}

func (d *declarer) object(s *jsontree.Value, depth int) string {
	var inline, lines []string
	fits := true
	add := func(key string, value *jsontree.Value) {
		v := d.declare(value, depth)
		if !strings.HasPrefix(v.body, "\n") {
			key += " "
		}
		d.budget -= len(key)
		if fits = fits && v.inline(); fits {
			inline = append(inline, key+v.body)
		}
		lines = append(lines, v.head, key, v.body, ",", v.tail, "\n")
	}
	required := schema.Required(s)
	d.budget -= s.Get("required").Len()
	if properties := s.Get("properties"); properties.Is(jsontree.Object) {
		for p := range properties.All() {
			if required[p.Key] {
				add(p.Key+":", p)
			} else {
				add(p.Key+"?:", p)
			}
		}
	}
	if more := s.Get("additionalProperties"); more.Is(jsontree.Object) && more.Len() > 0 {
		add("[key: string]:", more)
	}
	switch {
	case lines == nil:
		return "object"
	case fits:
		return "{ " + strings.Join(inline, ", ") + " }"
	}
	return "{\n" + strings.Join(lines, "") + "}"
}
