// Package reference gives tests and benchmarks the public data that is kept
// outside the repository, in the folder that TARE_REFERENCE names.
package reference

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Path returns the path of a reference file. It skips the test when
// TARE_REFERENCE is unset, in CI too, since no script can fetch the data.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("TARE_REFERENCE")
	if root == "" {
		tb.Skip("needs the reference data: set TARE_REFERENCE to its folder (see docs/development.md)")
	}
	return filepath.Join(root, name)
}

// Read returns a reference file; a missing one fails the test.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Glob returns the names that match a pattern; no match fails the test.
func Glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(Path(tb, pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no reference file matches %s (%v)", pattern, err)
	}
	for i, path := range paths {
		paths[i] = filepath.Join(filepath.Dir(pattern), filepath.Base(path))
	}
	return paths
}

// Table returns the rows of a tab-separated file, keyed by its header.
func Table(tb testing.TB, name string) []map[string]string {
	tb.Helper()
	lines := strings.Split(strings.TrimSpace(string(Read(tb, name))), "\n")
	if len(lines) < 2 {
		tb.Fatalf("%s has no rows", name)
	}
	header := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[header[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// Lines decodes each line of a JSON Lines file.
func Lines[T any](tb testing.TB, name string) []T {
	tb.Helper()
	var rows []T
	for line := range bytes.SplitSeq(bytes.TrimSpace(Read(tb, name)), []byte("\n")) {
		var row T
		if err := json.Unmarshal(line, &row, json.MatchCaseInsensitiveNames(true)); err != nil {
			tb.Fatalf("%s: %v", name, err)
		}
		rows = append(rows, row)
	}
	return rows
}

// Rejection is a case of safety/rejections.json.
type Rejection struct {
	Name, Model, Client, Why string
	Rejected                 bool
	Tools                    jsontext.Value
}

// Rejections returns those cases, of which there must be some.
func Rejections(tb testing.TB) []Rejection {
	tb.Helper()
	var file struct{ Cases []Rejection }
	err := json.Unmarshal(Read(tb, "safety/rejections.json"), &file, json.MatchCaseInsensitiveNames(true))
	if err != nil || len(file.Cases) == 0 {
		tb.Fatal("no cases: ", err)
	}
	return file.Cases
}
