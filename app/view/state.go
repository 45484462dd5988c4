// Package view holds what the tabs share: the state of the page that is not in
// the workspace, the Page that each is drawn from, and common parts. Each tab
// is a package below it that reads a Page, returns HTML and changes nothing.
package view

import (
	"strconv"
	"strings"

	"tare/app/action"
	"tare/app/ui"
	"tare/internal/advice/trim"
	"tare/internal/usage"
	"tare/internal/workspace"
)

// State is what the user has done on the page besides changing the workspace.
// Undo leaves it alone, and only its Inputs are saved.
type State struct {
	ui.Form
	Inputs
	Tab Tab
	// Problems holds the inputs that were refused, by where they were given.
	Problems map[Place][]Problem
	// PutAside holds the servers in whose place a workspace was just opened.
	PutAside []workspace.Server

	// TerminalWaits is set if tare open waits for the plan, and AwaitsLogs while it
	// is still reading logs.
	TerminalWaits, AwaitsLogs bool

	Filter string
	Order  Order
	// OpenTool is the zero Ref while no tool is open.
	OpenTool Ref
	// Zoom names the part that fills the treemap, if any.
	Zoom string

	// Logs chooses the conversations that Usage is about, and Conversation the one that it draws.
	Logs         usage.Filter
	Conversation string

	Local   Local
	Rankers Rankers
	// Result is the tool result that Trim weighs, or nil.
	Result *workspace.Source
}

// NewState returns the state of a blank page.
func NewState() State {
	return State{
		Form:     ui.NewForm(),
		Tab:      Inspect,
		Problems: map[Place][]Problem{},
		Order:    Order{By: ByTokens, Descending: true},
		Inputs:   Inputs{Trims: trim.Lossless(), Fit: Fit{Trim: true}},
	}
}

// Tab is a view. Its value is what follows # in the address.
type Tab string

// The tabs.
const (
	Inspect       Tab = "inspect"
	Usage         Tab = "usage"
	Route         Tab = "route"
	Trim          Tab = "trim"
	CalculatorTab Tab = "calculator"
)

// Tabs lists the tabs in order.
var Tabs = []Tab{Inspect, Usage, Route, Trim, CalculatorTab}

// Title returns the tab's name.
func (t Tab) Title() string { return strings.ToUpper(string(t[:1])) + string(t[1:]) }

// Place is where an input is given, and where its error is shown. What an input
// is does not depend on it, except where that is ambiguous.
type Place string

// The places.
const (
	AddPlace      Place = "add"
	LogsPlace     Place = "logs"
	ConfigPlace   Place = "config"
	ResultPlace   Place = "result"
	RequestsPlace Place = "requests"
	SearchPlace   Place = "search"
	// ModelPlace and RankerPlace are the buttons that ask for a model's files.
	ModelPlace  Place = "model"
	RankerPlace Place = "ranker"
	// SavePlace takes no input; it shows why a file could not be saved.
	SavePlace Place = "save"
	// VersionPlace and PagePlace are a server's own; see [Place.Of].
	VersionPlace Place = "version"
	PagePlace    Place = "page"
)

// HoldsOneText reports whether a place keeps one text for itself, outside the workspace.
func (p Place) HoldsOneText() bool { return p == ResultPlace || p == RequestsPlace || p == SearchPlace }

// Of returns the place that belongs to the server with an ID.
func (p Place) Of(id int) Place { return p + ":" + Place(strconv.Itoa(id)) }

// Split undoes Of. The ID is 0 for a place that is no server's.
func (p Place) Split() (Place, int) {
	kind, number, _ := strings.Cut(string(p), ":")
	id, _ := strconv.Atoi(number)
	return Place(kind), id
}

// Problem is why an input was refused.
type Problem struct {
	File string
	Err  error
	// Source is the input, if it was text that might be of use otherwise.
	Source *workspace.Source
	// IsWithheld is set for pasted text that does not stay in its box.
	IsWithheld bool
}

// Ref names a tool by its server's ID and its index there.
type Ref struct{ Server, Index int }

func (r Ref) String() string { return strconv.Itoa(r.Server) + "-" + strconv.Itoa(r.Index) }

// ParseRef undoes String.
func ParseRef(text string) Ref {
	server, index, _ := strings.Cut(text, "-")
	var r Ref
	r.Server, _ = strconv.Atoi(server)
	r.Index, _ = strconv.Atoi(index)
	return r
}

// Order is how the tools are sorted.
type Order struct {
	By         Column
	Descending bool
}

// Column is one that the tools can be sorted by. Its value is its heading.
type Column string

// The columns.
const (
	ByTool   Column = "Tool"
	ByServer Column = "Server"
	ByCalls  Column = "Calls"
	ByTokens Column = "Tokens"
)

// Field is a part of State that the user types or picks.
type Field string

// The fields.
const (
	PeriodField       Field = "period"
	ProjectField      Field = "project"
	LoggedByField     Field = "logged-by"
	ConversationField Field = "conversation"

	FilterField        Field = "filter"
	BudgetField        Field = "budget"
	WorkField          Field = "work"
	KeepField          Field = "keep"
	NoDestructiveField Field = "no-destructive"
	IncludeOffField    Field = "include-off"
	TrimFirstField     Field = "trim-first"
	RequestField       Field = "request"
	RequestsField      Field = "requests"
	TopKField          Field = "top-k"
	ResultCallsField   Field = "result-calls"
)

// Control returns the control of a field.
func (f Field) Control() ui.Control { return ui.Control{Name: action.Type, Arg: string(f)} }

// Setting returns the control of a workspace's setting.
func Setting(key workspace.Key) ui.Control { return ui.Control{Name: action.Set, Arg: key} }

// NameControl returns the control of a server's name.
func NameControl(id int) ui.Control { return ui.Control{Name: action.Rename, Arg: strconv.Itoa(id)} }

// The ids that actions open, turn or move the focus to.
const (
	AddID      = "add"
	BoxID      = "tool-list"
	AnswerID   = "answer"
	QuestionID = "questions"
	ChangesID  = "changes"
	FitID      = "fit"
	RequestsID = "requests"
	FindingsID = "findings"
	AuditID    = "audit"
	LimitsID   = "limits"
	ToolsID    = "tools"
	ConfigID   = "config"
	UndoID     = "undo"
	KeepID     = "keep"
	WeighID    = "weighed"
	UsageID    = "usage-answer"
	ModelID    = "model-files"
	RankersID  = "rankers"
	// TreemapID is the treemap with its caption, and CellsID the picture.
	TreemapID = "treemap"
	CellsID   = "cells"
	ZoomOutID = "zoom-out"
	// ToolTextID is the text of the open tool, which has pages if it is long.
	ToolTextID = "tool-text"
	// ApplyID is what Apply opens, and CopiedPlanID the text in it that is copied.
	ApplyID       = "applying"
	CopiedPlanID  = "copied-plan"
	ApplyButtonID = "apply"
	// RankerModelsID is the list of the models that can rank.
	RankerModelsID = "ranker-models"
	// RankerNewsID is open while the page tells of a ranker that was just loaded.
	RankerNewsID = "ranker-news"
)

// NamingID is open while the question about a server's made-up name stands
// although a name has been typed: the field must not go in mid-word.
func NamingID(id int) string { return "naming-" + strconv.Itoa(id) }
