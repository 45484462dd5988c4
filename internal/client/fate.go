package client

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tare/internal/catalog"
	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/schema"
)

// Fate is what becomes of a tool in a client.
type Fate struct {
	// Name is the name that the model sees, built on the Abridged server name.
	Name string
	// Omitted says in a sentence why the tool is not sent, or is empty.
	Omitted string
}

// Fates returns the fate of every tool, in the order of servers and tools.
// Switches play no part: a client names its tools before it filters them.
func (c Client) Fates(servers []catalog.Server) []Fate {
	fates := make([]Fate, 0, catalog.CountTools(servers))
	labels := map[string]int{}
	for _, server := range servers {
		first := len(fates)
		for _, t := range server.Tools {
			fates = append(fates, c.Fate(server.Name, t))
		}
		own := fates[first:]
		switch c.ID {
		case VSCode:
			numberLabel(server, own, labels)
		case Codex:
			hashTwins(server, own)
		}
		c.dropServer(server, own)
	}
	c.dropTwins(fates)
	return fates
}

// Fate returns what becomes of a tool on its own.
func (c Client) Fate(server string, t *catalog.Tool) Fate {
	fate := Fate{Name: c.ToolName(Abridge(server), t.Name)}
	if c.Hides(t) {
		fate.Omitted = c.Name + " does not send this tool, which is meant for an app's own interface."
	} else if fault := c.DropsTool(server, t); fault != nil {
		fate.Omitted = c.Name + " leaves this tool out, as it has " + fault.Problem + "."
	}
	return fate
}

// numberLabel tells a server apart from the earlier ones that VS Code gives the same label.
func numberLabel(server catalog.Server, fates []Fate, labels map[string]int) {
	label := vsCodeLabel(server.Name)
	labels[label]++
	if labels[label] == 1 {
		return
	}
	label += strconv.Itoa(labels[label])
	for i, t := range server.Tools {
		fates[i].Name = vsCodeLabelled(label, t.Name)
	}
}

// hashTwins tells apart the tools of a server whose names Codex cleans to the same.
func hashTwins(server catalog.Server, fates []Fate) {
	firstRaw := map[string]string{}
	shared := map[string]bool{}
	for i, t := range server.Tools {
		name := fates[i].Name
		if raw, seen := firstRaw[name]; !seen {
			firstRaw[name] = t.Name
		} else if raw != t.Name {
			shared[name] = true
		}
	}
	for i, t := range server.Tools {
		if shared[fates[i].Name] {
			fates[i].Name = codexHashedName(Abridge(server.Name), t.Name)
		}
	}
}

// dropTwins keeps one of the tools that share a name: the first in Claude Code,
// the last in OpenCode.
func (c Client) dropTwins(fates []Fate) {
	if c.ID != ClaudeCode && c.ID != OpenCode {
		return
	}
	order, which := slices.All(fates), "an earlier"
	if c.ID == OpenCode {
		order, which = slices.Backward(fates), "a later"
	}
	taken := make(map[string]bool, len(fates))
	for i, fate := range order {
		if fate.Omitted != "" {
			continue
		}
		if taken[fate.Name] {
			fates[i].Omitted = c.Name + " leaves this tool out, as it gives " + which + " tool the same name."
		}
		taken[fate.Name] = true
	}
}

func (c Client) dropServer(server catalog.Server, fates []Fate) {
	for _, t := range server.Tools {
		fault := c.DropsServer(t)
		if fault == nil {
			continue
		}
		reason := c.Name + " loads no tool of this server, as " + display.Name(t.Name) + " has " + fault.Problem + "."
		for i := range fates {
			fates[i].Omitted = reason
		}
		return
	}
}

// Hides reports whether the client keeps a tool from the model because it is
// meant only for an app's own interface.
func (c Client) Hides(t *catalog.Tool) bool {
	if !c.hidesAppUI {
		return false
	}
	visibility := t.JSON.Get("_meta").Get("ui").Get("visibility")
	isModel := func(v jsontree.Value) bool { return v.Str() == "model" }
	return visibility.Is(jsontree.Array) && !slices.ContainsFunc(visibility.Items, isModel)
}

// DropsServer returns the fault of a tool for which the client loads no tool of
// its server, or nil.
func (c Client) DropsServer(t *catalog.Tool) *schema.Fault {
	if c.ID != GeminiCLI && c.ID != OpenCode {
		return nil
	}
	return schema.NotMCP(t.Schema)
}

// cursorNames is the most characters that Cursor takes in a server's and a tool's name together.
const cursorNames = 59

// DropsTool returns the fault for which the client leaves a tool out, or nil.
// A fault in the tool's name has no path.
func (c Client) DropsTool(server string, t *catalog.Tool) *schema.Fault {
	server = Abridge(server)
	switch {
	case c.NameLimit > 0 && len(c.ToolName(server, t.Name)) > c.NameLimit:
		return longName("a name of more than " + strconv.Itoa(c.NameLimit) + " characters, prefix included")
	case c.ID == Cursor && utf8.RuneCountInString(server+t.Name) > cursorNames:
		return longName("a name of " + strconv.Itoa(cursorNames+1) + " characters or more, the server's included")
	case c.ID == ClaudeCode:
		return catalog.Memo(t, faultKey{c.ID}, func() *schema.Fault { return claudeCodeFault(t.Schema) })
	case c.ID == VSCode:
		return catalog.Memo(t, faultKey{c.ID}, func() *schema.Fault { return schema.Invalid(t.Schema, schema.Draft7) })
	}
	return nil
}

type faultKey struct{ client string }

func longName(problem string) *schema.Fault {
	return &schema.Fault{Problem: problem, Fix: "give the server a shorter name in your config, or shorten the tool's"}
}

// Starts reports whether the client starts a server that has this name in its config.
func (c Client) Starts(server string) bool {
	return c.ID != Codex || !strings.ContainsFunc(server, func(r rune) bool { return !isPlain(r, ":@/.-") })
}
