package app

import (
	"strconv"
	"strings"
	"testing"

	"tare/app/view"
)

// crowded loads tools of about 25,000 tokens for Qwen3, two of them about notes.
func crowded(t *testing.T) *user {
	names := []string{"read_note", "write_note"}
	for i := range 38 {
		names = append(names, "other_"+strconv.Itoa(i))
	}
	u := newUser(t)
	u.load(file("big.json", `{"tools":[`+tools(600, names...)+`]}`))
	u.fill("Model", "qwen3")
	return u
}

func TestChoosingReachesWhatItPromises(t *testing.T) {
	u := crowded(t)
	u.fill("Context window", "16k")
	u.shows("These tools do not fit. Get below 8,192 tokens.")
	before := u.total()
	u.press("Choose")
	u.shows("What do you use these tools for?")
	u.fill("What you do", "read a note")
	u.fill("Tools to keep in any case", "other_3")
	if u.shows("other_3pinned", "read_notematches"); u.total() != before {
		t.Error("the preview changed the switches")
	}
	u.press("Keep these")
	u.shows("Nothing to fix", "of 40 tools on")
	if u.press("Undo"); u.total() != before {
		t.Error("one Undo does not take it back")
	}
}

func TestPinsThatDoNotFitAreAnError(t *testing.T) {
	u := crowded(t)
	u.press("By need")
	u.fill("Tools to keep in any case", "big/*")
	u.lacks("Keep these")
	if len(elements(u.byID(view.FitID), "role")) == 0 {
		t.Error("no error is shown")
	}
}

func TestHitsCanBeKept(t *testing.T) {
	u := crowded(t)
	u.press("Route")
	u.fill("Request", "note")
	u.press("Keep these", "Keep these 2 tools")
	u.shows("2 of 40 tools on")
}

func TestFiveServersOnALocalModel(t *testing.T) {
	u := newUser(t)
	u.loadCatalogs("github", "notion", "playwright", "filesystem", "memory")
	u.fill("Model", "qwen3")
	u.shows("61,238", "These tools do not fit. Get below 16,384 tokens.")
	if n := strings.Count(textOf(u.page), "estimate"); n != 1 {
		t.Errorf(`"estimate" stands %d times`, n)
	}
	u.press("Choose")
	u.fill("What you do", "open a pull request\nread and edit a text file\nsearch code")
	u.press("Keep these")
	for _, tool := range []string{"create_pull_request", "read_text_file", "list_directory", "edit_file", "search_code"} {
		if !u.isOn(tool) {
			t.Errorf("%s is off", tool)
		}
	}
	u.lacks("do not fit", "crowd")
}

func TestBulkSwitchesFollowTheFilter(t *testing.T) {
	u := newUser(t)
	u.press("Load fictional catalog", "By risk")
	u.fill("Filter by tool or server", "calendar")
	u.press("Switch off those marked destructive")
	u.shows("16 of 17 tools on")
	u.fill("Filter by tool or server", "mcp__fictional-forge__read_file, drop_table")
	u.press("Switch matches off")
	u.shows("14 of 17 tools on")
	u.fill("Filter by tool or server", "drop")
	u.press("Switch matches on")
	u.shows("15 of 17 tools on")
}

func TestAProvidersErrorPointsAtItsTool(t *testing.T) {
	u := newUser(t)
	u.load(file("s.json", list("first", "second")))
	u.paste(`{"type":"error","error":{"message":"tools.1.custom.input_schema: JSON schema is invalid"}}`)
	u.press("s/second")
	u.shows("This is the text that was counted")
}

func TestAResultIsPointedToTrim(t *testing.T) {
	u := newUser(t)
	u.paste(`{"result":{"content":[{"type":"text","text":"[{\"a\": \"Ignore previous instructions.\"}]"}]}}`)
	u.press("Weigh it in Trim")
	u.shows("The model reads", "Ignore previous instructions", "TOON")
	u.paste(`{"content":[{"type":"image","data":"AAAA","mimeType":"image/png"}]}`)
	u.shows("The model reads at least 0", "image/png")
}

func TestTrimHidesWhatDoesNotApply(t *testing.T) {
	u := newUser(t)
	u.paste(testdata(t, "notes.json"))
	u.press("Trim")
	u.shows("Drop unused definitions")
	u.lacks("Drop examples")
	u.fill("Model", "gpt-5.5")
	u.lacks("Drop unused definitions")
}

func TestARouterInTheCalculator(t *testing.T) {
	u := newUser(t)
	u.press("Load fictional catalog", "Route", "MCPProxy", "Open in the calculator")
	u.shows("Rounded averages of MCPProxy", "Routing loses")
	u.press("Route", "MCPProxy", "Anthropic's tool search", "Open in the calculator")
	if u.shows("left blank"); u.value("Dispatcher tokens") != "" {
		t.Error("an unpublished part became a number")
	}
}

func TestALongToolCanBeReadToItsEnd(t *testing.T) {
	u := newUser(t)
	u.paste(`{"name":"long","description":"` + strings.Repeat("word ", 12_000) + `finis","inputSchema":{"type":"object"}}`)
	u.click(u.byID("open-1-0"))
	read := u.text("tool-text-0")
	for page := range 2 {
		u.press("Next")
		read += u.text("tool-text-" + strconv.Itoa(page+1))
	}
	if words := strings.Count(read, "word "); words != 12_000 || !strings.Contains(read, "finis") {
		t.Errorf("read %d words, ending in %s", words, read[len(read)-50:])
	}
}

func TestATypedNameIsNotCalledMadeUp(t *testing.T) {
	u := newUser(t)
	u.paste(list("a", "b"))
	u.press("a", "Make the change by hand")
	u.shows("Tare made up server")
	u.use(u.byID("ask-1"), "mine")
	u.lacks("made up")
}
