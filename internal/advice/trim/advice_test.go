package trim

import (
	"strings"
	"testing"
)

func TestWasteSaysWhatAndHowToFixIt(t *testing.T) {
	short, long := `"`+strings.Repeat("same ", 20)+`"`, `"`+strings.Repeat("long ", 80)+`"`
	one := func(members string) string { return `[{"name":"a",` + members + `}]` }
	two := func(members string) string { return `[{"name":"a",` + members + `},{"name":"b",` + members + `}]` }
	property := func(schema string) string { return `"inputSchema":{"properties":{"p":` + schema + `}}` }
	for _, c := range []struct{ tools, title, fix string }{
		{
			tools: two(`"inputSchema":{"items":{"$ref":"#/$defs/x"},"$defs":{"x":{},"y":{"title":` + short + `}}}`),
			title: "Unused definitions in 2 tools", fix: "only the definitions that it refers to",
		},
		{
			tools: two(`"inputSchema":{"items":{"$ref":"#/$defs/y"},"$defs":{"y":{"title":` + short + `}}}`),
			title: "The same definitions in 2 tools", fix: "merge the tools",
		},
		{tools: two(property(`{"title":` + short + `}`)), title: "The same schema for “p” in 2 tools", fix: "shorten it"},
		{tools: two(`"inputSchema":{},"description":` + short), title: "The same description in 2 tools", fix: "Say it once"},
		{tools: one(`"inputSchema":{},"description":` + long), title: "A long description in a", fix: "move the rest"},
		{tools: one(property(`{"enum":[1,` + long + `]}`)), title: "A long list of 2 values for “p” in a",
			fix: "plain string"},
	} {
		t.Run(c.title, func(t *testing.T) {
			w := FindWaste(sheetOf(t, c.tools), nil)[0]
			if w.Title() != c.title || !strings.Contains(w.Fix(), c.fix) {
				t.Errorf("got %q: %s", w.Title(), w.Fix())
			}
		})
	}
}
