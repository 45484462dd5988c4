package keywords

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"tare/internal/measure/measuretest"
	"tare/internal/testkit/reference"
)

func TestRetrieval(t *testing.T) {
	doc, _ := os.ReadFile("../../../docs/ranking.md")
	for set, least := range map[string]int{"mcpproxy": 83, "livemcpbench": 59, "metatool": 62} {
		servers := measuretest.Servers(t, "s", string(reference.Read(t, "retrieval/"+set+"/catalog.json")))
		requests, err := ReadRequests(string(reference.Read(t, "retrieval/"+set+"/queries.jsonl")))
		if err != nil {
			t.Fatal(err)
		}
		o := NewIndex(servers, nil).Check(requests, nil)
		if 100*o.Hits(5) < least*len(o) {
			t.Errorf("%s: hit@5 is %s, want at least %d", set, o.Percent(5), least)
		}
		if figures := fmt.Sprintf("| %s / %s / %s |", o.Percent(1), o.Percent(5),
			o.Percent(15)); !strings.Contains(string(doc), figures) {
			t.Errorf("%s: docs/ranking.md lacks %s", set, figures)
		}
	}
}

func TestWords(t *testing.T) {
	var got []string
	Words("getHTTPPage v2_API3 IDs, café 天气预报x中", func(word string) { got = append(got, word) })
	if want := strings.Fields("get HTTP Page v2 API3 IDs café 天气 气预 预报 x 中"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheShortcutAgreesWithSnowball(t *testing.T) {
	rng := rand.New(rand.NewPCG(18, 19))
	for range 20_000 {
		word := []string{"", "relat", "yay", "général"}[rng.IntN(4)]
		for range 1 + rng.IntN(4) {
			word += string(rune('a' + rng.IntN(26)))
		}
		env := snowballstem.NewEnv(word)
		if english.Stem(env); Stem(word) != env.Current() {
			t.Fatalf("%s: got %s, want %s", word, Stem(word), env.Current())
		}
	}
}

const tools = `{"b":[{"name":"send_mail","inputSchema":{}}],"a":[{"name":"send_mail","inputSchema":{}},
	{"name":"draw","description":"Draws charts","inputSchema":{"properties":{"kind":{"enum":["pie"]}}}}]}`

func TestRank(t *testing.T) {
	servers := measuretest.Servers(t, "s", strings.Replace(tools, `"a"`, `"c"`, 1))
	ix := NewIndex(servers, nil)
	if hits := ix.Rank("Sending the mails"); len(hits) != 2 || hits[0].Row != 0 || hits[0].Score != hits[1].Score {
		t.Errorf("a tie gives %v", hits)
	}
	if got := ix.Matched("a Pie chart, a chart of mail", 2); !slices.Equal(got, []string{"pie", "chart"}) {
		t.Errorf("matched %q", got)
	}
	if hits := ix.Rank("the zebra"); len(hits) > 0 {
		t.Errorf("no word in common gives %v", hits)
	}
	// A tool that is off ranks as if it had never been loaded.
	servers[0] = servers[0].Switched(false, 0)
	ix.Follow(servers)
	if got, want := ix.Rank("mail"), NewIndex(servers[1:], nil).Rank("mail"); len(got) != 1 ||
		got[0].Score != want[0].Score {
		t.Errorf("got %v, want the score of %v", got, want)
	}
}

func TestRequests(t *testing.T) {
	requests, err := ReadRequests("Request,Expected tool\r\n\r\n\"mail, \"\"now\"\"\",a/send_mail\r" +
		"pie;nope|mcp__a__draw;\nzebra\tdraw\n" + `{"query":"mail","relevant":["x"]}`)
	if err != nil || requests[0].Text != `mail, "now"` {
		t.Fatal(requests, err)
	}
	var got []string
	for _, o := range NewIndex(measuretest.Servers(t, "s", tools), nil).Check(requests, nil) {
		got = append(got, o.Where())
	}
	if want := []string{"rank 1", "rank 1", "no word in common", "no such tool is on"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if _, err := ReadRequests("a, b\nno comma"); err == nil || !strings.HasPrefix(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}

func TestKanaAndHangulComeInPairs(t *testing.T) {
	var got []string
	Words("メール 날씨를", func(word string) { got = append(got, word) })
	if want := strings.Fields("メー ール 날씨 씨를"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHitsAreTheRanksUpToK(t *testing.T) {
	outcomes := Outcomes{{Rank: 1}, {Rank: 5}, {Rank: 6}, {Rank: 0}, {Missing: true}, {Rank: 40}}
	if hits, percent := outcomes.Hits(5), outcomes.Percent(5); hits != 2 || percent != "33.3" {
		t.Errorf("got %d hits, or %s%%", hits, percent)
	}
}
