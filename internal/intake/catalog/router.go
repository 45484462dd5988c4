package catalog

import "strings"

// Router returns the name of the router whose own tool this is, or "". Such a tool stands
// for others, which the list does not have.
func (t *Tool) Router() string {
	name := strings.ReplaceAll(t.Name, "-", "_")
	switch {
	case strings.HasPrefix(name, "mcptoon_"):
		return "mcptoon"
	case name == "retrieve_tools":
		return "MCPProxy"
	case name == "mcp_find":
		return "Docker MCP gateway"
	case strings.HasSuffix(name, "get_tool_schema") && strings.Contains(t.Description.Str(), "<tool>"):
		return "mcp-compressor"
	}
	return ""
}

// Router returns the name of the router that the server is, or "".
func (s Server) Router() string {
	for _, t := range s.Tools {
		if name := t.Router(); name != "" {
			return name
		}
	}
	return ""
}

// Routers returns Router for each of some servers.
func Routers(servers []Server) []string {
	names := make([]string, len(servers))
	for i, s := range servers {
		names[i] = s.Router()
	}
	return names
}
