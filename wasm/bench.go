//go:build js && wasm && bench

package main

import (
	"fmt"
	"runtime"
	"time"

	"tare/app"
	"tare/internal/intake/catalog"
	"tare/internal/intake/input"
	"tare/internal/model/tokens"
	"tare/internal/retrieval/keywords"
)

func init() {
	probes["count"] = probeCount
	probes["search"] = probeSearch
	probes["memory"] = probeMemory
}

// probeCount gives the tokens of the inputs as text.
func probeCount(set *tokens.Set, act app.Action) string {
	total := 0
	for _, in := range act.Inputs {
		total += set.Get(tokens.O200k).Count(textOf(in))
	}
	return fmt.Sprint(total)
}

// probeSearch gives the milliseconds to index a catalog, and to rank a request.
func probeSearch(_ *tokens.Set, act app.Action) string {
	servers, err := catalog.Read("", textOf(act.Inputs[0]))
	requests, listErr := keywords.ReadRequests(textOf(act.Inputs[1]))
	if err != nil || listErr != nil {
		return fmt.Sprint(err, listErr)
	}
	start := time.Now()
	index := keywords.NewIndex(servers, nil)
	indexed := time.Now()
	for _, r := range requests {
		index.Rank(r.Text)
	}
	return fmt.Sprint(indexed.Sub(start).Seconds()*1000, time.Since(indexed).Seconds()*1000/float64(len(requests)))
}

// probeMemory gives the megabytes that Go has taken, which it never returns.
func probeMemory(*tokens.Set, app.Action) string {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return fmt.Sprintf("%.0f", float64(stats.Sys)/1e6)
}

func textOf(in input.Input) string {
	data, _ := in.Bytes() // a failure shows as a wrong count
	return string(data)
}
