package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model"
	"tare/internal/testkit/reference"
)

func hasFinding(sheet *measure.Sheet, kind string) bool {
	return slices.ContainsFunc(Tools(sheet, nil), func(f Finding) bool { return f.Kind == kind })
}

func TestReferenceRejections(t *testing.T) {
	for _, c := range reference.Rejections(t) {
		t.Run(c.Name, func(t *testing.T) {
			sheet := measuretest.Sheet(t, "library", string(c.Tools), c.Model, c.Client)
			if hasFinding(sheet, "rejected") != c.Rejected {
				t.Errorf("%s Got %+v", c.Why, Rejections(sheet))
			}
		})
	}
}

func TestRealCatalogsHaveOnlyTheKnownRejections(t *testing.T) {
	found := map[string]bool{}
	for _, file := range reference.Glob(t, "catalogs/*.json") {
		sheet := measuretest.Sheet(t, file, string(reference.Read(t, file)), "o200k", "")
		for _, modelID := range []string{"claude-opus-5", "gpt-5.5", "gpt-4.1", "gemini-3.5-flash", "qwen3"} {
			for _, c := range append([]client.Client{{}}, clients.All...) {
				// Rejections need no counts, so only the rows' fates are worked out.
				sheet.Model, _ = model.Find(modelID, "")
				sheet.Client = c
				for i, fate := range c.Fates(sheet.Servers) {
					sheet.Rows[i].SentName = fate.Name
					sheet.Rows[i].Cost = &measure.Cost{Omitted: fate.Omitted}
				}
				for _, r := range Rejections(sheet) {
					name := sheet.Rows[r.Row].Tool.Name
					if r.By == "Cursor" && strings.Contains(name, "onenote") {
						name = "onenote " + name
					}
					found[sheet.Servers[0].Name+" "+name] = true
				}
			}
		}
	}
	oneNote := 0
	for name := range found {
		if strings.HasPrefix(name, "ms365-org onenote ") {
			oneNote++
			delete(found, name)
		}
	}
	want := []string{"ms365-org copilot-retrieve", "postman-full getWorkspace", "postman-minimal getWorkspace"}
	if got := slices.Sorted(maps.Keys(found)); !slices.Equal(got, want) || oneNote != 4 {
		t.Errorf("got %q and %d OneNote tools", got, oneNote)
	}
}

func toolWithSchema(schema string) string {
	return `[{"name":"t","description":"Do.","inputSchema":` + schema + `}]`
}

func toolWithProperty(schema string) string {
	return toolWithSchema(`{"type":"object","properties":{"a":` + schema + `}}`)
}

func TestRejections(t *testing.T) {
	const claude, gpt, gemini = "claude-opus-5", "gpt-5.5", "gemini-3.5-flash"
	union := toolWithSchema(`{"type":"object","properties":{},"anyOf":[{}]}`)
	bareArray := toolWithProperty(`{"type":"array"}`)
	oddName := toolWithSchema(`{"type":"object","properties":{"$top":{}}}`)
	noProperties := toolWithSchema(`{"type":"object"}`)
	pattern := func(p string) string { return toolWithProperty(`{"type":"string","pattern":"` + p + `"}`) }
	longName := `[{"name":"` + strings.Repeat("x", 129) + `","inputSchema":{"type":"object"}}]`
	for _, c := range []struct {
		name, tools, model, client string
		by, path                   string // by is empty for no rejection
		effect                     Effect
		doubtful                   bool
	}{
		{name: "union", tools: union, model: claude, by: "Anthropic", path: "anyOf"},
		{name: "union", tools: union, model: claude, client: "claude-code"},
		{name: "union", tools: union, model: claude, client: "vscode"},
		{name: "union", tools: union, model: gpt, client: "opencode", by: "OpenAI", path: "anyOf"},
		{name: "union", tools: union, model: gpt, client: "codex", by: "Codex", path: "anyOf", doubtful: true},
		{name: "union", tools: union, model: "o200k"},
		{name: "odd name", tools: oddName, model: claude, by: "Anthropic", path: "properties.$top"},
		{name: "odd name", tools: oddName, model: gpt},
		{
			name: "odd name", tools: oddName, model: claude, client: "claude-code",
			by: "Claude Code", path: "properties.$top", effect: ToolDropped,
		},
		{name: "long name", tools: longName, model: claude, by: "Anthropic"},
		{name: "long name", tools: longName, model: claude, client: "cursor", by: "Cursor", effect: ToolDropped},
		{
			name: "bad type", tools: toolWithProperty(`{"type":"int"}`), model: claude, by: "Anthropic",
			path: "properties.a.type",
		},
		{
			name: "tuple of draft 7", tools: toolWithSchema(`{"$schema":"draft-07","type":"object","items":[{}]}`),
			model: claude, client: "claude-code", by: "Anthropic", path: "items", doubtful: true,
		},
		{name: "bare array", tools: bareArray, model: gpt, by: "OpenAI", path: "properties.a.items"},
		{name: "bare array", tools: bareArray, model: gpt, client: "vscode", by: "VS Code", path: "properties.a.items"},
		{name: "bare array", tools: bareArray, model: gpt, client: "opencode"},
		{name: "bare array", tools: bareArray, model: claude},
		{name: "no properties", tools: noProperties, model: "gpt-4o", by: "OpenAI", path: "properties"},
		{name: "no properties", tools: noProperties, model: gpt},
		{name: "no type", tools: toolWithSchema(`{}`), model: gpt, by: "OpenAI", path: "type"},
		{
			name: "true", tools: toolWithProperty(`true`), model: gemini, client: "gemini-cli",
			by: "Gemini CLI", path: "properties.a", effect: ServerDropped,
		},
		{
			name: "true", tools: toolWithProperty(`true`), model: claude, client: "claude-code",
			by: "Claude Code", path: "properties.a", effect: ServerDropped, doubtful: true,
		},
		{name: "lookaround", tools: pattern(`^(?<!a)b$`), model: gpt, by: "OpenAI", path: "properties.a.pattern"},
		{name: "lookaround", tools: pattern(`^(?<!a)b$`), model: "gpt-4o", client: "vscode"},
		{name: "only like lookaround", tools: pattern(`^\\(?=[(?!](?<name>a)\\\\p{2}$`), model: gpt},
		{name: "Unicode class", tools: pattern(`[\\p{L}]`), model: gpt, by: "OpenAI", path: "properties.a.pattern"},
		{
			name: "unanchored", tools: pattern(`a`), model: "qwen3", client: "lm-studio",
			by: "LM Studio", path: "properties.a.pattern",
		},
		{
			name: "unanchored", tools: pattern(`a`), model: "qwen3", by: "llama.cpp", path: "properties.a.pattern",
			doubtful: true,
		},
		{
			name: "dangling", tools: toolWithProperty(`{"$ref":"#/$defs/a"}`), model: gemini,
			by: "Google", path: "properties.a.$ref", doubtful: true,
		},
	} {
		t.Run(c.name+"/"+c.model+"/"+c.client, func(t *testing.T) {
			got := Rejections(measuretest.Sheet(t, "s", c.tools, c.model, c.client))
			if c.by == "" && len(got) == 0 {
				return
			}
			if len(got) != 1 || c.by == "" {
				t.Fatalf("got %+v", got)
			}
			r := got[0]
			if !strings.HasPrefix(r.By, c.by) || r.Effect != c.effect || r.Doubtful != c.doubtful ||
				strings.Join(r.fault.Path, ".") != c.path {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestRejectionEvidence(t *testing.T) {
	key := "hf_" + strings.Repeat("aB", 17)
	tools := toolWithSchema(`{"type":"object","properties":{"` + key + `":{"type":"array"}}}`)
	got := Rejections(measuretest.Sheet(t, "s", tools, "gpt-5.5", ""))[0].Evidence()
	want := `OpenAI rejects an array without "items", at inputSchema.properties.hf_` + strings.Repeat("*", 34) +
		`.items. ` +
		`Every request that holds the tool then fails, whether or not it is called. ` +
		`Fix: add "items"; {} is enough. How sure: many users report it.`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestRejectionsFollowSwitches(t *testing.T) {
	const tools = `[{"name":"odd","inputSchema":{"type":"object","properties":{"$a":true}}},
		{"name":"fine","inputSchema":{"type":"object"}}]`
	for _, c := range []struct {
		name, client string
		off          []int
		want         int
	}{
		{name: "a tool that is off fails no request", off: []int{0}},
		{name: "a tool that is off still drops its server", client: "opencode", off: []int{0}, want: 1},
		{name: "a server that is off is no loss", client: "opencode", off: []int{0, 1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheet := measuretest.Sheet(t, "s", tools, "claude-opus-5", c.client)
			sheet = sheet.Follow([]catalog.Server{sheet.Servers[0].Switched(false, c.off...)})
			if got := Rejections(sheet); len(got) != c.want {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestRejectionsBeyondOneTool(t *testing.T) {
	t.Run("Gemini's 513th tool", func(t *testing.T) {
		var tools []string
		for i := range 514 {
			tools = append(tools, fmt.Sprintf(`{"name":"t%d","inputSchema":{"type":"object"}}`, i))
		}
		got := Rejections(measuretest.Sheet(t, "s", "["+strings.Join(tools, ",")+"]", "gemini-3.5-flash", ""))
		if len(got) != 1 || got[0].Row != 512 {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("a space in a server's name for Codex", func(t *testing.T) {
		got := Rejections(measuretest.Sheet(t, "My Server", toolWithProperty(`{}`), "gpt-5.5", "codex"))
		if len(got) != 1 || got[0].Effect != ServerDropped {
			t.Errorf("got %+v", got)
		}
	})
}

func TestClaudeCodeTakesNamesUpTo128(t *testing.T) {
	for length, want := range map[int]bool{66: false, 128: false, 129: true} {
		tools := `[{"name":"` + strings.Repeat("x", length-len("mcp__s__")) + `","inputSchema":{"type":"object"}}]`
		sheet := measuretest.Sheet(t, "s", tools, "claude-opus-5", "claude-code")
		if got := hasFinding(sheet, "invalid-name"); got != want {
			t.Errorf("%d characters: got %v", length, got)
		}
	}
}

func TestAKeyThatAClientCutsStaysMasked(t *testing.T) {
	name := strings.Repeat("x", 25) + "-hf_" + strings.Repeat("aB", 17)
	tools := `[{"name":"` + name + `-1","inputSchema":{"type":"object"}},
		{"name":"` + name + `-2","inputSchema":{"type":"object"}}]`
	for _, c := range clients.All {
		t.Run(c.ID, func(t *testing.T) {
			sheet := measuretest.Sheet(t, "s", tools, "claude-opus-5", c.ID)
			shown := sheet.Render("s", sheet.Rows[0].Tool).Body
			for _, f := range Tools(sheet, nil) {
				shown += f.Evidence
			}
			if strings.Contains(shown, "aBaB") {
				t.Error(shown)
			}
		})
	}
}

func TestEvidenceSaysThatAServerIsLost(t *testing.T) {
	got := Rejections(measuretest.Sheet(t, "s", toolWithProperty(`true`), "o200k", "opencode"))
	if len(got) != 1 || !strings.Contains(got[0].Evidence(), "The server then loses all its tools") {
		t.Errorf("got %+v", got)
	}
}

func TestAToolThatTheClientHidesIsNotAlsoDropped(t *testing.T) {
	for _, c := range []struct {
		visibleTo string
		want      int
	}{
		{visibleTo: "model", want: 1},
		{visibleTo: "app", want: 0},
	} {
		t.Run(c.visibleTo, func(t *testing.T) {
			tools := `[{"name":"t","inputSchema":{"type":"object","properties":{"$top":{}}},` +
				`"_meta":{"ui":{"visibility":["` + c.visibleTo + `"]}}}]`
			if got := Rejections(measuretest.Sheet(t, "s", tools, "o200k", "claude-code")); len(got) != c.want {
				t.Errorf("got %+v", got)
			}
		})
	}
}
