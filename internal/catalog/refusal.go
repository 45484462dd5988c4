package catalog

import (
	"slices"
	"strconv"
	"strings"

	"tare/internal/display"
	"tare/internal/jsontree"
)

// Kind is what a refused input is.
type Kind int

// The kinds that a caller may treat apart.
const (
	Other        Kind = iota
	Empty             // nothing but space
	CallResult        // the result of a tools/call
	Config            // a client's config
	Address           // a server's URL, or a listing that holds one
	RejectedTool      // the error with which a model's API rejects a tool
)

// Refusal says what an input is instead of a tool list, and what to do next.
type Refusal struct {
	Kind  Kind
	Cause string
	// Commands are shell commands that get the list.
	Commands []string
	// ProviderError is the error's own text, for a RejectedTool. It is neither
	// masked nor cut, so show it only through package display.
	ProviderError string
	// IsResult is set when Kind is CallResult.
	IsResult bool

	rank int // which of several to tell: the highest
}

func (r *Refusal) Error() string {
	return strings.Join(append([]string{r.Cause}, r.Commands...), "\n  ")
}

const (
	rankRequest = iota
	rankHandshake
	rankOther
	rankError
	rankConfig
)

// explain recognises an object that is often mistaken for a tool list. With
// final set, nothing inside it is a tool.
func explain(v *jsontree.Value) (_ *Refusal, final bool) {
	other := func(rank int, cause string) (*Refusal, bool) { return &Refusal{Cause: cause, rank: rank}, true }
	isRPC, fault := v.Get("jsonrpc") != nil, v.Get("error")
	switch method := v.Get("method").Str(); {
	case !isRPC && rejectsATool(fault.Get("message").Str()):
		return rejectedTool(fault.Get("message").Text), true
	case fault.Get("message").Is(jsontree.String):
		return other(rankError, "this is an error response, not a tool list. The server said "+strconv.Quote(display.Clip(fault.Get("message").Text, 300))+
			". Most servers need an initialize request first, which MCP Inspector sends for you")
	case method == "tools/list" && v.First("result", "response") == nil:
		return other(rankRequest, "this is the tools/list request, not the server's response. Send it to the server and paste what comes back")
	case method != "" && isRPC && v.Get("result") == nil:
		return nil, true
	case v.First("serverInfo", "server_info", "supportedVersions") != nil && v.Get("capabilities") != nil:
		return other(rankHandshake, "this is the initialize result, which only says whether the server has tools. Send tools/list next and paste its response too")
	case IsResult(v) && !hasOtherLists(v, v.Get("content")):
		return &Refusal{Kind: CallResult, Cause: "this is the result of a tools/call, not a tool list. The Trim view of the page weighs tool results", IsResult: true, rank: rankOther}, true
	case v.Get("tools").Is(jsontree.Array) && !holdsDefinitions(v.Get("tools")) && !isServerEntry(v):
		return &Refusal{Cause: `"tools" here holds only names or numbers, and a count needs the definitions. Paste the server's tools/list response`, rank: rankRequest}, false
	}
	for _, kind := range [...][2]string{{"prompts", "prompts"}, {"resources", "resources"}, {"resourceTemplates", "resources/templates"}} {
		if list := v.Get(kind[0]); list.Is(jsontree.Array) && !isToolArray(list) && !hasOtherLists(v, list) {
			return other(rankOther, "this is a "+kind[1]+"/list result, not a tool list. Ask the server for tools/list")
		}
	}
	if names := configuredServers(v); names != nil {
		return configRefusal(names), true
	}
	return nil, false
}

// IsResult reports whether v is the result of a tools/call.
func IsResult(v *jsontree.Value) bool {
	content := v.Get("content")
	if !content.Is(jsontree.Array) || v.Get("role") != nil {
		return false
	}
	blocks := []string{"text", "image", "audio", "resource", "resource_link"}
	return !slices.ContainsFunc(content.Items, func(block jsontree.Value) bool {
		return !slices.Contains(blocks, block.Get("type").Str())
	})
}

// refusal explains an input in which no tools were found.
func (r *recogniser) refusal(text string, broken error) error {
	text = strings.TrimSpace(text)
	tables := tomlServers(text)
	cause := "no tool list was found. Paste the JSON that a server answers to tools/list: each tool has a name and an inputSchema"
	switch {
	case tables != nil:
		return configRefusal(tables)
	case r.instead != nil && (broken == nil || r.instead.rank > rankHandshake):
		return r.instead
	case broken != nil:
		return broken
	case text == "":
		return &Refusal{Kind: Empty, Cause: "the input is empty. Paste a server's tools/list response"}
	case strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://"):
		return &Refusal{
			Kind:     Address,
			Cause:    "this is a server's address (URL), not its tool list, and Tare never connects to a server. Run this with that URL, and load what it prints:",
			Commands: []string{Inspector + " URL --transport http --method tools/list"},
		}
	case strings.Contains(text, `"InputSchema"`):
		cause = "the keys start with capitals, as in Name and InputSchema. Serialise the list with the protocol's camelCase names"
	case strings.Contains(text, `^"`):
		cause = "this is a command escaped for cmd.exe with ^. Copy it for bash, or paste its JSON body alone"
	case strings.HasPrefix(text, "<"):
		cause = "this is HTML or XML, not a tool list. If a request returned it, check the server's address and sign-in"
	}
	return &Refusal{Cause: cause}
}
