package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tare/internal/jsontree"
	"tare/internal/paste"
)

// Request is a request and the tools that answer it, as TOOL, SERVER/TOOL or
// mcp__SERVER__TOOL.
type Request struct {
	Text     string
	Expected []string
}

const maxRequests = 10_000

// ReadRequests reads one request a line: "request, tool", with | between
// several tools, or {"query":…,"relevant":[…]}. The last comma, semicolon or
// tab divides a line, so a request may hold them; a heading is passed over.
func ReadRequests(text string) ([]Request, error) {
	var requests []Request
	for i, line := range strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n") {
		if line = strings.Trim(line, " \t,;\u00a0\ufeff"); line == "" {
			continue
		}
		r, err := readRequest(line)
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		case requests == nil && isHeading(r):
		case len(requests) == maxRequests:
			return nil, errors.New("the list is longer than the limit of 10,000 requests")
		default:
			requests = append(requests, r)
		}
	}
	if requests == nil {
		return nil, errors.New("the list holds no request")
	}
	return requests, nil
}

func isHeading(r Request) bool {
	return slices.Contains([]string{"request", "requests", "query", "question", "prompt"}, strings.ToLower(r.Text))
}

func readRequest(line string) (Request, error) {
	var r Request
	if strings.HasPrefix(line, "{") {
		v, _ := jsontree.Parse(line, paste.MaxDepth)
		r.Text = v.Get("query").Str()
		v.Get("relevant").Walk(func(name *jsontree.Value) {
			if name.Str() != "" {
				r.Expected = append(r.Expected, name.Text)
			}
		})
		if r.Text == "" || r.Expected == nil {
			return r, errors.New(`write it as one line of JSON, {"query": "…", "relevant": ["server/tool"]}`)
		}
		return r, nil
	}
	at := strings.LastIndexAny(line, ",;\t")
	if at < 0 {
		return r, errors.New("put a comma and the expected tool after the request")
	}
	r.Text = unquote(line[:at])
	for name := range strings.SplitSeq(unquote(line[at+1:]), "|") {
		r.Expected = append(r.Expected, strings.TrimSpace(name))
	}
	return r, nil
}

// unquote undoes a spreadsheet's quoting of a cell.
func unquote(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		return strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
	}
	return cell
}

// Outcome is how a request fared.
type Outcome struct {
	Request
	// Rank is that of the best expected tool, from 1; it is 0 if none shares a
	// word with the request.
	Rank int
	// Missing is set when no expected tool is loaded and on.
	Missing bool
}

// Outcomes are those of a list of requests.
type Outcomes []Outcome

// Check ranks every request. It calls step, if not nil, after each.
func (ix *Index) Check(requests []Request, step func()) Outcomes {
	rows := map[string][]int{}
	for row, d := range ix.docs {
		if d.on {
			for _, name := range [...]string{d.tool, d.server + "/" + d.tool, "mcp__" + d.server + "__" + d.tool} {
				rows[name] = append(rows[name], row)
			}
		}
	}
	outcomes := make(Outcomes, len(requests))
	for i, r := range requests {
		expected := map[int]bool{}
		for _, name := range r.Expected {
			for _, row := range rows[name] {
				expected[row] = true
			}
		}
		rank := 1 + slices.IndexFunc(ix.Rank(r.Text), func(h Hit) bool { return expected[h.Row] })
		if outcomes[i] = (Outcome{r, rank, len(expected) == 0}); step != nil {
			step()
		}
	}
	return outcomes
}

// Within reports whether an expected tool is among the first k.
func (o Outcome) Within(k int) bool { return o.Rank > 0 && o.Rank <= k }

// Where says where the expected tool came.
func (o Outcome) Where() string {
	switch {
	case o.Missing:
		return "no such tool is on"
	case o.Rank == 0:
		return "no word in common"
	}
	return fmt.Sprintf("rank %d", o.Rank)
}

// Hits returns how many requests have an expected tool among the first k.
func (all Outcomes) Hits(k int) int {
	n := 0
	for _, o := range all {
		if o.Within(k) {
			n++
		}
	}
	return n
}

// Percent returns hit@k to one decimal.
func (all Outcomes) Percent(k int) string {
	return fmt.Sprintf("%.1f", 100*float64(all.Hits(k))/float64(len(all)))
}
