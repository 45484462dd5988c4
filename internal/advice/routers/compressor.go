package routers

import (
	"strings"

	"tare/internal/advice/notation"
	"tare/internal/base/jsontree"
	"tare/internal/client"
	"tare/internal/intake/catalog"
)

// Compressor is the name of the router that has levels.
const Compressor = "mcp-compressor"

// Levels are those of mcp-compressor, from the longest list of tools to the shortest.
var Levels = []string{"low", "medium", "high", "max"}

// DefaultLevel is mcp-compressor's own default.
const DefaultLevel = "medium"

// compressor returns mcp-compressor at a level, which lists a tool as line does.
func compressor(level, listed string, line func(*catalog.Tool) string) Router {
	perServer := 176
	if level == "max" {
		perServer += 26 // a third tool, which lists the others
	}
	return Router{
		ID: "compressor-" + level, Name: Compressor + " (" + level + ")", K: 1, Calls: 1,
		About: "A proxy; the model picks from " + listed + ".", Where: "See github.com/atlassian-labs/mcp-compressor",
		Level: level, finder: client.ByModel,
		lacks: alreadyRouted, Advice: "Run your servers through " + Compressor + " at level " + level, Effort: AProxy,
		Source:   "Measured with version 0.38.2",
		Unknowns: "A higher level sends a shorter list, which gives the model less to go by." + keepsCache,
		price: func(p *pricing) {
			p.returns(p.places, p.written("fetched", fetched))
			p.Parts[Roster] += sum(p.lines(p.ID, func(t *catalog.Tool) string {
				quoted := jsontree.NewString("<tool>" + line(t) + "</tool>\n").JSON() // it stands in a description
				return quoted[1 : len(quoted)-1]
			}))
			p.Parts[Dispatcher] += p.sheet.ScaleTool(perServer * len(servers(p.rows)))
			p.Parts[Discovery] = p.sheet.ScaleText(fetchTokens * p.K)
		},
	}
}

// fetched returns the text that the model gets for one tool.
func fetched(t *catalog.Tool) string {
	text := "<tool>" + wholeDescription(t) + "</tool>\n\n"
	if t.Schema != nil {
		text += notation.Indented(t.Schema)
	}
	return text
}

func bareName(t *catalog.Tool) string { return t.Name }

func signature(t *catalog.Tool) string {
	var names []string
	for p := range t.Schema.Get("properties").All() {
		names = append(names, p.Key)
	}
	return t.Name + "(" + strings.Join(names, ", ") + ")"
}

// firstSentence ends at the first full stop, as mcp-compressor does.
func firstSentence(t *catalog.Tool) string {
	line, _, _ := strings.Cut(t.Description.Str(), "\n")
	sentence, _, _ := strings.Cut(line, ".")
	return signature(t) + ": " + sentence
}

func wholeDescription(t *catalog.Tool) string { return signature(t) + ": " + t.Description.Str() }
