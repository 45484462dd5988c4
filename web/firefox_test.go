package main

import (
	"fmt"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// chromedp cannot drive Firefox, so a page around Tare does, and posts what it
// saw. Firefox restores form fields on reload unless they opt out.
const firefoxDriver = `<!doctype html><iframe src="/tare" width="1200" height="800"></iframe><script>
const frame = document.querySelector("iframe");
const $ = (selector) => frame.contentDocument.querySelector(selector);
const idle = async () => { do await new Promise((done) => setTimeout(done, 50)); while (!$("html[data-idle]")); };
const change = (el, value, event) => { el.value = value; el.dispatchEvent(new Event(event, { bubbles: true })); return idle(); };
const click = (selector) => { $(selector).click(); return idle(); };
onload = async () => {
  let seen;
  try {
    await idle();
    await change($("#set-model"), "o200k", "change");
    await change($("#tool-list"), await (await fetch("/notes")).text(), "input");
    await click("[data-submit=tool-list]");
    seen = [$("#total").textContent];
    await change($("#tool-list"), "left over", "input");
    await click("#tab-calculator");
    await click("[data-act=fill-example]");
    seen.push($("#comparison .verdict").firstChild.data.trim());
    await new Promise((done) => { frame.onload = done; frame.contentWindow.location.reload(); });
    await idle();
    await click("#tab-calculator");
    seen.push([...frame.contentDocument.querySelectorAll("form input, textarea")].map((el) => el.value).join("") || "blank", $("#set-model").value);
  } catch (error) {
    seen = [error];
  }
  fetch("/result", { method: "POST", body: seen.join("|") });
};
</script>`

func TestTheMainJobInFirefox(t *testing.T) {
	html, err := built()
	if err != nil {
		t.Fatal(err)
	}
	text, total := notes(t)
	got := firefox.drive(t, map[string]string{"/": firefoxDriver, "/tare": string(html), "/notes": text})
	if want := fmt.Sprint(total, "|Routing saves 37,600 tokens on this call.|blank|claude-sonnet-5-5"); got != want {
		t.Errorf("saw %q, want %q", got, want)
	}
}

// A Firefox tab can hang unless this holds; see spawn in static/engine.js. The
// hang itself is a race, so the order is checked instead.
func TestThePageDrawsARandomNumberBeforeItsWorkerCan(t *testing.T) {
	const watch = `const draw = crypto.getRandomValues.bind(crypto);
		crypto.getRandomValues = (array) => ((window.workersAtFirstDraw ??= workers.length), draw(array));`
	p := newTab(t, startBrowser(t))
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: watch})
	html, err := built()
	must(p, chromedp.Navigate(save(t, html, err)))
	p.wait()
	p.holds("window.workersAtFirstDraw === 0 && workers.length === 1")
}
