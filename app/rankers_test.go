package app

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/intake/input"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/bert/berttest"
)

func rankerFiles(folder string, kind bert.Kind) (weights, vocabulary input.Input) {
	files := berttest.TinyFiles(kind)
	return file(folder+bert.WeightsName, string(files.Weights)), file(folder+bert.VocabularyName, string(files.Vocabulary))
}

func (u *user) loadRanker(kind bert.Kind) { u.load(rankerFiles("", kind)) }

// userInRoute has twenty tools, of which one shares a word with the request.
func userInRoute(t *testing.T) *user {
	names := []string{"send_mail"}
	for i := range 19 {
		names = append(names, "draw"+strconv.Itoa(i))
	}
	u := newUser(t)
	u.load(file("office.json", list(names...)))
	u.press("Route")
	u.fill("Request", "mail")
	return u
}

// hits returns the tools that are shown for the request.
func (u *user) hits() []string {
	var names []string
	for _, n := range elements(u.byID("try"), "data-act") {
		if attribute(n, "data-act") == string(action.ShowTool) {
			names = append(names, textOf(n))
		}
	}
	return names
}

func (u *user) hasHits(want int) {
	u.Helper()
	if got := u.hits(); len(got) != want {
		u.Errorf("the hits are %v, want %d", got, want)
	}
}

func TestEveryWayToGiveARanker(t *testing.T) {
	weights, vocabulary := rankerFiles("", bert.Embedder)
	inFolder, besideIt := rankerFiles("mini/", bert.Embedder)
	cases := map[string][][]input.Input{
		"together":             {{weights, vocabulary}},
		"the weights first":    {{weights}, {vocabulary}},
		"the vocabulary first": {{vocabulary}, {weights}},
		"all of its files":     {{file("tokenizer.json", "{}"), weights, vocabulary}},
		"a folder": {{
			file("mini/1_Pooling/config.json", "{}"), file("mini/tokenizer.json", "{}"), inFolder, besideIt,
		}},
	}
	for name, drops := range cases {
		t.Run(name, func(t *testing.T) {
			u := userInRoute(t)
			for _, drop := range drops {
				u.hasHits(1)
				u.load(drop...)
			}
			u.hasHits(5)
			u.lacks("not loaded", "Now add")
			u.survivesACrash()
		})
	}
}

func TestThePageSaysWhichRankersWorkAndWhatIsMissing(t *testing.T) {
	u := userInRoute(t)
	u.press("Ranked by keywords")
	u.shows(bert.Known[bert.Embedder].Address(), bert.Known[bert.CrossEncoder].Address())
	weights, _ := rankerFiles("", bert.Embedder)
	u.load(weights)
	u.shows("Now add its vocab.txt")
	u.press("Inspect")
	u.shows("Now add its vocab.txt")
	u.press("Discard")
	u.lacks("Now add")
}

func TestGoingBackToKeywords(t *testing.T) {
	u := userInRoute(t)
	u.loadRanker(bert.Embedder)
	u.fill("Rank by", "keywords")
	u.hasHits(1)
	u.fill("Rank by", "blend")
	u.hasHits(5)
	u.press("Models", "Remove")
	u.hasHits(1)
	u.survivesACrash()
}

func TestARerankerShowsItsFifteenPicks(t *testing.T) {
	u := userInRoute(t)
	u.loadRanker(bert.CrossEncoder)
	u.hasHits(15)
}

func TestAListIsScoredForEachRanker(t *testing.T) {
	u := userInRoute(t)
	u.loadRanker(bert.Embedder)
	u.loadRanker(bert.CrossEncoder)
	u.fill("On each line", "mail, send_mail\nchart, draw1")
	scores := u.text("scores")
	if strings.Count(scores, "%") != 9 || !strings.Contains(scores, "Keywords50.0%50.0%50.0%") {
		t.Error(scores)
	}
}

func TestABadRankerIsRefusedWithItsCause(t *testing.T) {
	weights, vocabulary := rankerFiles("", bert.Embedder)
	cutOff, oversized := weights, weights
	cutOff.Size /= 2
	oversized.Size, oversized.Data = 5<<30, &endless{start: string(berttest.TinyFiles(bert.Embedder).Weights)}
	cases := []struct {
		name, cause string
		given       []input.Input
	}{
		{name: "cut off", cause: "cut off", given: []input.Input{cutOff, vocabulary}},
		{name: "oversized", cause: "100 MB", given: []input.Input{oversized}},
		{name: "a web page", cause: "web page", given: []input.Input{file(bert.WeightsName, "<!doctype html><p>Files")}},
		{name: "another file", cause: "is two files", given: []input.Input{file("notes.txt", "Buy milk")}},
		{name: "another vocabulary", cause: "vocab.txt was not loaded", given: []input.Input{
			weights, file(bert.VocabularyName, string(berttest.Vocabulary())+"more\n"),
		}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			u := userInRoute(t)
			u.loadAt(view.RankerPlace, c.given...)
			if got := u.text(view.RankersID); !strings.Contains(got, c.cause) {
				t.Errorf("want %q in %q", c.cause, got)
			}
			u.hasHits(1)
			u.survivesACrash()
			u.load(weights, vocabulary)
			u.lacks("not loaded")
			u.hasHits(5)
			u.survivesACrash()
		})
	}
}

// slowKernel counts its products, and takes long enough over each for work to
// be caught unfinished.
type slowKernel struct {
	bert.Plain
	products *atomic.Int64
}

func (k slowKernel) Multiply(out, in bert.Matrix, arranged, bias []float32) {
	k.products.Add(1)
	time.Sleep(time.Millisecond)
	k.Plain.Multiply(out, in, arranged, bias)
}

// slowDown gives the user's next ranker a slowKernel.
func (u *user) slowDown() *atomic.Int64 {
	kernel := slowKernel{products: new(atomic.Int64)}
	u.app.host.Kernel = func() (bert.Kernel, error) { return kernel, nil }
	return kernel.products
}

// sendUntil carries out an action, and only as many steps as it takes for the
// page to show a text.
func (u *user) sendUntil(act Action, text string) {
	u.Helper()
	reply := u.app.Update(act)
	u.journal = append(u.journal, reply.Journal...)
	for ; reply.More; reply = u.app.Update(Action{Name: action.Step}) {
		if reply.HTML != "" {
			u.morph(reply.HTML)
		}
		if strings.Contains(textOf(u.page), text) {
			return
		}
	}
	u.Fatalf("the work ended before the page showed %q", text)
}

func (u *user) startEmbedding() {
	weights, vocabulary := rankerFiles("", bert.Embedder)
	load := Action{Name: action.Load, Arg: string(view.AddPlace), Inputs: []input.Input{weights, vocabulary}}
	u.sendUntil(load, "Ranked by keywords until")
}

func TestKeywordsAnswerWhileToolsAreEmbedded(t *testing.T) {
	u := userInRoute(t)
	u.slowDown()
	u.startEmbedding()
	u.shows("is reading the tools")
	u.sendUntil(Action{Name: action.Type, Arg: string(view.RequestField), Value: "draw7"}, "office/draw7")
	u.shows("Ranked by keywords until")
}

func TestFitReportsNoMissWhileToolsAreEmbedded(t *testing.T) {
	u := userInRoute(t)
	u.slowDown()
	u.send(Action{Name: action.Reveal, Arg: view.FitID})
	u.fill("What you do", "zebra")
	u.shows("No tool was called")
	u.startEmbedding()
	u.lacks("No tool was called")
}

func TestNoToolIsEmbeddedTwice(t *testing.T) {
	straight := userInRoute(t)
	once := straight.slowDown()
	straight.loadRanker(bert.Embedder)

	u := userInRoute(t)
	products := u.slowDown()
	u.startEmbedding()
	u.press("Cancel ranking")
	u.lacks("is reading the tools")
	u.hasHits(1)
	u.fill("Rank by", "blend")
	u.send(Action{Name: action.SwitchTool, Arg: "1-3", Value: "false"})
	u.send(Action{Name: action.Undo})
	u.fill("Model", "o200k")
	if !slices.Equal(u.hits(), straight.hits()) || products.Load() != once.Load() {
		t.Errorf("%d products gave %v, want %d and %v", products.Load(), u.hits(), once.Load(), straight.hits())
	}
}

func TestALongScoringAsksFirst(t *testing.T) {
	u := userInRoute(t)
	u.fill("Request", "")
	u.slowDown()
	u.loadRanker(bert.CrossEncoder)
	var requests strings.Builder
	for i := range 5000 {
		requests.WriteString("mail " + strconv.Itoa(i) + ", send_mail\n")
	}
	u.loadAt(view.RequestsPlace, file("requests.csv", requests.String()))
	u.shows("Takes about", "Keywords100.0%")
	agree := u.control("Score by")
	u.sendUntil(Action{Name: action.ScoreList, Arg: attribute(agree, "data-arg"), Value: "true"}, "of 100,000")
	u.press("Cancel by")
	u.shows("Takes about")
}

// The model is done by the time that the journal is replayed, or has not begun.
func TestAnActionDoesWhatWasShown(t *testing.T) {
	t.Run("keeping the hits of keywords that stand in", func(t *testing.T) {
		u := userInRoute(t)
		u.slowDown()
		u.startEmbedding()
		u.press("Keep these")
		if got := u.value("Tools to keep"); got != "office/send_mail" {
			t.Errorf("it keeps %s", got)
		}
		u.survivesACrash()
	})
	t.Run("keeping the hits of a model", func(t *testing.T) {
		u := userInRoute(t)
		u.loadRanker(bert.Embedder)
		shown := strings.Join(u.hits(), ", ")
		u.press("Keep these")
		if got := u.value("Tools to keep"); got != shown {
			t.Errorf("it keeps %s, want %s", got, shown)
		}
		u.survivesACrash()
	})
	t.Run("applying a model's fit", func(t *testing.T) {
		u := userInRoute(t)
		u.loadRanker(bert.Embedder)
		u.send(Action{Name: action.Reveal, Arg: view.FitID})
		u.fill("What you do", "mail")
		u.fill("Token budget", "600")
		kept := attribute(u.byID("apply-fit"), "data-arg")
		u.press("Keep these")
		u.shows(kept + " of 20 tools on")
		u.survivesACrash()
	})
	t.Run("opening a router in the calculator", func(t *testing.T) {
		u := userInRoute(t)
		u.load(file("large.json", `{"tools":[`+tools(300, "chart", "paint")+`]}`))
		u.loadRanker(bert.Embedder)
		u.send(Action{Name: action.FillRouter, Arg: "mcpproxy"})
		u.shows("Selected tools")
		u.survivesACrash()
	})
}
