package routers

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"tare/internal/advice/notation"
	"tare/internal/base/jsontree"
	"tare/internal/base/schema"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
)

// The bridges keep tools behind a command line. The prompt has only a skill's name and
// description; its body comes once in a conversation that uses it.

// mcptoon lists every tool's name once, and prints a tool whole, as indented JSON.
func mcptoon(p *pricing) {
	const skill, body, manifestCall, perServer = 532, 5637, 8, 3
	names := sum(p.lines("name", func(t *catalog.Tool) string { return " " + t.Name }))
	sizes := p.written("whole", func(t *catalog.Tool) string { return notation.Indented(&t.JSON) })
	p.returns(p.places, sizes)
	p.Once = p.sheet.ScaleText(body+manifestCall+perServer*len(servers(p.rows))) + names
	p.Parts[Dispatcher] += p.sheet.ScaleText(skill)
	p.Parts[Discovery] = p.sheet.ScaleText(fetchTokens * p.K)
	p.Parts[Selected] = p.K * p.meanAsAskedFor(sizes)
}

// mcporter lists a server's signatures for each new tool, and then that tool with its schema.
func mcporter(p *pricing) {
	const skill, body, perServer = 45, 333, 12
	// Each listing has a heading and a summary, and that of one tool an example too.
	const aroundListing, aroundTool = 40, 40
	ofServer := map[int]int{}
	for i, tokens := range p.lines("brief", briefSignature) {
		ofServer[p.rows[i].Server] += tokens
	}
	listings := p.each(func(row measure.Row) int { return ofServer[row.Server] })
	sizes := p.written("documented", documented)
	p.returns(p.places, sizes)
	p.Once = p.sheet.ScaleText(body + perServer*len(ofServer))
	p.Parts[Dispatcher] += p.sheet.ScaleText(skill)
	p.Parts[Discovery] = p.sheet.ScaleText(2*fetchTokens+aroundListing) + p.meanAsAskedFor(listings)
	p.Parts[Selected] = p.K * (p.meanAsAskedFor(sizes) + p.sheet.ScaleText(aroundTool))
}

// meanAsAskedFor averages a figure of each tool by how likely it is to be asked for. In the
// requests that the bridges were measured with, large tools came up more often than small
// ones, and a tool of a small server more often than one of a large server.
func (p *pricing) meanAsAskedFor(figures []int) int {
	var total, weights float64
	for i, row := range p.rows {
		weight := math.Sqrt(float64(row.Tool.Bytes()) / float64(p.sheet.Tallies[row.Server].On.Tools))
		total, weights = total+weight*float64(figures[i]), weights+weight
	}
	return int(math.Round(total / cmp.Or(weights, 1)))
}

// briefSignature writes a tool as a TypeScript function: with its required parameters,
// and others up to five in all.
func briefSignature(t *catalog.Tool) string {
	const shown = 5
	required := schema.Required(t.Schema)
	room := shown - len(required)
	var parameters, hidden []string
	for parameter := range t.Schema.Get("properties").All() {
		switch {
		case required[parameter.Key]:
			parameters = append(parameters, parameter.Key+": "+typeOf(parameter))
		case room > 0:
			parameters, room = append(parameters, parameter.Key+"?: "+typeOf(parameter)), room-1
		default:
			hidden = append(hidden, parameter.Key)
		}
	}
	text := "  function " + t.Name + "(" + strings.Join(parameters, ", ") + ")"
	if returns := t.JSON.Get("outputSchema"); returns != nil {
		text += ": " + cmp.Or(returns.Get("title").Str(), "object")
	}
	text += ";\n"
	if hidden != nil {
		text += "  // optional (" + strconv.Itoa(len(hidden)) + "): " + strings.Join(hidden[:min(len(hidden), shown)], ", ")
		if len(hidden) > shown {
			text += ", ..."
		}
		text += "\n"
	}
	return text + "\n"
}

func typeOf(parameter *jsontree.Value) string {
	var values []string
	for value := range cmp.Or(parameter.Get("enum"), parameter.Get("items").Get("enum")).All() {
		values = append(values, value.JSON())
	}
	switch kind := parameter.Get("type").Str(); {
	case values != nil:
		return strings.Join(values, " | ")
	case kind == "array":
		return cmp.Or(parameter.Get("items").Get("type").Str(), "unknown") + "[]"
	case kind == "object":
		return "Record<string, unknown>"
	default:
		return cmp.Or(kind, "unknown")
	}
}

// documented writes a tool's comment, signature and schema.
func documented(t *catalog.Tool) string {
	var b strings.Builder
	b.WriteString("  /**\n   * " + strings.ReplaceAll(t.Description.Str(), "\n", "\n   * ") + "\n")
	for parameter := range t.Schema.Get("properties").All() {
		if description := parameter.Get("description").Str(); description != "" {
			b.WriteString("   * @param " + parameter.Key + " " + description + "\n")
		}
	}
	b.WriteString("   */\n" + briefSignature(t))
	if t.Schema != nil {
		b.WriteString(notation.Indented(t.Schema))
	}
	return b.String()
}

// lacksShell rules a bridge out in a chat app.
func lacksShell(s measure.Setup) string {
	if s.Client.NoShell {
		return s.Client.Name + " gives the model no shell"
	}
	return ""
}
