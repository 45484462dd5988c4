// Package rankers orders tools for a request: by keywords, by keywords blended
// with an embedding model, or by a cross-encoder.
//
// A Ranker is cheap, and each piece of work makes its own. All that takes time
// is remembered on the tools and the Model as soon as a pass has ended, so work
// can be paused, interleaved with other work or abandoned in any step.
package rankers

import (
	"strings"
	"time"

	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/keywords"
)

// Watch follows long work. Either function may be nil. Both are called on the
// caller's goroutine, and may panic to abandon the work.
type Watch struct {
	// Step is called often, at least once a pass.
	Step func()
	// Progress is called before the first pass and after each.
	Progress func(done, total int)
}

// method is a way to rank with a model, for the tools that are on.
type method interface {
	// lacking returns how much must be run before the requests can be scored.
	lacking(tools []tool, requests []string) work
	// prepare runs that, and calls done after each pass.
	prepare(tools []tool, requests []string, done func())
	// score returns a score from 0 to 1 for each tool, once it is prepared.
	// keywords has the BM25F score of every row.
	score(tools []tool, request string, keywords []float64) []float64
	// closeness is at least 0 for a tool that is like a request, once it is prepared.
	closeness(t tool, request string) float64
}

// work is a number of passes, and the ids that they read together.
type work struct{ passes, ids int }

// tool is a tool that is on.
type tool struct {
	*catalog.Tool
	server string
	row    int
}

// Ranker ranks the tools that are on. Rank, Check and Matched are those of an
// index, and run the model as far as they need.
type Ranker struct {
	*keywords.Index
	model  *Model
	method method // nil for keywords
	tools  []tool
	// rows counts the tools that are off too.
	rows  int
	watch Watch
}

// New returns a ranker for servers, of which index is the index; it leaves that
// as it is. With a nil model it ranks by keywords.
func New(model *Model, index *keywords.Index, servers []catalog.Server, watch Watch) *Ranker {
	if watch.Step == nil {
		watch.Step = func() {}
	}
	if watch.Progress == nil {
		watch.Progress = func(int, int) {}
	}
	r := &Ranker{model: model, watch: watch}
	switch {
	case model == nil:
		r.Index = index.Copy(nil)
	case model.Kind == bert.CrossEncoder:
		r.method = crossEncoder{Model: model, step: watch.Step}
		r.Index = index.Copy(r.rescore)
	default:
		r.method = blend{Model: model, step: watch.Step}
		r.Index = index.Copy(r.rescore)
	}
	r.Follow(servers)
	return r
}

// Name says how it ranks, as in "ranked by …".
func (r *Ranker) Name() string { return r.model.Ranking() }

// Follow takes over the switches of the servers that were indexed.
func (r *Ranker) Follow(servers []catalog.Server) {
	r.Index.Follow(servers)
	r.tools = nil
	row := 0
	for _, s := range servers {
		for i, t := range s.Tools {
			if s.On(i) {
				r.tools = append(r.tools, tool{Tool: t, server: s.Name, row: row})
			}
			row++
		}
	}
	r.rows = row
}

// Prepare runs every pass that ranking the requests needs, on all cores, after
// which Rank is quick for each. Without requests, the blend embeds the tools.
func (r *Ranker) Prepare(requests ...string) {
	requests = stdx.DistinctTrimmed(requests)
	total := r.lacking(requests).passes
	if total == 0 {
		return
	}
	done := 0
	r.watch.Progress(done, total)
	r.method.prepare(r.tools, requests, func() {
		done++
		r.watch.Progress(min(done, total), total)
	})
}

// Ready reports whether Prepare has nothing to do.
func (r *Ranker) Ready(requests ...string) bool {
	return r.lacking(stdx.DistinctTrimmed(requests)).passes == 0
}

// Estimate returns about how long Prepare will take, going by the model's speed
// on this machine. It times a short pass if the model has hardly run yet.
func (r *Ranker) Estimate(requests ...string) time.Duration {
	lacking := r.lacking(stdx.DistinctTrimmed(requests))
	if lacking.passes == 0 {
		return 0
	}
	return r.model.estimate(lacking, r.watch.Step)
}

// Check ranks every request of a list.
func (r *Ranker) Check(requests []keywords.Request) keywords.Outcomes {
	r.Prepare(Texts(requests)...)
	return r.Index.Check(requests, r.watch.Step)
}

// Texts returns the requests of a list without their expected tools.
func Texts(requests []keywords.Request) []string {
	texts := make([]string, len(requests))
	for i, request := range requests {
		texts[i] = request.Text
	}
	return texts
}

func (r *Ranker) lacking(requests []string) work {
	if r.method == nil || len(r.tools) == 0 {
		return work{}
	}
	return r.method.lacking(r.tools, requests)
}

// rescore is the index's keywords.Rescorer.
func (r *Ranker) rescore(request string, scores []float64) {
	request = strings.TrimSpace(request)
	r.Prepare(request)
	for i, score := range r.method.score(r.tools, request, scores) {
		scores[r.tools[i].row] = 0
		if score > 0 { // and not NaN, which weights that overflow can give
			scores[r.tools[i].row] = score
		}
	}
}
