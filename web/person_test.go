package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tare/internal/testkit/reference"
)

// The page as a person uses it: in a hurry, with wrong turns, on any screen.

func twoTools(n int) string {
	const tool = `{"name":"%s%d","description":"A tool.","inputSchema":{"type":"object"}}`
	return fmt.Sprintf(`{"tools":[`+tool+","+tool+"]}", "on", n, "off", n)
}

func TestAPressStraightAfterTyping(t *testing.T) {
	p := open(t)
	ways := []func(selector string){
		func(selector string) { p.hold(selector, 10*time.Millisecond) },
		func(selector string) { p.hold(selector, 100*time.Millisecond) },
		func(selector string) { p.hold(selector, 400*time.Millisecond) },
		func(selector string) {
			for !eval[bool](p, "document.activeElement.matches(%s)", selector) {
				must(p, chromedp.KeyEvent(kb.Tab))
			}
			p.keys(kb.Enter)
		},
	}
	for i := range ways {
		p.paste(toolBox, twoTools(i))
		p.toggle(fmt.Sprint("off", i))
	}
	p.showFragment()
	for i, press := range ways {
		field := fmt.Sprint("#ask-", i+1)
		p.typeNow(field, fmt.Sprint("draft", i))
		press("[data-copy=fragment]")
		p.holds("clipboard.includes(%s)", fmt.Sprintf("mcp__draft%d__off%d", i, i))

		p.typeNow(field, fmt.Sprint("name", i))
		press(field + "-form button")
		p.shows("#fragment", fmt.Sprintf("mcp__name%d__off%d", i, i))
		p.holds("!document.querySelector(%s) && document.activeElement !== document.body", field)

		p.typeNow("#type-filter", fmt.Sprint("on", i))
		press("#bulk-on")
		p.shows("#running", fmt.Sprint(len(ways)-1, " of 8 tools on"))
		p.press("Undo")
	}
}

func TestASecondTryAtPasting(t *testing.T) {
	p := open(t)
	whole := twoTools(1)
	p.paste(toolBox, whole[:len(whole)/2])
	p.shows("[role=alert]", "cut off")
	p.paste(toolBox, whole)
	p.holds(`element("tool-list").value === "" && !document.querySelector("[role=alert]")`)
	p.press("Count")
	p.holds(`!document.querySelector("[role=alert]") && element("add").hidden && document.activeElement.id === "answer"`)

	// With the box folded, a paste goes anywhere.
	p.paste("answer", "not a list")
	p.holds(`!element("add").hidden && element("tool-list").value === "not a list"`)
	p.fill("Tool list", kb.Backspace)
	p.holds(`!document.querySelector("[role=alert]")`)
	p.paste("answer", twoTools(2))
	p.shows("#running", "4 of 4 tools on")
}

func TestTabsCanBeLinkedTo(t *testing.T) {
	p := open(t)
	selected := func(want string) {
		t.Helper()
		eval[float64](p, "new Promise((done) => setTimeout(done, 200)).then(idle)")
		p.shows("[aria-selected=true]", want)
	}
	p.view("Trim")
	p.view("Calculator")
	p.holds(`location.hash === "#calculator"`)
	must(p, chromedp.Reload())
	selected("Calculator")
	eval[int](p, "history.back(), 0")
	selected("Trim")
	eval[int](p, "history.back(), 0")
	selected("Inspect")
	p.leavesNoTrace()
}

func TestTheFocusNeverFallsBackToThePage(t *testing.T) {
	p := open(t)
	for _, name := range []string{
		"Load fictional catalog", "Add", "Load fictional catalog", "Replace all", "Close", "By need", "Close",
		"Remove fictional-forge", "Remove fictional-calendar", "Remove fictional-database", "Undo", "Redo",
	} {
		p.press(name)
		p.holds(`document.activeElement.closest("main") && document.activeElement.checkVisibility() || %s === ""`, name)
	}
}

func TestTheToolsTableAtAnyWidth(t *testing.T) {
	p := open(t)
	p.press("Load fictional catalog")
	const readable = `[...document.querySelectorAll("#tools tbody th")].every((name) => name.offsetWidth >= 160 && name.offsetHeight < 40)
		&& [...document.querySelectorAll("#tools *, #answer *, #side button")].every((el) => el.getBoundingClientRect().right <= innerWidth)
		&& document.documentElement.scrollWidth <= innerWidth`
	for _, width := range []int64{360, 768, 900, 1024, 1440} {
		must(p, chromedp.EmulateViewport(width, 800))
		for _, state := range []string{"open", "closed"} {
			p.press("create_pull_request")
			if !eval[bool](p, readable) {
				t.Errorf("at %d px with a tool %s, a name is squeezed or something overflows", width, state)
			}
		}
	}
}

func TestOnAPhone(t *testing.T) {
	const name = "add_reply_to_pull_request_review_comment"
	p := open(t)
	must(p, chromedp.EmulateViewport(360, 740))
	p.paste(toolBox, `{"tools":[{"name":"`+name+`","description":"Reply to a comment.","inputSchema":{}}]}`)

	t.Log("a long name wraps between its words, beside its arrow")
	p.holds(`[...document.querySelector("#tools tbody button").childNodes].filter((node) => node instanceof Text)
		.every((word) => { const range = new Range(); range.selectNode(word); return range.getClientRects().length === 1; })`)
	p.holds(`document.querySelector("#tools tbody button").offsetHeight < 50`)
	p.press(name)

	t.Log("what Fit would keep shows under the tasks")
	p.press("By need")
	p.keys("reply to a comment")
	p.shows(".glance", "1 tool, ")
	p.holds(`document.querySelector(".glance").getBoundingClientRect().bottom < innerHeight`)
}

func TestTheFirstScreenHasTheAnswer(t *testing.T) {
	var paths []string
	for _, name := range []string{"github", "notion", "playwright", "filesystem", "memory"} {
		paths = append(paths, reference.Path(t, "catalogs/"+name+".json"))
	}
	p := open(t)
	must(p, chromedp.EmulateViewport(1280, 800))
	p.files(paths...)
	for _, setup := range [][2]string{{"claude-sonnet-5-5", "none"}, {"claude-sonnet-5-5", "claude-code"}, {"qwen3", "lm-studio"}} {
		p.choose("Model", setup[0])
		p.choose("Client", setup[1])
		p.holds(`[...document.querySelectorAll("#total, #verdict, #actions, .treemap, #tools tbody tr:nth-child(3)")]
			.filter((el) => el.getBoundingClientRect().bottom < element("running").getBoundingClientRect().top).length === 5`)
		if prose := p.text("#answer, #findings, #config p"); len(strings.Fields(prose)) > 100 {
			t.Errorf("%v: over 100 words in\n%s", setup, prose)
		}
	}
	eval[int](p, "scrollTo(0, 3000), 0")
	p.holds(`element("running").getBoundingClientRect().bottom <= innerHeight`)
}

func TestLogsAndAConfigFromFiles(t *testing.T) {
	p := open(t)
	log := `{"type":"assistant","sessionId":"s","message":{"id":"m","content":[{"type":"tool_use","id":"t","name":"mcp__s__on1"}]}}`
	p.files(p.save("s.json", twoTools(1)), p.save("a.jsonl", log+"\n"), p.save("config.toml", "[mcp_servers.s]\ncommand = \"s\"\n"))
	p.shows("#verdict", "1 conversation")
	p.press("Switch off the 1 unused tool")
	p.holds(`document.activeElement.id === "usage-answer"`)

	// A new worker has the logs, the config and the switch.
	eval[float64](p, `workers.at(-1).dispatchEvent(new Event("error")), new Promise((done) => setTimeout(done)).then(idle)`)
	p.view("Inspect")
	if edited := readFile(t, p.download("Download config.toml", "config.toml")); !strings.Contains(edited, `"off1"`) {
		t.Errorf("edited to\n%s", edited)
	}
	p.leavesNoTrace()
}

func TestADroppedFolderIsRead(t *testing.T) {
	const log = `{"type":"assistant","sessionId":"s","message":{"id":"m","content":[{"type":"tool_use","id":"t","name":"mcp__s__on1"}]}}`
	html, err := built()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html) }))
	defer server.Close()
	browser := startBrowser(t)
	for name, url := range map[string]string{"from a file": save(t, html, err), "from a server": server.URL} {
		t.Run(name, func(t *testing.T) {
			p := newTab(t, browser)
			must(p, chromedp.Navigate(url))
			p.wait()
			inner := filepath.Dir(p.save("a.jsonl", log+"\n"))
			drag := input.DispatchDragEventParams{X: 300, Y: 300, Data: &input.DragData{
				Items: []*input.DragDataItem{}, Files: []string{filepath.Dir(inner)}, DragOperationsMask: 1,
			}}
			drag.Type = "dragEnter"
			call(p, input.DispatchDragEvent, drag)
			eval[int](p, `window.dropped = new Promise((done) => addEventListener("drop", done)), 0`)
			drag.Type = "drop"
			call(p, input.DispatchDragEvent, drag)
			eval[float64](p, "dropped.then(idle)")
			p.shows("#verdict", "1 conversation")
		})
	}
}

func TestWhatAPersonDoesInALongTable(t *testing.T) {
	p := open(t)
	var tools []string
	for i := range 150 {
		tools = append(tools, fmt.Sprintf(`{"name":"t%d","description":"Does%s.","inputSchema":{"type":"object"}}`, i, strings.Repeat(" it", i)))
	}
	p.paste(toolBox, `{"many":[`+strings.Join(tools, ",")+`]}`)
	p.press("Load fictional catalog")
	const doubleClick = `for (const detail of [1, 2]) {
		document.querySelector(%s).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
		await idle();
	}`
	do := func(script string, args ...any) {
		eval[float64](p, "(async () => {"+script+"; return idle()})()", args...)
	}

	t.Run("a click zooms the treemap, and the arrow keys name its cells", func(*testing.T) {
		do(doubleClick, `#cells [aria-label^="many: t0,"]`)
		p.holds(`document.querySelectorAll("#cells [data-act=show-tool]").length === 150 && !document.querySelector(".detail")`)
		do(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "End", bubbles: true }))`)
		p.shows("#pointed", "many: t0,")
	})
	t.Run("a refusal is in view, and the table stays put", func(*testing.T) {
		do(`scrollTo(0, 2500); load("add", [inputOfText("{")])`)
		p.holds(`element("add").querySelector(".error").getBoundingClientRect().top >= 0`)
		p.holds(`scrollY > 2400`)
		p.press("Dismiss")
	})
	t.Run("a double click removes one server", func(*testing.T) {
		before := eval[int](p, `document.querySelectorAll("[data-act=remove]").length`)
		do(`element("tool-1-40").scrollIntoView({ block: "center" }); window.was = element("tool-1-40").getBoundingClientRect().top`)
		do(doubleClick, ".servers li:nth-child(2) [data-act=remove]")
		p.holds(`document.querySelectorAll("[data-act=remove]").length === %s`, before-1)
		p.holds(`Math.abs(element("tool-1-40").getBoundingClientRect().top - was) < 3`)
	})
	t.Run("a list that is pasted into a name is loaded", func(*testing.T) {
		do(`pasteInto("rename-1", %s)`, `{"pasted":[{"name":"x","inputSchema":{}}]}`)
		p.holds(`element("rename-1").value === "many" && [...document.querySelectorAll(".servers input")].some((el) => el.value === "pasted")`)
	})
}
