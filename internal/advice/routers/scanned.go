package routers

import (
	"slices"
	"strings"

	"tare/internal/base/jsontree"
	"tare/internal/base/stdx"
	"tare/internal/intake/catalog"
	"tare/internal/intake/paste"
	"tare/internal/measure"
)

// Scanned is the routers among some servers, as their own tools measure.
type Scanned struct {
	// Names is nil if there is none.
	Names              []string
	Roster, Dispatcher int
	// Servers and Tools count what the roster lists, and are 0 without one.
	Servers, Tools int
	// IsAll is set if no other server has a tool on.
	IsAll bool
}

// Scan finds the servers that are routers.
func Scan(sheet *measure.Sheet) Scanned {
	s, routerOf := Scanned{IsAll: true}, catalog.Routers(sheet.Servers)
	for _, row := range sheet.Sent() {
		if routerOf[row.Server] == "" {
			s.IsAll = false
			continue
		}
		s.Names, s.Dispatcher = append(s.Names, routerOf[row.Server]), s.Dispatcher+row.Tokens
		description := row.Tool.Description.Str()
		first, last := strings.Index(description, "<tool>"), strings.LastIndex(description, "</tool>")
		if row.Tool.Router() != Compressor || first > last {
			continue
		}
		bare := jsontree.NewString(description[:first] + description[last+len("</tool>"):]).As("description")
		server := catalog.Server{Name: sheet.ServerOf(row), Tools: []*catalog.Tool{catalog.NewTool(row.Tool.JSON.With(bare))}}
		roster := max(0, row.Tokens-sheet.Measure([]catalog.Server{server}, nil).On.Tokens)
		s.Roster, s.Dispatcher = s.Roster+roster, s.Dispatcher-roster
		s.Servers, s.Tools = s.Servers+1, s.Tools+strings.Count(description, "</tool>")
	}
	s.Names = stdx.Distinct(s.Names)
	return s
}

// Search is what one result of a router's search came to.
type Search struct {
	// Tools is how many whole definitions it has, and Selected their tokens.
	Tools, Selected int
	// Discovery is the rest of it, and the call.
	Discovery int
}

// WeighSearch splits the text of a search's result, which may be cut off.
func WeighSearch(setup measure.Setup, text string) Search {
	definitions := definitionsIn(text)
	if definitions == nil && strings.HasPrefix(strings.TrimSpace(text), "<tool>") && strings.Contains(text, "{") {
		definitions = []string{text} // mcp-compressor's
	}
	s := Search{Tools: len(definitions)}
	for _, definition := range definitions {
		s.Selected += setup.Text(definition)
	}
	s.Discovery = max(0, setup.Text(text)-s.Selected) + setup.ScaleText(callTokens)
	return s
}

// definitionsIn returns the name, description and schema of each whole object with an inputSchema.
func definitionsIn(text string) []string {
	type opening struct {
		at        int
		hasSchema bool
	}
	var definitions []string
	var open []opening
	inString, foundUpTo := false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"' && open != nil:
			inString = !inString
			if inString && stdx.HasAnyPrefix(text[i:], `"inputSchema"`, `"input_schema"`) {
				open[len(open)-1].hasSchema = true
			}
		case inString:
		case c == '{':
			open = append(open, opening{at: i})
		case c == '}' && open != nil:
			object := open[len(open)-1]
			if open = open[:len(open)-1]; len(open) == 0 {
				open = nil
			}
			if !object.hasSchema || object.at < foundUpTo {
				continue
			}
			foundUpTo = i
			if v, err := jsontree.Parse(text[object.at:i+1], paste.MaxDepth); err == nil {
				isOther := func(member *jsontree.Value) bool {
					return !slices.Contains([]string{"name", "description", "inputSchema", "input_schema"}, member.Key)
				}
				definitions = append(definitions, v.Without(isOther).JSON())
			}
		}
	}
	return definitions
}
