package usage

import (
	"strings"

	"tare/internal/client"
)

func isVSCodeLine(line value) bool {
	session := line.get("v")
	return string(line.get("kind").raw()) == "0" && (isVSCodeSession(session) || session.get("creationDate").exists())
}

// isVSCodeDocument claims the older form, which is the session itself.
func isVSCodeDocument(document value) bool {
	return isVSCodeSession(document) && document.get("responderUsername").exists()
}

func isVSCodeSession(session value) bool { return session.get("requests").isArray() }

// vsCodeLog reads a chat session: a log of edits to one object, in which a part
// stands again whenever it changes. The edits are not replayed, since a call
// that was undone was still made; each request and call counts once by its id.
type vsCodeLog struct {
	*recorder
	thread *draft
	// time is that of the latest request; calls have none of their own.
	time uint32
}

func openVSCode(r *recorder) func(value) {
	log := &vsCodeLog{recorder: r, thread: r.begin(0)}
	return log.take
}

func (l *vsCodeLog) take(line value) {
	switch {
	case isVSCodeLine(line):
		l.thread = l.begin(keyOf(line.get("v").get("sessionId")))
	case line.get("responderUsername").exists(): // a document's id may follow its requests
		l.thread = l.begin(0)
	}
	l.find(line.get("v").or(line))
}

// find records the requests and calls in any part of a session.
func (l *vsCodeLog) find(v value) {
	switch {
	case v.isArray():
		for item := range v.all() {
			l.find(item)
		}
	case v.get("kind").is("toolInvocationSerialized"):
		l.call(v)
	case v.get("requestId").isString():
		k := idKey(v.get("requestId"), v.get("timestamp"))
		if l.thread.conversation == 0 {
			l.thread.conversation = k
		}
		l.time = v.get("timestamp").time()
		l.thread.event(reply, k, l.time)
		l.find(v.get("response"))
	case isVSCodeSession(v):
		l.find(v.get("requests"))
	}
}

func (l *vsCodeLog) call(item value) {
	source, id := item.get("source"), item.get("toolCallId")
	if !source.get("type").is("mcp") {
		return
	}
	k := keyOf(id)
	if !isUnique(id) {
		k = l.thread.conversation.with(id.raw())
	}
	n := name{server: source.get("label").name(), whole: item.get("toolId").name()}
	n.tool = vsCodeTool(n.whole, source.get("serverLabel").name(), n.server)
	call := l.thread.toolCall(k, l.time, n)

	details := item.get("resultDetails")
	if !details.isObject() {
		return
	}
	call.failed = details.get("isError").isTrue()
	call.result = l.countString(details.get("output"))
	for part := range details.get("output").all() {
		if part.get("isText").isTrue() {
			call.result += l.countString(part.get("value"))
		}
	}
}

// vsCodeTool returns a tool's name without its prefix, which comes from one of
// the server's labels and is numbered if another server has the same.
func vsCodeTool(whole string, labels ...string) string {
	vsCode, _ := client.Find(client.VSCode)
	tool := whole
	for _, label := range labels {
		prefix := strings.TrimSuffix(vsCode.ToolName(label, ""), "_")
		rest, hasPrefix := strings.CutPrefix(whole, prefix)
		rest, hasSeparator := strings.CutPrefix(strings.TrimLeft(rest, "0123456789"), "_")
		if hasPrefix && hasSeparator && len(rest) < len(tool) {
			tool = rest
		}
	}
	return tool
}

// vsCodeNameLimit is the length at which it cuts a tool's whole name.
const vsCodeNameLimit = 64
