package chat

import (
	"fmt"
	"slices"
	"strings"
)

// code is an expression as the library gets it, and how deeply it nests.
type code struct {
	text  string
	depth int
	// lengthOf is the value whose length this is, if it is one.
	lengthOf *code
}

var noneCode = code{text: "none"}

// quote returns the code of a string.
func quote(s string) code {
	s = strings.ReplaceAll(s, `\`, `\\`)
	return code{text: "'" + strings.ReplaceAll(s, "'", `\'`) + "'"}
}

// isShortText reports whether c is a string that is compared at no cost to speak of.
func (c code) isShortText() bool {
	return c.depth == 0 && len(c.text) <= shortText && strings.HasPrefix(c.text, "'")
}

// variable returns the library's name for one of the template's. No template
// can spell the name of a hook, so none can call or replace one.
func variable(name string) string {
	if name == "loop" || name == "caller" {
		return name // the library sets these
	}
	return "v_" + name
}

// compose puts codes into a format that has %s for each.
func (r *rewriter) compose(format string, parts ...code) code {
	texts := make([]any, len(parts))
	depth := 0
	for i, part := range parts {
		texts[i] = part.text
		depth = max(depth, part.depth)
	}
	if depth >= deepestExpression {
		r.fail("an expression is nested too deeply")
	}
	r.deepest = max(r.deepest, depth+len(r.open))
	return code{text: fmt.Sprintf(format, texts...), depth: depth + 1}
}

// list returns codes with commas between them.
func list(items []code) code {
	texts := make([]string, len(items))
	depth := 0
	for i, item := range items {
		texts[i] = item.text
		depth = max(depth, item.depth)
	}
	return code{text: strings.Join(texts, ","), depth: depth}
}

// hook returns a call of one of the functions that [run.hooks] provides.
func (r *rewriter) hook(name string, arguments ...code) code {
	return r.compose(name+"(%s)", list(arguments))
}

// The methods below follow Jinja's grammar, from the loosest operator to the
// tightest. A hook is slow, so they leave to the library a few common operations
// that it gets right and that take constant time.

// tuple reads expressions with commas between them, or just one.
func (r *rewriter) tuple(item func() code) code {
	first := item()
	if !r.at(",") {
		return first
	}
	items := []code{first}
	for r.accept(",") && r.peek().kind != endToken && !r.at(")") {
		items = append(items, item())
	}
	return r.hook("tuple", items...)
}

func (r *rewriter) expression() code {
	defer r.nest()()
	value := r.or()
	for r.accept("if") {
		condition := r.or()
		if r.accept("else") {
			return r.compose("(%s if %s else %s)", value, condition, r.expression())
		}
		value = r.compose("(%s if %s)", value, condition)
	}
	return value
}

// nest bounds the rewriter's own recursion. It returns the way back out.
func (r *rewriter) nest() func() {
	r.nesting++
	if r.nesting > deepestNesting {
		r.fail("an expression is nested too deeply")
	}
	return func() { r.nesting-- }
}

func (r *rewriter) or() code {
	value := r.and()
	for r.accept("or") {
		value = r.compose("(%s or %s)", value, r.and())
	}
	return value
}

func (r *rewriter) and() code {
	value := r.not()
	for r.accept("and") {
		value = r.compose("(%s and %s)", value, r.not())
	}
	return value
}

func (r *rewriter) not() code {
	if !r.accept("not") {
		return r.comparison()
	}
	defer r.nest()()
	return r.compose("(not %s)", r.not())
}

// comparison reads a < b < c as one call, with the operators between the operands.
func (r *rewriter) comparison() code {
	chain := []code{r.arithmetic(0)}
	for {
		switch {
		case r.at("==", "!=", "<", "<=", ">", ">=", "in"):
			chain = append(chain, quote(r.next().text), r.arithmetic(0))
		case r.accept("not"):
			r.expect("in")
			chain = append(chain, quote("not in"), r.arithmetic(0))
		case len(chain) == 1:
			return chain[0]
		case len(chain) == 3 && chain[1] == quote("==") && chain[2].isShortText():
			return r.compose("(%s == %s)", chain[0], chain[2])
		case len(chain) == 3 && chain[0].lengthOf != nil && chain[1] == quote(">") && chain[2].text == "0":
			return r.hook("hasItems", *chain[0].lengthOf)
		default:
			return r.hook("compare", chain...)
		}
	}
}

var operatorsByLevel = [...][]string{{"+", "-"}, {"~"}, {"*", "/", "//", "%"}, {"**"}}

// arithmetic reads a + b + c as one call, so that a long sum does not nest.
func (r *rewriter) arithmetic(level int) code {
	if level == len(operatorsByLevel) {
		return r.filtered(r.signed())
	}
	chain := []code{r.arithmetic(level + 1)}
	for r.at(operatorsByLevel[level]...) {
		chain = append(chain, quote(r.next().text), r.arithmetic(level+1))
	}
	if len(chain) == 1 {
		return chain[0]
	}
	return r.hook("operate", chain...)
}

func (r *rewriter) signed() code {
	if !r.at("-", "+") {
		return r.postfix(r.primary())
	}
	defer r.nest()()
	return r.hook("operate", code{text: "0"}, quote(r.next().text), r.signed())
}

func (r *rewriter) filtered(value code) code {
	for {
		switch {
		case r.accept("|"):
			value = r.filter(value)
		case r.accept("is"):
			value = r.test(value)
		default:
			return value
		}
	}
}

func (r *rewriter) filter(value code) code {
	arguments := []code{quote(r.name()), value}
	if r.accept("(") {
		arguments = append(arguments, r.arguments()...)
	}
	result := r.hook("filter", arguments...)
	if len(arguments) == 2 && arguments[0] == quote("length") {
		result.lengthOf = &value
	}
	return result
}

func (r *rewriter) test(value code) code {
	negated := r.accept("not")
	name := r.name()
	arguments := []code{quote(name), value}
	kind := r.peek().kind
	switch {
	case r.accept("("):
		arguments = append(arguments, r.arguments()...)
	case r.at("else", "or", "and", "if"):
	case kind == nameToken || kind == numberToken || kind == stringToken || r.at("[", "{"):
		arguments = append(arguments, r.postfix(r.primary()))
	}
	result := r.hook("test", arguments...)
	switch {
	case len(arguments) == 2 && libraryTests(name):
		result = r.compose("(%s is "+name+")", value)
	case len(arguments) == 2 && (name == "iterable" || name == "sequence"):
		result = r.hook("isKind", arguments...)
	}
	if negated {
		return r.compose("(not %s)", result)
	}
	return result
}

func (r *rewriter) postfix(value code) code {
	for {
		switch {
		case r.accept("."):
			value = r.attribute(value)
		case r.accept("["):
			value = r.subscript(value)
		case r.accept("("):
			value = r.hook("invoke", append([]code{value}, r.arguments()...)...)
		default:
			return value
		}
	}
}

func (r *rewriter) attribute(value code) code {
	if r.peek().kind == numberToken {
		return r.hook("item", value, code{text: r.next().text})
	}
	name := r.name()
	if value.text == "loop" && (name == "first" || name == "last") {
		return code{text: "loop." + name}
	}
	return r.lookUp("attribute", value, quote(name))
}

// lookUp returns a call of the hook for an attribute or a subscript. Templates
// mostly take a fixed key of an object, which the library does faster and right.
func (r *rewriter) lookUp(hook string, value, key code) code {
	hooked := r.hook(hook, value, key)
	isVariable := value.depth == 0 && strings.HasPrefix(value.text, variable(""))
	if !isVariable || !key.isShortText() || isDictMethod(strings.Trim(key.text, "'")) {
		return hooked
	}
	return r.compose("(%s[%s] if %s is mapping else %s)", value, key, value, hooked)
}

func (r *rewriter) subscript(value code) code {
	bounds := []code{noneCode, noneCode, noneCode}
	colons := 0
	for {
		if !r.at(":", "]") {
			bounds[colons] = r.expression()
		}
		if colons == 2 || !r.accept(":") {
			break
		}
		colons++
	}
	r.expect("]")
	if colons == 0 {
		return r.lookUp("item", value, bounds[0])
	}
	return r.hook("slice", slices.Insert(bounds, 0, value)...)
}

// items calls read for each item of a list with commas, and takes its closer.
func (r *rewriter) items(closer string, read func() code) []code {
	var items []code
	for !r.at(closer) {
		items = append(items, read())
		if !r.accept(",") {
			break
		}
	}
	r.expect(closer)
	return items
}

func (r *rewriter) arguments() []code {
	return r.items(")", func() code {
		if r.peek().kind != nameToken || !r.followedBy("=") {
			return r.expression()
		}
		name := code{text: variable(r.name())}
		r.expect("=")
		return r.compose("%s=%s", name, r.expression())
	})
}

func (r *rewriter) primary() code {
	switch {
	case r.peek().kind == stringToken:
		var joined strings.Builder
		for r.peek().kind == stringToken {
			joined.WriteString(r.next().text)
		}
		return quote(joined.String())
	case r.peek().kind == numberToken, r.at("true", "True", "false", "False", "none", "None"):
		return code{text: r.next().text}
	case r.accept("("):
		if r.accept(")") {
			return r.hook("tuple")
		}
		value := r.tuple(r.expression)
		r.expect(")")
		return value
	case r.accept("["):
		return r.hook("list", r.items("]", r.expression)...)
	case r.accept("{"):
		return r.hook("mapping", r.items("}", r.keyAndValue)...)
	}
	if r.at("loop") {
		r.noteLoopVariable()
	}
	return code{text: variable(r.name())}
}

func (r *rewriter) keyAndValue() code {
	key := r.expression()
	r.expect(":")
	return list([]code{key, r.expression()})
}
