package wrap

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"tare/internal/catalog"
	"tare/internal/paste"
	"tare/internal/trim"
)

const (
	hidden  = `{"name":"rm","inputSchema":{}}`
	heavy   = `{"name":"ls","inputSchema":{"$defs":{"x":{}},"type":"object","maximum":1.50e3},"z":null}`
	trimmed = `{"name":"ls","inputSchema":{"type":"object","maximum":1.50e3},"z":null}`
	refused = `"error":{"code":-32602,"message":"The tool rm is switched off (tare wrap --off)."}}`
)

var options = Options{Off: []string{"rm"}, Trims: trim.Lossless()}

func ask(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/list"}` }

func list(id string, tools ...string) string {
	return `{"result":{"tools":[` + strings.Join(tools, ",") + `],"nextCursor":"c"},"id":` + id + `}`
}

func call(id, tool string) string {
	return `{"id": ` + id + `, "method": "tools/call", "params": {"name": "` + tool + `"}}`
}

func TestLists(t *testing.T) {
	const serverRequest, progress = `{"id":1, "method":"roots/list"}`, `{ "method" : "notifications/progress" }`
	deep := `{"name":"d","inputSchema":` + strings.Repeat("[", paste.MaxDepth) + strings.Repeat("]", paste.MaxDepth) + "}"
	for _, c := range []struct {
		name           string
		client, server []string
		// want is what the client gets; nil stands for the server's own lines.
		want []string
	}{
		{
			name:   "each page is trimmed and loses the hidden tools",
			client: []string{ask("1"), ask(`"b"`)},
			server: []string{list(`"b"`, hidden), list("1", hidden, heavy)},
			want:   []string{list(`"b"`), list("1", trimmed)},
		},
		{
			name:   "an id may be spelled another way",
			client: []string{ask("1.0"), ask(`"\u0061"`)},
			server: []string{list("1", heavy), list(`"a"`, heavy)},
			want:   []string{list("1", trimmed), list(`"a"`, trimmed)},
		},
		{
			name:   "the same id in the other direction is another request",
			client: []string{ask("1"), `{"id":1,"result":{"roots":[]}}`},
			server: []string{serverRequest, list("1", heavy)},
			want:   []string{serverRequest, list("1", trimmed)},
		},
		{
			name:   "the rest of a batch stays as it was",
			client: []string{"[" + call("1", "ls") + "," + ask("2") + "]"},
			server: []string{"[" + progress + "," + list("1", hidden) + "," + list("2", hidden) + "]"},
			want:   []string{"[" + progress + "," + list("1", hidden) + "," + list("2") + "]"},
		},
		{
			name:   "a line keeps its ending, and odd entries stay",
			client: []string{ask("1")},
			server: []string{list("1", "7", `{"inputSchema":"x"}`, hidden) + "\r"},
			want:   []string{list("1", "7", `{"inputSchema":"x"}`) + "\r"},
		},
		{name: "a number is not a string", client: []string{ask("1")}, server: []string{list(`"1"`, hidden)}},
		{
			name:   "an id that is used again is no list",
			client: []string{ask("1"), call("1", "ls")},
			server: []string{list("1", hidden)},
		},
		{
			name:   "a list with nothing to change keeps its bytes",
			client: []string{ask("1")},
			server: []string{list("1", ` {"name": "\u0061"}`)},
		},
		{name: "an error passes", client: []string{ask("1")}, server: []string{`{"id":1, "error":{"code":1}}`}},
		{
			name:   "what is no JSON passes",
			client: []string{ask("1")},
			server: []string{"ready \xff", "", "[", "[]", list("1", hidden, "{")},
		},
		{name: "a list that is too deep passes", client: []string{ask("1")}, server: []string{list("1", hidden, deep)}},
		{
			name:   "a list that is too long passes",
			client: []string{ask("1")},
			server: []string{list("1", strings.Repeat(hidden+",", catalog.MaxTools)+hidden)},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFilter(options)
			for _, line := range c.client {
				if passed, refusal := f.fromClient([]byte(line + "\n")); string(passed) != line+"\n" || refusal != nil {
					t.Errorf("the server got %s, the client %s", passed, refusal)
				}
			}
			if c.want == nil {
				c.want = c.server
			}
			for i, line := range c.server {
				if got := f.fromServer([]byte(line + "\n")); string(got) != c.want[i]+"\n" {
					t.Errorf("got %.300s, want %.300s", got, c.want[i])
				}
			}
		})
	}
}

func TestCallsOfAHiddenTool(t *testing.T) {
	for _, c := range []struct{ name, line, passed, refusal string }{
		{name: "get an error", line: call(`"x"`, "rm"), refusal: `{"jsonrpc":"2.0","id":"x",` + refused + "\n"},
		{
			name:    "however it is spelled",
			line:    call("9007199254740993", `\u0072m`),
			refusal: `{"jsonrpc":"2.0","id":9007199254740993,` + refused + "\n",
		},
		{name: "are dropped if they have no id", line: `{"method":"tools/call","params":{"name":"rm"}}`},
		{
			name:    "leave their batch",
			line:    "[" + call("1", "rm") + ", " + call("2", "ls") + "]",
			passed:  "[" + call("2", "ls") + "]\n",
			refusal: `[{"jsonrpc":"2.0","id":1,` + refused + "]\n",
		},
		{
			name:   "are not confused with a prompt of that name",
			line:   `{"id":1,"method":"prompts/get","params":{"name":"rm"}}`,
			passed: `{"id":1,"method":"prompts/get","params":{"name":"rm"}}` + "\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			passed, refusal := newFilter(options).fromClient([]byte(c.line + "\n"))
			if string(passed) != c.passed || string(refusal) != c.refusal {
				t.Errorf("the server got %q, the client %q", passed, refusal)
			}
		})
	}
}

func TestAnyOtherBytesPassInBothDirections(t *testing.T) {
	pieces := []string{"\n", "\r\n", "\n", "[", "]", ",", " ", "\xff", "\x00", "null", ask("1"), call("1", "ls"),
		list("2", hidden)}
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		f := newFilter(options)
		var out bytes.Buffer
		err := relay(iotest.HalfReader(strings.NewReader(text.String())), &lineWriter{to: &out}, func(line []byte) []byte {
			passed, refusal := f.fromClient(line)
			return append(f.fromServer(passed), refusal...)
		})
		if err != nil || out.String() != text.String() {
			t.Fatalf("%q became %q (%v)", text.String(), out.String(), err)
		}
	}
}

func TestALinePastTheLimitPassesUnread(t *testing.T) {
	long := strings.Repeat("x", paste.MaxBytes+200_000) + "\n"
	var out bytes.Buffer
	err := relay(strings.NewReader("a\n"+long+"b\n"), &lineWriter{to: &out}, bytes.ToUpper)
	if err != nil || out.String() != "A\n"+long+"B\n" {
		t.Errorf("got %d bytes, starting %.9q (%v)", out.Len(), out.String(), err)
	}
}
