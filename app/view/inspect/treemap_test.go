package inspect

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tare/internal/intake/catalog"
)

func TestTreemapCellsFillTheirBox(t *testing.T) {
	rng := rand.New(rand.NewPCG(16, 17))
	for range 300 {
		sizes, sum := make([]int, 1+rng.IntN(30)), 0.0
		for i := range sizes {
			sizes[i] = 1 + rng.IntN(5000)
			sum += float64(sizes[i])
		}
		slices.SortFunc(sizes, func(x, y int) int { return y - x })
		for i, c := range squarify(box{w: 300, h: 100}, sizes) {
			if math.Abs(c.w*c.h-30_000*float64(sizes[i])/sum) > 1e-6 || c.x+c.w > 300.001 || c.y+c.h > 100.001 {
				t.Fatalf("%v: cell %d is %+v", sizes, i, c)
			}
		}
	}
}

func TestSharedPrefix(t *testing.T) {
	for names, want := range map[string]string{
		"browser_click browser_close":   "browser_",
		"API-get-user API-get-self":     "API-get-",
		"a_1 a_2 a_3 a_4 other":         "a_",
		"read_file write_file read_dir": "",
		"only_one":                      "",
	} {
		var tools []*catalog.Tool
		for name := range strings.FieldsSeq(names) {
			tools = append(tools, &catalog.Tool{Name: name})
		}
		if got := sharedPrefix(tools); got != want {
			t.Errorf("%s share %q, want %q", names, got, want)
		}
	}
}
