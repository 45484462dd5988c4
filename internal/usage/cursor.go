package usage

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isCursorLine(line value) bool {
	role := line.get("role")
	speaks := role.is("user") || role.is("assistant")
	return speaks && line.get("message").get("content").isArray() && !line.get("type").exists()
}

// cursorLog reads an agent's transcript. Nothing in it has an id, so a line is
// known by all that was said up to it, and a conversation by its first answer.
type cursorLog struct {
	*recorder
	thread *draft
	said   key
}

func openCursor(r *recorder) func(value) {
	log := &cursorLog{recorder: r}
	return log.take
}

func (l *cursorLog) take(line value) {
	content := line.get("message").get("content")
	l.said = l.said.with(content.raw())
	if !line.get("role").is("assistant") {
		return
	}
	if l.thread == nil {
		l.thread = l.begin(l.said)
		if strings.Contains("/"+l.path, "/subagents/") {
			l.thread.conversation = 0
		}
	}
	l.thread.event(reply, l.said, 0)
	k := l.said
	for block := range content.all() {
		n, isMCP := cursorName(block)
		if isMCP {
			k = k.with(nil)
			l.thread.toolCall(k, 0, n)
		}
	}
}

func cursorName(block value) (n name, isMCP bool) {
	if !block.get("type").is("tool_use") {
		return name{}, false
	}
	called, input := block.get("name"), block.get("input")
	if called.is("CallMcpTool") || called.is("CallDynamicTool") {
		return name{server: input.get("server").or(input.get("namespace")).name(), tool: input.get("toolName").name()}, true
	}
	// A tool may be called by its bare name. Cursor's own start with a capital.
	tool := called.name()
	first, _ := utf8.DecodeRuneInString(tool)
	return name{tool: tool}, unicode.IsLower(first)
}
