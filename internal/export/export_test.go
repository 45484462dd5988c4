package export

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/jsontree"
)

func server(name string, tools []string, off ...int) catalog.Server {
	s := catalog.Server{Name: name}
	for _, tool := range tools {
		s.Tools = append(s.Tools, catalog.NewTool(jsontree.NewObject(text("name", tool))))
	}
	return s.Switched(false, off...)
}

// at follows keys into a parsed document.
func at(v any, keys ...string) any {
	for _, key := range keys {
		object, _ := v.(map[string]any)
		v = object[key]
	}
	return v
}

func items(v any) []any {
	all, _ := v.([]any)
	return all
}

func entry(doc any, array, key, name string) any {
	for _, e := range items(at(doc, array)) {
		if at(e, key) == name {
			return e
		}
	}
	return nil
}

// isOff reads a parsed fragment as its client would.
func isOff(id string, doc any, s, t string) bool {
	has := func(list any, name string) bool { return slices.Contains(items(list), any(name)) }
	notKept := func(e any) bool { return e != nil && !has(at(e, "allowed_tools"), t) }
	c, _ := client.Find(id)
	switch id {
	case "claude-code":
		return slices.ContainsFunc(items(at(doc, "permissions", "deny")), func(rule any) bool {
			prefix, wild := strings.CutSuffix(rule.(string), "*")
			return rule == c.ToolName(s, t) || wild && strings.HasPrefix(c.ToolName(s, t), prefix)
		})
	case "codex":
		return at(doc, "mcp_servers", s, "enabled") == false || has(at(doc, "mcp_servers", s, "disabled_tools"), t)
	case "gemini-cli":
		return has(at(doc, "mcpServers", s, "excludeTools"), t)
	case "vscode":
		return !has(at(doc, "tools"), s+"/*") && !has(at(doc, "tools"), s+"/"+t)
	case "opencode":
		return at(doc, "permission", c.ToolName(s, t)) == "deny"
	case "anythingllm":
		return has(at(doc, "mcpServers", s, "anythingllm", "suppressedTools"), t)
	case "lm-studio":
		return notKept(entry(doc, "integrations", "id", "mcp/"+s))
	case "openai-api":
		return notKept(entry(doc, "tools", "server_label", s))
	case "anthropic-api":
		return at(entry(doc, "tools", "mcp_server_name", s), "configs", t, "enabled") == false
	}
	return has(at(entry(doc, "mcpServers", "name", s), "disabled_tools"), t)
}

func parse(t *testing.T, id, fragment string) any {
	t.Helper()
	var doc map[string]any
	unmarshal := json.Unmarshal
	switch id {
	case "codex":
		unmarshal = toml.Unmarshal
	case "vscode":
		unmarshal, fragment = yaml.Unmarshal, strings.TrimSuffix(fragment, "---\n")
	}
	if err := unmarshal([]byte(fragment), &doc); err != nil {
		t.Fatalf("%s: %v in\n%s", id, err, fragment)
	}
	return doc
}

func TestFragmentsNameExactlyTheIntendedTools(t *testing.T) {
	awkward := []string{"a", "b", "a__b", "a.b", "a_b", "a b", `q"'\`, "x\ny", "---\n", "*", "a/*", "$HOME", "]#", "\x7f\u0085\u2028\u202e", "😀\U000E0041", "null", "x"}
	rng := rand.New(rand.NewPCG(11, 12))
	for range 400 {
		var servers []catalog.Server
		for _, name := range rng.Perm(len(awkward))[:3] {
			var tools []string
			for range 3 {
				tools = append(tools, awkward[rng.IntN(len(awkward))])
			}
			servers = append(servers, server(awkward[name], tools, rng.Perm(3)[:rng.IntN(4)]...))
		}
		for _, target := range Targets {
			f := target.Write(servers)
			var doc any
			if f.Text != "" {
				doc = parse(t, target.ID, f.Text)
			}
			for _, s := range servers {
				for i, tool := range s.Tools {
					var told writer
					told.refuse(s, tool.Name, "")
					told.refuse(s, "", "")
					explained := slices.ContainsFunc(f.Refused, func(r string) bool {
						return strings.HasPrefix(r, strings.TrimSuffix(told.refused[0], ".")) || strings.HasPrefix(r, strings.TrimSuffix(told.refused[1], "."))
					})
					if off := doc != nil && isOff(target.ID, doc, s.Name, tool.Name); off == s.On(i) && !explained {
						t.Fatalf("%s: %q of %q should be on: %v\n%s%q", target.ID, tool.Name, s.Name, s.On(i), f.Text, f.Refused)
					}
				}
			}
		}
	}
}

func TestPlainNamesAreNeverRefused(t *testing.T) {
	servers := []catalog.Server{server("gh", []string{"keep", "x"}, 1), server("other", []string{"y"})}
	for _, target := range Targets {
		if f := target.Write(servers); f.Refused != nil || !isOff(target.ID, parse(t, target.ID, f.Text), "gh", "x") {
			t.Errorf("%s: %+v", target.ID, f)
		}
		if f := target.Write(servers[1:]); f.Text != "" {
			t.Errorf("%s writes %q with nothing off", target.ID, f.Text)
		}
	}
	if f := Targets[0].Write([]catalog.Server{server("my.gh", []string{"x"}, 0)}); !strings.Contains(f.Text, `"mcp__my_gh__*"`) {
		t.Errorf("a whole server: %s", f.Text)
	}
}
