package answer

import (
	"reflect"
	"testing"

	"tare/internal/catalog"
	"tare/internal/config"
	"tare/internal/trim"
)

func TestWrapping(t *testing.T) {
	entries := []config.Entry{
		{Name: "plain", Command: []string{"npx"}},
		{Name: "wrapped", Command: []string{"npx"}, Wrap: &config.Wrap{}},
		{Name: "remote", URL: "https://example.com/mcp"},
	}
	servers := []catalog.Server{{Name: "plain"}, {Name: "wrapped"}, {Name: "remote"}, {Name: "absent"}}
	for _, c := range []struct {
		name    string
		saves   int // on each server but the wrapped one
		choices WrapChoices
		want    Wrapping
		options config.Options
	}{
		{name: "little to save", saves: 10, want: Wrapping{Offers: []WrapOffer{{Server: 1, On: true}}}},
		{
			name: "savings that add up", saves: 400,
			want: Wrapping{Offers: []WrapOffer{{Server: 0, Saves: 400}, {Server: 1, On: true}}, Remote: []string{"remote"}},
		},
		{
			name: "choices", saves: 10,
			choices: WrapChoices{"plain": true, "wrapped": false, "remote": true, "absent": true},
			want: Wrapping{
				Offers: []WrapOffer{{Server: 0, Saves: 10, On: true}, {Server: 1}}, Remote: []string{"remote"}, Coming: 10,
			},
			options: config.Options{Wrap: []string{"plain"}, Unwrap: []string{"wrapped"}},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			savings := []trim.ServerSaving{{Lossless: c.saves}, {}, {Lossless: c.saves}, {Lossless: c.saves}}
			if got := c.choices.Offer(entries, servers, savings); !reflect.DeepEqual(got, c.want) {
				t.Errorf("the offer is %+v, want %+v", got, c.want)
			}
			if got := c.choices.Options(entries); !reflect.DeepEqual(got, c.options) {
				t.Errorf("the options are %+v, want %+v", got, c.options)
			}
		})
	}
}
