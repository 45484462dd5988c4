package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"tare/internal/reference"
)

const rounds = 5

// timing is in the page while it is measured. A frame has been painted when a
// task that was queued from its animation callback runs.
const timing = `
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.until = (test) => new Promise((done) => {
  const watch = new MutationObserver(() => test() && (watch.disconnect(), done()));
  watch.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
});
window.timed = async (work) => { const start = performance.now(); await work(); return performance.now() - start; };
window.probe = (name, texts) => new Promise((done) => send(
  { ...newAction(name), inputs: texts.map((text) => ({ name: "", blob: new Blob([text]) })) },
  { after: () => queueMicrotask(() => done(element("said").textContent)) }));
window.respond = (work) => timed(async () => { await new Promise((done) => { work(); (running ?? queue[0]).after = done; }); await painted(); });
window.load1 = (text) => timed(async () => { pasteInto("tool-list", text); await until(() => document.querySelector(".tools tbody tr")); await painted(); });
window.typeInto = (id, text) => { element(id).value = text; element(id).dispatchEvent(new Event("input", { bubbles: true })); };
window.longest = 0;
new PerformanceObserver((list) => list.getEntries().forEach((e) => (longest = Math.max(longest, e.duration)))).observe({ type: "longtask" });
0`

type samples map[string][]float64

func (s samples) add(name string, v float64) { s[name] = append(s[name], v) }

func (s samples) median(name string) float64 {
	return slices.Sorted(slices.Values(s[name]))[len(s[name])/2]
}

// bench holds the two pages and the data.
type bench struct {
	*testing.B
	samples
	ours, peer string
	catalogs   []string // texts
	browser    context.Context
	large      string
}

// fresh runs work in a new tab, with texts in the page as window.texts.
func (b *bench) fresh(url string, texts []string, work func(*tab)) {
	p := newTab(b.B, b.browser)
	defer p.quit()
	// Reporting to the debugger takes time that a user's tab does not spend.
	call(p, dom.Disable, struct{}{})
	call(p, css.Disable, struct{}{})
	call(p, network.Disable, struct{}{})
	eval[float64](p, "new Promise((done) => setTimeout(done, 700, 0))") // the last tab's process has ended
	must(p, chromedp.Navigate(url))
	if url == b.ours {
		b.add("open", eval[float64](p, "idle().then(() => opened)"))
		eval[float64](p, `send(newAction("set", "model", "o200k")), idle()`)
	} else {
		b.add("peer open", eval[float64](p, "loaded"))
	}
	eval[float64](p, timing)
	eval[float64](p, "window.texts = %s, new Promise((done) => setTimeout(done, 300, 0))", texts)
	work(p)
}

func (b *bench) againstThePeer() {
	var counts [2]string
	const peerCount = "timed(() => window.count = String(texts.reduce((n, text) => n + countTokens(text, { disallowedSpecial: new Set() }), 0)))"
	b.fresh(b.ours, b.catalogs, func(p *tab) {
		b.add("count", eval[float64](p, `timed(async () => window.count = await probe("count", texts))`))
		counts[0] = eval[string](p, "count")
	})
	b.fresh(b.peer, b.catalogs, func(p *tab) {
		b.add("peer count", eval[float64](p, peerCount))
		counts[1] = eval[string](p, "count")
	})
	if counts[0] != counts[1] {
		b.Fatalf("the two count differently: %v", counts)
	}
	b.fresh(b.ours, []string{b.large}, func(p *tab) {
		b.add("table", eval[float64](p, "load1(texts[0])"))
		b.add("settled", b.samples["table"][len(b.samples["table"])-1]+eval[float64](p, "timed(idle)"))
	})
	b.fresh(b.peer, []string{b.large}, func(p *tab) { b.add("peer table", eval[float64](p, peerCount)) })
}

func (b *bench) alone() {
	b.fresh(b.ours, []string{string(reference.Read(b, "retrieval/livemcpbench/catalog.json")), string(reference.Read(b, "retrieval/mcpproxy/queries.jsonl"))}, func(p *tab) {
		var index, rank float64
		if _, err := fmt.Sscan(eval[string](p, `probe("search", texts)`), &index, &rank); err != nil {
			b.Fatal(err)
		}
		b.add("index", index)
		b.add("rank", rank)
	})
	b.fresh(b.ours, b.catalogs, func(p *tab) {
		eval[float64](p, `send(newAction("set", "model", "claude-sonnet-5-5")), load("add", inputsOf(texts.map((text, i) => new File([text], "s" + i + ".json")))), send(newAction("settle", "", "both")), idle()`)
		p.shows("#running", "978 tools")
		respond := func(name, script string) {
			b.add(name, eval[float64](p, "respond(() => "+script+")"))
			eval[float64](p, "idle().then(() => timed(painted))")
		}
		eval[float64](p, `element("bulk").scrollIntoView(), timed(painted)`)
		respond("switch", `document.querySelector(".tools tbody input").click()`)
		respond("next switch", `document.querySelector(".tools tbody tr:nth-child(5) input").click()`)
		respond("sort", `element("sort-Tool").click()`)
		respond("filter", `typeInto("type-filter", "g")`)
		eval[float64](p, `element("tab-route").click(), idle()`)
		respond("request", `typeInto("type-request", "send an email")`)
		eval[float64](p, `element("tab-trim").click(), idle()`)
		respond("tick", `element("tick-trim-sentence").click()`)
	})
	b.fresh(b.ours, []string{b.large}, func(p *tab) {
		eval[float64](p, `window.file = new File([..."0123456789"].flatMap((i) => [i > 0 ? "," : "{", '"s' + i + '":', new Blob(texts)]).concat("}"), "ten.json"), new Promise((done) => setTimeout(() => done(longest = 0), 300))`)
		b.add("ten", eval[float64](p, `timed(async () => { load("add", inputsOf([file])); send(newAction("settle", "", "both")); await until(() => element("running").textContent.includes("3,440")); await painted(); })`))
		p.wait()
		p.shows("#running", "3,440 tools")
		b.add("ten task", eval[float64](p, "longest"))
		b.add("ten go", eval[float64](p, `probe("memory", []).then(parseFloat)`))
		b.add("ten process", rendererPeak(p))
	})
}

// rendererPeak returns the most megabytes that the tab's process has held, or
// 0 where /proc does not say.
func rendererPeak(p *tab) (peak float64) {
	info, err := chromedp.CallBrowser(p.ctx, systeminfo.GetProcessInfo, struct{}{})
	if err != nil {
		p.Fatal(err)
	}
	for _, process := range info.ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes float64
		if _, err := fmt.Sscan(rest, &kibibytes); err == nil && process.Type == "renderer" {
			peak = max(peak, kibibytes*1024/1e6)
		}
	}
	return peak
}

// BenchmarkBrowser prints the table of docs/performance.md; see make bench.
func BenchmarkBrowser(tb *testing.B) {
	b := &bench{B: tb, samples: samples{}, large: string(reference.Read(tb, "catalogs/ms365-org.json"))}
	for _, name := range reference.Glob(b, "catalogs/*.json") {
		b.catalogs = append(b.catalogs, string(reference.Read(b, name)))
	}
	bundle, err := os.ReadFile(filepath.Join("..", ".tools", "bench", "peer.js"))
	if err != nil {
		b.Skip("run make bench, which bundles gpt-tokenizer")
	}
	html, err := build("-tags=bench")
	b.ours = save(b, html, err)
	b.peer = save(b, fmt.Appendf(nil, `<!doctype html><meta charset="utf-8"><body><script>%s</script><script>loaded = performance.now()</script>`, bundle), nil)
	b.browser = startBrowser(b)
	time.Sleep(5 * time.Second) // for the browser to finish starting
	for range rounds {
		b.againstThePeer()
		b.alone()
	}
	var taken, inUse []string
	b.fresh(b.ours, []string{b.large}, func(p *tab) {
		for i := 1; i <= 20; i++ {
			eval[float64](p, `load1(texts[0]).then(idle).then(() => document.querySelector("[data-act=remove]").click()).then(idle)`)
			if i == 1 || i%10 == 0 {
				sys, heap, _ := strings.Cut(eval[string](p, `probe("memory", [])`), " ")
				taken, inUse = append(taken, sys), append(inUse, heap)
			}
		}
	})
	release, err := built()
	if err != nil {
		b.Fatal(err)
	}
	m := b.median
	fmt.Printf("\nMedians of %d rounds.\n\n| Work | Tare | gpt-tokenizer | Tare / peer |\n|---|---|---|---|\n", rounds)
	for _, row := range [][2]string{{"count", "First count of the 18 catalogs as text"}, {"table", "`ms365-org.json` to painted table; the peer only counts"}, {"open", "Opening the file until it can count"}} {
		fmt.Printf("| %s | %.0f ms | %.0f ms | %.2f |\n", row[1], m(row[0]), m("peer "+row[0]), m(row[0])/m("peer "+row[0]))
	}
	fmt.Printf("\n| Work | Tare |\n|---|---|\n| `ms365-org.json` until every side figure is in | %.0f ms |\n", m("settled"))
	fmt.Printf("| With 978 tools, to paint: the first switch / the next / a sort / a filter key / a request key / a trim's tick | %.0f / %.0f / %.0f / %.0f / %.0f / %.0f ms |\n", m("switch"), m("next switch"), m("sort"), m("filter"), m("request"), m("tick"))
	fmt.Printf("| Ten times `ms365-org.json` to painted table | %.0f ms, %.1f times one |\n", m("ten"), m("ten")/m("table"))
	fmt.Printf("| The same: Go's memory / the tab's process at its peak / longest main-thread task | %.0f MB / %.0f MB / %.0f ms |\n", m("ten go"), m("ten process"), m("ten task"))
	fmt.Printf("| Go's memory after loading and removing `ms365-org.json` 1 / 10 / 20 times | %s MB in use; %s MB taken |\n", strings.Join(inUse, " / "), strings.Join(taken, " / "))
	fmt.Printf("| Indexing 527 tools / ranking a one-line request | %.0f ms / %.2f ms |\n| `dist/index.html` | %.2f MB |\n\n", m("index"), m("rank"), float64(len(release))/1e6)
}
