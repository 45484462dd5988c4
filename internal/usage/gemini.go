package usage

import "strings"

func isGeminiHeader(line value) bool {
	return line.get("projectHash").isString() && line.get("sessionId").isString()
}

// isGeminiDocument claims the older form, in which the header holds the messages.
func isGeminiDocument(document value) bool {
	return isGeminiHeader(document) && document.get("messages").isArray()
}

// geminiLog reads a chat's file. A message stands again whenever it changes.
// Lines that rewind or patch are passed over: those calls were still made.
type geminiLog struct {
	*recorder
	thread *draft
}

func openGemini(r *recorder) func(value) {
	log := &geminiLog{recorder: r, thread: r.begin(0)}
	return log.take
}

func (l *geminiLog) take(line value) {
	switch {
	case isGeminiHeader(line) && line.get("kind").is("subagent"):
		l.thread = l.begin(0)
	case isGeminiHeader(line):
		l.thread = l.begin(keyOf(line.get("sessionId")))
	default:
		l.message(line)
		for message := range line.get("$set").get("messages").all() {
			l.message(message)
		}
	}
}

func (l *geminiLog) message(message value) {
	if !message.get("type").is("gemini") {
		return
	}
	timestamp, tokens := message.get("timestamp"), message.get("tokens")
	k := idKey(message.get("id"), timestamp)
	l.thread.modelCall(k, timestamp.time(), reported{
		input:     tokens.get("input").tokens(),
		cacheRead: tokens.get("cached").tokens(),
		output:    tokens.get("output").tokens() + tokens.get("thoughts").tokens(),
	})
	for item := range message.get("toolCalls").all() {
		n, isMCP := geminiName(item)
		if !isMCP {
			continue
		}
		call := l.thread.toolCall(k.with(item.get("id").raw()), timestamp.time(), n)
		call.failed = item.get("status").is("error")
		call.result = 0
		for part := range item.get("result").all() {
			response := part.get("functionResponse").get("response")
			call.result += l.countString(response.get("output").or(response.get("error")).or(part.get("text")))
		}
	}
}

// geminiName reads the raw names out of "TOOL (SERVER MCP Server)".
func geminiName(call value) (n name, isMCP bool) {
	both, isMCP := strings.CutSuffix(call.get("displayName").name(), " MCP Server)")
	tool, server, found := strings.Cut(both, " (")
	if isMCP && found {
		return name{server: server, tool: tool}, true
	}
	return name{whole: call.get("name").name()}, call.get("name").hasPrefix("mcp_")
}
