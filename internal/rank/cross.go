package rank

import (
	"math"

	"tare/internal/bert"
	"tare/internal/catalog"
)

// Picks is how many tools AnythingLLM gives the model, unless it is set otherwise.
const Picks = 15

// crossEncoder ranks as AnythingLLM does: it reads every tool with every request.
type crossEncoder struct {
	*Model
	step func()
}

// readings is what is remembered on a tool.
type readings struct {
	text string
	// ids is the length of the text in an input.
	ids    int
	logits map[string]float32 // by request
}

// readingsKey has the server because its name is in the text.
type readingsKey struct {
	memoKey
	server string
}

func (c crossEncoder) readings(t tool) *readings {
	isNew := false
	r := catalog.Memo(t.Tool, readingsKey{memoKey: c.key, server: t.server}, func() *readings {
		isNew = true
		text := rerankerText(t.server, t.Tool)
		input := c.Pair("", text)
		return &readings{text: text, ids: len(input.IDs) - input.Second, logits: map[string]float32{}}
	})
	if isNew {
		c.step()
	}
	return r
}

// lacking counts every pair and takes off those that were read, since a long
// list has too many pairs to visit.
func (c crossEncoder) lacking(tools []tool, requests []string) work {
	lengths := make(map[string]int, len(requests))
	together := 0
	for _, request := range requests {
		lengths[request] = c.Pair(request, "").Second
		together += lengths[request]
		c.step()
	}
	var w work
	for _, t := range tools {
		r := c.readings(t)
		w.passes += len(requests)
		w.ids += together + len(requests)*r.ids
		for request := range r.logits {
			if length, wanted := lengths[request]; wanted {
				w.passes--
				w.ids -= length + r.ids
			}
		}
	}
	return w
}

func (c crossEncoder) prepare(tools []tool, requests []string, done func()) {
	for _, request := range requests {
		var jobs []job
		for _, t := range tools {
			r := c.readings(t)
			jobs = append(jobs, job{
				kept: func() bool {
					_, found := r.logits[request]
					return found
				},
				input: func() bert.Input { return c.Pair(request, r.text) },
				keep:  func(logit []float32) { r.logits[request] = logit[0] },
			})
		}
		c.run(jobs, c.step, done)
	}
}

// score is the sigmoid of the logit.
func (c crossEncoder) score(tools []tool, request string, _ []float64) []float64 {
	scores := make([]float64, len(tools))
	for i, t := range tools {
		scores[i] = 1 / (1 + math.Exp(-float64(c.readings(t).logits[request])))
	}
	return scores
}
