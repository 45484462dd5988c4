package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"tare/internal/client/transcript"
	"tare/internal/testkit/console"
)

const (
	tag         = "9.8.7"
	planPrompt  = "Plan, or a workspace's path: "
	writePrompt = "scan again to check it? [y/N] "
	scanPrompt  = "Go ahead? [y/N] "
	ctrlC       = "\x03"
)

func runIn(t *testing.T, folder string, words ...string) string {
	t.Helper()
	cmd := exec.Command(findProgram(t, words[0], words[0]), words[1:]...)
	cmd.Dir = folder
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatal(words, err, string(output))
	}
	return string(output)
}

// clone makes a tagged repository of the files as they are now, and clones it by its URL.
func clone(t *testing.T) string {
	origin, folder := t.TempDir(), t.TempDir()
	if _, err := os.Stat("../.git"); err != nil {
		missing(t, "a clone of the repository")
	}
	git := []string{"git", "--git-dir", origin, "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	runIn(t, origin, "git", "init", "--bare")
	for _, words := range [][]string{{"add", "--all"}, {"commit", "--no-verify", "-m", "All"}, {"tag", "--no-sign", "v" + tag}} {
		runIn(t, "..", slices.Concat(git, []string{"--work-tree", "."}, words)...)
	}
	runIn(t, folder, "git", "clone", "file://"+filepath.ToSlash(origin), ".")
	return folder
}

// newUserOf returns a project in a new home folder, for the tare in a folder.
func newUserOf(t *testing.T, bin string) project {
	home, err := filepath.EvalSymlinks(t.TempDir())
	p := project{T: t, home: home, folder: filepath.Join(home, "project"), bin: bin}
	if err == nil {
		err = os.CopyFS(p.folder, os.DirFS("../testdata/examples"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p project) start(args ...string) *console.Console {
	return console.Start(p.T, p.command(args...))
}

func (p project) write(name, text string) {
	if err := os.WriteFile(filepath.Join(p.folder, name), []byte(text), 0o600); err != nil {
		p.Fatal(err)
	}
}

func (p project) config() string { return readFile(p.T, filepath.Join(p.folder, "lm-studio.json")) }

var address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/\w+`)

// visit opens the address that a terminal shows, and waits for all that was handed over.
func visit(t *testing.T, shown string) *tab {
	p := newTab(t, startBrowser(t))
	must(p, chromedp.Navigate(address.FindString(shown)))
	p.wait()
	return p
}

// copyPlan presses Apply, and returns the clipboard and the promised figure.
func (p *tab) copyPlan() (plan, promised string) {
	p.press("Apply")
	return eval[string](p, "idle().then(() => clipboard)"), p.text("#promise")
}

func wantIn(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

var openExample = []string{"open", "--no-browser", "--client", "lm-studio", "--model", "claude-sonnet-5-5", "lm-studio.json"}

// goesTheWholeWay is a new user, from a config to a changed one and back.
func goesTheWholeWay(t *testing.T, bin string) {
	work := newUserOf(t, bin)
	before := work.config()
	terminal := work.start(openExample...)
	terminal.Await(scanPrompt)
	terminal.Type("y\r")
	shown := terminal.Await(planPrompt)

	p := visit(t, shown)
	p.shows("footer", "Tare "+tag)
	whole := p.text("#total")
	eval[float64](p, `document.querySelector("#actions button").click(), idle()`)
	p.toggle("drop_table")
	plan, promised := p.copyPlan()
	p.shows("#applying", whole+" → ", "trimmed", "database: 1 of 4 tools off")
	wantIn(t, readFile(t, p.download("Markdown report", "tare-report.md")), "Tare "+tag)
	if want := []string{"request for " + address.FindString(shown)}; !slices.Equal(p.takeEvents(), want) {
		t.Errorf("the browser made other requests than %q", want)
	}
	p.leavesNoTrace()

	terminal.Type(plan + "\r")
	wantIn(t, terminal.Await(writePrompt), `"wrap"`, "That comes to "+promised)
	terminal.Type("y\r")
	shown, status := terminal.End()
	wantIn(t, shown, "promised "+promised+", and this scan measures "+promised+".", "tare undo --write")
	if status != 0 || work.config() == before || strings.HasPrefix(promised, whole) {
		t.Errorf("status %d, from %s to %s", status, whole, promised)
	}
	if work.tare("undo", "--write"); work.config() != before {
		t.Error("undo has not brought the config back")
	}
}

func TestFromAReleaseArchive(t *testing.T) {
	folder, bin := clone(t), t.TempDir()
	runIn(t, folder, "make", "release", "SYSTEMS="+goruntime.GOOS+"/"+goruntime.GOARCH)
	archive := "tare-" + tag + "-" + goruntime.GOOS + "-" + goruntime.GOARCH + ".tar.gz"
	wantIn(t, readFile(t, filepath.Join(folder, releaseFolder, "SHA256SUMS")), archive, "tare.html")
	runIn(t, bin, "tar", "-xzf", filepath.Join(folder, releaseFolder, archive))
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	wantIn(t, readFile(t, filepath.Join(bin, "LICENSE")), "MIT")
	wantIn(t, readFile(t, filepath.Join(bin, "NOTICES")), "== github.com/spf13/cobra", "== maragu.dev/gomponents")
	goesTheWholeWay(t, bin)
}

func TestFromMakeInstall(t *testing.T) {
	folder, bin := clone(t), t.TempDir()
	t.Setenv("GOBIN", bin)
	runIn(t, folder, "make", "install")
	if changed := runIn(t, folder, "git", "status", "--porcelain"); changed != "" {
		t.Errorf("the clone has changed:\n%s", changed)
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	wantIn(t, runIn(t, bin, filepath.Join(bin, "tare"), "--version"), "tare "+tag)
	for name, test := range map[string]func(*testing.T, string){
		"the whole way":              goesTheWholeWay,
		"wrong turns":                takesWrongTurns,
		"Ctrl-C at each stage":       stopsAtEachStage,
		"logs, and next month":       readsLogsAndComesBack,
		"a long plan, a changed one": pastesALongPlan,
		"files, and nothing to scan": opensFilesOrNothing,
	} {
		t.Run(name, func(t *testing.T) { test(t, bin) })
	}
}

func takesWrongTurns(t *testing.T, bin string) {
	planOf := func(work project) (*console.Console, *tab, string) {
		terminal := work.start(append(openExample, "--yes")...)
		p := visit(t, terminal.Await(planPrompt))
		p.toggle("drop_table")
		plan, _ := p.copyPlan()
		return terminal, p, plan
	}
	_, _, foreign := planOf(newUserOf(t, bin))
	work := newUserOf(t, bin)
	before := work.config()
	terminal, p, plan := planOf(work)
	for typed, want := range map[string]string{
		plan[:len(plan)-1]:          "cut off",
		plan[40:]:                   "no whole plan",
		foreign:                     "another config",
		"forge.json":                "no Tare workspace",
		strings.Repeat("a", 33<<20): "32 MB",
	} {
		terminal.Type(typed + "\r")
		wantIn(t, terminal.Await(planPrompt), "Nothing was changed", want)
	}
	terminal.Type("typo\x15\x1b[A\x1b[200~" + plan[:50] + "\n" + plan[50:] + "\n\x1b[201~\r\n")
	terminal.Await(writePrompt)
	terminal.Type("\r")
	wantIn(t, terminal.Await(planPrompt), "Nothing was changed")
	if work.config() != before {
		t.Fatal("the config has changed")
	}

	p.toggle("cancel_event")
	terminal.Type("'" + p.download("Download workspace", "tare-workspace.json") + "'\r")
	terminal.Await(writePrompt)
	work.write("lm-studio.json", before+"\n")
	terminal.Type("y\r")
	wantIn(t, terminal.Await(planPrompt), "changed after it was read")
	plan, promised := p.copyPlan()
	terminal.Type(plan + "\ry\r")
	shown, _ := terminal.End()
	wantIn(t, shown, "this scan measures "+promised+".")
}

func stopsAtEachStage(t *testing.T, bin string) {
	work := newUserOf(t, bin)
	before := work.config()
	plan := ""
	for stages := range 3 {
		terminal := work.start(openExample...)
		shown := terminal.Await(scanPrompt)
		if stages > 0 {
			terminal.Type("y\r")
			shown = terminal.Await(planPrompt)
		}
		if stages == 1 { // the next run takes the plan of this one's page
			p := visit(t, shown)
			p.toggle("drop_table")
			plan, _ = p.copyPlan()
		}
		if stages > 1 {
			terminal.Type(plan + "\r")
			terminal.Await(writePrompt)
		}
		terminal.Type(ctrlC)
		if _, status := terminal.End(); status != 130 && status != -1 || work.config() != before {
			t.Errorf("after %d stages: status %d, and the config is\n%s", stages, status, work.config())
		}
		if response, err := http.Get(address.FindString(shown)); err == nil {
			response.Body.Close()
			t.Errorf("after %d stages, the page is still served", stages)
		}
	}
}

func readsLogsAndComesBack(t *testing.T, bin string) {
	work := newUserOf(t, bin)
	logs := filepath.Join(work.home, ".claude", "projects", transcript.Dashed(work.folder))
	if err := os.CopyFS(logs, os.DirFS("../testdata/examples/logs")); err != nil {
		t.Fatal(err)
	}
	terminal := work.start("open", "--no-browser", "-o", "mine.json")
	wantIn(t, terminal.Await(scanPrompt), "this project's logs")
	terminal.Type("y\r")
	p := visit(t, terminal.Await(planPrompt))
	p.choose("Model", "claude-haiku-4-5")
	p.view("Usage")
	p.shows("#panel-usage", "never called in 12 conversations")
	eval[float64](p, `document.querySelector("[data-act=switch-off-unused]").click(), idle()`)
	plan, promised := p.copyPlan()
	terminal.Type(plan + "\ry\r")
	shown, _ := terminal.End()
	wantIn(t, shown, "this scan measures "+promised+".")

	terminal = work.start("open", "--no-browser", "--yes", "--no-logs", "-o", "mine.json")
	p = visit(t, terminal.Await(planPrompt))
	p.shows("#running", promised)
	p.holds(`element("set-model").value === "claude-haiku-4-5"`)
	p.view("Usage")
	p.shows("#panel-usage", "Which tools do you really use?")
}

func pastesALongPlan(t *testing.T, bin string) {
	const markup, secret = "</script><img src=x>", "hunter2-hunter2"
	work := newUserOf(t, bin)
	var tools []any
	for i := range 3000 {
		tools = append(tools, map[string]any{"name": fmt.Sprint("a_tool_with_number_", i), "description": markup, "inputSchema": struct{}{}})
	}
	list, _ := json.Marshal(map[string]any{"tools": tools})
	work.write("many.json", string(list))
	entry := `{"type": "local", "command": ["sh", "server.sh", "%s.json"], "environment": {"KEY": "` + secret + `"}}`
	config := func(more string) string {
		return `{"mcp": {"many": ` + fmt.Sprintf(entry, "many") + `, "forge": ` + fmt.Sprintf(entry, "forge") + more + `}}`
	}
	work.write("opencode.json", config(""))

	terminal := work.start("open", "--no-browser", "--client", "opencode")
	terminal.Await(scanPrompt)
	terminal.Type("y\r")
	p := visit(t, terminal.Await(planPrompt))
	p.fill("Filter by tool or server", "number_2999")
	p.holds(`element("tools").textContent.includes(%s) && !document.querySelector("img")`, markup)
	if strings.Contains(readFile(t, p.download("Download workspace", "tare-workspace.json")), secret) {
		t.Error("the page has the config's secret")
	}
	p.toggle("All tools of many")
	plan, _ := p.copyPlan()
	if len(plan) < 64<<10 {
		t.Fatalf("the plan has only %d bytes", len(plan))
	}

	// A server that has come into the config since is not run unasked.
	work.write("opencode.json", config(`, "calendar": `+fmt.Sprintf(entry, "calendar")))
	terminal.Type(plan + "\r")
	wantIn(t, terminal.Await(writePrompt), "Stop many")
	terminal.Type("y\r")
	wantIn(t, terminal.Await(scanPrompt), "calendar runs")
	terminal.Type("n\r")
	shown, _ := terminal.End()
	wantIn(t, shown, "written, but was not checked", "tare undo --write")
}

func opensFilesOrNothing(t *testing.T, bin string) {
	work := newUserOf(t, bin)
	terminal := work.start("open", "--no-browser", "forge.json", "database.json", "logs")
	p := visit(t, terminal.Await(planPrompt))
	p.shows("#running", "13 of 13 tools on")
	p.view("Usage")
	p.shows("#panel-usage", "12 conversations")

	work.folder = work.home
	p = visit(t, work.start("open", "--no-browser").Await("Ctrl-C stops"))
	p.shows("#intake", "See what your MCP tools cost")
	p.holds(`!document.querySelector("[role=alert]")`)
}

func TestWithoutThePageOpenSaysHowToGetIt(t *testing.T) {
	shown, err := newProject(t).command("open").CombinedOutput()
	if wantIn(t, string(shown), "make install"); err == nil {
		t.Error("it has not failed")
	}
}
