package action

// Route's actions.
const (
	// ResetRoute takes back the edits of the router whose id is its argument, or
	// without one every edit in Route.
	ResetRoute Name = "reset-route"
	// SaveRoute saves the comparison of routers as Markdown.
	SaveRoute Name = "save-route"
)
