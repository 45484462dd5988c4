package usage

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tare/internal/client"
)

// Place says where a client keeps its logs.
type Place struct {
	// Client is an id of package client, and Name what to call it.
	Client, Name string
	// Path is the folder to give, or the command that writes a log.
	Path string
	// Note says what else to do, or what these logs lack; it may be empty.
	Note string
}

// Places lists every client whose logs can be read. The saved form numbers the
// clients in this order, so a new one goes last.
var Places = []Place{
	{Client: client.ClaudeCode, Name: "Claude Code", Path: "~/.claude/projects"},
	{Client: client.Codex, Name: "Codex", Path: "~/.codex/sessions"},
	{Client: client.GeminiCLI, Name: "Gemini CLI", Path: "~/.gemini/tmp", Note: "It keeps 30 days."},
	{
		Client: client.OpenCode,
		Name:   "OpenCode",
		Path:   "opencode export ID > log.json",
		Note:   "Run this for each ID that opencode session list prints.",
	},
	{
		Client: client.VSCode,
		Name:   "VS Code",
		Path:   "User/workspaceStorage/*/chatSessions",
		Note: "User is in ~/.config/Code, ~/Library/Application Support/Code or %APPDATA%\\Code. " +
			"These logs do not record model calls.",
	},
	{
		Client: client.Cursor,
		Name:   "Cursor",
		Path:   "~/.cursor/projects/*/agent-transcripts",
		Note:   "These logs do not record model calls, results, failures or dates.",
	},
}

// format is one way in which a client writes a log.
type format struct {
	client string
	// list is set for a log that is one JSON document, and names its array of
	// messages. Other logs have a JSON object on each line.
	list string
	// claims reports whether a line or document, which may be cut off, is this format's.
	claims func(value) bool
	// open returns the function that takes a file's lines in turn. Of a document
	// it is given the members before the list as one object, then each message.
	open func(*recorder) func(value)
}

var formats = []format{
	{client: client.OpenCode, list: "messages", claims: isOpenCodeExport, open: openOpenCode},
	{client: client.GeminiCLI, list: "messages", claims: isGeminiDocument, open: openGemini},
	{client: client.VSCode, list: "requests", claims: isVSCodeDocument, open: openVSCode},
	{client: client.ClaudeCode, claims: isClaudeCodeLine, open: openClaudeCode},
	{client: client.Codex, claims: isCodexLine, open: openCodex},
	{client: client.GeminiCLI, claims: isGeminiHeader, open: openGemini},
	{client: client.VSCode, claims: isVSCodeLine, open: openVSCode},
	{client: client.Cursor, claims: isCursorLine, open: openCursor},
}

// HeadSize is how many bytes of an input [IsLog] looks at.
const HeadSize = 64 << 10

// IsLog reports whether the input that starts with head is a client's log, and
// so one for [Logs.Add]. The name is the file's, or empty.
func IsLog(name string, head []byte) bool {
	head, _, _ = transform.Bytes(toUTF8(), head[:min(len(head), HeadSize)]) // it may end inside a character
	return recognise(head) != nil || isOpenCodeDatabase(name, head)
}

// toUTF8 follows a byte order mark: PowerShell's > writes UTF-16.
func toUTF8() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// recognise returns the format of the log that starts with head, or nil. Lines
// of unknown kinds may come first, and so may one damaged line.
func recognise(head []byte) *format {
	var s scanner
	document, _ := s.scan(head[preamble(head):])
	for i, f := range formats {
		if f.list != "" && f.claims(document) {
			return &formats[i]
		}
	}
	damaged := 0
	for line := range bytes.Lines(head) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		v, whole := s.scan(line)
		if isProtocol(v) {
			return nil
		}
		for i, f := range formats {
			if f.list == "" && f.claims(v) {
				return &formats[i]
			}
		}
		if !whole || !v.isObject() {
			damaged++
		}
		if damaged > 1 {
			return nil
		}
	}
	return nil
}

// preamble returns the length of a line of text before a document, such as the
// one that opencode export prints on a terminal.
func preamble(head []byte) int {
	line, _, found := bytes.Cut(head, []byte("\n"))
	if !found || bytes.ContainsAny(line, "{[") {
		return 0
	}
	return len(line) + 1
}

// isProtocol reports whether a line is a JSON-RPC message, wraps one, or is a
// tool's definition.
func isProtocol(line value) bool {
	for member := range line.all() {
		if member.get("jsonrpc").exists() {
			return true
		}
	}
	return line.get("jsonrpc").exists() || line.get("inputSchema").exists()
}
