package check

// Effect is what a rejected tool does to the user's setup.
type Effect int

// The effects, the most serious first.
const (
	// RequestFails means that every request fails, whether or not the tool is called.
	RequestFails Effect = iota
	// ServerDropped means that the client loads none of the server's tools.
	ServerDropped
	// ToolDropped means that the client leaves this tool out.
	ToolDropped
)
