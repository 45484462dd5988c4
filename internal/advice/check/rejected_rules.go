package check

import (
	"strconv"

	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/client"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/model"
)

// Which provider rejects what. docs/rejections.md names the sources.
//
// These are left out on purpose:
//   - descriptions over 1,024 characters, and a root without properties after
//     GPT-4.1, since no recent report confirms either;
//   - a large maxLength in llama.cpp, whose threshold is unknown.

// clientDrops returns why a client drops a tool or its server, before any request.
func clientDrops(c client.Client, server string, t *catalog.Tool) []Rejection {
	found := ruleOf(c.Name, c.DropsServer(t)).apply(nil, ServerDropped)
	if c.Hides(t) {
		return found
	}
	return append(found, ruleOf(c.Name, c.DropsTool(server, t)).apply(nil, ToolDropped)...)
}

func ruleOf(by string, o client.Objection) rule {
	return rule{by: by, fault: o.Fault, basis: o.Basis, doubtful: o.Doubtful}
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
		basis: client.OneReport,
	}
}

// requestRules checks a tool, as the client sends it, for what fails a request.
func requestRules(s measure.Setup, sent *catalog.Tool) []rule {
	var rules []rule
	for _, objection := range s.Client.FailsRequest(sent.Schema) {
		rules = append(rules, ruleOf(s.Client.Name, objection))
	}
	return append(rules, providerRules(s.Model, sent)...)
}

func providerRules(m model.Model, sent *catalog.Tool) []rule {
	switch m.Vendor {
	case model.Anthropic:
		return anthropicRules(sent)
	case model.OpenAI:
		return openAIRules(m, sent.Schema)
	case model.Google:
		return []rule{{by: "Google", fault: schema.DanglingReference(sent.Schema), basis: client.OneReport, doubtful: true}}
	case model.Local:
		return llamaRules(sent.Schema)
	}
	return nil
}

func anthropicRules(sent *catalog.Tool) []rule {
	const by, longestName = "Anthropic", 128
	root := sent.Schema
	invalid := rule{by: by, fault: schema.Invalid(root, schema.Draft2020), basis: client.Documented}
	if schema.DeclaresOlder(root) {
		invalid.basis = client.Documented + ", but not for a schema that declares an older draft, as this does"
		invalid.doubtful = true
	}
	name := rule{by: by, basis: client.Documented}
	if len(sent.Name) > longestName {
		name.fault = &schema.Fault{Problem: "a name of more than 128 characters", Fix: "shorten it"}
	}
	return []rule{
		{by: by, fault: schema.RootHas(root, schema.Compositions...), basis: client.Documented},
		{by: by, fault: schema.OddPropertyName(root), basis: client.Documented},
		invalid,
		name,
	}
}

func openAIRules(m model.Model, root *jsontree.Value) []rule {
	const by = "OpenAI"
	gpt4 := m.Series == model.GPT4
	rules := []rule{
		{by: by, fault: schema.RootNotObject(root), basis: client.ManyReports},
		{by: by, fault: schema.RootHas(root, "anyOf", "oneOf", "allOf", "enum", "not"), basis: client.ManyReports},
		{by: by, fault: schema.Find(root, schema.ArrayWithoutItems), basis: client.ManyReports},
		{by: by, fault: schema.Invalid(root, schema.Draft7), basis: client.SeveralReports},
		{by: by, fault: schema.Find(root, schema.UnicodeClass), basis: client.SeveralReports},
		{by: by, fault: schema.Find(root, schema.Lookaround), basis: client.SeveralReports + ", on GPT-5.5 and 6", doubtful: gpt4},
	}
	if gpt4 {
		rules = append(rules, rule{by: by, fault: schema.RootWithoutProperties(root), basis: client.ManyReports})
	}
	return rules
}

func llamaRules(root *jsontree.Value) []rule {
	var rules []rule
	for _, objection := range client.GrammarRejects(root) {
		objection.Doubtful = true
		rules = append(rules, ruleOf("llama.cpp, if it runs your model,", objection))
	}
	return rules
}
