package wrap

import (
	"bytes"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/paste"
)

// lenient reads JSON as clients and servers do.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// filter edits the lines of one connection.
type filter struct {
	options Options

	mu sync.Mutex
	// lists holds the ids of the client's tools/list requests that have no
	// answer yet. Nothing else tells such an answer from any other.
	lists map[string]bool
}

func newFilter(options Options) *filter {
	return &filter{options: options, lists: map[string]bool{}}
}

// envelope is what a JSON-RPC message says about itself.
type envelope struct {
	ID     jsontext.Value `json:"id"`
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
}

// key is the same for every spelling of an id, and differs between 1 and "1".
func (e envelope) key() string {
	id := e.ID.Clone()
	_ = id.Canonicalize() // an id with no canonical form stands for itself
	return string(id)
}

// fromClient returns what goes on to the server, and what goes back to the
// client in answer to calls of hidden tools. Either may be empty.
func (f *filter) fromClient(line []byte) (passed, refusal []byte) {
	in := split(line)
	var kept, refusals [][]byte
	for _, message := range in.messages {
		var request envelope
		err := json.Unmarshal(message, &request, lenient)
		if err != nil || request.Method == "" { // without a method, it answers one of the server's ids
			kept = append(kept, message)
			continue
		}
		f.note(request)
		tool, hidden := f.hiddenCall(request)
		if !hidden {
			kept = append(kept, message)
		} else if request.ID != nil {
			refusals = append(refusals, refuse(request.ID, tool))
		}
	}
	if len(kept) == len(in.messages) {
		return line, nil
	}
	return in.with(kept), in.with(refusals)
}

func (f *filter) note(request envelope) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if request.Method == "tools/list" && request.ID != nil {
		f.lists[request.key()] = true
	} else {
		delete(f.lists, request.key()) // the id of a cancelled list may be used again
	}
}

func (f *filter) hiddenCall(request envelope) (tool string, hidden bool) {
	if request.Method != "tools/call" {
		return "", false
	}
	var params struct {
		Name string `json:"name"`
	}
	err := json.Unmarshal(request.Params, &params, lenient)
	return params.Name, err == nil && slices.Contains(f.options.Off, params.Name)
}

// refuse answers a call with the protocol's error for an unknown tool.
func refuse(id jsontext.Value, tool string) []byte {
	const invalidParams = -32602
	failure := jsontree.NewObject(
		jsontree.NewInt(invalidParams).As("code"),
		jsontree.NewString("The tool "+tool+" is switched off (tare wrap --off).").As("message"),
	)
	return []byte(`{"jsonrpc":"2.0","id":` + string(id) + `,"error":` + failure.JSON() + `}`)
}

// fromServer returns what goes on to the client.
func (f *filter) fromServer(line []byte) []byte {
	if !f.awaitsList() {
		return line
	}
	in := split(line)
	messages := slices.Clone(in.messages)
	for i, message := range messages {
		if f.takeList(message) {
			messages[i] = f.editList(message)
		}
	}
	if slices.EqualFunc(messages, in.messages, bytes.Equal) {
		return line
	}
	return in.with(messages)
}

func (f *filter) awaitsList() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.lists) > 0
}

// takeList reports whether a message answers a tools/list request, and
// forgets that request.
func (f *filter) takeList(message []byte) bool {
	var answer envelope
	err := json.Unmarshal(message, &answer, lenient)
	if err != nil || answer.Method != "" { // the server numbers its own requests
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	awaited := f.lists[answer.key()]
	delete(f.lists, answer.key())
	return awaited
}

// editList returns an answer with its tools hidden and trimmed, or the answer
// itself if that changes nothing or it holds no list.
func (f *filter) editList(message []byte) []byte {
	answer, err := jsontree.Parse(string(message), paste.MaxDepth)
	result := answer.Get("result")
	tools := result.Get("tools")
	if err != nil || !tools.Is(jsontree.Array) || tools.Len() > catalog.MaxTools {
		return message
	}
	var shown []jsontree.Value
	changed := false
	for definition := range tools.All() {
		tool := catalog.NewTool(*definition)
		if slices.Contains(f.options.Off, tool.Name) {
			changed = true
			continue
		}
		trimmed := f.options.Trims.Apply(tool)
		changed = changed || trimmed != tool
		shown = append(shown, trimmed.JSON)
	}
	if !changed {
		return message
	}
	return []byte(answer.With(result.With(jsontree.NewArray(shown...).As("tools"))).JSON())
}

// frame is a line taken apart: one message, or a batch of them.
type frame struct {
	messages [][]byte
	batch    bool
	ending   string
}

// split takes a line that is no batch for one message, whatever it holds.
func split(line []byte) frame {
	text := bytes.TrimRight(line, "\r\n")
	f := frame{ending: "\n"}
	if bytes.HasSuffix(line, []byte("\r\n")) {
		f.ending = "\r\n"
	}
	var batch []jsontext.Value
	f.batch = bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) && json.Unmarshal(text, &batch, lenient) == nil
	if !f.batch {
		f.messages = [][]byte{text}
		return f
	}
	for _, message := range batch {
		f.messages = append(f.messages, message)
	}
	return f
}

// with returns a line of the same form that holds these messages, or nothing
// if there are none.
func (f frame) with(messages [][]byte) []byte {
	if len(messages) == 0 {
		return nil
	}
	text := bytes.Join(messages, []byte(","))
	if f.batch {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return append(text, f.ending...)
}
