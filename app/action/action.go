// Package action declares what a user can do on the page. A view puts a name
// and an argument on a control, the shim sends them back with the control's
// value, and package app carries them out.
package action

// Name is an action.
type Name string

// The shim's own actions.
const (
	// Start is the first action of a worker. Its argument is "blank" if the document still
	// shows the blank page, and its value is "stopped" if side figures were cancelled.
	Start Name = "start"
	// RestoreSnapshot stands in the journal for all that came before it.
	RestoreSnapshot Name = "restore-snapshot"
	// Step works on side figures.
	Step Name = "step"
	// Resume does nothing but end a stop, as any action of the user's does.
	Resume Name = "resume"
)

// The actions that tare open writes into the document, each with one input.
const (
	HandedWorkspace Name = "handed-workspace"
	HandedEarlier   Name = "handed-earlier"
	// HandedTerminal says that a terminal waits for the plan.
	HandedTerminal Name = "handed-terminal"
	// AwaitLogs says that HandedLogs will follow. The input of that is what was kept
	// of the logs, or empty.
	AwaitLogs  Name = "await-logs"
	HandedLogs Name = "handed-logs"
)

// The actions that change the workspace. An argument that names a server is its
// ID, and one that names a tool is a view.Ref.
const (
	// Load takes inputs at the view.Place in its argument.
	Load Name = "load"
	// RestoreLogs stands for a Load of logs in the journal: its value is what was
	// kept of them.
	RestoreLogs Name = "restore-logs"
	ForgetLogs  Name = "forget-logs"
	PairServer  Name = "pair-server"
	Fictional   Name = "fictional"
	// RestoreModel stands for a Load of a local model's files in the journal: its
	// inputs are the bytes that were read, and its value is "true" if the first is
	// the vocabulary.
	RestoreModel Name = "restore-model"
	// Settle answers the question about the waiting list in its argument, or all
	// of them without one. Its value is a workspace.Choice.
	Settle Name = "settle"
	// Rejoin brings back the servers that opening a workspace put aside.
	Rejoin Name = "rejoin"
	// Rename sets a server's name as it is typed, and KeepName confirms it.
	Rename   Name = "rename"
	KeepName Name = "keep-name"
	Remove   Name = "remove"
	// SwitchTool and SwitchServer switch on if their value is "true". Only the first
	// lifts a block of the user's own.
	SwitchTool   Name = "switch-tool"
	SwitchServer Name = "switch-server"
	// SwitchGroup switches the pick.Group in its argument, within the filter.
	SwitchGroup     Name = "switch-group"
	SwitchOffUnused Name = "switch-off-unused"
	// SwitchItem and ShowItem take the place of a skill, a memory file or the like.
	SwitchItem Name = "switch-item"
	ShowItem   Name = "show-item"
	// SwitchOffUnusedItems switches off those that the logs never use.
	SwitchOffUnusedItems Name = "switch-off-unused-items"
	// RestoreItems stands in the journal for the loading of a project's files.
	RestoreItems Name = "restore-items"
	// ApplyFit takes over the plan that is shown: its value has the tools to leave
	// on, and its argument says how many of them were chosen.
	ApplyFit Name = "apply-fit"
	// TrimServer trims the servers in its argument if its value is "true", and ends
	// that otherwise. TakeTrim and TrimAll do the same, and lead on.
	TrimServer Name = "trim-server"
	TakeTrim   Name = "take-trim"
	TrimAll    Name = "trim-all"
	// Hold keeps a server's later tools off if its value is "true".
	Hold Name = "hold"
	// ForgetAbsent drops the absent server whose place is its argument.
	ForgetAbsent Name = "forget-absent"
	ForgetConfig Name = "forget-config"
	// Set reads its value as the setting whose key is its argument.
	Set Name = "set"
	// ResetRoute takes back the edits of the router whose id is its argument, or
	// without one every edit in Route.
	ResetRoute Name = "reset-route"
	Undo       Name = "undo"
	Redo       Name = "redo"
)

// The actions that change only what is shown.
const (
	// Go opens a tab, and moves the focus to the id in its value.
	Go Name = "go"
	// Type reads its value as the view.Field in its argument.
	Type Name = "type"
	// Leave says that the user has left a field after typing in it.
	Leave Name = "leave"
	// Disclose opens what its argument names if its value is "true", and closes
	// it otherwise. Reveal opens it in Inspect and moves the focus there.
	Disclose Name = "disclose"
	Reveal   Name = "reveal"
	// Turn shows the page in its value of the list in its argument.
	Turn Name = "turn"
	// Dismiss closes the messages at a view.Place.
	Dismiss Name = "dismiss"
	// CloseChanges closes the comparison with replaced servers.
	CloseChanges Name = "close-changes"
	// Sort orders the tools by the column in its argument, or reverses that.
	Sort Name = "sort"
	// OpenTool opens or closes a tool's row; ShowTool opens it from anywhere.
	OpenTool Name = "open-tool"
	ShowTool Name = "show-tool"
	// KeepHits adds the tools in its value to those that Fit must keep.
	KeepHits Name = "keep-hits"
	// TickServer and TickTool correct what Fit chooses, and LevelServer takes a
	// fit.Level. ClearTicks takes all three back.
	TickServer  Name = "tick-server"
	LevelServer Name = "level-server"
	TickTool    Name = "tick-tool"
	ClearTicks  Name = "clear-ticks"
	// Zoom fills the treemap with the part that its argument names, or with all.
	Zoom Name = "zoom"
	// TickTarget takes a target into the author's check or out of it. AcceptFinding does the
	// reverse for the findings that the lines of its argument name.
	TickTarget    Name = "tick-target"
	AcceptFinding Name = "accept-finding"
	// TickTrim sets the trim whose id is its argument.
	TickTrim Name = "tick-trim"
	// Apply shows the plan, and sends it on its view.Way.
	Apply Name = "apply"
	// Weigh takes over a tool result that was given as a tool list.
	Weigh Name = "weigh"
)

// The actions on the files of models, which are not in the workspace. An
// argument that names a ranker is its view.RankerID.
const (
	// Refuse stands in the journal for a file that was refused at the view.Place in
	// its argument.
	Refuse Name = "refuse"
	// DiscardModel and DiscardRanker forget the files of a model that lacks one.
	DiscardModel  Name = "discard-model"
	DiscardRanker Name = "discard-ranker"
	// KeepModel confirms the files with which the model is counted.
	KeepModel Name = "keep-model"
	// RestoreRanker stands for a Load of one file of a ranker in the journal.
	RestoreRanker Name = "restore-ranker"
	// ChooseRanker takes the ranker in its value.
	ChooseRanker Name = "choose-ranker"
	RemoveRanker Name = "remove-ranker"
	// StopRanker goes back to keywords, and ends all of a ranker's work.
	StopRanker Name = "stop-ranker"
	// ScoreList has a ranker score the list of requests, however long that takes,
	// if its value is "true", and stops that otherwise.
	ScoreList Name = "score-list"
)

// The calculator's actions.
const (
	// Enter sets the calc.Field in its argument.
	Enter        Name = "enter"
	Compare      Name = "compare"
	ClearAll     Name = "clear-all"
	FillExample  Name = "fill-example"
	FillMeasured Name = "fill-measured"
	// FillRouter carries over the router whose id is its argument.
	FillRouter Name = "fill-router"
	// FillScanned fills in the roster and dispatcher of the servers that are routers.
	FillScanned Name = "fill-scanned"
)

// The actions that save a file.
const (
	SaveWorkspace Name = "save-workspace"
	// MarkSaved stands for a SaveWorkspace in the journal.
	MarkSaved    Name = "mark-saved"
	SaveMarkdown Name = "save-markdown"
	SaveCSV      Name = "save-csv"
	SaveFragment Name = "save-fragment"
	// SaveRoute saves the comparison of routers as Markdown.
	SaveRoute Name = "save-route"
	// SaveConfig saves the config file whose place in view.Edit.Downloads is its argument.
	SaveConfig  Name = "save-config"
	SaveTrimmed Name = "save-trimmed"
	// SaveToolsAs and SaveResultAs take the id of a format.
	SaveToolsAs  Name = "save-tools-as"
	SaveResultAs Name = "save-result-as"
)
