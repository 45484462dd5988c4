package report

import (
	"bytes"
	"encoding/csv"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"

	"tare/internal/catalog"
	"tare/internal/check"
	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/paste"
	"tare/internal/tokens/vocab"
)

func saved(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/workspace-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The file stands for every workspace that version 1 saved: never edit it.
func TestVersion1OpensWhole(t *testing.T) {
	w, err := Open("", saved(t))
	if err != nil {
		t.Fatal(err)
	}
	if s := w.Servers[0]; !s.On(0) || s.On(1) || !s.Partial || !s.MadeUp || w.Settings["client"] != "opencode" {
		t.Errorf("opened as %+v", w)
	}
	if again, err := w.Save(); again != saved(t) {
		t.Errorf("saved again as %s (%v)", again, err)
	}
	v, _ := jsontree.Parse(saved(t), 99)
	if w, err := Open("", jsontree.Style{Indent: "\t", Sorted: true}.Format(&v)); err != nil || w.Settings == nil {
		t.Errorf("reformatted: %+v, %v", w, err)
	}
}

func TestRefusedWorkspaces(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{`"version":1`, `"version":7`}: "version 7", {`"off":[1]`, `"off":[2]`}: "does not have",
		{`"name":"add_note"`, `"name":5`}: "no tool", {`]}]}`, ``}: "cut off",
	} {
		if _, err := Open("", strings.Replace(saved(t), edit[0], edit[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", edit[1], err)
		}
	}
}

func TestTheDeepestToolLoadsBack(t *testing.T) {
	n := paste.MaxDepth - 1
	w, err := Open("", `{"name":"t","inputSchema":`+strings.Repeat(`{"not":`, n)+"true"+strings.Repeat("}", n+1))
	file, _ := w.Save()
	if back, backErr := Open("", file); err != nil || backErr != nil || catalog.CountTools(back.Servers) != 1 {
		t.Error(err, backErr)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(saved(f))
	f.Fuzz(func(t *testing.T, text string) {
		w, err := Open("", text)
		if err != nil || w.Settings == nil {
			return
		}
		file, _ := w.Save()
		back, err := Open("", file)
		if again, _ := back.Save(); err != nil || again != file {
			t.Fatalf("%s\nloads back as %s (%v)", file, again, err)
		}
	})
}

func TestUsersTextStaysText(t *testing.T) {
	key := "ghp_" + strings.Repeat("a1", 18)
	names := []string{"=1+1", " @x", "a;-2", `a|b\|`, "<img src=x>", "`|[a](http://x.example) www.x.example **b**", "a\n# b", "_x_ &amp;", key}
	s := catalog.Server{Name: "=s<b>", Partial: true}
	for _, name := range names {
		s.Tools = append(s.Tools, catalog.NewTool(jsontree.NewObject(jsontree.NewString(name).As("name"))))
	}
	m, _ := model.Find("gpt-4o", "")
	sheet := measure.Setup{Tokens: vocab.Set(), Model: m}.Measure([]catalog.Server{s}, nil)
	findings := check.Tools(sheet, nil)

	records, err := csv.NewReader(strings.NewReader(CSV(sheet, findings))).ReadAll()
	if err != nil || len(records) != len(names)+2 {
		t.Fatal(records, err)
	}
	for _, record := range records {
		for _, cell := range record {
			if regexp.MustCompile(`(^|;) *[=+@-]`).MatchString(cell) || strings.Contains(cell, key) {
				t.Errorf("CSV cell %q", cell)
			}
		}
	}

	var out bytes.Buffer
	md := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(htmlrenderer.WithUnsafe()))
	if err := md.Convert([]byte(Markdown(sheet, findings)), &out); err != nil {
		t.Fatal(err)
	}
	page := regexp.MustCompile(`</?code>`).ReplaceAllString(out.String(), "")
	if regexp.MustCompile(`<(img|a |b>|em|strong)`).MatchString(page) || strings.Contains(page, key) {
		t.Errorf("markup or a key got through:\n%s", page)
	}
	for _, name := range names {
		if !strings.Contains(html.UnescapeString(page), "<td>"+strings.TrimSpace(display.Line(name))+"</td>") {
			t.Errorf("no cell reads %q", name)
		}
	}
}
