package app

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/intake/input"
	"tare/internal/model/tokens/vocab"
	"tare/internal/retrieval/bert"
	"tare/internal/testkit/reference"
)

// user drives an App as the shim does, and sees only the page that results.
type user struct {
	*testing.T
	app     *App
	reply   Reply
	page    *html.Node
	journal []Action
}

var testHost = Host{
	Tokens: vocab.Set(),
	Today:  time.Date(2026, time.December, 1, 0, 0, 0, 0, time.UTC),
	Kernel: func() (bert.Kernel, error) { return bert.Plain{}, nil },
}

// newUser opens a page, and gives it a journal as after a crash.
func newUser(t *testing.T, journal ...Action) *user {
	u := &user{T: t, app: New(testHost)}
	for _, act := range journal {
		act.Quiet = true
		u.app.Update(act)
	}
	u.send(Action{Name: action.Start})
	return u
}

// send carries out an action, and then every step that it asks for.
func (u *user) send(act Action) {
	u.reply = u.app.Update(act)
	if u.reply.Spares != nil {
		u.journal = slices.DeleteFunc(u.journal, func(act Action) bool { return !slices.Contains(u.reply.Spares, act.Name) })
	}
	u.journal = append(u.journal, u.reply.Journal...)
	for reply := u.reply; ; reply = u.app.Update(Action{Name: action.Step}) {
		if reply.HTML != "" {
			u.morph(reply.HTML)
		}
		if !reply.More {
			return
		}
	}
}

// morph takes a new page, and fills its data-same elements from the last one.
func (u *user) morph(text string) {
	fresh, err := html.Parse(strings.NewReader(text))
	if err != nil {
		u.Fatal(err)
	}
	old := map[string]*html.Node{}
	for _, n := range elements(u.page, "id") {
		old[attribute(n, "id")] = n
	}
	for _, stub := range elements(fresh, "data-same") {
		kept := old[attribute(stub, "id")]
		if kept == nil {
			u.Fatalf("%s is said to be the same, but is not on the page", attribute(stub, "id"))
		}
		kept.Parent.RemoveChild(kept)
		stub.Parent.InsertBefore(kept, stub)
		stub.Parent.RemoveChild(stub)
	}
	u.page = fresh
}

func (u *user) html() string {
	var b strings.Builder
	if err := html.Render(&b, u.page); err != nil {
		u.Fatal(err)
	}
	return b.String()
}

func has(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// elements returns those below root that have an attribute.
func elements(root *html.Node, name string) []*html.Node {
	if root == nil {
		return nil
	}
	var found []*html.Node
	for n := range root.Descendants() {
		if has(n, name) {
			found = append(found, n)
		}
	}
	return found
}

func isHidden(n *html.Node) bool {
	for parent := range n.Ancestors() {
		if has(parent, "hidden") {
			return true
		}
	}
	return false
}

func textOf(root *html.Node) string {
	var b strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode && !isHidden(n) && n.Parent.Data != "option" && attribute(n.Parent, "aria-hidden") == "" {
			b.WriteString(n.Data)
		}
	}
	return b.String()
}

func (u *user) byID(id string) *html.Node {
	u.Helper()
	for _, n := range elements(u.page, "id") {
		if attribute(n, "id") == id {
			return n
		}
	}
	u.Fatalf("nothing has the id %q in:\n%s", id, textOf(u.page))
	return nil
}

func (u *user) text(id string) string {
	u.Helper()
	return textOf(u.byID(id))
}

func (u *user) total() int {
	u.Helper()
	n, _ := strconv.Atoi(strings.ReplaceAll(u.text("total"), ",", ""))
	return n
}

func (u *user) shows(wants ...string) {
	u.Helper()
	for _, want := range wants {
		if page := textOf(u.page); !strings.Contains(page, want) {
			u.Errorf("want %q in:\n%s", want, page)
		}
	}
}

func (u *user) lacks(unwanted ...string) {
	u.Helper()
	for _, s := range unwanted {
		if page := textOf(u.page); strings.Contains(page, s) {
			u.Errorf("want no %q in:\n%s", s, page)
		}
	}
}

// controls returns what the user can see and use.
func (u *user) controls() []*html.Node {
	return slices.DeleteFunc(elements(u.page, "data-act"), func(n *html.Node) bool {
		return isHidden(n) || has(n, "aria-disabled")
	})
}

// nameOf returns a control's accessible name, for the kinds that the page has.
func (u *user) nameOf(n *html.Node) string {
	switch {
	case has(n, "aria-label"):
		return attribute(n, "aria-label")
	case n.Data == "details":
		return textOf(n.FirstChild)
	case n.Data == "form":
		return textOf(elements(n, "type")[slices.IndexFunc(elements(n, "type"), isSubmit)])
	case n.Parent.Data == "label":
		return textOf(n.Parent)
	case n.Data != "button" && n.PrevSibling != nil && n.PrevSibling.Data == "label":
		return textOf(n.PrevSibling)
	}
	return textOf(n)
}

func isSubmit(n *html.Node) bool { return attribute(n, "type") == "submit" }

// control returns the first control of a name or, without one, the first whose
// name starts so.
func (u *user) control(name string) *html.Node {
	u.Helper()
	controls := u.controls()
	at := slices.IndexFunc(controls, func(n *html.Node) bool { return u.nameOf(n) == name })
	if at < 0 {
		at = slices.IndexFunc(controls, func(n *html.Node) bool { return strings.HasPrefix(u.nameOf(n), name) })
	}
	if at < 0 {
		u.Fatalf("no control is named %q in:\n%s", name, textOf(u.page))
	}
	return controls[at]
}

func (u *user) use(n *html.Node, value string) {
	u.send(Action{Name: action.Name(attribute(n, "data-act")), Arg: attribute(n, "data-arg"), Value: value})
}

// click uses a button, checkbox, disclosure or form.
func (u *user) click(n *html.Node) {
	switch n.Data {
	case "details":
		u.use(n, strconv.FormatBool(!has(n, "open")))
	case "input":
		u.use(n, strconv.FormatBool(!has(n, "checked")))
	default:
		u.use(n, attribute(n, "value"))
	}
}

func (u *user) press(names ...string) {
	u.Helper()
	for _, name := range names {
		u.click(u.control(name))
	}
}

// fill types into a field, or picks in a select.
func (u *user) fill(name, text string) {
	u.Helper()
	u.use(u.control(name), text)
}

func (u *user) value(name string) string {
	u.Helper()
	return attribute(u.control(name), "value")
}

// openAll opens every disclosure, and those inside them.
func (u *user) openAll() {
	for {
		controls := u.controls()
		at := slices.IndexFunc(controls, func(n *html.Node) bool { return n.Data == "details" && !has(n, "open") })
		if at < 0 {
			return
		}
		u.click(controls[at])
	}
}

func file(name, text string) input.Input { return textInput(name, text) }

func (u *user) loadAt(place view.Place, inputs ...input.Input) {
	u.send(Action{Name: action.Load, Arg: string(place), Inputs: inputs})
}

func (u *user) load(inputs ...input.Input) { u.loadAt(view.AddPlace, inputs...) }

func (u *user) paste(text string) { u.load(file("", text)) }

func (u *user) loadCatalogs(names ...string) {
	var inputs []input.Input
	for _, name := range names {
		inputs = append(inputs, file(name+".json", string(reference.Read(u, "catalogs/"+name+".json"))))
	}
	u.load(inputs...)
}

// download presses a button, and returns what it saves.
func (u *user) download(name string) string {
	u.Helper()
	u.press(name)
	if u.reply.File == "" {
		u.Fatalf("%s saved nothing", name)
	}
	return u.reply.Download
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// list returns a tools/list result of tools with these names.
func list(names ...string) string { return `{"tools":[` + tools(1, names...) + `]}` }

// firstPage is list with a nextCursor.
func firstPage(names ...string) string {
	return `{"nextCursor":"2","tools":[` + tools(1, names...) + `]}`
}

// tools returns definitions whose descriptions have about that many tokens.
func tools(size int, names ...string) string {
	var all []string
	for _, name := range names {
		description := "Does " + strings.ReplaceAll(name, "_", " ") + strings.Repeat(" word", size) + "."
		all = append(all, `{"name":"`+name+`","description":"`+description+`","inputSchema":{"type":"object","properties":{}}}`)
	}
	return strings.Join(all, ",")
}
