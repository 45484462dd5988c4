package check

import (
	"strings"

	"tare/internal/jsontree"
	"tare/internal/schema"
)

// Shapes that are valid JSON Schema, and that someone rejects all the same.

func rootHas(root *jsontree.Value, keywords ...string) *schema.Fault {
	found := root.First(keywords...)
	if found == nil {
		return nil
	}
	return &schema.Fault{
		Path:    []string{found.Key},
		Problem: `"` + found.Key + `" at the root of a schema`,
		Fix:     "list all parameters in one object, and state the rule in the description",
	}
}

func rootWithoutProperties(root *jsontree.Value) *schema.Fault {
	if root.Get("type").Str() != "object" || root.Get("properties") != nil {
		return nil
	}
	return &schema.Fault{Path: []string{"properties"}, Problem: `a root without "properties"`, Fix: `add "properties": {}`}
}

func arrayWithoutItems(s *jsontree.Value) *schema.Fault {
	if !schema.HasType(s, "array") || s.Get("items") != nil {
		return nil
	}
	return &schema.Fault{Path: []string{"items"}, Problem: `an array without "items"`, Fix: `add "items"; {} is enough`}
}

// plainArrayWithoutItems passes over an array that is one of several types.
func plainArrayWithoutItems(s *jsontree.Value) *schema.Fault {
	if s.Get("type").Str() != "array" {
		return nil
	}
	return arrayWithoutItems(s)
}

func patternFault(problem, fix string) *schema.Fault {
	return &schema.Fault{Path: []string{"pattern"}, Problem: problem, Fix: fix}
}

const checkInServer = "remove the pattern, and check the value in the server"

func unanchored(s *jsontree.Value) *schema.Fault {
	pattern := s.Get("pattern")
	if !pattern.Is(jsontree.String) || strings.HasPrefix(pattern.Text, "^") && strings.HasSuffix(pattern.Text, "$") {
		return nil
	}
	return patternFault("a pattern that is not anchored", "start it with ^ and end it with $")
}

func unicodeClass(s *jsontree.Value) *schema.Fault {
	pattern := strings.ReplaceAll(s.Get("pattern").Str(), `\\`, "_")
	if !strings.Contains(pattern, `\p{`) && !strings.Contains(pattern, `\P{`) {
		return nil
	}
	return patternFault(`a pattern with \p{…}`, checkInServer)
}

func lookaround(s *jsontree.Value) *schema.Fault {
	syntax := outsideClasses(s.Get("pattern").Str())
	for _, opener := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		if strings.Contains(syntax, opener) {
			return patternFault("a pattern with lookaround", checkInServer)
		}
	}
	return nil
}

// outsideClasses returns a pattern in which escapes and the insides of [classes] are blanked.
func outsideClasses(pattern string) string {
	blanked := []byte(pattern)
	escaped, inClass := false, false
	for i, c := range blanked {
		if escaped || inClass {
			blanked[i] = '_'
		}
		switch {
		case escaped:
			escaped = false
		case c == '\\':
			escaped = true
		case c == '[' || c == ']':
			inClass = c == '['
		}
	}
	return string(blanked)
}
