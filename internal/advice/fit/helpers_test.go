package fit_test

import (
	"slices"
	"testing"

	"tare/internal/advice/fit"
	"tare/internal/advice/fit/need"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/retrieval/keywords"
	"tare/internal/retrieval/rankers"
)

// indexed gives a request the indexes of a sheet.
func indexed(sheet *measure.Sheet, request fit.Request) fit.Request {
	servers := catalog.AllOn(sheet.Servers)
	request.Index = need.NewIndex(servers, nil)
	request.Ranker = rankers.New(nil, keywords.NewIndex(servers, nil), servers, rankers.Watch{})
	return request
}

func choose(sheet *measure.Sheet, request fit.Request) (*fit.Plan, error) {
	return fit.Choose(sheet, indexed(sheet, request))
}

func only(t *testing.T, sheet *measure.Sheet, servers ...string) fit.Marks[fit.Level] {
	t.Helper()
	marks, err := fit.OnlyServers(sheet, servers)
	if err != nil {
		t.Fatal(err)
	}
	return marks
}

// switchedAs returns a sheet's servers with a plan's switches.
func switchedAs(sheet *measure.Sheet, plan *fit.Plan) []catalog.Server {
	servers := slices.Clone(sheet.Servers)
	for i, row := range sheet.Rows {
		servers[row.Server] = servers[row.Server].Switched(plan.On[i], row.Index)
	}
	return servers
}
