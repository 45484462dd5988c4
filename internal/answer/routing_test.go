package answer

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/clients"
	"tare/internal/model"
	"tare/internal/model/tokens/vocab"
	"tare/internal/retrieval/keywords"
	"tare/internal/testkit/reference"
	"tare/internal/workspace"
)

const onSonnet = "model=claude-sonnet-5-5 "

func routingFor(t *testing.T, settings string, lists ...string) *routing.Comparison {
	t.Helper()
	return answerFor(t, loadedWith(t, settings, lists...)).Routing
}

func referenceLists(t *testing.T, names ...string) []string {
	t.Helper()
	var lists []string
	for _, name := range names {
		lists = append(lists, string(reference.Read(t, "catalogs/"+name+".json")))
	}
	return lists
}

func rowOf(t *testing.T, r *routing.Comparison, id string) routing.Row {
	t.Helper()
	at := slices.IndexFunc(r.Rows, func(row routing.Row) bool { return row.ID == id })
	if at < 0 {
		t.Fatalf("%s is not ranked", id)
	}
	return r.Rows[at]
}

func said(r *routing.Comparison) string { return r.Verdict + " " + strings.Join(r.Qualifiers(), " ") }

// compressible returns long tools with a short first sentence, which is all that
// mcp-compressor lists.
func compressible(tools int) string {
	return strings.ReplaceAll(wordy(tools, 200), `"description":"`, `"description":"Does a thing. `)
}

// padded returns tools whose schemas are mostly a definition that nothing uses.
func padded(tools int) string {
	return strings.ReplaceAll(wordy(tools, 20), `"properties":{}`, `"properties":{},"$defs":{"x":{"description":"`+strings.Repeat("word ", 400)+`"}}`)
}

func TestTheRecommendation(t *testing.T) {
	few, many := wordy(2, 20), compressible(200)
	for _, c := range []struct {
		name, settings, list string
		pays                 routing.Pays
		recommended, says    string
	}{
		{name: "a few tools", settings: onSonnet, list: few, pays: routing.RoutingDoesNotPay, recommended: routers.Eager, says: "Keep loading tools as you do"},
		{
			name: "a provider's search is less to run than a proxy", settings: onSonnet, list: many,
			pays: routing.RoutingPays, recommended: "anthropic", says: "If it finds the wrong tool in",
		},
		{
			name: "an entered rate leaves no range", settings: onSonnet + "client=opencode router:compressor-medium:miss=10", list: many,
			pays: routing.RoutingPays, recommended: "compressor-medium", says: "it saves 70%, or",
		},
		{
			name: "trimming needs no router", settings: onSonnet + "client=opencode", list: padded(12),
			pays: routing.RoutingMayPay, recommended: routing.Trim, says: "Trim the definitions with tare wrap: it saves",
		},
		{
			name: "a saving that rests on an unknown rate", settings: onSonnet + "client=opencode", list: compressible(15),
			pays: routing.RoutingMayPay, recommended: routers.Eager, says: "would be worth it if it finds the wrong tool in under",
		},
		{
			name: "Claude Code", settings: onSonnet + "client=claude-code", list: many,
			pays: routing.RoutingMayPay, recommended: "claude-code", says: "Claude Code already loads tools on demand",
		},
		{
			name: "Claude Code in doubt", settings: "model=gpt-4.1 client=claude-code", list: few,
			pays: routing.RoutingDoesNotPay, recommended: routers.Eager, says: "may not be able to load them",
		},
		{name: "Cursor", settings: onSonnet + "client=cursor", list: many, pays: routing.RoutingUnknown, says: "if you now spend over $"},
		{name: "VS Code above its cap", settings: "model=gpt-4.1 client=vscode", list: many, pays: routing.RoutingUnknown, says: "128 tools"},
		{
			name: "a small window", settings: "model=qwen3", list: many,
			pays: routing.RoutingNeeded, recommended: "compressor-medium", says: "it fits the window, and today's setup does not",
		},
		{
			name: "a conversation ends where the window does", settings: "model=qwen3 window:qwen3=4k", list: few,
			pays: routing.RoutingDoesNotPay, recommended: routers.Eager, says: "4 turns (what the window holds)",
		},
		{
			name: "unless its turns were entered", settings: "model=qwen3 window:qwen3=4k talk:turns=10", list: few,
			pays: routing.NothingFits, says: "even without tools, a conversation of 10 turns reaches 7,500 tokens",
		},
		{
			name: "a router's own tools", settings: onSonnet, pays: routing.RoutingUnknown, says: "You already route through mcp-compressor",
			list: strings.Replace(oneTool(strings.Repeat("<tool>a(x): Does a thing</tool> ", 900), "{}"), "only", "a_get_tool_schema", 1),
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, recommended := routingFor(t, c.settings, c.list), ""
			if r.Recommended != nil {
				recommended = r.Recommended.ID
			}
			if r.Pays != c.pays || recommended != c.recommended || !strings.Contains(said(r), c.says) {
				t.Errorf("got %q and %q: %s", r.Pays, recommended, said(r))
			}
		})
	}
}

func TestAPlanIsARowAgainstToday(t *testing.T) {
	w := loadedWith(t, onSonnet, wordy(8, 500))
	r := answerFor(t, w.KeepOnly([]workspace.Tool{{Index: 0}})).Routing
	today, planned := rowOf(t, r, routing.Configured), rowOf(t, r, routers.Eager)
	if today.Cost != routingFor(t, onSonnet, wordy(8, 500)).Current.Cost || planned.Name != "Your plan" || planned.Saving.Least <= 0 ||
		!strings.HasPrefix(r.Verdict, "Apply your plan, with no router: it saves "+strings.TrimSuffix(planned.Change, " less")) {
		t.Errorf("%s; the plan is %s", r.Verdict, planned.Change)
	}
}

func TestTheHeadlineIsARowThatInspectAgreesWithAndDoesNotJump(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	kinds, changes := []func(int) string{compressible, padded, func(n int) string { return wordy(n, 60) }}, 0
	for range 300 {
		var lists []string
		for server := range 1 + rng.IntN(3) {
			list := kinds[rng.IntN(len(kinds))](1 + rng.IntN(1+rng.IntN(60)))
			lists = append(lists, strings.ReplaceAll(list, `"name":"t`, `"name":"t`+strconv.Itoa(server)+"_"))
		}
		settings := "model=" + model.All[rng.IntN(len(model.All))].ID + " client=" + clients.All[rng.IntN(len(clients.All))].ID +
			" talk:caching=" + strconv.FormatBool(rng.IntN(3) > 0)
		if rng.IntN(3) == 0 {
			settings += " talk:turns=" + strconv.Itoa(1+rng.IntN(30))
		}
		result := 100 + rng.IntN(900)
		a := answerFor(t, loadedWith(t, settings+" talk:result="+strconv.Itoa(result), lists...))
		if fault := disagreement(a); fault != "" {
			t.Errorf("%s: %s: %s / %+v", settings, fault, said(a.Routing), a.Advice)
		}
		r := a.Routing
		moved := routingFor(t, settings+" talk:result="+strconv.Itoa(result+result/50), lists...)
		if r.Recommended == nil || moved.Recommended == nil || r.Current.Overflows || moved.Current.Overflows {
			continue
		}
		if !r.Recommended.IsCurrent {
			changes++
		}
		if jump := math.Abs(r.Recommended.Saving.Least - moved.Recommended.Saving.Least); jump > 0.07 {
			t.Errorf("%s: a result 2%% larger turns\n%s\ninto\n%s", settings, said(r), said(moved))
		}
	}
	if changes < 30 {
		t.Errorf("only %d setups were told to change", changes)
	}
}

// disagreement says how a recommendation contradicts its table or the verdict.
func disagreement(a Answer) string {
	r := a.Routing
	best := r.Recommended
	offers := func(kinds ...ActionKind) bool {
		return len(a.Actions) == 3 || slices.ContainsFunc(a.Actions, func(action Action) bool { return slices.Contains(kinds, action.Kind) })
	}
	switch {
	case r.Verdict == "" || strings.Contains(said(r), " -"):
		return "it is malformed"
	case r.Current != nil && r.Current.Overflows && a.Verdict.Kind == NothingToFix:
		return "it overflows with nothing to fix"
	case best == nil:
		return ""
	case best.Lacks != "" || best.Overflows:
		return "it cannot be used"
	case best.IsCurrent && len(a.Actions) < 3 && offers(Route, Trim, DropUnusedDefinitions):
		return "Inspect advises a change"
	case best.IsCurrent:
		return ""
	case !offers(Route, Trim, DropUnusedDefinitions, LoadOnDemand):
		return "Inspect has no action for it"
	case r.Today.Overflows:
		return ""
	case !strings.Contains(r.Verdict, " "+strings.TrimSuffix(best.Change, " less")):
		return "its saving is not its row's " + best.Change
	}
	for _, row := range r.Rows {
		if row.Figured && !row.High.Overflows && row.Saving.Least > best.Saving.Least+0.051 && !strings.Contains(r.Lead, "would cost") {
			return row.ID + " surely saves more"
		}
	}
	return ""
}

func TestATeamMultipliesTheCost(t *testing.T) {
	r := routingFor(t, onSonnet+"team:developers=200 team:conversations=50", wordy(200, 200))
	eager := rowOf(t, r, routers.Eager)
	want := routing.WholeDollars(eager.Cost / 1e6 * 200 * 50)
	if eager.Spent != want || !strings.Contains(r.Verdict, "200 developers") {
		t.Errorf("got %s a month, want %s: %s", eager.Spent, want, r.Verdict)
	}
}

func TestUnavailableRoutersArePricedOnlyOnRequest(t *testing.T) {
	a := answerFor(t, loadedWith(t, onSonnet, wordy(40, 50)))
	priced := a.Compare(routing.Ask{PriceUnavailable: true}, nil)
	for i, row := range a.Routing.Unavailable {
		if row.Figured || !priced.Unavailable[i].Figured {
			t.Errorf("%s is priced unasked, or not when asked", row.ID)
		}
	}
	if len(priced.Unavailable) == 0 || said(priced) != said(a.Routing) {
		t.Errorf("%d are unavailable, and with their figures the verdict is: %s", len(priced.Unavailable), said(priced))
	}
}

func TestAnythingLLMWithRoomForAllCostsWhatLoadingEverythingDoes(t *testing.T) {
	check := func(t *testing.T, list string) {
		t.Helper()
		w := loadedWith(t, onSonnet+"client=anythingllm", list)
		w, err := w.Rename(w.Servers[0].ID, "filesystem") // the client puts the name before each tool's
		if err != nil {
			t.Fatal(err)
		}
		r := answerFor(t, w).Routing
		eager, picked := rowOf(t, r, routers.Eager), rowOf(t, r, "anythingllm")
		if picked.Cost != eager.Cost || picked.Change != "the same" || picked.MissRate != "none" {
			t.Errorf("it costs %s against %s, with %s misses", picked.Spent, eager.Spent, picked.MissRate)
		}
	}
	t.Run("15 tools", func(t *testing.T) { check(t, wordy(15, 100)) })
	t.Run("filesystem", func(t *testing.T) { check(t, referenceLists(t, "filesystem")[0]) })
}

func TestASmallerModelIsJudgedInItsOwnTokens(t *testing.T) {
	check := func(t *testing.T, ruledOut bool, lists ...string) {
		t.Helper()
		r := routingFor(t, onSonnet, lists...)
		if peak := rowOf(t, r, routers.Eager).Peak; peak <= 200_000 {
			t.Fatalf("at %d tokens, Sonnet's own count would give the right answer too", peak)
		}
		if strings.Contains(said(r), "rule out Claude Haiku 4.5") != ruledOut {
			t.Error(said(r))
		}
	}
	t.Run("too large only in Sonnet's tokens", func(t *testing.T) { check(t, false, wordy(100, 1500)) })
	t.Run("too large in both", func(t *testing.T) { check(t, true, wordy(100, 2500)) })
	t.Run("four servers", func(t *testing.T) {
		check(t, false, referenceLists(t, "github", "notion", "playwright", "postman-full")...)
	})
	t.Run("ms365-org", func(t *testing.T) { check(t, true, referenceLists(t, "ms365-org")...) })
}

func TestRequestsThatAreLeftOutAreCounted(t *testing.T) {
	cost := answerFor(t, loadedWith(t, onSonnet, wordy(2, 20))).Cost
	requests := keywords.Outcomes{{Rank: 1}, {Missing: true}, {Missing: true}}
	r := cost.Compare(routing.Ask{Lists: routers.Lists{Keywords: requests}}, nil)
	if !strings.Contains(said(r), "leave out 2 of your 3 requests") {
		t.Errorf("got %s", said(r))
	}
}

func TestAConversationShapedByFewLogsSaysSo(t *testing.T) {
	const log = `{"type":"assistant","sessionId":"s","message":{"id":"m","content":[` +
		`{"type":"tool_use","id":"t","name":"mcp__server-a__t0"}]}}` + "\n"
	w := loadedWith(t, onSonnet, wordy(2, 20))
	var err error
	w.Usage, err = w.Usage.Add("log.jsonl", strings.NewReader(log), vocab.Set())
	if got := said(answerFor(t, w).Routing); err != nil || !strings.Contains(got, "too few to judge by") {
		t.Errorf("got %v: %s", err, got)
	}
}
