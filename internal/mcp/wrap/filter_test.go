package wrap

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"tare/internal/advice/trim"
	"tare/internal/intake/catalog"
	"tare/internal/intake/paste"
)

const (
	hidden  = `{"name":"rm","inputSchema":{}}`
	heavy   = `{"name":"ls","inputSchema":{"$defs":{"x":{}},"type":"object","properties":{},"maximum":1.50e3},"z":null}`
	trimmed = `{"name":"ls","inputSchema":{"type":"object","properties":{},"maximum":1.50e3},"z":null}`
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
		{
			name:   "an id may be a number on one side and a string on the other",
			client: []string{ask("1"), ask(`"2"`), ask("3"), ask("4"), ask("0")},
			server: []string{list(`"1"`, hidden), list("2", hidden), list(`" 3.0"`, hidden), list(`"0x4"`, hidden), list("-0", hidden)},
			want:   []string{list(`"1"`), list("2"), list(`" 3.0"`), list(`"0x4"`), list("-0")},
		},
		{
			name:   "the string may be another request than the number",
			client: []string{ask("1"), call(`"1"`, "ls")},
			server: []string{list(`"1"`, hidden), list("1", hidden)},
			want:   []string{list(`"1"`, hidden), list("1")},
		},
		{
			name:   "a second answer is a list too",
			client: []string{ask("1")},
			server: []string{`{"id":"1","error":{}}`, list("1", hidden)},
			want:   []string{`{"id":"1","error":{}}`, list("1")},
		},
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
		{
			name:   "a tool that is too deep to trim stays as it is",
			client: []string{ask("1")},
			server: []string{list("1", hidden, deep, heavy)},
			want:   []string{list("1", deep, trimmed)},
		},
		{
			name:   "a list may be longer than Tare counts",
			client: []string{ask("1")},
			server: []string{list("1", strings.Repeat(hidden+",", catalog.MaxTools)+hidden)},
			want:   []string{list("1")},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFilter(options, io.Discard)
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
			passed, refusal := newFilter(options, io.Discard).fromClient([]byte(c.line + "\n"))
			if string(passed) != c.passed || string(refusal) != c.refusal {
				t.Errorf("the server got %q, the client %q", passed, refusal)
			}
		})
	}
}

// spellings are ways to write a message that some client or server accepts.
var spellings = map[string]func(message string) string{
	"after a byte order mark": func(m string) string { return "\ufeff" + m },
	"after white space":       func(m string) string { return " \t\r" + m },
	"in a marked batch":       func(m string) string { return "\ufeff[" + m + "]" },
	"second on its line":      func(m string) string { return `{"method":"a"}` + m },
	"after a carriage return": func(m string) string { return `{"method":"a"}` + "\r" + m },
	"after an open bracket":   func(m string) string { return "[\n" + m },
	"after an open quote":     func(m string) string { return "{\"\n" + m },
	"on several lines":        strings.NewReplacer("{", "{\r\n  ", ",", ",\n  ").Replace,
	"with NaN":                func(m string) string { return `{"x":[NaN,-Infinity],` + m[1:] },
	"with a method of null":   func(m string) string { return `{"method":null,` + m[1:] },
	"with a method echoed":    strings.NewReplacer(`"result"`, `"method":"tools/list","result"`).Replace,
	"with escapes":            strings.NewReplacer(`"name"`, `"n\u0061me"`, "/", `\/`).Replace,
	"with keys in capitals": strings.NewReplacer(`"id"`, `"ID"`, `"method"`, `"Method"`, `"params"`, `"Params"`,
		`"name"`, `"Name"`, `"result"`, `"Result"`, `"tools"`, `"Tools"`).Replace,
	"with keys that repeat later": func(m string) string {
		return m[:len(m)-1] + `,"params":{"name":"ls"},"result":{"tools":[]}}`
	},
	"with keys that came before": func(m string) string {
		return `{"id":7,"params":{"name":"ls"},"result":{"tools":[]},` + m[1:]
	},
}

func relayed(t *testing.T, text string, edit func([]byte) []byte) string {
	t.Helper()
	var out bytes.Buffer
	if err := relay(strings.NewReader(text+"\n"), &lineWriter{to: &out}, edit); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNoSpellingLetsAHiddenToolThrough(t *testing.T) {
	for name, spell := range spellings {
		t.Run(name, func(t *testing.T) {
			f := newFilter(Options{Off: []string{"rm"}}, io.Discard)
			refusals := ""
			fromClient := func(text []byte) []byte {
				passed, refusal := f.fromClient(text)
				refusals += string(refusal)
				return passed
			}
			if got := relayed(t, spell(ask("1")), fromClient); got != spell(ask("1"))+"\n" {
				t.Errorf("the request became %q", got)
			}
			got := relayed(t, spell(list("1", hidden, heavy)), f.fromServer)
			if strings.Contains(got, `"rm"`) || !strings.Contains(got, "1.50e3") {
				t.Errorf("the client got %q", got)
			}
			got = relayed(t, spell(call("2", "rm")), fromClient)
			if strings.Contains(got, `"rm"`) || !strings.Contains(refusals, `"id":2,`+refused) {
				t.Errorf("the server got %q, the client %q", got, refusals)
			}
		})
	}
}

func TestALogLineHoldsUpNoMessage(t *testing.T) {
	var open openMessage
	open.add([]byte("[starting {\n"), false)
	texts := open.add([]byte(ask("1")+"\n"), false)
	if got := string(bytes.Join(texts, []byte("|"))); got != "[starting {\n|"+ask("1")+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestOnly(t *testing.T) {
	f := newFilter(Options{Only: []string{"ls", "rm"}, Off: []string{"rm"}}, io.Discard)
	f.fromClient([]byte(ask("1")))
	if got := string(f.fromServer([]byte(list("1", hidden, heavy, `{"name":"new"}`, "{}")))); got != list("1", heavy) {
		t.Errorf("listed %s", got)
	}
	for line, want := range map[string]string{
		call("2", "ls"):  "",
		call("2", "rm"):  "rm is switched off (tare wrap --off)",
		call("2", "new"): "new is switched off (tare wrap --only)",
		`{"id":2,"method":"tools/call","params":["new"]}`: "(tare wrap --only)",
	} {
		passed, refusal := f.fromClient([]byte(line))
		if !strings.Contains(string(refusal), want) || (string(passed) == line) != (want == "") {
			t.Errorf("of %s the server got %q, the client %q", line, passed, refusal)
		}
	}
}

func TestANameThatMatchesNothingWarnsOnceAfterTheLastPage(t *testing.T) {
	var warnings strings.Builder
	f := newFilter(Options{Off: []string{"rm", "mr", "mr"}, Only: []string{"ls", "sl"}}, &warnings)
	const want = "tare wrap: --off mr matches no tool of this server\ntare wrap: --only sl matches no tool of this server\n"
	last := `{"id":1,"result":{"tools":[` + heavy + `],"nextCursor":null}}`
	for _, step := range []struct{ answer, want string }{
		{answer: `{"id":1,"error":{}}`},
		{answer: list("1", hidden)},
		{answer: last, want: want},
		{answer: last, want: want},
	} {
		f.fromClient([]byte(ask("1")))
		f.fromServer([]byte(step.answer))
		if warnings.String() != step.want {
			t.Fatalf("after %s: %q", step.answer, warnings.String())
		}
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
		f := newFilter(options, io.Discard)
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
