package config

import (
	"cmp"
	"slices"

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
	all := make([]string, len(rules))
	for i, rule := range rules {
		all[i] = rule.pattern
	}
	index := indexPatterns(all)
	return func(name string) permission {
		places := index.fitted(name)
		if places == nil {
			return permission{}
		}
		return rules[slices.Max(places)]
	}
}

func (openCodeSwitches) hides(r reading) func(server) toolTest {
	ruleFor := lastMatch(permissions(r))
	return func(s server) toolTest {
		return func(tool string) bool { return ruleFor(r.toolName(s.name, tool)).action == "deny" }
	}
}

func (openCodeSwitches) standAlone() bool { return true }

func (openCodeSwitches) hide(e *editor, wishes []wish) { permit(e, wishes, false) }

func (openCodeSwitches) show(e *editor, wishes []wish) { permit(e, wishes, true) }

// permit takes away the rules that name the tools. Where that is not enough it
// adds one after every rule that matches.
func permit(e *editor, wishes []wish, on bool) {
	if len(e.Files) == 0 {
		for _, w := range wishes {
			e.need(w, "opencode.json")
		}
		return
	}
	names := make([][]string, len(wishes))
	for i, w := range wishes {
		tools := w.off
		if on {
			tools = w.on
		}
		names[i] = spelled(e.toolName, w.name, tools)
	}
	removePermissions(e, setOf(slices.Concat(names...)))

	rules := permissions(e.reading)
	isMild := func(rule permission) bool { return rule.action == "allow" || rule.action == "ask" }
	ruleFor, mildRuleFor := lastMatch(rules), lastMatch(filter(rules, isMild))
	isTaken := map[string]bool{}
	for _, rule := range rules {
		isTaken[rule.pattern] = true
	}
	added := make([][]jsontree.Value, len(e.Files))
	for i, w := range wishes {
		target := len(e.Files) - 1
		if len(w.slots) > 0 {
			target = slices.Index(e.Files, w.home().file)
		}
		var own []jsontree.Value
		for _, name := range names[i] {
			decisive := ruleFor(name)
			if on == (decisive.action != "deny") {
				continue
			}
			if isTaken[name] && decisive.pattern != name {
				continue // a repeat would take the first one's place, before the rule that decides
			}
			action := "deny"
			if on { // it asks first if it would without the denial
				action = cmp.Or(mildRuleFor(name).action, "allow")
			}
			own = append(own, jsontree.NewString(action).As(name))
			target = max(target, slices.Index(e.Files, decisive.file))
		}
		added[target] = append(added[target], own...)
	}
	for i, f := range e.Files {
		addPermissions(e, f, added[i])
	}
}

func removePermissions(e *editor, patterns map[string]bool) {
	isNamed := func(_ int, rule *document.Node) bool { return patterns[rule.Key] }
	for _, f := range e.Files {
		e.edit(f, document.Remove([]string{"tools"}, isNamed))
		e.edit(f, document.Remove([]string{"permission"}, isNamed))
	}
	e.commit()
}

// addPermissions adds the rules whose keys this file lacks, so that none stands twice.
func addPermissions(e *editor, f *File, rules []jsontree.Value) {
	path := []string{"permission"}
	if all := f.get(path...).Str(); all != "" && rules != nil {
		e.set(f, path, jsontree.NewObject(jsontree.NewString(all).As("*")))
	}
	taken := map[string]bool{}
	for _, rule := range f.get(path...).Members() {
		taken[rule.Key] = true
	}
	var fresh []jsontree.Value
	for _, rule := range rules {
		if !taken[rule.Key] {
			taken[rule.Key] = true
			fresh = append(fresh, rule)
		}
	}
	e.edit(f, document.Add(path, fresh...))
}
