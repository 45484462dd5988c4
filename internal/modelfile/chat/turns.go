package chat

import (
	"errors"
	"strings"

	"github.com/ardanlabs/jinja"
)

// Tare needs a prompt for each tool alone, for all together, and after every
// switch. Most templates write their tools in one loop, so that any prompt is
//
//	head turn turn turn tail
//
// and each turn has to be run only once. That is so if
//
//   - the list of tools meets nothing but one plain loop, and tests of its kind
//     or of whether it is empty. Then head and tail know nothing of the tools;
//   - the loop is plain: it stands in no block but "if", and does not use loop,
//     break or continue. Then a turn does not know its place;
//   - a turn changes nothing that was there before it. Then it leaves no trace
//     for a later turn, or for the tail.
//
// The rewriter sees to the second. The others are watched in every run, which is
// possible since all that a template does with a value goes through a hook. Where
// one does not hold, the whole template runs.

// frame is the text before the first turn and after the last.
type frame struct{ head, tail string }

// turn is what a template was found to write for a tool.
type turn struct {
	of   *Template
	text string
	// apart is set if the text is all that the tool does to a prompt.
	apart bool
	size  int // of the tool
}

// watch follows a run with one tool.
type watch struct {
	tools *jinja.List
	// loops counts the plain loops over tools that have begun.
	loops  int
	inTurn bool
	// made has the objects that the turn has made, and so may change.
	made map[*jinja.Dict]bool
	// entangled is set once the tool may have an effect outside its turn.
	entangled bool
	// atEnd is given the turn's text, and returns what to print for it.
	atEnd func(text string) string
}

// errTurnDone ends a run whose tail is known.
var errTurnDone = errors.New("the turn is done")

// findFrame returns nil unless the template writes a sample tool apart. The only
// error is a runaway.
func (t *Template) findFrame() (*frame, error) {
	const mark = "\x00turn\x00"
	w := &watch{atEnd: func(string) string { return mark }}
	prompt, _, err := t.run([]*Tool{{Name: "ping", Schema: &noParameters}}, w)
	if errors.Is(err, ErrRunaway) {
		return nil, err
	}
	head, tail, found := strings.Cut(prompt.Text, mark) // a failure has no text
	isOnlyMark := found && strings.LastIndex(prompt.Text, mark) == len(head)
	if w.entangled || w.loops != 1 || !isOnlyMark {
		return nil, nil
	}
	return &frame{head: head, tail: tail}, nil
}

// turnOf runs the template up to the end of a tool's turn, the first time that
// it is asked. The only error is a runaway.
func (t *Template) turnOf(tool *Tool) (turn, error) {
	if tool.turn.of == t {
		return tool.turn, nil
	}
	found := turn{of: t}
	w := &watch{}
	w.atEnd = func(text string) string {
		found.text, found.apart = text, !w.entangled
		panic(stop{err: errTurnDone})
	}
	_, size, err := t.run([]*Tool{tool}, w)
	if errors.Is(err, ErrRunaway) {
		return turn{}, err
	}
	found.size = size
	tool.turn = found
	return found, nil
}

// joinTurns returns the prompt for some tools and their size, if each is written apart.
func (t *Template) joinTurns(tools []*Tool) (text string, size int, apart bool, err error) {
	if t.frame == nil || len(tools) == 0 {
		return "", 0, false, nil
	}
	parts := []string{t.frame.head}
	for _, tool := range tools {
		own, err := t.turnOf(tool)
		if !own.apart {
			return "", 0, false, err
		}
		parts = append(parts, own.text)
		size += own.size
	}
	return strings.Join(append(parts, t.frame.tail), ""), size, true, nil
}

func (w *watch) isTools(v value) bool { return v.IsList() && v.AsList() == w.tools }

// uses notes the values that a hook is given.
func (w *watch) uses(values ...value) {
	for _, v := range values {
		w.entangled = w.entangled || w.isTools(v)
	}
}

// beginLoop notes what a plain loop goes through.
func (w *watch) beginLoop(items value) {
	if w.isTools(items) {
		w.loops++
		w.inTurn = w.atEnd != nil
	}
}

// endTurn returns what to print for a turn of a plain loop.
func (w *watch) endTurn(text value) value {
	if !w.inTurn {
		return text
	}
	w.inTurn = false
	return jinja.NewString(w.atEnd(text.AsString()))
}

// makes notes a new object, and returns it.
func (w *watch) makes(object value) value {
	if w.inTurn {
		if w.made == nil {
			w.made = map[*jinja.Dict]bool{}
		}
		w.made[object.AsDict()] = true
	}
	return object
}

// changes notes that an object or a list is about to be changed.
func (w *watch) changes(v value) {
	isOwn := v.IsDict() && w.made[v.AsDict()]
	w.entangled = w.entangled || w.inTurn && !isOwn
}
