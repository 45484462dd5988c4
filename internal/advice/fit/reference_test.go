package fit_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"tare/internal/advice/fit"
	"tare/internal/advice/trim"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/testkit/reference"
)

// workCase is someone's servers, budget and lines. Each of its needs is a group of
// tools of which one must stay.
type workCase struct {
	ID, Model             string
	Budget                int
	Catalogs, Lines, Junk []string
	Needs                 [][]string
}

func trimmedSheet(t *testing.T, model string, servers []catalog.Server) *measure.Sheet {
	t.Helper()
	for i := range servers {
		servers[i].Tools = trim.Lossless().Tools(servers[i].Tools)
	}
	return measuretest.Setup(t, model, "").Measure(servers, nil)
}

func (c workCase) sheet(t *testing.T, read map[string]catalog.Server) *measure.Sheet {
	t.Helper()
	var servers []catalog.Server
	for _, name := range c.Catalogs {
		if _, isRead := read[name]; !isRead {
			file := "catalogs/" + name + ".json"
			if _, err := os.Stat(reference.Path(t, file)); err != nil {
				file = "fit/" + file
			}
			server := measuretest.Servers(t, name+".json", string(reference.Read(t, file)))[0]
			server.Name = name
			read[name] = server
		}
		servers = append(servers, read[name])
	}
	return trimmedSheet(t, c.Model, servers)
}

func (c workCase) neededServers() []string {
	var names []string
	for _, need := range c.Needs {
		server, _, _ := strings.Cut(need[0], "/")
		names = append(names, server)
	}
	return names
}

func keptNames(sheet *measure.Sheet, plan *fit.Plan) map[string]bool {
	kept := map[string]bool{}
	for _, place := range plan.Places() {
		kept[fit.NameOf(sheet, sheet.Rows[place])] = true
	}
	return kept
}

func TestOrdinaryWorkIsWorkable(t *testing.T) {
	cases, read := reference.Lines[workCase](t, "fit/cases.jsonl"), map[string]catalog.Server{}
	for _, way := range []struct {
		name           string
		lines, servers bool
		least          int
	}{
		{name: "lines", lines: true, least: 22},
		{name: "lines and servers", lines: true, servers: true, least: 22},
		{name: "servers alone", servers: true, least: 12},
	} {
		t.Run(way.name, func(t *testing.T) {
			workable, junk := 0, 0
			for _, c := range cases {
				sheet, request := c.sheet(t, read), fit.Request{Budget: c.Budget}
				if way.lines {
					request.Lines = c.Lines
				}
				if way.servers {
					request.Servers = only(t, sheet, c.neededServers()...)
				}
				plan, _ := choose(sheet, request) // a refusal keeps nothing
				kept := keptNames(sheet, plan)
				isKept := func(name string) bool { return kept[name] }
				missed := slices.DeleteFunc(slices.Clone(c.Needs), func(need []string) bool { return slices.ContainsFunc(need, isKept) })
				if len(missed) == 0 {
					workable++
				}
				for _, name := range c.Junk {
					if kept[name] {
						junk++
					}
				}
			}
			t.Logf("%d of %d are workable, with %d junk tools", workable, len(cases), junk)
			if workable < way.least || 2*junk > len(cases) {
				t.Errorf("want at least %d, with half a junk tool a case", way.least)
			}
		})
	}
}

func TestAFitKeepsTheNeededToolsOfLiveMCPBench(t *testing.T) {
	sheet := trimmedSheet(t, "o200k", measuretest.Servers(t, "", string(reference.Read(t, "retrieval/livemcpbench/catalog.json"))))
	request := indexed(sheet, fit.Request{Budget: 8000})
	queries := reference.Lines[struct {
		Query    string
		Relevant []string
	}](t, "retrieval/livemcpbench/queries.jsonl")
	some, all := 0, 0
	for _, q := range queries {
		request.Lines = []string{q.Query}
		plan, _ := fit.Choose(sheet, request) // a refusal keeps nothing
		kept := keptNames(sheet, plan)
		if slices.ContainsFunc(q.Relevant, func(name string) bool { return kept[name] }) {
			some++
		}
		if !slices.ContainsFunc(q.Relevant, func(name string) bool { return !kept[name] }) {
			all++
		}
	}
	t.Logf("of %d requests, %d keep a needed tool and %d keep all", len(queries), some, all)
	if some < 70 || all < 42 {
		t.Error("want at least 70 and 42")
	}
}

func TestALineInAToolsOwnWordsKeepsIt(t *testing.T) {
	var servers []catalog.Server
	for _, name := range []string{"github", "notion", "playwright", "filesystem", "supabase"} {
		servers = append(servers, measuretest.Servers(t, name+".json", string(reference.Read(t, "catalogs/"+name+".json")))...)
	}
	sheet := trimmedSheet(t, "o200k", servers)
	request := indexed(sheet, fit.Request{Budget: 3000})
	for place, row := range sheet.Rows {
		for _, line := range []string{strings.NewReplacer("_", " ", "-", " ").Replace(row.Tool.Name), trim.FirstSentence(row.Tool.Description.Str())} {
			hits := request.Ranker.Matches(line)
			if len(hits) == 0 || hits[0].Row != place || request.Index.IsDeprecated(place) || strings.Contains(line, "\n") {
				continue
			}
			request.Lines = []string{line}
			if plan, _ := fit.Choose(sheet, request); !plan.On[place] {
				t.Errorf("%q loses %s", line, row.Tool.Name)
			}
		}
	}
}
