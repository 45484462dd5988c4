package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tare/internal/base/jsontree"
	"tare/internal/config"
	"tare/internal/config/disk"
	"tare/internal/config/document"
	"tare/internal/intake/catalog"
	"tare/internal/workspace"
)

// household is a user with one client, some servers and rules of their own, who
// does things in any order.
type household struct {
	*testing.T
	*rand.Rand
	home clientHome
	// tools has what each server offers now.
	tools map[string][]string
	// rules has the user's own blocks as SERVER/PATTERN, and named the tools that
	// they have since allowed.
	rules, named []string
	// saved has the workspaces so far, and log what was done.
	saved, log []string
}

var (
	householdServers = []string{"gh", "db", "web"}
	householdTools   = []string{"get_a", "get_b", "list", "delete_a", "delete_b", "run", "get_c", "delete_c", "zap"}
)

// clientHome is how a user of one client writes their config.
type clientHome struct {
	client, path string
	// text is the config with every server and no rule.
	text string
	// block has the ways to block tools of a server. Each returns the patterns that it blocked.
	block []func(h *household, server, tool string) []string
}

func (h *household) edit(file string, edits ...document.Edit) {
	syntax := map[string]document.Syntax{".toml": document.TOML, ".md": document.FrontMatter}[filepath.Ext(file)]
	text, err := os.ReadFile(file)
	if err != nil {
		text = []byte(map[document.Syntax]string{document.JSON: "{}", document.FrontMatter: "---\n---\n"}[syntax])
	}
	doc, err := document.Parse(syntax, string(text))
	if err == nil {
		err = doc.Apply(edits...)
	}
	if err != nil {
		h.Fatal(err)
	}
	putText(h.T, file, doc.Text)
}

func (h *household) textOr(file string) string {
	text, _ := os.ReadFile(file) // there may be none
	return string(text)
}

func inList(file string, keys func(server string) []string, rule func(server, tool string) (text, pattern string),
) func(*household, string, string) []string {
	return func(h *household, server, tool string) []string {
		text, pattern := rule(server, tool)
		h.edit(file, document.Insert(keys(server), h.IntN(3), text))
		return []string{pattern}
	}
}

func under(keys ...string) func(string) []string {
	return func(server string) []string {
		return strings.Split(strings.ReplaceAll(strings.Join(keys, "\n"), "SERVER", server), "\n")
	}
}

func rawTool(_, tool string) (text, pattern string) { return tool, tool }

func wholeServer(server, _ string) (text, pattern string) { return server, "*" }

func setFalse(file string, keys func(string) []string) func(*household, string, string) []string {
	return func(h *household, server, _ string) []string {
		h.edit(file, document.Set(keys(server), jsontree.NewBool(false)))
		return []string{"*"}
	}
}

// keepingAllBut takes a tool out of a keep-list, which it starts if there is none.
func keepingAllBut(file, rival string, keys func(string) []string, spell func(server, tool string) string,
) func(*household, string, string) []string {
	return func(h *household, server, tool string) []string {
		on := h.on(server)
		if len(on) < 2 || rival != "" && strings.Contains(h.textOr(file), rival) {
			return nil
		}
		var kept []string
		for _, name := range on {
			kept = append(kept, spell(server, name))
		}
		isOfServer := func(_ int, item *document.Node) bool { return strings.HasPrefix(item.Text, spell(server, "")) }
		h.edit(file, document.Remove(keys(server), isOfServer))
		h.edit(file, document.Insert(keys(server), 99, slices.DeleteFunc(kept, func(name string) bool { return name == spell(server, tool) })...))
		return []string{tool}
	}
}

func asItIs(_, tool string) string { return tool }

func openCodeRule(file string, pattern func(tool string) string, action string) func(*household, string, string) []string {
	return func(h *household, server, tool string) []string {
		key := server + "_" + pattern(tool)
		if strings.Contains(h.textOr("opencode.json")+h.textOr(file), `"`+key+`"`) || action != "deny" && len(h.rules) > 0 {
			return nil
		}
		h.edit(file, document.Add([]string{"permission"}, jsontree.NewString(action).As(key)))
		if action != "deny" || slices.Contains(h.on(server), tool) { // a later rule may overrule it
			return nil
		}
		return []string{tool}
	}
}

func byHandInWrap(file string) func(*household, string, string) []string {
	return func(h *household, server, tool string) []string {
		args := []string{"mcpServers", server, "args"}
		switch entry := h.entry(server); {
		case entry.URL != "":
			return nil
		case entry.Wrap != nil:
			h.edit(file, document.Insert(args, 1, "--off", tool))
		default:
			h.edit(file, document.Insert(args, 0, "wrap", "--off", tool, "--no-trim", "--", "serve"),
				document.Set([]string{"mcpServers", server, "command"}, jsontree.NewString(ownPath())))
		}
		return []string{tool}
	}
}

func clientHomes() []clientHome {
	const (
		entries = `{"gh": {"command": "serve", "args": ["gh"]}, "db": {"command": "serve"}, "web": {"url": "http://127.0.0.1:1/"}}`
		usual   = "{\n  \"mcpServers\": " + entries + "\n}\n"
	)
	deletes := func(string) string { return "delete_*" }
	itself := func(tool string) string { return tool }
	claudeRules := func(file string) []func(*household, string, string) []string {
		deny := under("permissions", "deny")
		return []func(*household, string, string) []string{
			inList(file, deny, func(server, tool string) (string, string) { return "mcp__" + server + "__" + tool, tool }),
			inList(file, deny, func(server, _ string) (string, string) { return "mcp__" + server + "__delete_*", "delete_*" }),
		}
	}
	type ways = []func(*household, string, string) []string
	homes := []clientHome{
		{
			client: "claude-code", path: ".mcp.json", text: usual,
			block: slices.Concat(claudeRules("../.claude/settings.json"), claudeRules(".claude/settings.json"),
				ways{inList(".claude/settings.local.json", under("disabledMcpjsonServers"), wholeServer)}),
		},
		{client: "claude-code", path: "../.claude.json", text: usual, block: claudeRules("../.claude/settings.json")},
		{
			client: "codex", path: "../.codex/config.toml",
			text: "[mcp_servers]\ndb = { command = 'serve' }\nweb.url = 'http://127.0.0.1:1/'\n\n" +
				"[mcp_servers.gh] # mine\ncommand = \"serve\"\nargs = ['gh']\nenabled = true\n",
			block: ways{
				inList("../.codex/config.toml", under("mcp_servers", "SERVER", "disabled_tools"), rawTool),
				keepingAllBut("../.codex/config.toml", "", under("mcp_servers", "SERVER", "enabled_tools"), asItIs),
				setFalse("../.codex/config.toml", under("mcp_servers", "SERVER", "enabled")),
			},
		},
		{
			client: "gemini-cli", path: ".gemini/settings.json", text: usual,
			block: ways{
				inList(".gemini/settings.json", under("mcpServers", "SERVER", "excludeTools"), rawTool),
				keepingAllBut(".gemini/settings.json", "", under("mcpServers", "SERVER", "includeTools"), asItIs),
				inList("../.gemini/settings.json", under("mcp", "excluded"), wholeServer),
			},
		},
		{
			client: "opencode", path: "opencode.json",
			text: `{"mcp": {"gh": {"command": ["serve", "gh"]}, "db": {"command": ["serve"]}, "web": {"url": "http://127.0.0.1:1/"}}}`,
			block: ways{
				openCodeRule("opencode.json", itself, "deny"),
				openCodeRule("opencode.json", deletes, "deny"),
				openCodeRule("opencode.json", itself, "ask"),
				openCodeRule("opencode.json", func(string) string { return "*" }, "ask"),
				openCodeRule("../.config/opencode/opencode.json", itself, "deny"),
				openCodeRule("../.config/opencode/opencode.json", itself, "ask"),
				setFalse("opencode.json", under("mcp", "SERVER", "enabled")),
			},
		},
		{
			client: "vscode", path: ".vscode/mcp.json", text: `{"servers": ` + entries + `}`,
			block: ways{func(h *household, server, tool string) []string {
				const agent = ".github/agents/tare.agent.md"
				if !strings.Contains(h.textOr(agent), "tools:") {
					putText(h.T, agent, "---\ntools: [search, gh/*, db/*, web/*]\n---\nBe brief.\n")
				}
				return keepingAllBut(agent, "", under("tools"), func(server, tool string) string { return server + "/" + tool })(h, server, tool)
			}},
		},
		{
			client: "mcpproxy", path: "../.mcpproxy/mcp_config.json",
			text: `{"mcpServers": [{"name": "gh", "command": "serve"}, {"name": "db", "command": "serve"}, {"name": "web", "url": "http://127.0.0.1:1/"}]}`,
			block: ways{
				keepingAllBut("../.mcpproxy/mcp_config.json", "disabled_tools", under("mcpServers", document.Named("SERVER"), "enabled_tools"), asItIs),
				setFalse("../.mcpproxy/mcp_config.json", under("mcpServers", document.Named("SERVER"), "enabled")),
			},
		},
	}
	const anything = "../.config/anythingllm-desktop/storage/plugins/anythingllm_mcp_servers.json"
	homes = append(homes, clientHome{client: "anythingllm", path: anything, text: usual, block: ways{
		inList(anything, under("mcpServers", "SERVER", "anythingllm", "suppressedTools"), rawTool),
		setFalse(anything, under("mcpServers", "SERVER", "anythingllm", "autoStart")),
		byHandInWrap(anything),
	}})
	for client, file := range map[string]string{
		"cursor": ".cursor/mcp.json", "lm-studio": "../.lmstudio/mcp.json", "claude-desktop": "../.config/Claude/claude_desktop_config.json",
	} {
		// These cannot switch off the tools of a server at a URL.
		text := strings.Replace(usual, `"url": "http://127.0.0.1:1/"`, `"command": "serve"`, 1)
		homes = append(homes, clientHome{client: client, path: file, text: text, block: ways{byHandInWrap(file)}})
	}
	return homes
}

func (h *household) source() source {
	env, err := disk.Here()
	if err != nil {
		h.Fatal(err)
	}
	setup, err := disk.Load(workspace.Settings{Client: h.home.client}.Dialect(), env)
	if err != nil {
		h.Fatal(err)
	}
	entries, _ := setup.Entries(env) // Load has checked it
	return source{entries: entries, setup: setup, config: setup, env: env}
}

func (h *household) entry(server string) config.Entry {
	entries := h.source().entries
	return entries[slices.IndexFunc(entries, func(e config.Entry) bool { return e.Name == server })]
}

// on returns the tools of a server that reach the model.
func (h *household) on(server string) []string {
	return slices.DeleteFunc(slices.Clone(h.tools[server]), h.entry(server).Off)
}

// scan is tare scan -o, with the servers' lists taken from memory. It returns the total.
func (h *household) scan(output string) int { return h.scanWith(output, false) }

func (h *household) scanAll(output string) int { return h.scanWith(output, true) }

func (h *household) scanWith(output string, all bool) int {
	t := &terminal{stderr: io.Discard}
	s := &scan{terminal: t, setup: &setupFlags{}, output: &format{json: true}, saveTo: output, all: all}
	found := h.source()
	var servers []catalog.Server
	for _, entry := range slices.DeleteFunc(slices.Clone(found.entries), s.skips) {
		server := catalog.Server{Name: entry.Name}
		for _, tool := range h.tools[entry.Name] {
			definition, _ := jsontree.Parse(`{"name":"`+tool+`","description":"Of `+entry.Name+strings.Repeat(" it", len(tool))+
				`.","inputSchema":{"type":"object","$defs":{"unused":{"type":"string"}}}}`, 9)
			server.Tools = append(server.Tools, catalog.NewTool(definition))
		}
		servers = append(servers, server)
	}
	var err error
	s.earlier, err = openOutput(output)
	if err != nil {
		h.Fatal(err)
	}
	planned, err := s.merge(found, servers, nil)
	if err == nil {
		err = s.answer(found, planned, sinceEarlier(planned))
	}
	if err != nil {
		h.Fatal(err)
	}
	answer, _ := jsontree.Parse(t.out.String(), 99)
	return answer.Get("total").Int()
}

func (h *household) newName() string {
	h.saved = append(h.saved, fmt.Sprintf("w%d.json", len(h.saved)))
	return h.saved[len(h.saved)-1]
}

func (h *household) open(file string) workspace.Workspace {
	w, err := openOutput(file)
	if err != nil {
		h.Fatal(err)
	}
	return w
}

func (h *household) addRule() {
	server := householdServers[h.IntN(len(householdServers))]
	if on := h.on(server); len(on) > 0 {
		for _, pattern := range h.home.block[h.IntN(len(h.home.block))](h, server, on[h.IntN(len(on))]) {
			h.rules = append(h.rules, server+"/"+pattern)
			h.named = slices.DeleteFunc(h.named, func(tool string) bool { return fits(server+"/"+pattern, tool) })
		}
	}
}

func fits(pattern, tool string) bool {
	matched, _ := path.Match(pattern, tool) // the patterns are valid
	return matched
}

// decide makes a new workspace of one, as a fit or the page does.
func (h *household) decide(from string) (to string) {
	w := h.open(from)
	to = h.newName()
	if h.IntN(2) == 0 {
		words := []string{"fit", "-o", to, from, "--budget", "9000"}
		for _, s := range w.Servers {
			for _, tool := range s.Tools {
				if h.IntN(3) == 0 {
					words = append(words, "--keep", s.Name+"/"+tool.Name)
				}
			}
		}
		if h.IntN(2) == 0 {
			words = append(words, "--trim")
		}
		if status, _, _ := runWords("", words...); status == done {
			return to
		}
	}
	for range 4 * len(w.Servers) {
		at := h.IntN(len(w.Servers))
		tool := []workspace.Tool{{Server: at, Index: h.IntN(len(w.Servers[at].Tools))}}
		switch h.IntN(9) {
		case 0:
			w = w.AllOn()
		case 1:
			w = w.Trim(h.IntN(2) == 0, at)
		case 2:
			w = w.Hold(h.IntN(2) == 0, at)
		case 3:
			if w.Servers[at].Standing.Block(tool[0].Index) == config.ByUser {
				w = w.Allow(tool)
			}
		default:
			w = w.Switch(h.IntN(3) == 0, tool)
		}
	}
	text, err := w.Save()
	if err != nil {
		h.Fatal(err)
	}
	putText(h.T, to, text)
	return to
}

// configs returns the text of every file in the home folder but the workspaces and Tare's state.
func (h *household) configs() map[string]string {
	texts := map[string]string{}
	err := filepath.WalkDir("..", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, slices.Contains(h.saved, entry.Name()):
		case entry.Name() == ".local":
			return fs.SkipDir
		case entry.IsDir():
			texts[file] = ""
		default:
			texts[file] = h.textOr(file)
		}
		return err
	})
	if err != nil {
		h.Fatal(err)
	}
	return texts
}

func (h *household) fail(format string, args ...any) {
	h.Helper()
	h.Fatalf("%s\nrules %q, named %q\n%s\nnow: %s", fmt.Sprintf(format, args...), h.rules, h.named, strings.Join(h.log, "\n"), h.shownConfigs())
}

func (h *household) shownConfigs() string {
	var text string
	for file, content := range h.configs() {
		if content != "" {
			text += "\n" + file + ": " + content
		}
	}
	return text
}

func (h *household) checkRules() {
	h.Helper()
	for _, server := range householdServers {
		entry := h.entry(server)
		for _, tool := range householdTools {
			name := server + "/" + tool
			isBlocked := slices.ContainsFunc(h.rules, func(rule string) bool { return fits(rule, name) })
			if isBlocked && !slices.Contains(h.named, name) && !entry.Off(tool) {
				h.fail("%s got through", name)
			}
		}
	}
}

// apply writes a workspace, and checks that it can be undone and that a second time changes nothing.
func (h *household) apply(file string) {
	for _, wish := range h.open(file).Wishes() {
		for _, i := range wish.Allow {
			h.named = append(h.named, wish.Server.Name+"/"+wish.Server.Tools[i].Name)
		}
	}
	before := h.configs()
	words := []string{"apply", "--write", "--client", h.home.client, file}
	diff, told := mustRun(h.T, words...)
	h.log = append(h.log, "apply "+file+"\n"+diff+told)
	h.checkRules()
	after := h.configs()
	if again, _ := mustRun(h.T, words...); again != "" {
		h.fail("a second apply changes\n%s", again)
	}
	if diff == "" || h.IntN(3) > 0 {
		return
	}
	mustRun(h.T, "undo", "--write")
	if !maps.Equal(h.configs(), before) {
		h.fail("undo does not give back %q", before)
	}
	mustRun(h.T, words...)
	if !maps.Equal(h.configs(), after) {
		h.fail("after undo, the same apply does not give %q", after)
	}
}

func (h *household) act() {
	switch stale := h.saved[h.IntN(len(h.saved))]; h.IntN(7) {
	case 0, 1:
		h.addRule()
		h.log = append(h.log, "by hand:"+h.shownConfigs())
	case 2:
		server := householdServers[h.IntN(len(householdServers))]
		h.tools[server] = householdTools[:min(len(householdTools), len(h.tools[server])+2)]
	case 3:
		h.apply(stale)
	case 4:
		h.apply(h.decide(stale))
	default:
		if h.IntN(2) == 0 {
			stale = h.newName()
		}
		h.scanAll(stale) // a server that is stopped may have grown too
		h.log = append(h.log, "scan -o "+stale)
		planned := h.decide(stale)
		promised := countOf(h.T, "", "count", planned).Total
		h.apply(planned)
		if measured := h.scan(planned); measured != promised {
			h.fail("%d tokens were promised, and %d are measured\n%s", promised, measured, h.textOr(planned))
		}
	}
}

func newHousehold(t *testing.T, home clientHome, seed uint64) *household {
	moveToNewHome(t)
	h := &household{T: t, Rand: rand.New(rand.NewPCG(seed, 23)), home: home, tools: map[string][]string{}}
	for _, server := range householdServers {
		h.tools[server] = householdTools[:3+h.IntN(3)]
	}
	putText(t, home.path, home.text)
	for range h.IntN(4) {
		h.addRule()
	}
	h.scan(h.newName())
	h.log = append(h.log, "at first:"+h.shownConfigs())
	return h
}

func forEachHousehold(t *testing.T, seeds uint64, test func(*household)) {
	for _, home := range clientHomes() {
		for seed := range seeds {
			t.Run(fmt.Sprint(home.client, "/", seed), func(t *testing.T) { test(newHousehold(t, home, seed)) })
		}
	}
}

// After every apply no tool gets through that the user blocked and did not name,
// a scan gives the promised figure, and undo gives the bytes back.
func TestAnySequenceKeepsTheUsersRulesAndThePromise(t *testing.T) {
	forEachHousehold(t, 4, func(h *household) {
		for range 12 {
			h.act()
		}
	})
}

func TestTheFirstScanTakesBackAllThatTareWrote(t *testing.T) {
	forEachHousehold(t, 4, func(h *household) {
		before, total := h.configs(), h.scan(h.newName())
		latest := h.saved[0]
		for range 3 {
			latest = h.decide(latest)
			h.apply(latest)
			h.scan(latest)
		}
		h.apply(h.saved[0])
		if measured := h.scan(h.newName()); measured != total {
			h.fail("the total was %d, and is %d", total, measured)
		}
		if h.named == nil && !maps.Equal(h.configs(), before) {
			h.fail("the files were %q", before)
		}
	})
}
