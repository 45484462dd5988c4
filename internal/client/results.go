package client

import "tare/internal/model"

// Results is what a client passes on of a tool's result. The zero Results is for a client
// that was not seen to pass any, and sends all the text.
type Results struct {
	Structured Structured
	// Heading and PerBlock are the o200k tokens before the text, and around each block of it.
	Heading, PerBlock int
	// DropsLinks is set if it sends nothing for a resource_link.
	DropsLinks bool
	// DropsImage is set if an image is lost beside structuredContent.
	DropsImage bool
	// LongestEdge is the size in pixels to which it scales a larger image, or 0.
	LongestEdge int
	// Cap returns what the model gets of a text that is too long, or the zero Cut.
	Cap func(text string, m model.Model) Cut
}

// Structured is what a client does with structuredContent.
type Structured int

// The ways.
const (
	// StructuredAlone sends it only where there is no text.
	StructuredAlone Structured = iota
	// StructuredFirst sends it in place of the text.
	StructuredFirst
	StructuredNever
)

// Cut is what is left of a result that is over a client's cap.
type Cut struct {
	// Kept is the text that stays, and Notice the o200k tokens that the client adds.
	Kept   string
	Notice int
	// Over and Gets complete "It is over …, so the model gets …".
	Over, Gets string
}

// Ends returns the first and the last so many characters of a text, and false if that is all of it.
func Ends(text string, first, last int) (string, bool) {
	if len(text) <= first+last {
		return text, false
	}
	characters := []rune(text)
	if len(characters) <= first+last {
		return text, false
	}
	return string(characters[:first]) + "\n" + string(characters[len(characters)-last:]), true
}
