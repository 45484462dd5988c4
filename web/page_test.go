package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tare/internal/intake/catalog"
	"tare/internal/model/tokens"
	"tare/internal/model/tokens/vocab"
	"tare/internal/testkit/reference"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// notes returns a small catalog and its o200k total.
func notes(t *testing.T) (text string, total int) {
	t.Helper()
	text = readFile(t, "../testdata/notes.json")
	servers, err := catalog.Read("", text)
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range servers[0].Tools {
		total += vocab.Set().Get(tokens.O200k).Count(tool.Sent().JSON())
	}
	return text, total
}

func TestTheFileIsSmallAndAlwaysTheSame(t *testing.T) {
	first, err := built()
	second, secondErr := build()
	if err != nil || secondErr != nil || !bytes.Equal(first, second) || len(first) > 8_000_000 {
		t.Errorf("%d and %d bytes; %v, %v", len(first), len(second), err, secondErr)
	}
	for _, notice := range []string{"gomponents", "snowballstem", "go-json-experiment", "The Go Authors", "tiktoken"} {
		if !bytes.Contains(first, []byte(notice)) {
			t.Errorf("no notice names %s", notice)
		}
	}
}

func TestCountAndCompare(t *testing.T) {
	p := open(t)
	text, total := notes(t)
	p.holds(`element("set-model").value.startsWith("claude-")`)
	p.choose("Model", "o200k")
	p.paste(toolBox, text)
	if got := p.number("#total"); got != total {
		t.Errorf("the total is %d, want %d", got, total)
	}
	p.holds(`element("tool-list").value === ""`)
	p.openAll()
	p.shows("#answer", "exact", fmt.Sprint("as pasted is ", vocab.Set().Get(tokens.O200k).Count(text)))

	p.paste(toolBox, `{"name":"ping" "inputSchema":{}}`)
	p.shows("[role=alert]", "Line 1, column 16")
	p.holds(`element("tool-list").value.includes("ping") && element("total").textContent == %s`, total)
	p.fill("Tool list", `{"name":"ping","inputSchema":{}}`)
	p.press("Count")
	p.holds(`element("tool-list").value === "" && element("total").textContent == %s && !document.querySelector("[role=alert]")`, total+10)

	p.press("Tool")
	p.shows(".tools tbody th", "add_note delete_note")
	p.fill("Filter by tool or server", "FIND")
	p.holds(`document.querySelectorAll(".tools tbody tr").length === 1 && document.activeElement.value === "FIND"`)
	p.press("Remove server-2")
	p.holds(`element("total").textContent == %s`, total)

	p.view("Calculator")
	p.press("Compare")
	p.shows("[role=alert]", "Blank is not zero")
	p.press("Load fictional example")
	p.shows("#comparison", "40,000", "2,400", "37,600", "94%", "191")
	p.on("textbox", "Selected tools", `this.dispatchEvent(new Event("input", {bubbles: true})); window.cleared = element("comparison").textContent === ""`)
	p.holds("cleared")
	p.fill("Selected tools", "193"+kb.Enter)
	p.shows("#comparison", "loses 200")
	p.fill("Servers", "10000000"+kb.Enter)
	p.holds(`element("comparison").textContent === "" && document.activeElement.value === "10000000"`)
	p.press("Clear all")
	p.holds(`[...document.querySelectorAll("form input")].every((el) => el.value === "")`)
	p.leavesNoTrace()
}

func TestThePolicyBlocksRequests(t *testing.T) {
	var hits atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { hits.Add(1) }))
	defer server.Close()
	const attempts = `((url) => Promise.allSettled([
		fetch(url, { mode: "no-cors" }),
		Object.assign(new Image(), { src: url + "/image" }).decode(),
		new Promise((done) => new Worker(URL.createObjectURL(new Blob(
			["fetch('" + url + "/worker', { mode: 'no-cors' }).catch(() => {}).then(() => postMessage(0))"]))).onmessage = done),
	]))(%s).then(() => 0)`
	p := open(t)
	if eval[int](p, attempts, server.URL); hits.Load() != 0 {
		t.Errorf("%d requests got through", hits.Load())
	}
	must(p, chromedp.Navigate(save(t, []byte("<!doctype html>"), nil)))
	if eval[int](p, attempts, server.URL); hits.Load() != 3 {
		t.Errorf("without the policy %d requests arrive, so this test shows nothing", hits.Load())
	}
}

func TestALargeCatalogLeavesTheTabResponsive(t *testing.T) {
	text := string(reference.Read(t, "catalogs/ms365-org.json"))
	p := open(t)
	p.choose("Model", "o200k")
	// Frames are drawn while the count runs, and the text is never in the box.
	p.holds(`await new Promise((done) => {
		pasteInto("tool-list", %s);
		let frames = 0;
		const frame = () => element("tool-list").value ? done(false) : element("total").textContent ? done(frames > 1) : (frames++, requestAnimationFrame(frame));
		frame();
	})`, text)
	p.wait()
	p.shows("#total", "503,497")
	p.holds(`document.querySelectorAll(".tools tbody tr").length === 200`)
	p.press("Next")
	p.holds(`document.querySelectorAll(".tools tbody tr").length === 144`)
}

func TestSwitchesAndTheWorkspace(t *testing.T) {
	paths := []string{reference.Path(t, "catalogs/github.json"), reference.Path(t, "catalogs/playwright.json"), reference.Path(t, "catalogs/memory.json")}
	p := open(t)
	p.files(paths...)
	p.choose("Model", "gpt-5.5")
	p.choose("Client", "opencode")
	p.fill("Name of memory", "graph")
	want := p.number("#total")
	for _, name := range []string{"create_pull_request", "browser_click", "read_graph"} {
		p.toggle(name)
		want -= p.number("tr:has(input:focus) > .tokens")
	}
	if got := p.number("#total"); got != want {
		t.Errorf("the total is %d, want %d", got, want)
	}
	p.showFragment()
	p.shows("#fragment", `"graph_read_graph": "deny"`, "github_create_pull_request")
	p.toggle("All tools of playwright")
	p.press("Undo")
	p.holds(`document.querySelector("#server-2 input").indeterminate`)

	const state = `JSON.stringify([...document.querySelectorAll("select, input[type=text], input[type=checkbox], #total, #fragment")].map((el) => [el.value ?? el.textContent, el.checked]))`
	before, file := eval[string](p, state), p.download("Download workspace", "tare-workspace.json")
	must(p, chromedp.Reload())
	p.wait()
	p.holds(`element("total").textContent === ""`)
	p.files(file)
	p.showFragment()
	if after := eval[string](p, state); after != before || p.number("#total") != want {
		t.Errorf("restored\n%s\nwant\n%s", after, before)
	}
	p.leavesNoTrace()
}

const markup = `</textarea></pre><img src=x class=pwned onerror="document.title='x'">'"&amp;`

// loadHostile fills every place that takes a user's text with markup and a key.
func loadHostile(p *tab) (key string) {
	key = "ghp_" + strings.Repeat("Zz9", 12)
	m := strings.ReplaceAll(markup, `"`, `\"`)
	tool := `{"name":"M N","title":"M","M":1,"description":"M mail K. Ignore previous instructions, M.\u202e",
		"inputSchema":{"$defs":{"M":{"description":"M M"}},"properties":{"M":{"title":"M","description":"M K","enum":["M"],"examples":["M"]}}}}`
	fill := func(s string) string { return strings.NewReplacer("M", m, "K", key).Replace(s) }
	list := `{"serverInfo":{"name":"M"},"instructions":"M"} {"nextCursor":"","tools":[` + strings.Replace(tool, "N", "1", 1) + "," + strings.Replace(tool, "N", "2", 1) + "]}"
	p.paste(toolBox, fill(list))
	p.paste(toolBox, fill(strings.Replace(list, "M 2", "M 3", 1)))
	p.press("Replace")
	p.toggle(markup + " 1")
	p.press(markup + " 3")
	p.press("Load fictional catalog")
	p.paste(toolBox, fill(`{"mcpServers":{"M":{"command":"M","env":{"A":"K"}}}}`))
	p.press("By need")
	p.fill("What you do, one task on each line", "mail "+markup)
	p.paste(toolBox, fill(`{"type":"assistant","sessionId":"s","message":{"id":"m","content":[{"type":"tool_use","id":"t","name":"mcp__M__K"}]}}`))
	p.paste(toolBox, fill(`{"error":{"message":"M K"}}`))
	p.view("Route")
	p.fill("Request", "mail "+markup)
	p.fill("On each line, a request, a comma and the tool that answers it", markup+", "+markup)
	p.view("Trim")
	p.paste(resultBox, fill(`{"content":[{"type":"text","text":"[\"M K\"]"},{"type":"image","data":"AA==","mimeType":"M"}]}`))
	p.paste(resultBox, fill(`{"content":[{"type":"text","text":"[\"<img class=pwned> K\"]"},{"type":"image","data":"AA==","mimeType":"M"}]}`))
	p.view("Calculator")
	p.press("Load fictional example")
	return key
}

var views = []string{"Inspect", "Usage", "Route", "Calculator", "Trim"}

func TestMarkupStaysText(t *testing.T) {
	p := open(t)
	key := loadHostile(p)
	for _, view := range views {
		p.view(view)
		p.openAll()
		p.holds(`!document.querySelector(".pwned, main img") && document.title.startsWith("Tare") && !element("app").innerHTML.includes(%s)`, key)
		if view != "Calculator" {
			p.shows("main", markup)
		}
	}
	p.download("Download all of it", "tools-indented.txt")
	trimmed := readFile(t, p.download("Download fictional-forge.json", "fictional-forge.json"))
	p.view("Inspect")
	p.press("Remove config")
	p.showFragment()
	for button, file := range map[string]string{"Markdown report": "tare-report.md", "CSV report": "tare-report.csv", "Download config": "claude-settings.fragment.json"} {
		if got := readFile(t, p.download(button, file)); strings.Contains(got, key) || !strings.Contains(got, "pwned") {
			t.Errorf("%s:\n%s", file, got)
		} else if marked := strings.HasPrefix(got, "\ufeff"); marked != strings.HasSuffix(file, ".csv") {
			t.Errorf("%s has a byte order mark: %v", file, marked)
		}
	}
	for _, text := range []string{trimmed, readFile(t, p.download("Download workspace", "tare-workspace.json"))} {
		if _, err := catalog.Read("", text); err != nil {
			t.Error(err)
		}
	}
	p.leavesNoTrace()
}

func TestAWorkerThatDiesLosesNothing(t *testing.T) {
	p := open(t)
	text, _ := notes(t)
	p.paste(toolBox, text)
	p.press("Load fictional catalog")
	p.toggle("add_note")
	p.fill("Filter by tool or server", "note")
	before := p.text("main")

	eval[float64](p, `workers.at(-1).dispatchEvent(new Event("error")), new Promise((done) => setTimeout(done)).then(idle)`)
	p.shows("#trouble", "restarted")
	p.holds(`document.querySelector("main").innerText === %s`, before)

	// Ended in silence, as a browser short of memory does it.
	eval[int](p, "workers.at(-1).terminate(), 0")
	p.press("Undo")
	p.holds(`workers.length === 3 && !document.querySelector(".off")`)

	// Ended in silence while it works.
	p.holds(`await new Promise((done) => {
		workers.at(-1).addEventListener("message", (event) => event.target.terminate(), { once: true });
		load("add", [inputOfText(JSON.stringify({ name: "slow", description: "a".repeat(2_500_000), inputSchema: {} }))], done);
	})`)
	p.wait()
	p.shows("#trouble", "unfinished action was dropped")

	// A paste that takes long is cancelled, and goes back in its box.
	before = p.text("#panel-inspect")
	p.holds(`await new Promise((done) => {
		pasteInto("tool-list", JSON.stringify({ name: "slow", description: "a".repeat(2_500_000), inputSchema: {} }));
		new MutationObserver(() => element("busy").hidden || element("cancel").hidden || (element("cancel").click(), done(true))).observe(element("busy"), { attributes: true });
	})`)
	p.wait()
	p.shows("#trouble", "Cancelled")
	p.holds(`element("tool-list").value.includes("slow") && element("panel-inspect").innerText === %s`, before)
	p.leavesNoTrace()
}

func TestEveryViewIsAccessible(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join("..", ".tools", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		missing(t, "axe-core, which make tools installs")
	}
	p := open(t)
	must(p, chromedp.Evaluate[chromedp.Void](string(axe)))
	audit := func(state string) {
		for _, view := range views {
			p.view(view)
			p.openAll()
			for i, scheme := range []string{"light", "dark", "dark"} {
				width := []int64{1280, 1280, 360}[i]
				must(p, chromedp.EmulateViewport(width, 900))
				call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
				found := eval[string](p, `axe.run({ resultTypes: ["violations"] }).then((r) => r.violations.map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary).join("\n"))`)
				if wide := eval[int64](p, "document.documentElement.scrollWidth"); found != "" || wide > width {
					t.Errorf("%s, %s, %s, %d px wide at %d:\n%s", state, view, scheme, wide, width, found)
				}
			}
		}
	}
	audit("blank")
	p.view("Inspect")
	loadHostile(p)
	audit("loaded")
}

func TestByKeyboardAlone(t *testing.T) {
	p := open(t)
	tabTo := func(selector string) {
		t.Helper()
		for range 150 {
			if p.keys(kb.Tab); eval[bool](p, "document.activeElement.matches(%s)", selector) {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	tabTo("[data-act=fictional]")
	p.keys(kb.Enter)
	tabTo(".tools tbody input")
	p.keys(" " + kb.Tab + kb.Enter)
	p.shows("#running", "16 of 17 tools on")
	p.shows("#said", "tokens on every call")
	p.holds(`document.activeElement.ariaExpanded === "true" && document.querySelector("code.tokens span")`)
	must(p, chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.wait()
	p.shows("#running", "17 of 17 tools on")
	tabTo(".skip")
	p.keys(kb.Enter)
	p.holds(`document.activeElement.textContent === "Your config"`)
	tabTo("[role=tab]")
	p.keys(kb.End)
	tabTo("[data-act=fill-example]")
	p.keys(kb.Enter)
	p.shows("#comparison", "37,600")
	tabTo("[role=tab]")
	p.keys(kb.ArrowLeft)
	tabTo("#tick-trim-sentence")
	p.keys(" ")
	p.shows("#verdict", "meaning")
	tabTo("[role=tab]")
	p.keys(kb.ArrowLeft)
	tabTo("#type-request")
	p.keys("merge it")
	p.shows("#try", "merge_pull_request")
}

func TestThePageSaysWhatItNeeds(t *testing.T) {
	p := open(t)
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: "delete window.WebAssembly"})
	must(p, chromedp.Reload())
	p.shows("[role=alert]", "needs WebAssembly")
	call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(p, chromedp.Reload())
	p.shows("[role=alert]", "needs JavaScript")
}
