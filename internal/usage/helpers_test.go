package usage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tare/internal/catalog"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/tokens/vocab"
	"tare/internal/usage"
)

// read returns the logs of some files, all of one name.
func read(tb testing.TB, files ...string) *usage.Logs {
	tb.Helper()
	var logs *usage.Logs
	for _, text := range files {
		logs = add(tb, logs, "log.jsonl", text)
	}
	return logs
}

func add(tb testing.TB, logs *usage.Logs, name, text string) *usage.Logs {
	tb.Helper()
	logs, err := logs.Add(name, strings.NewReader(text), vocab.Set())
	if err != nil {
		tb.Fatal(err)
	}
	return logs
}

// sheetOf measures a list in o200k tokens.
func sheetOf(tb testing.TB, list string) *measure.Sheet {
	tb.Helper()
	return sheetFor(tb, "o200k", list)
}

func sheetFor(tb testing.TB, modelID, list string) *measure.Sheet {
	tb.Helper()
	servers, err := catalog.Read("", list)
	if err != nil {
		tb.Fatal(err)
	}
	m, err := model.Find(modelID, "")
	if err != nil {
		tb.Fatal(err)
	}
	return measure.Setup{Tokens: vocab.Set(), Model: m}.Measure(servers, nil)
}

// called returns "SERVER/TOOL=CALLS" for each tool that was called, sorted.
func called(r *usage.Report) []string {
	var calls []string
	for _, tool := range r.Tools {
		if tool.Calls > 0 {
			calls = append(calls, fmt.Sprintf("%s/%s=%d", tool.Server, tool.Name, tool.Calls))
		}
	}
	slices.Sort(calls)
	return calls
}
