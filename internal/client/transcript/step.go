package transcript

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"math"
	"slices"

	"tare/internal/model"
)

// Cause is why some tokens are in a context. The numbers are saved.
type Cause uint8

// The causes.
const (
	Start Cause = iota
	Output
	Thinking
	User
	BuiltInResult
	MCPResult
	Image
	Reminder
	Definition
	Summary
	Unlogged
	// Causes is how many there are.
	Causes
)

// Piece is something that a log shows going into a context.
type Piece struct {
	Cause Cause
	// Tokens is an estimate from its size.
	Tokens int32
	// Tool names a result's tool. Call is the key of its event if it is an MCP
	// tool's, and else that of its id.
	Tool string
	Call Key
}

// Step is how the context came to a model call, and what that call gave back.
type Step struct {
	Model string
	// Write and WriteHour are the input that was written to the cache for the short
	// time, and for an hour.
	Write, WriteHour int32
	// Context is less than the reported input where that sums several passes, and else 0.
	Context int32
	// After is the call that this one goes on from, if that is not the one before it.
	After Key
	// Alias is the key under which a fork of a fork knows this call, or 0.
	Alias Key
	// Added and Cleared are what came and went since that call's output.
	Added   []Piece
	Cleared []Key
	// Said and Thought are the parts of its own output that are sent again.
	Said, Thought int32
	Marks         Marks
}

// Marks are what else a log says of a call. The bits are saved.
type Marks uint8

// The marks.
const (
	// Compacted is the first call after a compaction, and Fresh one with a new context.
	Compacted Marks = 1 << iota
	Fresh
	// UserTurn follows a text in the user's role, at which some models drop their thinking.
	UserTurn
	// Searched had a web search run at the provider, which leaves no result in the log.
	Searched
	// OutputIsReported is set unless Said and Thought are estimates.
	OutputIsReported
	// Aside is a call to another model, which leaves the context as it is.
	Aside
	// Resumed is the first call of a log that begins in mid-conversation.
	Resumed
)

// Has reports whether any of some marks is set.
func (m Marks) Has(marks Marks) bool { return m&marks != 0 }

// Addition is a piece before it is known which model gets it.
type Addition struct {
	Piece
	bytes         int
	width, height int
}

// Text returns the addition of a string, or of the text in a list of content blocks.
func Text(cause Cause, content Value) Addition {
	return Addition{Piece: Piece{Cause: cause}, bytes: content.TextBytes()}
}

// JSON returns the addition of a value that the model gets as JSON.
func JSON(cause Cause, v Value) Addition {
	return Addition{Piece: Piece{Cause: cause}, bytes: len(v.Raw())}
}

// Result returns the addition of a tool's result, which may stand in several values.
func Result(call Piece, contents ...Value) Addition {
	a := Addition{Piece: call}
	for _, content := range contents {
		a.bytes += content.TextBytes()
	}
	return a
}

// Picture returns the addition of an image in base64, which may be in a data URL.
// Its bytes say nothing of its cost, so only its dimensions are read.
func Picture(data Value) Addition {
	a := Addition{Piece: Piece{Cause: Image}}
	a.width, a.height = ImageSize(bytes.Trim(data.Raw(), `"`))
	return a
}

// ImageSize returns the dimensions of a PNG or JPEG in base64, or zeros.
func ImageSize(text []byte) (width, height int) {
	const enough = 128 << 10
	text = text[:min(len(text), enough)]
	if _, after, isURL := bytes.Cut(text[:min(len(text), 100)], []byte("base64,")); isURL {
		text = text[min(len(text), 100)-len(after):]
	}
	head, _ := base64.StdEncoding.AppendDecode(nil, text) // what comes before a fault will do
	return dimensions(head)
}

// ImageTokens estimates what a model, by its id, pays for an image.
func ImageTokens(modelID string, width, height int) int {
	return int(ratesOf(modelID).piece(Addition{Piece: Piece{Cause: Image}, width: width, height: height}).Tokens)
}

// dimensions reads those of a PNG or a JPEG, and else returns zeros. Package image
// would check sums that a cut header lacks, and link both decoders into the page.
func dimensions(head []byte) (width, height int) {
	at16 := func(at int) int { return int(binary.BigEndian.Uint16(head[at:])) }
	if bytes.HasPrefix(head, []byte("\x89PNG")) && len(head) >= 24 {
		return at16(18), at16(22)
	}
	for at := 2; at+9 <= len(head) && head[0] == 0xff && head[at] == 0xff; at += 2 + at16(at+2) {
		if isFrame := head[at+1] >= 0xc0 && head[at+1] <= 0xc2; isFrame {
			return at16(at + 7), at16(at + 5)
		}
	}
	return 0, 0
}

// Rates turn sizes into one kind of model's tokens. They are estimates, which the ledger
// scales to the growth that each call reported.
type Rates struct {
	bytesPerToken float64
	// aroundResult and AroundCall are the tokens that frame a result and a tool call.
	aroundResult, AroundCall int32
	// An image is cut into patches, after its long edge is scaled down to edge.
	edge, patch, mostPatches, perPatch float64
}

func ratesOf(id string) Rates {
	m, isKnown := model.Nearest(id)
	other := Rates{bytesPerToken: 3.7, aroundResult: 4, AroundCall: 10, edge: math.Inf(1), patch: 32, mostPatches: 2500, perPatch: 1.2}
	switch {
	case !isKnown:
	case m.Family.Prose == model.OlderClaude:
		return Rates{bytesPerToken: 3, aroundResult: 13, AroundCall: 65, edge: 1568, patch: 28, mostPatches: 1568, perPatch: 1}
	case m.Family.Prose == model.NewerClaude:
		return Rates{bytesPerToken: 2.3, aroundResult: 13, AroundCall: 65, edge: 2576, patch: 28, mostPatches: 4784, perPatch: 1}
	case m.Vendor == model.OpenAI:
		other.bytesPerToken, other.aroundResult, other.AroundCall = 4, 11, 13
	case m.Vendor == model.Google:
		other.bytesPerToken, other.aroundResult, other.AroundCall = 3.4, 2, 0
	}
	return other
}

// Tokens estimates those of so many bytes of text.
func (r Rates) Tokens(bytes int) int32 { return int32(math.Round(float64(bytes) / r.bytesPerToken)) }

func (r Rates) piece(a Addition) Piece {
	const aroundText, unknownImage = 5, 1500
	p := a.Piece
	p.Tokens += r.Tokens(a.bytes)
	switch {
	case p.Cause == Image && a.width*a.height == 0:
		p.Tokens = unknownImage
	case p.Cause == Image:
		scale := min(1, r.edge/float64(max(a.width, a.height))) / r.patch
		patches := math.Ceil(float64(a.width)*scale) * math.Ceil(float64(a.height)*scale)
		p.Tokens = int32(min(patches, r.mostPatches) * r.perPatch)
	case p.Cause == BuiltInResult, p.Cause == MCPResult:
		p.Tokens += r.aroundResult
	case a.bytes > 0:
		p.Tokens += aroundText
	}
	return p
}

// NewStep returns the step of a call to a model, after some additions.
func (r *Recorder) NewStep(modelID string, added ...[]Addition) *Step {
	step, rates := &Step{Model: modelID}, r.Rates(modelID)
	for _, a := range slices.Concat(added...) {
		p, last := rates.piece(a), len(step.Added)-1
		switch {
		case p.Tokens == 0:
		case last >= 0 && p.Tool == "" && step.Added[last].Tool == "" && p.Cause == step.Added[last].Cause:
			step.Added[last].Tokens = min(step.Added[last].Tokens+p.Tokens, math.MaxInt32/2)
		default:
			step.Added = append(step.Added, p)
		}
	}
	return step
}

// Rates returns those of a model, by the id in a log.
func (r *Recorder) Rates(modelID string) Rates {
	rates, isKnown := r.rates[modelID]
	if !isKnown {
		rates = ratesOf(modelID)
		r.rates[modelID] = rates
	}
	return rates
}
