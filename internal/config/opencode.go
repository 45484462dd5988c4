package config

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/config/document"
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
	size := 0
	for _, f := range r.Files {
		size += len(f.get("tools").Members()) + len(f.get("permission").Members())
	}
	rules := make([]permission, 0, size)
	places := make(map[string]int, size)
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

// lastMatch returns the function that finds the rule that decides about a name,
// or the zero rule.
func lastMatch(rules []permission) func(name string) permission {
	exact := make(map[string]int, len(rules))
	var wildcards []int
	for i, rule := range rules {
		exact[rule.pattern] = i
		if strings.Contains(rule.pattern, "*") {
			wildcards = append(wildcards, i)
		}
	}
	return func(name string) permission {
		last, found := exact[name]
		for _, i := range wildcards {
			if i >= last && matches(rules[i].pattern, name) {
				last, found = i, true
			}
		}
		if !found {
			return permission{}
		}
		return rules[last]
	}
}

func (openCodeSwitches) hides(r reading, s server) func(string) bool {
	ruleFor := lastMatch(permissions(r))
	return func(tool string) bool { return ruleFor(r.toolName(s.name, tool)).action == "deny" }
}

func (openCodeSwitches) standAlone() bool { return true }

func (openCodeSwitches) hide(e *editor, w wish, tools []string) { permit(e, w, tools, false) }

func (openCodeSwitches) show(e *editor, w wish, tools []string) { permit(e, w, tools, true) }

// permit takes away the rules that name the tools. Where that is not enough it
// adds one after every rule that matches.
func permit(e *editor, w wish, tools []string, on bool) {
	if len(e.Files) == 0 {
		e.need(w, "opencode.json")
		return
	}
	names := spelled(e.toolName, w.name, tools)
	isNamed := setOf(names)
	for _, f := range e.Files {
		for _, key := range []string{"tools", "permission"} {
			e.check(f, f.doc.Remove([]string{key}, func(_ int, rule *document.Node) bool { return isNamed[rule.Key] }))
		}
	}
	target := len(e.Files) - 1
	if len(w.slots) > 0 {
		target = slices.Index(e.Files, w.home().file)
	}
	rules := permissions(e.reading)
	isMild := func(rule permission) bool { return rule.action == "allow" || rule.action == "ask" }
	ruleFor, mildRuleFor := lastMatch(rules), lastMatch(filter(rules, isMild))
	var added []jsontree.Value
	for _, name := range names {
		decisive := ruleFor(name)
		if on == (decisive.action != "deny") {
			continue
		}
		action := "deny"
		if on { // it asks first if it would without the denial
			action = cmp.Or(mildRuleFor(name).action, "allow")
		}
		added = append(added, jsontree.NewString(action).As(name))
		target = max(target, slices.Index(e.Files, decisive.file))
	}
	addPermissions(e, e.Files[target], added)
}

func addPermissions(e *editor, f *File, rules []jsontree.Value) {
	path := []string{"permission"}
	if all := f.get(path...).Str(); all != "" && rules != nil {
		e.set(f, path, jsontree.NewObject(jsontree.NewString(all).As("*")))
	}
	taken := map[string]bool{}
	for _, rule := range f.get(path...).Members() {
		taken[rule.Key] = true
	}
	isTaken := func(rule jsontree.Value) bool { return taken[rule.Key] }
	e.check(f, f.doc.Add(path, slices.DeleteFunc(rules, isTaken)...))
}
