package routers

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tare/internal/intake/catalog"
	"tare/internal/measure/measuretest"
	"tare/internal/testkit/reference"
)

func TestThePartsAreAsMeasured(t *testing.T) {
	ids := map[string]string{
		"MCPProxy, HTTP, default":                        MCPProxy,
		"mcp-compressor, medium":                         "compressor-medium",
		"mcptoon, command line: manifest, inspect":       Mcptoon,
		"mcporter, list --brief, then one tool --schema": Mcporter,
	}
	checked := 0
	for _, row := range reference.Table(t, "routers/MEASURED.tsv") {
		id := ids[row["router"]+", "+row["level"]]
		if id == "" {
			continue
		}
		checked++
		t.Run(id+"/"+row["catalogs"], func(t *testing.T) {
			var servers []catalog.Server
			for name := range strings.SplitSeq(row["catalogs"], "+") {
				servers = append(servers, measuretest.Servers(t, name+".json", string(reference.Read(t, "catalogs/"+name+".json")))...)
			}
			c := choiceOf(measured(t, servers, "o200k", ""), id, nil)
			within := func(what string, percent float64, got int, columns ...string) {
				want := 0.0
				for _, column := range columns {
					figure, _ := strconv.ParseFloat(row[column], 64)
					want += figure
				}
				t.Logf("%s: %d for %.0f", what, got, want)
				if math.Abs(float64(got)-want) > percent/100*want {
					t.Errorf("%s is over %v%% off", what, percent)
				}
			}
			within("every call", FixedErrorPercent, c.EveryCall(), "roster", "dispatcher")
			within("once", FixedErrorPercent, c.Once, "once_a_conversation")
			within("a search", SearchErrorPercent, c.Parts[Discovery]+c.Parts[Selected], "discovery", "selected")
			within("misses", 1, int(math.Round(1000*c.Misses.Rate)), slices.Repeat([]string{"miss_pct"}, 10)...)
		})
	}
	if checked != 2*len(ids) {
		t.Errorf("only %d rows were found", checked)
	}
}

func TestMCPProxyReturnsJSONOnEveryModelAndCutsIt(t *testing.T) {
	tool := `{"name":"t","inputSchema":{"type":"object","$defs":{"unused":{"description":"` + strings.Repeat("word ", 1000) + `"}}}}`
	list := "[" + strings.Join(slices.Repeat([]string{tool}, 40), ",") + "]"
	sheet := measuretest.Sheet(t, "s", list, "gpt-5.5", "")
	c := choiceOf(sheet, MCPProxy, nil)
	if c.K != 3 || c.Parts[Selected] < 3000 || sheet.Rows[0].Tokens > 100 {
		t.Errorf("a search returns %d tools in %d tokens, of %d each", c.K, c.Parts[Selected], sheet.Rows[0].Tokens)
	}
}

func TestALargeListIsSampledToWithinAFewPercent(t *testing.T) {
	sheet := referenceSheet(t, "ms365-org.json", "o200k", "")
	whole := 0
	for _, row := range sheet.Rows {
		whole += sheet.Text(fetched(row.Tool))
	}
	if got := choiceOf(sheet, "compressor-medium", nil).Pool.Tokens; math.Abs(float64(got-whole)) > 0.05*float64(whole) {
		t.Errorf("got %d for %d", got, whole)
	}
}

const compressorTools = `[
{"name":"gh_get_tool_schema","description":"Get a schema.\n<tool>a(x): First</tool>\n<tool>b(): Second</tool>","inputSchema":{}},
{"name":"gh_invoke_tool","description":"Invoke one.","inputSchema":{}}]`

func TestARoutersOwnToolsAreSplit(t *testing.T) {
	sheet := measuretest.Sheet(t, "gh", compressorTools, "o200k", "")
	s := Scan(sheet)
	lines := sheet.Text(`<tool>a(x): First</tool>\n<tool>b(): Second</tool>`)
	if !s.IsAll || s.Names[0] != Compressor || s.Tools != 2 || s.Roster+s.Dispatcher != sheet.Total || math.Abs(float64(s.Roster-lines)) > 1 {
		t.Errorf("got %+v, with lines of %d", s, lines)
	}
}

func TestASearchThatIsCutOffKeepsItsWholeDefinitions(t *testing.T) {
	setup := measuretest.Setup(t, "o200k", "")
	const definition = `{"name":"a","description":"Has a } and a \" too.","inputSchema":{"type":"object"}}`
	hit := strings.Replace(definition, `{"name"`, `{"score":0.5,"name"`, 1)
	text := `{"query":"x","tools":[` + hit + "," + hit + "," + hit[:50]
	s := WeighSearch(setup, text)
	if s.Tools != 2 || s.Selected != 2*setup.Text(definition) || s.Selected+s.Discovery != setup.Text(text)+callTokens {
		t.Errorf("got %+v", s)
	}
}
