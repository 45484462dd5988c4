package main

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestRouteForATeam(t *testing.T) {
	p := open(t)
	must(p, chromedp.EmulateViewport(1280, 800))
	p.press("Load fictional catalog")
	p.view("Route")
	p.fill("Developers", "200")
	p.shows("#verdict", "a month for 200 developers")
	p.holds(`[...document.querySelectorAll("#verdict, .ways, .route-chart")]
		.filter((el) => el.getBoundingClientRect().bottom < element("running").getBoundingClientRect().top).length === 3`)

	verdict := p.text("#verdict .verdict")
	if page := readFile(t, p.download("Download as Markdown", "tare-routing.md")); !strings.Contains(page, verdict) {
		t.Errorf("want %q in:\n%s", verdict, page)
	}

	const fits = `[...document.querySelectorAll("#route-answer *")].every((el) => el.getBoundingClientRect().right <= innerWidth)
		&& [...document.querySelectorAll(".ways .n")].every((cell) => cell.scrollWidth <= cell.clientWidth + 1)
		&& document.documentElement.scrollWidth <= innerWidth`
	p.press("MCPProxy")
	p.openAll()
	for _, width := range []int64{360, 640, 768, 1024, 1280} {
		must(p, chromedp.EmulateViewport(width, 800))
		if !eval[bool](p, fits) {
			t.Errorf("at %d px something overflows", width)
		}
	}
	p.leavesNoTrace()
}
