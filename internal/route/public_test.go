package route

import (
	"slices"
	"testing"

	"tare/internal/bert"
	"tare/internal/bert/berttest"
	"tare/internal/bert/native"
	"tare/internal/rank"
	"tare/internal/reference"
	"tare/internal/search"
)

// checkPublicSet ranks a set with a model, or with nil by keywords.
func checkPublicSet(t *testing.T, set publicSet, model *rank.Model, want []int) {
	t.Helper()
	folder := "retrieval/" + set.name + "/"
	servers := read(t, "", string(reference.Read(t, folder+"catalog.json")))
	requests, err := search.ReadRequests(string(reference.Read(t, folder+"queries.jsonl")))
	if err != nil {
		t.Fatal(err)
	}
	outcomes := rank.New(model, search.NewIndex(servers, nil), servers, rank.Watch{}).Check(requests)
	var missed []int
	for _, k := range publicKs {
		missed = append(missed, len(outcomes)-outcomes.Hits(k))
	}
	if len(outcomes) != set.requests || !slices.Equal(missed, want) {
		t.Errorf("of %d requests %v are missed; the table says %v of %d", len(outcomes), missed, want, set.requests)
	}
}

func TestThePublicRatesOfKeywordsAreAsMeasured(t *testing.T) {
	for _, set := range publicSets {
		t.Run(set.name, func(t *testing.T) { checkPublicSet(t, set, nil, set.keywords) })
	}
}

func TestThePublicRatesOfTheRerankerAreAsMeasured(t *testing.T) {
	model, err := rank.NewModel(berttest.PublishedFiles(t, bert.CrossEncoder).Read(t, native.Kernel{}))
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range publicSets {
		if set.reranker != nil {
			t.Run(set.name, func(t *testing.T) { checkPublicSet(t, set, model, set.reranker) })
		}
	}
}
