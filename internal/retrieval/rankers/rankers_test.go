package rankers

import (
	"errors"
	"iter"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tare/internal/advice/fit"
	"tare/internal/advice/fit/need"
	"tare/internal/intake/catalog"
	"tare/internal/measure/measuretest"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/bert/berttest"
	"tare/internal/retrieval/keywords"
)

const sampleTools = `{
	"post": [
		{"name": "send_mail", "description": "Send a letter", "inputSchema": {}},
		{"name": "read_mail", "inputSchema": {}}],
	"art": [
		{"name": "drawChart", "inputSchema": {"properties": {"kind": {"description": "pie"}}}},
		{"name": "erase", "inputSchema": {}}]}`

func load(tb testing.TB, files berttest.Files, kernel bert.Kernel) *Model {
	tb.Helper()
	model, err := NewModel(files.Read(tb, kernel))
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func tiny(tb testing.TB, kind bert.Kind) *Model {
	tb.Helper()
	return load(tb, berttest.TinyFiles(kind), bert.Plain{})
}

func newRanker(model *Model, servers []catalog.Server, watch Watch) *Ranker {
	return New(model, keywords.NewIndex(servers, nil), servers, watch)
}

// passes returns how many passes it takes to rank the requests.
func passes(model *Model, servers []catalog.Server, requests ...string) int {
	n := 0
	r := newRanker(model, servers, Watch{Progress: func(done, _ int) { n += min(done, 1) }})
	for _, request := range requests {
		r.Rank(request)
	}
	return n
}

// eachSetup runs a test for both kinds of model, on one core as in the page and on several.
func eachSetup(t *testing.T, test func(*testing.T, bert.Kind)) {
	for _, known := range bert.Known {
		for name, cores := range map[string]int{"one core": 1, "several cores": 3} {
			t.Run("like "+known.Name+" on "+name, func(t *testing.T) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(min(cores, runtime.NumCPU())))
				test(t, known.Kind)
			})
		}
	}
}

func checkScores(t *testing.T, hits []keywords.Hit, want []float64) {
	t.Helper()
	if len(hits) != len(want) {
		t.Fatalf("got %v, want the scores %v", hits, want)
	}
	for i, hit := range hits {
		if math.Abs(hit.Score-want[hit.Row]) > 1e-6 || i > 0 && hit.Score > hits[i-1].Score {
			t.Errorf("got %v, want the scores %v, best first", hits, want)
		}
	}
}

func TestWithoutAModelItRanksByKeywords(t *testing.T) {
	servers := measuretest.Servers(t, "s", sampleTools)
	r := newRanker(nil, servers, Watch{})
	if got, want := r.Rank("mail"), keywords.NewIndex(servers, nil).Rank("mail"); !slices.Equal(got, want) || len(got) != 2 {
		t.Errorf("got %v, want %v", got, want)
	}
	if r.Name() != "keywords" || !r.Ready("mail") || r.Estimate("mail") != 0 {
		t.Errorf("%s has work to do", r.Name())
	}
}

func TestTheBlendIsSevenTenthsMeaning(t *testing.T) {
	model, servers := tiny(t, bert.Embedder), measuretest.Servers(t, "s", sampleTools)
	embed := func(text string) []float32 { return model.Run(model.Text(text), nil) }
	var cosines, want []float64
	for _, text := range []string{"send mail: Send a letter", "read mail:", "draw Chart:\nkind: pie", "erase:"} {
		cosines = append(cosines, dot(embed("send mail"), embed(text)))
	}
	for _, cosine := range cosines {
		want = append(want, 0.7*(cosine-slices.Min(cosines))/(slices.Max(cosines)-slices.Min(cosines)))
	}
	keywords := keywords.NewIndex(servers, nil).Rank("send mail")
	want[0] += 0.3
	want[1] += 0.3 * keywords[1].Score / keywords[0].Score
	checkScores(t, newRanker(model, servers, Watch{}).Rank("send mail"), want)
}

func TestTheCrossEncoderScoresAnythingLLMsText(t *testing.T) {
	model := tiny(t, bert.CrossEncoder)
	var want []float64
	texts := []string{"post-send_mail\nSend a letter", "post-read_mail", "art-drawChart\nkind: pie", "art-erase"}
	for _, text := range texts {
		logit := model.Run(model.Pair("zebra", text), nil)[0]
		want = append(want, 1/(1+math.Exp(-float64(logit))))
	}
	checkScores(t, newRanker(model, measuretest.Servers(t, "s", sampleTools), Watch{}).Rank("zebra"), want)
}

func TestEqualScoresGoByName(t *testing.T) {
	servers := measuretest.Servers(t, "s",
		`{"b":[{"name":"draw","inputSchema":{}}],"a":[{"name":"draw","inputSchema":{}}]}`)
	got := newRanker(tiny(t, bert.Embedder), servers, Watch{}).Rank("zebra")
	if want := []keywords.Hit{{Row: 1, Score: 0}, {Row: 0, Score: 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAToolThatIsOffRanksAsIfNeverLoaded(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		model, servers := tiny(t, kind), measuretest.Servers(t, "s", sampleTools)
		r := newRanker(model, servers, Watch{})
		r.Follow([]catalog.Server{servers[0], servers[1].Switched(false, 0, 1)})
		got, want := r.Rank("mail chart"), newRanker(model, servers[:1], Watch{}).Rank("mail chart")
		if !slices.Equal(got, want) || len(got) != 2 {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestNothingRunsForNoToolsOrABlankRequest(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		model, servers := tiny(t, kind), measuretest.Servers(t, "s", sampleTools)
		allOff := []catalog.Server{servers[0].Switched(false, 0, 1)}
		if n := passes(model, allOff, "mail") + passes(model, nil, "mail") + passes(model, servers, " \n"); n != 0 {
			t.Errorf("%d passes ran", n)
		}
	})
}

func TestARankerLeavesTheIndexAsItIs(t *testing.T) {
	servers := measuretest.Servers(t, "s", sampleTools)
	index := keywords.NewIndex(servers, nil)
	New(tiny(t, bert.Embedder), index, servers, Watch{}).Follow([]catalog.Server{servers[0].Switched(false, 0),
		servers[1]})
	if hits := index.Rank("mail"); len(hits) != 2 {
		t.Errorf("got %v", hits)
	}
}

func TestNoPassRunsTwice(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		model, servers := tiny(t, kind), measuretest.Servers(t, "s", sampleTools)
		switched := []catalog.Server{servers[0].Switched(false, 0), servers[1]}
		added := catalog.Append(servers, measuretest.Servers(t, "s", `[{"name":"ping","inputSchema":{}}]`)...)
		got := []int{
			passes(model, servers, "mail", " mail "),
			passes(model, switched, "mail"),
			passes(model, added, "mail"),
			passes(model, added, "chart"),
			passes(tiny(t, kind), added, "chart"), // another model shares nothing
		}
		want := map[bert.Kind][]int{bert.Embedder: {5, 0, 1, 1, 6}, bert.CrossEncoder: {4, 0, 1, 5, 5}}[kind]
		if !slices.Equal(got, want) {
			t.Errorf("got %v passes, want %v", got, want)
		}
	})
}

func TestOnlyTheCrossEncoderReadsARenamedServerAgain(t *testing.T) {
	for kind, want := range map[bert.Kind]int{bert.Embedder: 0, bert.CrossEncoder: 2} {
		model, servers := tiny(t, kind), measuretest.Servers(t, "s", sampleTools)
		passes(model, servers, "mail")
		servers[0].Name = "letters"
		if got := passes(model, servers, "mail"); got != want {
			t.Errorf("%s ran %d passes, want %d", model.Name(), got, want)
		}
	}
}

func TestProgressCountsUpToItsTotal(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		want := map[bert.Kind]int{bert.Embedder: 4 + 2, bert.CrossEncoder: 4 * 2}[kind]
		next, steps := 0, 0
		r := newRanker(tiny(t, kind), measuretest.Servers(t, "s", sampleTools), Watch{
			Step: func() { steps++ },
			Progress: func(done, total int) {
				if done != next || total != want {
					t.Errorf("got %d of %d, want %d of %d", done, total, next, want)
				}
				next++
			},
		})
		outcomes := r.Check([]keywords.Request{
			{Text: "mail", Expected: []string{"erase"}},
			{Text: "chart", Expected: []string{"art/erase"}},
			{Text: "mail", Expected: []string{"missing"}},
		})
		if next != want+1 || steps < want || outcomes.Hits(4) != 2 {
			t.Errorf("%d reports and %d steps gave %v", next, steps, outcomes)
		}
	})
}

// task ranks a request as a coroutine that pauses in every step.
func task(model *Model, servers []catalog.Server, hits *[]keywords.Hit) (resume func() (int, bool), abandon func()) {
	type abandoned struct{}
	return iter.Pull(func(yield func(int) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (abandoned{}) {
				panic(cause)
			}
		}()
		step := func() {
			if !yield(0) {
				panic(abandoned{})
			}
		}
		*hits = newRanker(model, servers, Watch{Step: step}).Rank("send a chart")
	})
}

func TestWorkCanBeAbandonedInAnyStep(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		want := newRanker(tiny(t, kind), measuretest.Servers(t, "s", sampleTools), Watch{}).Rank("send a chart")
		var left []int
		for steps, paused := 1, true; paused; steps++ {
			model, servers := tiny(t, kind), measuretest.Servers(t, "s", sampleTools)
			resume, abandon := task(model, servers, new([]keywords.Hit))
			for range steps {
				_, paused = resume()
			}
			abandon()
			left = append(left, passes(model, servers, "send a chart"))
			if got := newRanker(model, servers, Watch{}).Rank("send a chart"); !slices.Equal(got, want) {
				t.Fatalf("after %d steps: got %v, want %v", steps, got, want)
			}
		}
		if !slices.Contains(left, 2) {
			t.Errorf("passes that had ended were lost: %v were left", left)
		}
	})
}

func TestWorkCanBeInterleaved(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		want := newRanker(tiny(t, kind), measuretest.Servers(t, "s", sampleTools), Watch{}).Rank("send a chart")
		model, servers := tiny(t, kind), measuretest.Servers(t, "s", sampleTools)
		var first, second []keywords.Hit
		resumeFirst, _ := task(model, servers, &first)
		resumeSecond, _ := task(model, servers, &second)
		for first == nil || second == nil {
			resumeFirst()
			resumeSecond()
			resumeSecond()
		}
		if !slices.Equal(first, want) || !slices.Equal(second, want) {
			t.Errorf("got %v and %v, want %v", first, second, want)
		}
	})
}

func TestTheEstimateCountsTheIDsThatWillBeRead(t *testing.T) {
	eachSetup(t, func(t *testing.T, kind bert.Kind) {
		model := tiny(t, kind)
		r := newRanker(model, measuretest.Servers(t, "s", sampleTools), Watch{})
		r.Rank("mail")
		requests := []string{"mail", "draw a chart", "pie", "send", "zebra"}
		model.busy, model.ids = 1000*time.Second, 1000
		estimate := r.Estimate(requests...)
		r.Prepare(requests...)
		want := time.Duration(model.ids-1000) * time.Second / time.Duration(runtime.GOMAXPROCS(0))
		if (estimate - want).Abs() > time.Millisecond {
			t.Errorf("at a second an id it estimated %v, want %v", estimate, want)
		}
		if left := r.Estimate(requests...); left != 0 || !r.Ready(requests...) {
			t.Errorf("%v are left", left)
		}
	})
}

func TestAModelThatHasNotRunIsTimedFirst(t *testing.T) {
	model := tiny(t, bert.Embedder)
	if estimate := newRanker(model, measuretest.Servers(t, "s", sampleTools), Watch{}).Estimate(); estimate < 0 ||
		model.ids == 0 {
		t.Errorf("got %v after reading %d ids", estimate, model.ids)
	}
}

func TestWeightsThatOverflowScoreZero(t *testing.T) {
	tensors := berttest.Tiny(bert.CrossEncoder)
	gains := tensors["bert.embeddings.LayerNorm.weight"].Values
	for i := range gains {
		gains[i] = math.MaxFloat32
	}
	model := load(t, berttest.Files{Weights: tensors.File(), Vocabulary: berttest.Vocabulary()}, bert.Plain{})
	for _, hit := range newRanker(model, measuretest.Servers(t, "s", sampleTools), Watch{}).Rank("mail") {
		if hit.Score != 0 {
			t.Errorf("got %v", hit)
		}
	}
}

func TestAsWords(t *testing.T) {
	for name, want := range map[string]string{
		"getHTTPPage_v2": "get HTTP Page v2",
		"s3Upload":       "s3 Upload",
		"__fs.list-dir/": "fs list dir",
		"météoÉté":       "météo Été",
		"查询天气":           "查询天气",
	} {
		if got := asWords(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	a := func(n int) string { return strings.Repeat("a", n) }
	cases := []struct{ name, text, want string }{
		{name: "1,000 units stay", text: a(900) + " " + a(99), want: a(900) + " " + a(99)},
		{name: "a space past 800 ends it", text: a(801) + " " + a(500), want: a(801)},
		{name: "a space at 800 does not", text: a(800) + " " + a(500), want: a(800) + " " + a(199)},
		{name: "a space after the cut does not count", text: a(1000) + " b", want: a(1000)},
		{name: "an emoji is two units", text: strings.Repeat("🎉", 600), want: strings.Repeat("🎉", 500)},
		{name: "a Han character is one", text: strings.Repeat("天", 1001), want: strings.Repeat("天", 1000)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := clip(c.text); got != c.want {
				t.Errorf("got %d bytes, want %d", len(got), len(c.want))
			}
		})
	}
}

func TestAbout(t *testing.T) {
	for wait, want := range map[time.Duration]string{
		time.Millisecond:  "about 1 second",
		34 * time.Second:  "about 30 seconds",
		57 * time.Second:  "about 1 minute",
		170 * time.Second: "about 3 minutes",
		100 * time.Minute: "about 2 hours",
	} {
		if got := About(wait); got != want {
			t.Errorf("%v: got %q, want %q", wait, got, want)
		}
	}
}

func TestFitChoosesAServerThatSharesNoWordWithTheWork(t *testing.T) {
	sheet := measuretest.Sheet(t, "s", sampleTools, "o200k", "")
	request := fit.Request{Budget: sheet.Full, Lines: []string{"zebra"}, Index: need.NewIndex(sheet.Servers, nil)}
	request.Ranker = newRanker(nil, sheet.Servers, Watch{})
	if _, err := fit.Choose(sheet, request); !errors.Is(err, fit.ErrNoMatch) {
		t.Errorf("keywords gave %v", err)
	}
	request.Ranker = newRanker(tiny(t, bert.Embedder), sheet.Servers, Watch{})
	plan, err := fit.Choose(sheet, request)
	if err != nil || !slices.ContainsFunc(plan.Servers, func(s fit.Server) bool { return s.ChosenBy() == "by meaning" }) {
		t.Errorf("got %+v and %v", plan, err)
	}
}
