package check

import (
	"slices"
	"strconv"
	"strings"

	"tare/internal/catalog"
	"tare/internal/client"
	"tare/internal/jsontree"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/schema"
)

// Who rejects what. docs/rejections.md names the sources.

// How a rule is known.
const (
	documented     = "it is documented"
	inSource       = "it is in its source code"
	manyReports    = "many users report it"
	severalReports = "several users report it"
	oneReport      = "one user reports it"
)

// clientDrops returns why a client drops a tool or its server, before any request.
func clientDrops(c client.Client, server string, t *catalog.Tool) []Rejection {
	list := rule{by: c.Name, fault: c.DropsServer(t), basis: "the library that it uses was seen to do so"}
	tool := rule{by: c.Name, fault: c.DropsTool(server, t), basis: inSource}
	switch c.ID {
	case client.ClaudeCode:
		list.fault = schema.NotMCP(t.Schema)
		list.basis = "users report it of Claude Code's older runtime; yours may take the list"
		list.doubtful = true
		tool.basis = documented
	case client.Cursor:
		tool.basis = manyReports
	}
	found := list.apply(nil, ServerDropped)
	if c.Hides(t) {
		return found
	}
	return append(found, tool.apply(nil, ToolDropped)...)
}

// oddServerName is doubtful because a server's name here may come from a file
// or from the server, and not from the config.
func oddServerName(c client.Client) Rejection {
	return Rejection{
		Effect: ServerDropped, By: c.Name, Doubtful: true,
		fault: schema.Fault{
			Problem: "this server's name",
			Fix:     "name it in your config with only letters, digits and _ : @ / . -",
		},
		basis: "it was seen to do so, but your config may use another name than the one here",
	}
}

// geminiFunctions is the most tools that Gemini takes in a request.
const geminiFunctions = 512

func tooManyForGemini() Rejection {
	return Rejection{
		Effect: RequestFails, By: "Google", Doubtful: true,
		fault: schema.Fault{
			Problem: "more than " + strconv.Itoa(geminiFunctions) + " tools, and this is the first beyond that",
			Fix:     "switch tools off until no more than that are on",
		},
		basis: oneReport,
	}
}

// requestRules checks a tool, as the client sends it, for what fails a request.
func requestRules(s measure.Setup, sent *catalog.Tool) []rule {
	return slices.Concat(clientRules(s.Client, sent.Schema), providerRules(s.Model, sent))
}

func clientRules(c client.Client, root *jsontree.Value) []rule {
	switch c.ID {
	case client.VSCode:
		return []rule{{by: c.Name, fault: schema.Find(root, plainArrayWithoutItems), basis: inSource}}
	case client.Codex:
		basis := oneReport + ", and a later one saw parameters get lost instead"
		return []rule{{by: c.Name, fault: rootHas(root, schema.Compositions...), basis: basis, doubtful: true}}
	case client.LMStudio:
		bare := rule{by: c.Name, fault: rootWithoutProperties(root), basis: oneReport + ", of its API", doubtful: true}
		return append(grammarRules(c.Name, root, false), bare)
	}
	return nil
}

func providerRules(m model.Model, sent *catalog.Tool) []rule {
	switch m.Vendor {
	case model.Anthropic:
		return anthropicRules(sent)
	case model.OpenAI:
		return openAIRules(m, sent.Schema)
	case model.Google:
		return []rule{{by: "Google", fault: schema.DanglingReference(sent.Schema), basis: oneReport, doubtful: true}}
	case model.Local:
		return grammarRules("llama.cpp, if it runs your model,", sent.Schema, true)
	}
	return nil
}

func anthropicRules(sent *catalog.Tool) []rule {
	const by, longestName = "Anthropic", 128
	root := sent.Schema
	invalid := rule{by: by, fault: schema.Invalid(root, schema.Draft2020), basis: documented}
	if schema.DeclaresOlder(root) {
		invalid.basis = documented + ", but not for a schema that declares an older draft, as this does"
		invalid.doubtful = true
	}
	name := rule{by: by, basis: documented}
	if len(sent.Name) > longestName {
		name.fault = &schema.Fault{Problem: "a name of more than 128 characters", Fix: "shorten it"}
	}
	return []rule{
		{by: by, fault: rootHas(root, schema.Compositions...), basis: documented},
		{by: by, fault: schema.OddPropertyName(root), basis: documented},
		invalid,
		name,
	}
}

func openAIRules(m model.Model, root *jsontree.Value) []rule {
	const by = "OpenAI"
	gpt4 := strings.HasPrefix(m.ID, "gpt-4")
	rules := []rule{
		{by: by, fault: schema.RootNotObject(root), basis: manyReports},
		{by: by, fault: rootHas(root, "anyOf", "oneOf", "allOf", "enum", "not"), basis: manyReports},
		{by: by, fault: schema.Find(root, arrayWithoutItems), basis: manyReports},
		{by: by, fault: schema.Invalid(root, schema.Draft7), basis: severalReports},
		{by: by, fault: schema.Find(root, unicodeClass), basis: severalReports},
		{by: by, fault: schema.Find(root, lookaround), basis: severalReports + ", on GPT-5.5 and 6", doubtful: gpt4},
	}
	if gpt4 {
		rules = append(rules, rule{by: by, fault: rootWithoutProperties(root), basis: manyReports})
	}
	return rules
}

// grammarRules are for runtimes that turn each schema into a grammar.
func grammarRules(by string, root *jsontree.Value, doubtful bool) []rule {
	const varies = ", but varies by version and chat template"
	return []rule{
		{by: by, fault: schema.Find(root, unanchored), basis: "it is in llama.cpp's source" + varies, doubtful: doubtful},
		{by: by, fault: schema.Find(root, lookaround), basis: severalReports + varies, doubtful: true},
	}
}
