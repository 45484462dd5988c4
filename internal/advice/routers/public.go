package routers

import (
	"slices"

	"tare/internal/client"
)

// publicKs are the numbers of tools at which the public sets were scored.
var publicKs = [...]int{1, 2, 3, 5, 8, 10, 15, 20, 30}

// publicSet is a public list of requests, and how many of them lack their tool
// among the first k, for each of publicKs. Tests hold every figure to a measurement.
type publicSet struct {
	name     string
	requests int
	keywords []int
	// reranker is nil where AnythingLLM's model was not run, as it needs a pass
	// for each tool and request. It is scored at 1, 5 and 15, and each figure
	// stands until the next.
	reranker []int
}

var publicSets = []publicSet{
	{
		name:     "mcpproxy",
		requests: 47,
		keywords: []int{22, 17, 11, 7, 6, 6, 6, 6, 6},
		reranker: []int{15, 15, 15, 1, 1, 1, 1, 1, 1},
	},
	{name: "livemcpbench", requests: 94, keywords: []int{61, 50, 42, 37, 33, 30, 26, 22, 15}},
	{name: "metatool", requests: 2000, keywords: []int{1150, 935, 837, 725, 634, 588, 525, 478, 431}},
}

// publicMisses returns the mean of the sets' rates, bounded by the best set and
// the worst. A k that was not scored takes the next lower one.
func publicMisses(finder client.Finder, k int) Misses {
	column, scored := slices.BinarySearch(publicKs[:], k)
	if !scored {
		column = max(0, column-1)
	}
	m := Misses{Source: Public, K: publicKs[column], Least: 1, StandIn: finder == client.ByReranker}
	for _, set := range publicSets {
		missed := set.keywords
		if finder == client.ByReranker && set.reranker != nil {
			missed = set.reranker
		}
		rate := float64(missed[column]) / float64(set.requests)
		m.Rate += rate / float64(len(publicSets))
		m.Least, m.Most = min(m.Least, rate), max(m.Most, rate)
	}
	return m
}

// mcpProxyMisses is publicMisses for MCPProxy's own search, which was scored at 1, 5 and 15.
func mcpProxyMisses(k int) Misses {
	scored := []struct {
		k        int
		percents [3]float64 // of hits, in each of publicSets
	}{
		{k: 1, percents: [...]float64{46.8, 29.8, 33.2}},
		{k: 5, percents: [...]float64{72.3, 54.3, 50.9}},
		{k: 15, percents: [...]float64{83.0, 70.2, 60.1}},
	}
	at := len(scored) - 1
	for at > 0 && scored[at].k > k {
		at--
	}
	m := Misses{Source: Public, ByItself: true, K: scored[at].k, Least: 1}
	for _, hits := range scored[at].percents {
		rate := 1 - hits/100
		m.Rate += rate / float64(len(publicSets))
		m.Least, m.Most = min(m.Least, rate), max(m.Most, rate)
	}
	return m
}
