package config

import (
	"slices"
	"strings"

	"tare/internal/jsontree"
)

// openCodeSwitches has whole servers in the entry, and tools in rules beside it.
type openCodeSwitches struct{ entrySwitches }

// permission is one of OpenCode's rules.
type permission struct {
	pattern, action string
	file            *File
}

// permissions returns the rules in the order in which OpenCode tries them: those
// of the older key "tools" first, and a repeated pattern in its first place.
func permissions(r reading) []permission {
	var rules []permission
	places := map[string]int{}
	add := func(rule permission) {
		place, known := places[rule.pattern]
		if known {
			rules[place] = rule
			return
		}
		places[rule.pattern] = len(rules)
		rules = append(rules, rule)
	}
	for _, f := range r.Files {
		for _, tool := range f.get("tools").Members() {
			action := "allow"
			if tool.False() {
				action = "deny"
			}
			add(permission{pattern: tool.Key, action: action, file: f})
		}
	}
	for _, f := range r.Files {
		if all := f.get("permission").Str(); all != "" {
			add(permission{pattern: "*", action: all, file: f})
		}
		for _, rule := range f.get("permission").Members() {
			action := rule
			if rule.Is(jsontree.Object) {
				action = rule.Get("*")
			}
			add(permission{pattern: rule.Key, action: action.Str(), file: f})
		}
	}
	return rules
}

// lastMatch returns the rule that decides about a name, or the zero rule.
func lastMatch(rules []permission, name string) permission {
	for _, rule := range slices.Backward(rules) {
		if rule.pattern == name || strings.Contains(rule.pattern, "*") && matches(rule.pattern, name) {
			return rule
		}
	}
	return permission{}
}

func (openCodeSwitches) hides(r reading, s server) func(string) bool {
	rules := permissions(r)
	return func(tool string) bool { return lastMatch(rules, r.toolName(s.name, tool)).action == "deny" }
}
