package config

// entrySwitches are keys in a server's own entry that take tools' raw names.
type entrySwitches struct {
	// deny is the path of the list of tools that are off.
	deny []string
	// keep is the key of a list that, if present, has the only tools that are on.
	keep string
	// runs is the path of the flag that stops the server when it is false.
	runs []string
}

func (k entrySwitches) stopped(_ reading, s server) bool { return s.get(k.runs...).False() }

// kept returns the keep-list, or nil if there is none.
func (k entrySwitches) kept(r reading, s server) []string {
	names := s.get(k.keep).Strings()
	if k.keep == "" || r.id == mcpProxy && len(names) == 0 {
		return nil
	}
	return names
}

func (k entrySwitches) hides(r reading, s server) func(string) bool {
	denied := setOf(s.get(k.deny...).Strings())
	keepList := k.kept(r, s)
	kept := setOf(keepList)
	return func(tool string) bool { return denied[tool] || keepList != nil && !kept[tool] }
}
