package usage

import "strings"

func isCodexLine(line value) bool {
	kind := line.get("type")
	known := kind.is("session_meta") || kind.is("event_msg") || kind.is("response_item") || kind.is("turn_context")
	return known && line.get("payload").isObject()
}

// codexLog reads a rollout file.
type codexLog struct {
	*recorder
	thread *draft
	// origin is the session that the thread began in: its own, or the one that
	// it was forked from.
	origin key
	forked bool
	// hasRecords is set once the thread has shown a usage record. Only without
	// those do its token counts stand for model calls.
	hasRecords bool
}

func openCodex(r *recorder) func(value) {
	log := &codexLog{recorder: r, thread: r.begin(0)}
	return log.take
}

func (l *codexLog) take(line value) {
	kind, payload := line.get("type"), line.get("payload")
	switch {
	case kind.is("session_meta"):
		l.session(payload)
	case kind.is("world_state"):
		l.offered(payload.get("state").get("tools"))
	case kind.is("token_usage_record"):
		l.record(payload, line.get("timestamp"))
	case kind.is("event_msg"):
		l.event(payload, line.get("timestamp"))
	}
}

func (l *codexLog) session(meta value) {
	id, original := meta.get("id"), meta.get("forked_from_id")
	l.origin = keyOf(original.or(id))
	if l.forked && len(l.thread.events) == 0 {
		return // a fork goes on with a copy of its original, header and all
	}
	parent := meta.get("source").get("subagent").get("thread_spawn").get("parent_thread_id")
	l.thread = l.begin(keyOf(parent.or(meta.get("session_id")).or(id)))
	l.forked = original.isString()
	l.hasRecords = false
}

// record records a model call, unless a token count has just done so.
func (l *codexLog) record(payload, timestamp value) {
	tokens := codexTokens(payload.get("usage"))
	isCounted := !l.hasRecords && l.thread.endsWith(tokens)
	l.hasRecords = true
	if isCounted {
		return
	}
	k := idKey(payload.get("response_id").or(timestamp), payload.get("turn_id").or(timestamp))
	l.thread.modelCall(k, timestamp.time(), tokens)
}

// offered notes the servers whose tools were deferred.
func (l *codexLog) offered(tools value) {
	for member := range tools.all() {
		namespace := string(member.key())
		if strings.HasPrefix(namespace, "mcp__") && len(namespace) <= longestName {
			l.offer(name{server: strings.ToValidUTF8(strings.TrimPrefix(namespace, "mcp__"), "\ufffd")})
		}
	}
}

func (l *codexLog) event(payload, timestamp value) {
	kind, item := payload.get("type"), payload.get("item")
	turn := payload.get("turn_id").or(timestamp)
	switch {
	case kind.is("item_completed") && item.get("type").is("McpToolCall"):
		call := l.thread.toolCall(idKey(item.get("id"), turn), timestamp.time(), codexName(item))
		l.finish(call, item.get("result"), item.get("error").get("message"))
		call.failed = call.failed || item.get("status").is("failed")
	case kind.is("mcp_tool_call_end"):
		result := payload.get("result")
		k := idKey(payload.get("call_id"), turn)
		call := l.thread.toolCall(k, timestamp.time(), codexName(payload.get("invocation")))
		l.finish(call, result.get("Ok"), result.get("Err"))
	case kind.is("token_count") && !l.hasRecords:
		l.tokenCount(payload.get("info"), timestamp)
	}
}

// finish records a call's MCP result, or the error that came in its place.
func (l *codexLog) finish(call *event, result, failure value) {
	call.failed = failure.isString() || result.get("isError").isTrue()
	call.result = l.count(result.get("content")) + l.countString(failure)
	structured := result.get("structuredContent")
	if call.result == 0 && structured.isObject() {
		call.result = l.countText(structured.raw())
	}
}

// tokenCount records a model call that has no id. Its running total tells it
// from the others, and from the same count written again.
func (l *codexLog) tokenCount(info, timestamp value) {
	last, total := info.get("last_token_usage"), info.get("total_token_usage")
	if !last.isObject() {
		return
	}
	k := l.origin.with(total.get("input_tokens").or(timestamp).raw()).with(total.get("output_tokens").raw())
	l.thread.modelCall(k, timestamp.time(), codexTokens(last))
}

func codexName(call value) name {
	return name{server: call.get("server").name(), tool: call.get("tool").name()}
}

func codexTokens(usage value) reported {
	return reported{
		input:     usage.get("input_tokens").tokens(),
		cacheRead: usage.get("cached_input_tokens").tokens(),
		output:    usage.get("output_tokens").tokens(),
	}
}
