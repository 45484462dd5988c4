package notation

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/reference"
	"tare/internal/tokens"
	"tare/internal/tokens/vocab"
)

func parse(t *testing.T, text string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse(text, 99)
	if err != nil {
		t.Fatal(err)
	}
	return &v
}

func TestTOONFixtures(t *testing.T) {
	cases := 0
	for _, file := range reference.Glob(t, "toon/encode/*.json") {
		for c := range parse(t, string(reference.Read(t, file))).Get("tests").All() {
			options := toonOptions{cmp.Or(c.Get("options").Get("indentSize").Int(), 2), cmp.Or(c.Get("options").Get("delimiter").Str(), ",")}
			if got, want := options.write(c.Get("input")), c.Get("expected").Str(); got != want {
				t.Errorf("%s:\n got %q\nwant %q", c.Get("name").Str(), got, want)
			}
			cases++
		}
	}
	if cases != 160 {
		t.Errorf("ran %d fixtures, want 160", cases)
	}
}

func TestFormats(t *testing.T) {
	const tools = `[{"name":"a","inputSchema":{"properties":{"x":{"type":"array","items":{"type":"string"}},"y":{"type":["integer","null"]}},"required":["x"]}},{"name":"b"}]`
	for _, c := range [][3]string{
		{"pipe", `{"name":"search","count":3}`, "name:search|count:3"},
		{"pipe", `[1,2,3]`, "1 2 3"},
		{"pipe", `[{"a":[true,false,null],"b":{"c":"x y"}},{"a":{}}]`, "a:[true false null]|b:{c:x y}\na:{}"},
		{"toon", `[12345678901234567891,1.50E+2,-0.0,1e21,0.00000012,"\b\\b"]`, `[6]: 12345678901234567891,150,0,1e+21,1.2e-7,"\u0008\\b"`},
		{"toon", `{"pets":[{"id":1,"name":"Rex"},{"name":"Tib","id":2}]}`, "pets[2]{id,name}:\n  1,Rex\n  2,Tib"},
		{"toon", `{"pets":[{"id":1},{"name":"Tib"}]}`, "pets[2]:\n  - id: 1\n  - name: Tib"},
		{"toon", `{"rex":{"age":3},"tib":{"age":5}}`, "[2:]{age}:\n  rex: 3\n  tib: 5"},
		{"toon", `{"two words":"1e3","a":{"b":"x,y"},"none":[]}`, "\"two words\": \"1e3\"\na:\n  b: \"x,y\"\nnone: []"},
		{"signatures", tools, "a(x: string[], y?: integer|null)\nb()"},
		{"names", tools, "a\nb"},
	} {
		if got := ForTools[slices.IndexFunc(ForTools, func(f Format) bool { return f.ID == c[0] })].Write(parse(t, c[1])); got != c[2] {
			t.Errorf("%s of %s:\n got %q\nwant %q", c[0], c[1], got, c[2])
		}
	}
}

// TestRangesInTheDocs holds docs/trimming.md to the catalogs. With -v it
// prints the rows.
func TestRangesInTheDocs(t *testing.T) {
	changes := make([][]float64, len(ForTools))
	for _, file := range reference.Glob(t, "catalogs/*.json") {
		servers, err := catalog.Read("", string(reference.Read(t, file)))
		if err != nil {
			t.Fatal(err)
		}
		tools := jsontree.ArrayOf(servers[0].Tools, (*catalog.Tool).Sent)
		count := func(f Format) float64 { return float64(vocab.Set().Get(tokens.O200k).Count(f.Write(&tools))) }
		for i, f := range ForTools {
			changes[i] = append(changes[i], 100*(count(f)/count(ForTools[Base])-1))
		}
	}
	doc, _ := os.ReadFile("../../docs/trimming.md")
	for i, c := range changes {
		slices.Sort(c)
		row := fmt.Sprintf("| %s | %+.1f%% | %+.1f%% | %+.1f%% |", ForTools[i].Name, c[0], (c[(len(c)-1)/2]+c[len(c)/2])/2, c[len(c)-1])
		if t.Log(row); i != Base && !strings.Contains(string(doc), row) {
			t.Error("docs/trimming.md lacks that row")
		}
	}
}
