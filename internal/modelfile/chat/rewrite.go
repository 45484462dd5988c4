package chat

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// rewriter turns a template into one in which every operation, loop and macro
// goes through a hook of a [run]. The library has no limits and keeps its
// syntax tree private, so its source is the only place to put them.
type rewriter struct {
	tokens []token
	place  int // of the next token
	out    []string
	open   []*block

	nesting int // of the expression being read
	deepest int // of blocks and expressions together, in the innermost macro

	unpaid int // the bytes of short text so far, which loops and macros pay for

	// The first error, and its offset. After one, the tokens are at their end.
	err   error
	errAt int
}

// block is a statement that waits for its end.
type block struct {
	keyword string
	place   int    // of its first token
	slot    int    // in out, of code that can only be written at the end
	closer  string // the code for its end
	hasElse bool
	// unpaid is the rewriter's at the start of the block.
	unpaid int
	// outerDeepest is the rewriter's deepest outside a macro.
	outerDeepest int
	// assigned holds the variables that a loop's body sets, and targets those that the library does.
	assigned, targets []string
	// plainly is another opening tag for a loop, as long as it is plain; see turns.go.
	plainly string
}

// rewrite returns the source for the library.
func rewrite(source string) (string, error) {
	source = strings.TrimSuffix(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	s := scanner{source: source}
	if err := s.scan(); err != nil {
		return "", atLine(source, s.at, err)
	}
	r := rewriter{tokens: s.tokens}
	for r.place < len(r.tokens) {
		r.node()
	}
	if r.err != nil {
		return "", atLine(source, r.errAt, r.err)
	}
	if len(r.open) > 0 {
		last := r.open[len(r.open)-1]
		return "", atLine(source, r.tokens[last.place].at, errors.New("“"+last.keyword+"” has no end"))
	}
	return strings.Join(r.out, ""), nil
}

func atLine(source string, at int, err error) error {
	return fmt.Errorf("line %d: %w", 1+strings.Count(source[:at], "\n"), err)
}

func (r *rewriter) fail(message string) {
	if r.err == nil {
		r.err = errors.New(message)
		r.errAt = r.tokens[min(r.place, len(r.tokens)-1)].at
	}
	r.place = len(r.tokens)
}

func (r *rewriter) peek() token {
	if r.place == len(r.tokens) {
		return token{}
	}
	return r.tokens[r.place]
}

func (r *rewriter) next() token {
	t := r.peek()
	r.place = min(r.place+1, len(r.tokens))
	return t
}

// at reports whether the next token is one of some names or signs.
func (r *rewriter) at(texts ...string) bool {
	t := r.peek()
	return (t.kind == nameToken || t.kind == signToken) && slices.Contains(texts, t.text)
}

func (r *rewriter) followedBy(sign string) bool {
	after := r.tokens[r.place+1] // a tag always has an end
	return after.kind == signToken && after.text == sign
}

func (r *rewriter) accept(text string) bool {
	found := r.at(text)
	if found {
		r.place++
	}
	return found
}

func (r *rewriter) expect(text string) {
	if !r.accept(text) {
		r.fail("“" + text + "” is missing")
	}
}

func (r *rewriter) name() string {
	if r.peek().kind != nameToken {
		r.fail("a name or value is missing")
	}
	return r.next().text
}

// tag and printed return a statement and an output. The space after each
// vanishes; without it the library takes quadratic time to look for text.
func tag(format string, arguments ...any) string {
	return "{%- " + fmt.Sprintf(format, arguments...) + " -%} "
}

func printed(expression string) string { return "{{- " + expression + " -}} " }

func pay(steps, bytes int) string { return printed(fmt.Sprintf("pay(%d,%d)", steps, bytes)) }

func (r *rewriter) write(pieces ...string) { r.out = append(r.out, pieces...) }

func (r *rewriter) print(value code) string { return printed(r.hook("print", value).text) }

func (r *rewriter) node() {
	switch t := r.next(); t.kind {
	case textToken:
		r.text(t.text)
		return
	case printToken:
		r.write(r.print(r.tuple(r.expression)))
	default:
		r.statement(r.name())
	}
	if r.peek().kind != endToken {
		r.fail("“" + r.peek().text + "” is out of place")
	}
	r.next()
}

// text spares short text the cost of a hook.
func (r *rewriter) text(text string) {
	if len(text) > shortText {
		r.write(r.print(quote(text)))
		return
	}
	r.unpaid += len(text)
	r.write(printed(quote(text).text))
}

func (r *rewriter) statement(keyword string) {
	switch keyword {
	case "if":
		r.write(tag("if %s", r.expression().text))
		r.begin(keyword, tag("endif"))
	case "elif":
		r.innermost("if")
		r.write(tag("elif %s", r.expression().text))
	case "else":
		b := r.innermost("if", "for")
		b.hasElse, b.plainly = true, ""
		r.write(tag("else"))
	case "for":
		r.loop()
	case "break", "continue":
		r.jump(keyword)
	case "set":
		r.set()
	case "filter":
		text := r.temporary()
		r.write(tag("set %s", text.text))
		r.begin(keyword, tag("endset")+r.print(r.filtered(r.filter(text))))
	case "macro":
		r.macro()
	case "call":
		r.call()
	case "raw", "generation":
		r.begin(keyword, "")
	case "endif", "endfor", "endset", "endfilter", "endmacro", "endcall", "endraw", "endgeneration":
		r.end(r.innermost(strings.TrimPrefix(keyword, "end")))
	default:
		r.fail("Tare does not know the statement “" + keyword + "”")
	}
}

func (r *rewriter) temporary() code { return code{text: fmt.Sprint("t", r.place)} }

func (r *rewriter) begin(keyword, closer string) *block {
	if len(r.open) == deepestNesting {
		r.fail("blocks are nested too deeply")
	}
	b := &block{keyword: keyword, place: r.place, slot: len(r.out), closer: closer, unpaid: r.unpaid}
	r.open = append(r.open, b)
	r.write("")
	return b
}

// innermost returns the innermost open block, which must be of one of some kinds.
func (r *rewriter) innermost(keywords ...string) *block {
	if len(r.open) == 0 || !slices.Contains(keywords, r.open[len(r.open)-1].keyword) {
		r.fail("there is no open “" + keywords[0] + "” here")
		return &block{}
	}
	return r.open[len(r.open)-1]
}

// end closes a block. A loop or macro is charged by the length of its body,
// since not all that runs in there is a hook.
func (r *rewriter) end(b *block) {
	if r.err != nil {
		return
	}
	payment := pay(1+(r.place-b.place)/tokensPerStep, r.unpaid-b.unpaid)
	switch b.keyword {
	case "for":
		r.out[b.slot] = payment
		if b.plainly != "" {
			r.out[b.slot-1] = b.plainly
			r.out[b.slot] += tag("set turn")
			r.write(tag("endset"), printed("endTurn(turn)"))
		}
		r.forgetEachTurn(b)
	case "macro", "call":
		depth := r.deepest - len(r.open) + 1 + macroDepth
		r.deepest = b.outerDeepest
		r.out[b.slot] = payment + printed(fmt.Sprintf("descend(%d)", depth))
		r.write(printed(fmt.Sprintf("descend(-%d)", depth)))
	}
	r.write(b.closer)
	r.open = r.open[:len(r.open)-1]
}

// forgetEachTurn makes each turn of a loop start from the variables outside it.
func (r *rewriter) forgetEachTurn(b *block) {
	var save, restore strings.Builder
	b.assigned = slices.DeleteFunc(b.assigned, func(name string) bool { return slices.Contains(b.targets, name) })
	slices.Sort(b.assigned)
	for _, name := range slices.Compact(b.assigned) {
		save.WriteString(tag("set t%d%s = %s", b.place, name, name))
		restore.WriteString(tag("set %s = t%d%s", name, b.place, name))
	}
	r.out[b.slot-1] = save.String() + r.out[b.slot-1]
	r.out[b.slot] += restore.String()
}

// targets reads the variables on the left of = or in.
func (r *rewriter) targets() []string {
	inBrackets := r.accept("(")
	names := []string{variable(r.name())}
	for r.accept(",") {
		names = append(names, variable(r.name()))
	}
	if inBrackets {
		r.expect(")")
	}
	return names
}

// assignment returns the code that gives a value to a variable, or its items to several.
func assignment(names []string, value string) string {
	if len(names) == 1 {
		return assignOne(names[0], value)
	}
	var b strings.Builder
	b.WriteString(tag("set unpacked = unpack(%s,%d)", value, len(names)))
	for i, name := range names {
		b.WriteString(assignOne(name, fmt.Sprintf("unpacked[%d]", i)))
	}
	return b.String()
}

func assignOne(name, value string) string {
	if object, _, isMember := strings.Cut(name, "."); isMember {
		value = "store(" + object + "," + value + ")"
	}
	return tag("set %s = %s", name, value)
}

func (r *rewriter) loop() {
	names := r.targets()
	r.expect("in")
	source := r.tuple(r.or)
	items := r.hook("iterate", source).text
	plain := !slices.ContainsFunc(r.open, func(b *block) bool { return b.keyword != "if" })
	if r.accept("if") {
		plain = false
		kept, start := r.temporary().text, r.place
		condition := r.expression().text
		// In the condition, loop is that of the loop around this one.
		r.write(tag("set %s = []", kept), tag("set outerLoop = loop"), tag("for each in %s", items),
			tag("set loop = outerLoop"), assignment(names, "each"),
			pay(len(names)+(r.place-start)/tokensPerStep, 0),
			tag("if %s", condition), printed(kept+".append(each) or ''"), tag("endif"), tag("endfor"))
		items = kept
	}
	switch len(names) {
	case 1:
		r.write(tag("for %s in %s", names[0], items))
		b := r.begin("for", tag("endfor"))
		b.targets = names
		if plain {
			b.plainly = tag("for %s in beginLoop(%s)", names[0], source.text)
		}
	case 2:
		r.write(tag("for %s, %s in unpackEach(%s)", names[0], names[1], items))
		r.begin("for", tag("endfor")).targets = names
	default:
		r.write(tag("for each in %s", items))
		r.begin("for", tag("endfor"))
		r.write(assignment(names, "each"))
	}
}

// scope returns the innermost block with variables of its own, or an empty one.
func (r *rewriter) scope() *block {
	for _, b := range slices.Backward(r.open) {
		if b.keyword == "for" && !b.hasElse || b.keyword == "macro" || b.keyword == "call" {
			return b
		}
	}
	return &block{}
}

func (r *rewriter) jump(keyword string) {
	if r.scope().keyword != "for" {
		r.fail("“" + keyword + "” is outside a loop")
	}
	r.scope().plainly = ""
	r.write(tag("%s", keyword))
}

// noteLoopVariable notes that the innermost loop's turns know their place.
func (r *rewriter) noteLoopVariable() {
	for _, b := range slices.Backward(r.open) {
		if b.keyword == "for" && !b.hasElse {
			b.plainly = ""
			return
		}
	}
}

// noteAssigned notes variables that the innermost loop has to forget after each turn.
func (r *rewriter) noteAssigned(names ...string) {
	scope := r.scope()
	scope.assigned = append(scope.assigned, names...)
}

func (r *rewriter) set() {
	names := r.targets()
	if names[0] == "loop" {
		r.noteLoopVariable()
	}
	if r.accept(".") {
		names[0] += "." + r.name()
	} else {
		r.noteAssigned(names...)
	}
	if r.accept("=") {
		r.write(assignment(names, r.tuple(r.expression).text))
		return
	}
	text := r.temporary()
	r.write(tag("set %s", text.text))
	r.begin("set", tag("endset")+assignment(names, r.filtered(text).text))
}

// parameters reads a list of them, after its opening bracket. It returns their
// names, and code that gives them their defaults.
func (r *rewriter) parameters() (names, defaults string) {
	var b strings.Builder
	all := r.items(")", func() code {
		name := variable(r.name())
		if r.accept("=") {
			b.WriteString(tag("if %s is undefined", name) + tag("set %s = %s", name, r.expression().text) + tag("endif"))
		}
		return code{text: name}
	})
	return list(all).text, b.String()
}

// beginMacro opens a block that is run by a call, and reads its parameters.
func (r *rewriter) beginMacro(keyword string) (b *block, names string) {
	if r.scope().keyword != "" { // it can keep the variables of each turn or call alive
		r.write(pay(0, itemBytes*r.place/tokensPerVariable))
	}
	r.write("") // for the opening tag
	b = r.begin(keyword, tag("end%s", keyword))
	b.outerDeepest, r.deepest = r.deepest, len(r.open)
	if r.accept("(") {
		var defaults string
		names, defaults = r.parameters()
		r.write(defaults)
	}
	return b, names
}

func (r *rewriter) macro() {
	name := variable(r.name())
	r.noteAssigned(name)
	b, names := r.beginMacro("macro")
	r.out[b.slot-1] = tag("macro %s(%s)", name, names)
}

func (r *rewriter) call() {
	b, names := r.beginMacro("call")
	arguments, isCall := strings.CutPrefix(r.expression().text, "invoke")
	if !isCall {
		r.fail("“call” needs a macro and its arguments")
	}
	r.out[b.slot-1] = tag("call(%s) printInvoked%s", names, arguments)
	b.outerDeepest = max(b.outerDeepest, r.deepest)
}
