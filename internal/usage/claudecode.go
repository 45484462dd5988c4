package usage

import "slices"

// claudeCodeOpenings are the kinds of line with which a session's file starts,
// besides its messages.
var claudeCodeOpenings = []string{"api-request-route", "queue-operation", "permission-mode", "last-prompt"}

func isClaudeCodeLine(line value) bool {
	kind := line.get("type")
	switch {
	case line.get("parentUuid").exists() && line.get("isSidechain").exists():
		return true // these come first, and the rest of a long line may be cut off
	case kind.is("summary"):
		return line.get("leafUuid").exists()
	case kind.is("file-history-snapshot"):
		return true
	case kind.is("user"), kind.is("assistant"):
		return line.get("message").isObject() && (line.get("sessionId").isString() || line.isCutOff())
	}
	return line.get("sessionId").isString() && slices.ContainsFunc(claudeCodeOpenings, kind.is)
}

const claudeCodePrefix = "mcp__"

// claudeCodeLog reads a session's file or a subagent's.
type claudeCodeLog struct {
	*recorder
	threads map[key]*claudeCodeThread // by session and agent
}

type claudeCodeThread struct {
	*draft
	// A model call is spread over a line for each block, each with its own time.
	messages map[key]key // from a message's id to its key
	calls    map[key]int // from an MCP call's id to its place among the events
}

func openClaudeCode(r *recorder) func(value) {
	log := &claudeCodeLog{recorder: r, threads: map[key]*claudeCodeThread{}}
	return log.take
}

func (l *claudeCodeLog) take(line value) {
	kind := line.get("type")
	switch {
	case kind.is("assistant"):
		l.assistant(line)
	case kind.is("user"):
		l.user(line)
	case kind.is("attachment"):
		l.attachment(line.get("attachment"))
	}
}

// thread returns a line's thread. A subagent has its parent's session.
func (l *claudeCodeLog) thread(line value) *claudeCodeThread {
	session := line.get("sessionId")
	id := keyOf(session, line.get("agentId"))
	t := l.threads[id]
	if t == nil {
		t = &claudeCodeThread{draft: l.begin(keyOf(session)), messages: map[key]key{}, calls: map[key]int{}}
		l.threads[id] = t
	}
	return t
}

func (l *claudeCodeLog) assistant(line value) {
	message := line.get("message")
	if !message.isObject() || message.get("model").is("<synthetic>") { // the client's own notice of an error
		return
	}
	t := l.thread(line)
	timestamp := line.get("timestamp")
	time := timestamp.time()

	id := message.get("id").or(line.get("uuid")).or(line)
	k, known := t.messages[keyOf(id)]
	if !known {
		k = idKey(id, timestamp)
		t.messages[keyOf(id)] = k
	}
	usage := message.get("usage")
	cacheRead := usage.get("cache_read_input_tokens").tokens()
	t.modelCall(k, time, reported{
		input:     usage.get("input_tokens").tokens() + usage.get("cache_creation_input_tokens").tokens() + cacheRead,
		cacheRead: cacheRead,
		output:    usage.get("output_tokens").tokens(),
	})

	for block := range message.get("content").all() {
		if block.get("type").is("tool_use") && block.get("name").hasPrefix(claudeCodePrefix) {
			id := block.get("id")
			call := t.toolCall(idKey(id, timestamp), time, name{whole: block.get("name").name()})
			t.calls[keyOf(id)] = t.places[call.key]
		}
	}
}

func (l *claudeCodeLog) user(line value) {
	for block := range line.get("message").get("content").all() {
		if !block.get("type").is("tool_result") {
			continue
		}
		t := l.thread(line)
		place, isMCP := t.calls[keyOf(block.get("tool_use_id"))]
		if isMCP {
			t.events[place].result = l.count(block.get("content"))
			t.events[place].failed = block.get("is_error").isTrue()
		}
	}
}

func (l *claudeCodeLog) attachment(attachment value) {
	if !attachment.get("type").is("deferred_tools_delta") {
		return
	}
	for added := range attachment.get("addedNames").all() {
		if added.hasPrefix(claudeCodePrefix) {
			l.offer(name{whole: added.name()})
		}
	}
}
