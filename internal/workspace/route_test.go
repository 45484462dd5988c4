package workspace

import (
	"maps"
	"slices"
	"testing"
)

func TestRouteSettingsAsPeopleTypeThem(t *testing.T) {
	miss := KeysOfRouter("mcpproxy").Miss
	for _, c := range []struct {
		key, text, want string
		refused         bool
	}{
		{key: miss, text: " 20 % ", want: "20"},
		{key: miss, text: "12,5", want: "12.5"},
		{key: miss, text: "0", want: "0"},
		{key: miss, text: "91", refused: true},
		{key: miss, text: "-1", refused: true},
		{key: miss, text: "NaN", refused: true},
		{key: miss, text: "1e1", refused: true},
		{key: DevelopersKey, text: "1,200", want: "1200"},
		{key: DevelopersKey, text: "2k", want: "2000"},
		{key: DevelopersKey, text: "0", refused: true},
		{key: DevelopersKey, text: "k", refused: true},
		{key: CompressorLevelKey, text: "Max", want: "max"},
		{key: CompressorLevelKey, text: "medium"},
		{key: CompressorLevelKey, text: "most", refused: true},
	} {
		t.Run(c.key+"="+c.text, func(t *testing.T) {
			s, err := Settings{}.With(c.key, c.text)
			if got := s.Texts()[c.key]; got != c.want || (err != nil) != c.refused {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestResettingRoute(t *testing.T) {
	proxy, docker, model := KeysOfRouter("mcpproxy"), KeysOfRouter("docker"), KeysOfModel("m")
	texts := map[Key]string{
		TurnsKey: "4", SystemKey: "lots", proxy.Miss: "5", proxy.K: "3", docker.K: "2", CompressorLevelKey: "low",
		model.Input: "1", model.Window: "9000", DevelopersKey: "200",
	}
	s := *readSettings(texts)
	t.Run("the team and the window stay", func(t *testing.T) {
		reset := s.WithoutRouteEdits("m")
		left := slices.Sorted(maps.Keys(reset.Texts()))
		if !slices.Equal(left, []Key{DevelopersKey, model.Window}) || reset.HasRouteEdits("m") || !s.HasRouteEdits("m") {
			t.Errorf("%v are left", left)
		}
	})
	t.Run("one router leaves the others", func(t *testing.T) {
		if left := s.WithoutRouterEdits("mcpproxy").Texts(); len(left) != len(texts)-2 || left[docker.K] != "2" {
			t.Errorf("%v are left", left)
		}
	})
	if !maps.Equal(s.Texts(), texts) {
		t.Errorf("the settings that were reset have changed to %v", s.Texts())
	}
}
