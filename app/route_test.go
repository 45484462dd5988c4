package app

import (
	"strconv"
	"strings"
	"testing"

	"tare/app/view"
)

// onRoute opens Route with 60 heavy tools, of which one is about tides.
func onRoute(t *testing.T) *user {
	names := []string{"get_tides"}
	for i := range 59 {
		names = append(names, "tool"+strconv.Itoa(i))
	}
	u := newUser(t)
	u.load(file("big.json", `{"tools":[`+tools(500, names...)+`]}`))
	u.press("Route")
	return u
}

func (u *user) showsIn(id, want string) {
	u.Helper()
	if got := u.text(id); !strings.Contains(got, want) {
		u.Errorf("want %q in %s:\n%s", want, id, got)
	}
}

func TestRouteLeadsWithTheAnswer(t *testing.T) {
	u := onRoute(t)
	u.fill("Developers", "200")
	u.showsIn("verdict", "a month for 200 developers")
	u.lacks("Roster", "Turns", "Codex's tool search")
	if n := strings.Count(textOf(u.page), "estimate"); n != 1 {
		t.Errorf(`"estimate" stands %d times`, n)
	}
	u.press("MCPProxy", "Call by call")
	u.shows("Roster the list of your tools", "1 search again × 0.41")
}

func TestRouteEditsAreKeptAndCanBeReset(t *testing.T) {
	u := onRoute(t)
	u.fill("Developers", "200")
	before := u.text("verdict")
	u.fill("Level", "max")
	u.press("mcp-compressor")
	u.fill("Miss rate", "35")
	u.showsIn("run-compressor", "35%")
	u.showsIn("run-compressor", "edited")
	edited := u.text("verdict")

	u.press("Inspect")
	other := newUser(t)
	other.load(file("tare-workspace.json", u.download("Download workspace")))
	other.press("Route")
	if got := other.text("verdict"); got != edited || got == before {
		t.Errorf("the saved workspace says %q; it was %q, and unedited %q", got, edited, before)
	}

	u.press("Route", "Reset this router")
	if u.showsIn("run-compressor", "0 to 80%*"); u.value("Miss rate") != "" {
		t.Errorf("the field still has %q", u.value("Miss rate"))
	}
	u.press("Assumptions")
	u.fill("Turns", "3")
	u.press("Reset all edits")
	if got := u.text("verdict"); got != before {
		t.Errorf("after a reset: %s", got)
	}
	u.press("Undo")
	u.shows("of 3 turns")
}

func TestAListOfRequestsGivesTheMissRates(t *testing.T) {
	u := onRoute(t)
	u.loadAt(view.RequestsPlace, file("list.csv", "high tide,get_tides\nsea level,get_tides\n"))
	u.showsIn("run-mcpproxy", "9 to 90%")
	u.showsIn("run-compressor", "0 to 80%*")
	if page := u.download("Download as Markdown"); !strings.Contains(page, "9 to 90%") {
		t.Errorf("got\n%s", page)
	}
	u.press("Empty the list")
	u.showsIn("run-mcpproxy", "17 to 40%")
}

func TestLogsAreReplayedUnlessAFigureWasEntered(t *testing.T) {
	u := onRoute(t)
	u.press("Assumptions")
	u.fill("Turns", "7")
	u.load(folderOfLogs(3, "mcp__big__get_tides")...)
	u.press("Route")
	u.shows("of 7 turns", "Your logs are not replayed")
	u.press("Reset all edits")
	u.shows("your 3 logged conversations", "Cheapest in", "100%")
	u.lacks("Turns", "miss the cache")
}

func TestARequestLeavesTheRecommendationAlone(t *testing.T) {
	u := onRoute(t)
	before := u.text("route-answer")
	if u.fill("Request", "tides"); u.text("route-answer") != before {
		t.Errorf("it became %s", u.text("verdict"))
	}
}

func TestAStrayLetterKeepsTheValueThatAFieldWasLeftWith(t *testing.T) {
	u := onRoute(t)
	u.fill("Developers", "200")
	u.fill("Conversations a month", "50")
	u.fill("Developers", "200x")
	if page := u.download("Download as Markdown"); !strings.Contains(page, "200 developers") || strings.Contains(page, "oster") {
		t.Errorf("got\n%s", page)
	}
}

func TestARoutersOwnFiguresFillTheCalculator(t *testing.T) {
	u := newUser(t)
	roster := strings.Repeat("<tool>a(x): Does a thing</tool> ", 40)
	u.load(file("gh.json", `[{"name":"gh_get_tool_schema","description":"Gets one. `+roster+`","inputSchema":{}}]`))
	u.shows("mcp-compressor is a router")
	u.press("Route", "Fill the calculator from mcp-compressor")
	u.loadAt(view.SearchPlace, file("", "No such tool."))
	u.shows("no whole tool definition")
	u.loadAt(view.SearchPlace, file("", `{"content":[{"type":"text","text":"<tool>a(x): Does a thing</tool>\n\n{\"type\": \"object\"}"}]}`))
	u.press("Compare")
	if u.value("Tools per server") != "40" || !strings.Contains(u.text("comparison"), "Routing") {
		t.Errorf("got %s", textOf(u.page))
	}
	u.survivesACrash()
}

func TestUnavailableRoutersOpenWithTheirFigures(t *testing.T) {
	u := onRoute(t)
	before := u.text("verdict")
	u.press("5 not available")
	u.showsIn("run-codex", "Only in Codex.")
	if u.showsIn("run-codex", "$"); u.text("verdict") != before {
		t.Errorf("they changed the verdict to %s", u.text("verdict"))
	}
}

func TestAListOfRequestsCanBeGivenAnywhere(t *testing.T) {
	u := onRoute(t)
	u.press("Inspect")
	u.load(file("stock.csv", "apples,12\npears,3\n"))
	u.shows("stock.csv was not loaded")
	u.load(file("requests.csv", "when is high water,get_tides\n"))
	u.showsIn(view.RequestsID, "when is high water")
	u.lacks("was not loaded")
	u.survivesACrash()
}
