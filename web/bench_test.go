package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"tare/internal/base/phrase"
	"tare/internal/testkit/reference"
	"tare/internal/usage/usagetest"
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
window.timed = async (work) => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};
window.rest = (ms) => new Promise((done) => setTimeout(done, ms, 0));
window.probe = (name, texts) => new Promise((done) => send(
  { ...newAction(name), inputs: texts.map(inputOfText) },
  { after: () => queueMicrotask(() => done(element("said").textContent)) }));
window.respond = (work) => timed(async () => {
  await new Promise((done) => {
    work();
    (queue.at(-1) ?? running).after = done;
  });
  await painted();
});
window.pasteAndPaint = async (text) => {
  pasteInto("tool-list", text);
  await until(() => element("total").textContent);
  await painted();
};
// The times from a paste until the answer is painted, and until nothing more will change.
window.pasteTimed = async (text) => {
  const start = performance.now();
  await pasteAndPaint(text);
  const answer = performance.now() - start;
  if (running) await idle().then(painted);
  return [answer, performance.now() - start];
};
window.typeInto = (id, text) => {
  element(id).value = text;
  element(id).dispatchEvent(new Event("input", { bubbles: true }));
};
window.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" });
0`

const countWithPeer = `timed(() => window.count = String(
	texts.reduce((n, text) => n + countTokens(text, { disallowedSpecial: new Set() }), 0)))`

// pages are what BenchmarkBrowser measures.
type pages struct {
	browser    context.Context
	ours, peer string // addresses
	catalogs   []string
	large      string
}

// bench is one part of BenchmarkBrowser.
type bench struct {
	*testing.B
	pages
	samples
}

// samples holds measurements by name.
type samples map[string][]float64

func (s samples) add(name string, v float64) { s[name] = append(s[name], v) }

func (s samples) median(name string) float64 {
	sorted := slices.Sorted(slices.Values(s[name]))
	return sorted[len(sorted)/2]
}

// BenchmarkBrowser prints the tables of docs/performance.md; see make bench.
func BenchmarkBrowser(b *testing.B) {
	all := pages{large: string(reference.Read(b, "catalogs/ms365-org.json"))}
	for _, name := range reference.Glob(b, "catalogs/*.json") {
		all.catalogs = append(all.catalogs, string(reference.Read(b, name)))
	}
	bundle, err := os.ReadFile(filepath.Join("..", ".tools", "bench", "peer.js"))
	if err != nil {
		b.Skip("run make bench, which bundles gpt-tokenizer")
	}
	const peerPage = `<!doctype html><meta charset="utf-8"><body><script>%s</script>` +
		`<script>loaded = performance.now()</script>`
	all.peer = save(b, fmt.Appendf(nil, peerPage, bundle), nil)
	html, err := build("-tags=bench")
	all.ours = save(b, html, err)
	release, err := built()
	if err != nil {
		b.Fatal(err)
	}
	fmt.Printf("\n`dist/index.html` is %s bytes.\n", phrase.Number(len(release)))
	all.browser = startBrowser(b)
	time.Sleep(5 * time.Second) // for the browser to finish starting

	for _, part := range []struct {
		name string
		run  func(*bench)
	}{
		{name: "Peer", run: (*bench).againstThePeer},
		{name: "Responses", run: (*bench).responses},
		{name: "Search", run: (*bench).search},
		{name: "Tenfold", run: (*bench).tenfold},
		{name: "Memory", run: (*bench).memory},
		{name: "Logs", run: (*bench).logs},
	} {
		b.Run(part.name, func(b *testing.B) { part.run(&bench{B: b, pages: all, samples: samples{}}) })
	}
}

// quietTab opens a tab that does not report to the debugger, since a user's tab spends no time on that.
func (b *bench) quietTab() *tab {
	p := newTab(b.B, b.browser)
	call(p, dom.Disable, struct{}{})
	call(p, css.Disable, struct{}{})
	call(p, network.Disable, struct{}{})
	time.Sleep(700 * time.Millisecond) // the last tab's process has ended
	return p
}

// fresh runs work in a new tab, with texts in the page as window.texts.
func (b *bench) fresh(url string, texts []string, work func(*tab)) {
	p := b.quietTab()
	defer p.quit()
	must(p, chromedp.Navigate(url))
	if url == b.ours {
		b.add("open", eval[float64](p, "idle().then(() => opened)"))
		eval[float64](p, `send(newAction("set", "model", "o200k")), idle()`)
	} else {
		b.add("peer open", eval[float64](p, "loaded"))
	}
	eval[float64](p, timing)
	eval[float64](p, "window.texts = %s, rest(300)", texts)
	work(p)
}

// cold times a page from its opening until a script has finished. The script starts as soon
// as the document has been read, and has the large list as texts[0].
func (b *bench) cold(url, script string) float64 {
	p := b.quietTab()
	defer p.quit()
	quoted, _ := json.Marshal(b.large) // a string always can be
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: timing + ";window.texts = [" + string(quoted) + `];
			window.ended = new Promise((done) => addEventListener("DOMContentLoaded", () => setTimeout(() => done(` + script + `))))`,
	})
	must(p, chromedp.Navigate(url))
	return eval[float64](p, "ended")
}

func (b *bench) againstThePeer() {
	for range rounds {
		b.add("cold", b.cold(b.ours, `pasteAndPaint(texts[0]).then(() => performance.now())`))
		b.add("peer cold", b.cold(b.peer, countWithPeer+`.then(() => performance.now())`))
		var ours, peers string
		b.fresh(b.ours, b.catalogs, func(p *tab) {
			b.add("count", eval[float64](p, `timed(async () => window.count = await probe("count", texts))`))
			ours = eval[string](p, "count")
		})
		b.fresh(b.peer, b.catalogs, func(p *tab) {
			b.add("peer count", eval[float64](p, countWithPeer))
			peers = eval[string](p, "count")
		})
		if ours != peers {
			b.Fatalf("Tare counts %s, and the peer %s", ours, peers)
		}
		b.fresh(b.ours, []string{b.large}, func(p *tab) {
			times := eval[[2]float64](p, "pasteTimed(texts[0])")
			b.add("answer", times[0])
			b.add("final", times[1])
			p.holds(`element("verdict") && !document.querySelector("[aria-busy]")`)
		})
		b.fresh(b.peer, []string{b.large}, func(p *tab) { b.add("peer large", eval[float64](p, countWithPeer)) })
	}

	fmt.Print("\n| Work | Tare | gpt-tokenizer | Tare / peer | Target |\n|---|---|---|---|---|\n")
	for _, row := range []struct{ work, ours, peer, target string }{
		{work: "From opening the file to the answer for `ms365-org.json`, with no warm-up", ours: "cold", peer: "peer cold", target: "0.8"},
		{work: "Opening the file until it can count", ours: "open", peer: "peer open", target: "1.2"},
		{work: "First count of the 18 catalogs as text", ours: "count", peer: "peer count", target: "0.15"},
		{work: "`ms365-org.json` to the painted answer", ours: "answer", peer: "peer large", target: "0.5"},
		{work: "The same until the verdict and all else are final", ours: "final", peer: "peer large", target: "1.0"},
	} {
		ours, peer := b.median(row.ours), b.median(row.peer)
		fmt.Printf("| %s | %.0f ms | %.0f ms | %.2f | %s |\n", row.work, ours, peer, ours/peer, row.target)
	}
}

func (b *bench) responses() {
	actions := []struct {
		name, tab, script string
		// final is set to wait for the side figures too.
		final bool
	}{
		{name: "First switch", tab: "inspect", script: `document.querySelector("#tools tbody input").click()`},
		{name: "Next switch", tab: "inspect", script: `document.querySelectorAll("#tools tbody input")[4].click()`},
		{name: "Sort", tab: "inspect", script: `element("sort-Tool").click()`},
		{name: "Filter key", tab: "inspect", script: `typeInto("type-filter", "g")`},
		{name: "Opening Fit", tab: "inspect", script: `element("fit-toggle").click()`},
		{name: "Fit, four lines pasted at once", tab: "inspect", final: true, script: `typeInto("type-work",
			"fix bugs and commit them\nreview pull requests\nanswer my mail\ncheck the site in a bro")`},
		{name: "Fit key, to the final preview", tab: "inspect", final: true, script: `typeInto("type-work",
			"fix bugs and commit them\nreview pull requests\nanswer my mail\ncheck the site in a browser")`},
		{name: "Request key", tab: "route", script: `typeInto("type-request", "send an email")`},
		{name: "A trim's tick", tab: "trim", script: `element("tick-trim-sentence").click()`},
	}
	for range rounds {
		b.fresh(b.ours, b.catalogs, func(p *tab) {
			eval[float64](p, `send(newAction("set", "model", "claude-sonnet-5-5"));
				load("add", inputsOf(texts.map((text, i) => new File([text], "s" + i + ".json"))));
				send(newAction("settle", "", "both"));
				idle().then(() => element("bulk").scrollIntoView()).then(() => 0)`)
			p.shows("#running", "978 tools")
			for _, action := range actions {
				eval[float64](p, `element("tab-" + %s).click(), idle().then(() => rest(300))`, action.tab)
				script := "respond(() => " + action.script + ")"
				if action.final {
					script = "timed(() => (" + action.script + ", idle().then(painted)))"
				}
				b.add(action.name, eval[float64](p, script))
			}
		})
	}
	fmt.Print("\n| With 978 tools | To paint |\n|---|---|\n")
	for _, action := range actions {
		fmt.Printf("| %s | %.0f ms |\n", action.name, b.median(action.name))
	}
}

func (b *bench) search() {
	catalog := reference.Read(b, "retrieval/livemcpbench/catalog.json")
	requests := reference.Read(b, "retrieval/mcpproxy/queries.jsonl")
	for range rounds {
		b.fresh(b.ours, []string{string(catalog), string(requests)}, func(p *tab) {
			var index, rank float64
			if _, err := fmt.Sscan(eval[string](p, `probe("search", texts)`), &index, &rank); err != nil {
				b.Fatal(err)
			}
			b.add("index", index)
			b.add("rank", rank)
		})
	}
	fmt.Printf("\n| Indexing 527 tools / ranking a one-line request | %.0f ms / %.2f ms |\n",
		b.median("index"), b.median("rank"))
}

func (b *bench) tenfold() {
	for range rounds {
		b.fresh(b.ours, []string{b.large}, func(p *tab) {
			eval[float64](p, `const members = [..."0123456789"].map((i) => '"s' + i + '":' + texts[0]);
				window.file = new File(["{" + members.join() + "}"], "ten.json");
				rest(300).then(() => longest = 0)`)
			b.add("time", eval[float64](p, `timed(async () => {
				load("add", inputsOf([file]));
				send(newAction("settle", "", "both"));
				await until(() => element("running").textContent.includes("3,440 tools"));
				await painted();
			})`))
			p.wait()
			b.add("task", eval[float64](p, "longest"))
			b.add("go", eval[float64](p, `probe("memory", []).then(parseFloat)`))
			b.add("process", rendererPeak(p))
		})
	}
	fmt.Printf("\n| Ten times `ms365-org.json` to the painted answer | %.0f ms |\n", b.median("time"))
	fmt.Printf("| The same: Go's memory / the tab's process at its peak / longest main-thread task "+
		"| %.0f MB / %.0f MB / %.0f ms |\n", b.median("go"), b.median("process"), b.median("task"))
}

func (b *bench) memory() {
	var taken, peaks []string
	b.fresh(b.ours, []string{b.large}, func(p *tab) {
		for i := 1; i <= 100; i++ {
			eval[float64](p, `pasteTimed(texts[0]).then(() => document.querySelector("[data-act=remove]").click()).then(idle)`)
			if i == 1 || i%50 == 0 {
				taken, peaks = append(taken, eval[string](p, `probe("memory", [])`)), append(peaks, fmt.Sprintf("%.0f", rendererPeak(p)))
			}
		}
	})
	fmt.Printf("\n| After loading and removing `ms365-org.json` 1 / 50 / 100 times "+
		"| Go has %s MB; the tab's process has peaked at %s MB |\n", strings.Join(taken, " / "), strings.Join(peaks, " / "))
}

// logs has the page read 1 GB of logs once, and jq parse them. It fails past
// twice jq's time, or at 400 MB.
func (b *bench) logs() {
	jq := findProgram(b, "jq", "jq")
	written, err := usagetest.Write(b.TempDir(), 1e9)
	if err != nil {
		b.Fatal(err)
	}
	start := time.Now()
	if err := exec.Command(jq, append([]string{"empty"}, written.Paths...)...).Run(); err != nil {
		b.Fatal(err)
	}
	peer := time.Since(start).Seconds()

	b.fresh(b.ours, nil, func(p *tab) {
		// p.files needs the reports to the debugger that fresh turns off.
		const picker = `document.querySelector("#add input[type=file]")`
		object := call(p, runtime.Evaluate, runtime.EvaluateParams{Expression: picker}).Result.ObjectID
		start := time.Now()
		call(p, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: object, Files: written.Paths})
		p.wait()
		ours, peak := time.Since(start).Seconds(), rendererPeak(p)
		p.shows("#panel-usage", phrase.Number(written.ModelCalls))
		fmt.Printf("\n| Reading 1 GB of logs | %.1f s, %.2f of the %.1f s of `jq empty`; "+
			"the tab's process peaks at %.0f MB |\n", ours, ours/peer, peer, peak)
		if ours > peer || peak >= 400 {
			b.Error("that is over the time of jq, or 400 MB")
		}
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
