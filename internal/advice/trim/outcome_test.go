package trim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tare/internal/clients"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model"
	"tare/internal/testkit/reference"
)

const everyChange Set = 1<<6 - 1

// definitions are the members of a tool after its name.
var definitions = []string{
	`"description":"Has no schema. None at all."`,
	`"description":"Lists. Twice.","inputSchema":{"type":"object","$defs":{"unused":{"type":"string"}}}`,
	`"inputSchema":{"type":"object","$defs":{"unused":{"type":"no such type"}}}`,
	`"inputSchema":{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object",
		"properties":{"user_id":{"title":"User Id","description":"An id. Of a user.","examples":[1]}}}`,
	`"inputSchema":{"type":"object"},"_meta":{"ui":{"visibility":["app"]}}`,
}

func randomServer(t *testing.T, rng *rand.Rand, name string) catalog.Server {
	t.Helper()
	tools := make([]string, 1+rng.IntN(5))
	for i := range tools {
		tools[i] = fmt.Sprintf(`{"name":"%s",%s}`, []string{"a.b", "a_b", "c", "d"}[rng.IntN(4)],
			definitions[rng.IntN(len(definitions))])
	}
	s := measuretest.Servers(t, name+".json", `{"tools":[`+strings.Join(tools, ",")+`]}`)[0]
	s.Partial = rng.IntN(2) == 0
	s.Instructions = []string{"", "Use these tools for notes."}[rng.IntN(2)]
	return s.Switched(rng.IntN(2) == 0, rng.IntN(len(tools)))
}

func TestATrimmedListCountsWhatWasPromised(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		var servers []catalog.Server
		for _, i := range rng.Perm(4)[:1+rng.IntN(3)] {
			servers = append(servers, randomServer(t, rng, []string{"My Notes", "tools", "result", "data"}[i]))
		}
		s := measuretest.Setup(t, model.All[rng.IntN(len(model.All))].ID, clients.All[rng.IntN(len(clients.All))].ID)
		sheet := s.Measure(servers, nil)
		set := Set(rng.IntN(int(everyChange) + 1))
		if slices.ContainsFunc(sheet.Tallies, func(tally measure.Tally) bool { return tally.On.Tools == 0 }) {
			continue
		}
		text := set.Lists(servers).JSON()
		again := s.Measure(measuretest.Servers(t, "another name.json", text), nil)
		o := set.Outcome(sheet, nil)
		if again.Total != o.After || o.Lossless+o.Lossy != o.saved() || set.Saving(sheet, nil).Tokens != o.saved() {
			t.Fatalf("%s in %s: promised %+v, but %s counts %d", s.Model.ID, s.Client.ID, o, text, again.Total)
		}
		same := slices.EqualFunc(servers, again.Servers, func(a, b catalog.Server) bool {
			return a.Name == b.Name && a.Partial == b.Partial && a.Instructions == b.Instructions
		})
		if !same {
			t.Fatalf("%s loads as %+v", text, again.Servers)
		}
		if strings.Contains(o.Sentence(), " -") {
			t.Fatalf("a negative figure in %q", o.Sentence())
		}
	}
}

func TestAListDoesNotCarryAMadeUpName(t *testing.T) {
	s := measuretest.Servers(t, "", `{"tools":[{"name":"a"}]}`)[0]
	s.Instructions = "Be brief."
	again := measuretest.Servers(t, "notes.json", Lossless().List(s).JSON())[0]
	if again.Name != "notes" || again.Instructions != s.Instructions {
		t.Errorf("got %+v", again)
	}
}

func TestSentence(t *testing.T) {
	for _, c := range []struct {
		name    string
		outcome Outcome
		want    string
	}{
		{
			name:    "without loss",
			outcome: Outcome{Before: 2000, After: 500, Lossless: 1500},
			want:    "Trimming saves 1,500 tokens (75%) on every call: from 2,000 to 500. No tool changes its meaning.",
		},
		{
			name:    "nothing to save in a partial list",
			outcome: Outcome{Before: 90, After: 90, AtLeast: true},
			want:    "Trimming saves nothing: the total stays the same, at least 90.",
		},
		{
			name:    "nothing to save in Codex",
			outcome: Outcome{Before: 90, After: 90, Shrinks: OnDemand, clientShortens: true, clientName: "Codex"},
			want: "Trimming saves nothing: the tools that Codex loads on demand stay at 90. " +
				"Codex shortens schemas by itself.",
		},
		{
			name: "a loss and a saving",
			outcome: Outcome{
				Before: 1000, After: 900, Lossless: -304, Lossy: 404, LosesMeaning: true,
				Shrinks: OnDemand, clientShortens: true, clientName: "Codex",
			},
			want: "Trimming saves 100 tokens (10%) across the tools that Codex loads on demand: from 1,000 to 900. " +
				"A call changes only by the tools that it loads. " +
				"The changes that keep the meaning cost 304 tokens more, and those that lose meaning save 404 tokens. " +
				"Codex shortens large schemas by itself, and shortens a trimmed one less.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := c.outcome.Sentence(); got != c.want {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestWhichFigureShrinks(t *testing.T) {
	servers := measuretest.Servers(t, "s.json", `[{"name":"a",`+definitions[1]+`},
		{"name":"b","_meta":{"anthropic/alwaysLoad":true},`+definitions[1]+`}]`)
	for _, c := range []struct {
		model, client string
		shrinks       Figure
		toolsPerCall  int
	}{
		{model: "claude-opus-5", client: "none", shrinks: EveryCall, toolsPerCall: 2},
		{model: "claude-opus-5", client: "claude-code", shrinks: OnDemand, toolsPerCall: 1},
		{model: "qwen3", client: "claude-code", shrinks: EveryCallUnlessDeferred, toolsPerCall: 2},
	} {
		t.Run(c.model+" in "+c.client, func(t *testing.T) {
			o := Lossless().Outcome(measuretest.Setup(t, c.model, c.client).Measure(servers, nil), nil)
			if o.Shrinks != c.shrinks || o.saved() <= 0 || 2*o.PerCall != c.toolsPerCall*o.saved() {
				t.Errorf("got %+v", o)
			}
		})
	}
}

func TestByServer(t *testing.T) {
	servers := measuretest.Servers(t, "", `{"lean":[{"name":"a","inputSchema":{"type":"object","properties":{}}}],
		"fat":[{"name":"a",`+definitions[1]+`},{"name":"b",`+definitions[3]+`}]}`)
	t.Run("each server has its own figures", func(t *testing.T) {
		sheet := measuretest.Setup(t, "o200k", "").Measure(servers, nil)
		want := []ServerSaving{
			{},
			{Unused: unusedDefinitions.Saving(sheet, nil).Tokens, Lossless: Lossless().Saving(sheet, nil).Tokens},
		}
		if got := ByServer(sheet, nil); !slices.Equal(got, want) || got[1].Unused <= 0 || got[1].Lossless <= got[1].Unused {
			t.Errorf("got %v, want %v", got, want)
		}
	})
	t.Run("unused definitions are already free on GPT", func(t *testing.T) {
		if got := ByServer(measuretest.Setup(t, "gpt-5.5", "").Measure(servers, nil), nil); got[1].Unused != 0 {
			t.Errorf("got %v", got)
		}
	})
}

func BenchmarkByServer(b *testing.B) {
	text := string(reference.Read(b, "catalogs/ms365-org.json"))
	s := measuretest.Setup(b, "claude-sonnet-5-5", "")
	for b.Loop() {
		b.StopTimer()
		sheet := s.Measure(measuretest.Servers(b, "s", text), nil)
		b.StartTimer()
		ByServer(sheet, nil)
	}
}

// Codex strips every description from a large schema, but none from one that a trim has made small.
func TestATrimCanCostMoreInCodex(t *testing.T) {
	description := "A first sentence" + strings.Repeat(" that goes on", 20) + "." + strings.Repeat(" More follows.", 400)
	servers := measuretest.Servers(t, "s.json",
		`{"name":"a","inputSchema":{"properties":{"p":{"type":"string","description":"`+
			description+`"}}}}`)
	o := oneSentence.Outcome(measuretest.Setup(t, "gpt-5.5", "codex").Measure(servers, nil), nil)
	if o.Lossy >= 0 || !strings.HasPrefix(o.Headline(), fmt.Sprintf("Trimming costs %d tokens more", -o.Lossy)) {
		t.Errorf("got %+v: %s", o, o.Sentence())
	}
}
