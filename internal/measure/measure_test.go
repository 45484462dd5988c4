package measure_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"tare/internal/client"
	"tare/internal/clients"
	"tare/internal/intake/catalog"
	"tare/internal/measure/measuretest"
	"tare/internal/model"
)

// list writes one tool for each "name:words" with that many words of description.
func list(specs ...string) string {
	for i, spec := range specs {
		var words int
		name, n, _ := strings.Cut(spec, ":")
		_, _ = fmt.Sscan(n, &words)
		specs[i] = `{"name":"` + name + `","description":"A` + strings.Repeat(" word", words) +
			`","inputSchema":{"type":"object","properties":{"a":{"type":"string"},"b":{"enum":["x","y","z"]}}}}`
	}
	return "[" + strings.Join(specs, ",") + "]"
}

func TestRowsAddUpAndStandAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	specs := []string{"a:0", "b.c:3", "d:40", "e:900"}
	for _, m := range model.All {
		for _, c := range append([]client.Client{{}}, clients.All...) {
			s := measuretest.Setup(t, m.ID, c.ID)
			servers := measuretest.Servers(t, "s", list(append([]string{}, specs...)...))
			servers[0] = servers[0].Switched(false, rng.IntN(4), rng.IntN(4))
			sheet, want := s.Measure(servers, nil), s.ToolPrompt()+s.ScaleTool(c.ServerTools)
			for i, row := range sheet.Rows {
				alone := s.Measure(measuretest.Servers(t, "s", list(specs[i])), nil)
				if !reflect.DeepEqual(alone.Rows[0].Cost, row.Cost) || row.Parts.Sum() != row.Tokens || row.Tokens == 0 {
					t.Fatalf("%s, %s: %+v, but alone %+v", m.ID, c.ID, row.Cost, alone.Rows[0].Cost)
				}
				if row.On {
					want += row.Tokens
				}
			}
			if sheet.Total != want {
				t.Errorf("%s, %s: total %d, want %d", m.ID, c.ID, sheet.Total, want)
			}
			if none := sheet.Follow([]catalog.Server{servers[0].Switched(false, 0, 1, 2, 3)}); none.Total != 0 ||
				none.Full != sheet.Full {
				t.Errorf("%s, %s: with all off, %d of %d", m.ID, c.ID, none.Total, none.Full)
			}
		}
	}
}

func TestParametersComeHeaviestFirst(t *testing.T) {
	sheet := measuretest.Sheet(t, "s", list("a:1", "b:100", "c:50"), "gpt-4o", "")
	if got := sheet.Parameters("s", sheet.Rows[0].Tool); len(got) != 2 || got[0].Name != "b" || got[1].Tokens <= 0 {
		t.Errorf("parameters: %v", got)
	}
}
