package chat

// This file holds the operations in which version 1.8 of the library differs
// from Jinja2, written as Python does them. The differences change a prompt
// without an error:
//
//   - a string subscript on a list or string gives item 0;
//   - a key named "items" hides the method;
//   - tojson with an indent sorts keys and escapes HTML;
//   - dicts, lists, floats and None are printed in other ways;
//   - dictsort heeds case, map ignores its filter, and a string is no sequence;
//   - an operation on the wrong kind of value gives a result, where Jinja2 fails.
//
// What is not here fails by name, so that it cannot give a wrong count. When the
// library agrees with Jinja2 and can be bounded, this file can go.

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ardanlabs/jinja"

	"tare/internal/jsontree"
)

// Kinds of value.

// longInteger holds a whole number that the library has no room for, as the
// name of a function. It can be printed, but not calculated with.
func longInteger(digits string) value {
	return jinja.NewCallable(digits, func([]value, map[string]value) (value, error) {
		failf("it calls a number as a function")
		return jinja.Undefined(), nil
	})
}

func isLongInteger(v value) bool {
	return v.IsCallable() && strings.IndexAny(v.AsCallable().Name, "-0123456789") == 0
}

func isNumeric(v value) bool { return v.IsNumber() || v.IsBool() }

func isAbsent(v value) bool { return v.IsUndefined() || v.IsNone() }

func kindOf(v value) string {
	switch {
	case v.IsUndefined():
		return "a missing value"
	case v.IsNone():
		return "null"
	case v.IsBool():
		return "true or false"
	case v.IsNumber() || isLongInteger(v):
		return "a number"
	case v.IsString():
		return "text"
	case v.IsList():
		return "a list"
	case v.IsDict():
		return "an object"
	}
	return "a function"
}

// whole returns a whole number, or fallback for an absent one.
func whole(v value, fallback int) int {
	switch {
	case isAbsent(v):
		return fallback
	case v.IsInt():
		return int(v.AsInt())
	case !v.IsBool():
		failf("it uses %s as a whole number", kindOf(v))
	case v.AsBool():
		return 1
	}
	return 0
}

func float(v value) float64 {
	if v.IsFloat() {
		return v.AsFloat()
	}
	return float64(whole(v, 0))
}

func integer(n int) value { return jinja.NewInt(int64(n)) }

func (r *run) tuple(items ...value) value {
	r.allocateItems(1)
	v := jinja.NewList(items)
	r.tuples = append(r.tuples, v.AsList())
	return v
}

func (r *run) isTuple(list *jinja.List) bool {
	for _, tuple := range r.tuples {
		r.tupleSet[tuple] = true
	}
	r.tuples = nil
	return r.tupleSet[list]
}

func (r *run) texts(all []string) []value {
	r.allocateItems(len(all))
	items := make([]value, len(all))
	for i, text := range all {
		items[i] = jinja.NewString(text)
	}
	return items
}

// iterate returns the items that a loop over v goes through. They must not be changed.
func (r *run) iterate(v value) []value {
	switch {
	case v.IsList():
		r.step(v.AsList().Len())
		return v.AsList().Items
	case v.IsDict():
		return r.texts(v.AsDict().Keys)
	case v.IsString():
		r.allocateItems(len(v.AsString()))
		return r.texts(strings.Split(v.AsString(), ""))
	case !v.IsUndefined():
		failf("it loops over %s", kindOf(v))
	}
	return nil
}

// copyOf is iterate for items that may be changed.
func (r *run) copyOf(v value) []value {
	items := r.iterate(v)
	r.allocateItems(len(items))
	return slices.Clone(items)
}

func (r *run) pairs(v value) []value {
	if !v.IsDict() {
		failf("it takes %s for an object", kindOf(v))
	}
	dict := v.AsDict()
	pairs := make([]value, len(dict.Keys))
	for i, key := range dict.Keys {
		pairs[i] = r.tuple(jinja.NewString(r.read(key)), dict.Data[key])
	}
	return pairs
}

// Printing.

// text is Python's str.
func (r *run) text(v value) string {
	switch {
	case v.IsString():
		return v.AsString()
	case v.IsUndefined():
		return ""
	}
	r.notice(v)
	p := printer{run: r, comma: ", ", colon: ": "}
	p.value(v, 0)
	return string(p.out)
}

// toJSON is Python's json.dumps, with the arguments that transformers passes on.
func (r *run) toJSON(v value, a arguments) value {
	p := printer{run: r, json: true, comma: ", ", colon: ": "}
	p.ascii = a.get(0, "ensure_ascii").IsTruthy()
	p.sorted = a.get(3, "sort_keys").IsTruthy()
	if indent := a.get(1, "indent"); !isAbsent(indent) {
		p.lines, p.indent, p.comma = true, r.indentation(indent), ","
	}
	if separators := a.get(2, "separators"); !isAbsent(separators) {
		both := r.unpack(separators, 2).AsList().Items
		p.comma, p.colon = r.text(both[0]), r.text(both[1])
	}
	p.value(v, 0)
	return jinja.NewString(string(p.out))
}

func (r *run) indentation(width value) string {
	if width.IsString() {
		return width.AsString()
	}
	return r.repeat(" ", whole(width, 4))
}

// printer writes a value as JSON, or as Python's repr does.
type printer struct {
	*run
	out                        []byte
	json, ascii, sorted, lines bool
	comma, colon, indent       string
}

func (p *printer) write(text string) {
	p.allocate(len(text), 1)
	p.out = append(p.out, text...)
}

func (p *printer) either(json, python string) {
	if p.json {
		p.write(json)
	} else {
		p.write(python)
	}
}

func (p *printer) value(v value, level int) {
	p.step(1)
	switch {
	case v.IsString():
		p.quoted(v.AsString())
	case v.IsDict():
		p.dict(v.AsDict(), level)
	case v.IsList():
		p.list(v.AsList(), level)
	case v.IsNone():
		p.either("null", "None")
	case v.IsBool():
		p.either(strconv.FormatBool(v.AsBool()), v.String())
	case v.IsInt():
		p.write(strconv.FormatInt(v.AsInt(), 10))
	case v.IsFloat():
		p.float(v.AsFloat())
	case isLongInteger(v):
		p.write(v.AsCallable().Name)
	case v.IsUndefined() && !p.json:
		p.write("Undefined")
	default:
		failf("it prints %s", kindOf(v))
	}
}

func (p *printer) dict(dict *jinja.Dict, level int) {
	keys := dict.Keys
	if p.sorted {
		keys = slices.Sorted(slices.Values(keys))
	}
	p.container("{", "}", len(keys), level, func(i int) {
		p.quoted(keys[i])
		p.write(p.colon)
		p.value(dict.Data[keys[i]], level+1)
	})
}

func (p *printer) list(list *jinja.List, level int) {
	opener, closer := "[", "]"
	if !p.json && p.isTuple(list) {
		opener, closer = "(", ")"
		if list.Len() == 1 {
			closer = ",)"
		}
	}
	p.container(opener, closer, list.Len(), level, func(i int) { p.value(list.Items[i], level+1) })
}

func (p *printer) container(opener, closer string, count, level int, item func(int)) {
	p.descend(2)
	p.write(opener)
	for i := range count {
		if i > 0 {
			p.write(p.comma)
		}
		p.newLine(level + 1)
		item(i)
	}
	if count > 0 {
		p.newLine(level)
	}
	p.write(closer)
	p.descend(-2)
}

func (p *printer) newLine(level int) {
	if p.lines {
		p.write("\n")
		p.write(p.repeat(p.indent, level))
	}
}

func (p *printer) float(f float64) {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		p.either("NaN", "nan")
	case math.IsInf(f, 1):
		p.either("Infinity", "inf")
	case math.IsInf(f, -1):
		p.either("-Infinity", "-inf")
	case size >= 1e16 || size < 1e-4 && size != 0:
		p.write(strconv.FormatFloat(f, 'e', -1, 64))
	case f == math.Trunc(f):
		p.write(strconv.FormatFloat(f, 'f', 1, 64))
	default:
		p.write(strconv.FormatFloat(f, 'f', -1, 64))
	}
}

func (p *printer) quoted(text string) {
	before := len(p.out)
	switch {
	case !p.json:
		p.out = appendRepr(p.out, text)
	case p.ascii:
		p.out = appendASCII(p.out, string(jsontree.AppendQuoted(nil, text)))
	default:
		p.out = jsontree.AppendQuoted(p.out, text)
	}
	p.allocate(len(p.out)-before, 1)
}

func appendEscape(b []byte, letter byte, r rune, digits int) []byte {
	hex := strconv.FormatInt(int64(r), 16)
	b = append(b, '\\', letter)
	return append(b, strings.Repeat("0", digits-len(hex))+hex...)
}

func appendASCII(b []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r <= '~':
			b = append(b, byte(r))
		case r <= 0xFFFF:
			b = appendEscape(b, 'u', r, 4)
		default:
			high, low := utf16.EncodeRune(r)
			b = appendEscape(appendEscape(b, 'u', high, 4), 'u', low, 4)
		}
	}
	return b
}

func appendRepr(b []byte, text string) []byte {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	b = append(b, byte(quote))
	for _, r := range text {
		control := strings.IndexRune("\n\r\t", r)
		switch {
		case r == quote || r == '\\':
			b = append(b, '\\', byte(r))
		case control >= 0:
			b = append(b, '\\', "nrt"[control])
		case unicode.IsPrint(r):
			b = utf8.AppendRune(b, r)
		case r <= 0xFF:
			b = appendEscape(b, 'x', r, 2)
		case r <= 0xFFFF:
			b = appendEscape(b, 'u', r, 4)
		default:
			b = appendEscape(b, 'U', r, 8)
		}
	}
	return append(b, byte(quote))
}

// Attributes and subscripts.

// attribute is v.name: a method if there is one, or else a member.
func (r *run) attribute(v value, name string) value {
	if method := r.method(v, name); method != nil {
		r.allocate(1, itemBytes)
		return r.function(method)
	}
	return member(v, name)
}

// item is v[key]: a member or element if there is one, or else a method.
func (r *run) item(v, key value) value {
	if key.IsString() {
		found := member(v, r.read(key.AsString()))
		if found.IsUndefined() {
			return r.attribute(v, key.AsString())
		}
		return found
	}
	if v.IsDict() || v.IsUndefined() {
		return member(v, r.text(key))
	}
	var items []value
	switch {
	case !key.IsInt():
	case v.IsList():
		items = v.AsList().Items
	case v.IsString():
		items = r.iterate(v)
	}
	if len(items) == 0 {
		return jinja.Undefined()
	}
	i := whole(key, 0)
	if i < 0 {
		i += len(items)
	}
	if i < 0 || i >= len(items) {
		return jinja.Undefined()
	}
	return items[i]
}

func member(v value, name string) value {
	if v.IsUndefined() {
		failf("it looks for “%s” in a missing value", name)
	}
	if !v.IsDict() {
		return jinja.Undefined()
	}
	return v.AsDict().Data[name]
}

// path follows an attribute such as "function.name".
func (r *run) path(v, attribute value) value {
	if isAbsent(attribute) {
		return v
	}
	if attribute.IsInt() {
		return r.item(v, attribute)
	}
	for name := range strings.SplitSeq(r.read(r.text(attribute)), ".") {
		r.step(1)
		index, err := strconv.Atoi(name)
		if err == nil {
			v = r.item(v, integer(index))
		} else {
			v = r.item(v, jinja.NewString(name))
		}
	}
	return v
}

func (r *run) slice(v, start, end, stride value) value {
	switch {
	case v.IsString():
		r.allocate(len(v.AsString()), 4)
		return jinja.NewString(string(sliceOf([]rune(v.AsString()), start, end, stride)))
	case !v.IsList():
		failf("it takes a part of %s", kindOf(v))
	}
	r.allocateItems(v.AsList().Len())
	return jinja.NewList(sliceOf(v.AsList().Items, start, end, stride))
}

func sliceOf[T any](items []T, start, end, stride value) []T {
	by := max(-len(items)-1, min(whole(stride, 1), len(items)+1))
	if by == 0 {
		failf("it counts in steps of 0")
	}
	least, most := 0, len(items)
	from, to := least, most
	if by < 0 {
		least, most = -1, len(items)-1
		from, to = most, least
	}
	place := func(bound value, fallback int) int {
		i := whole(bound, fallback)
		if i < 0 && !isAbsent(bound) {
			i += len(items)
		}
		return max(least, min(i, most))
	}
	from, to = place(start, from), place(end, to)
	var part []T
	for i := from; by > 0 && i < to || by < 0 && i > to; i += by {
		part = append(part, items[i])
	}
	return part
}

// Methods.

// method returns nil if v has none of that name.
func (r *run) method(v value, name string) func(arguments) value {
	switch {
	case v.IsString():
		return r.stringMethod(v.AsString(), name)
	case v.IsDict():
		return r.dictMethod(v, name)
	case v.IsList():
		return r.listMethod(v, name)
	}
	return nil
}

func isDictMethod(name string) bool { return new(run).dictMethod(jinja.NewDict(), name) != nil }

func (r *run) dictMethod(v value, name string) func(arguments) value {
	dict := v.AsDict()
	switch name {
	case "items":
		return func(arguments) value { return jinja.NewList(r.pairs(v)) }
	case "keys":
		return func(arguments) value { return jinja.NewList(r.iterate(v)) }
	case "values":
		return func(arguments) value {
			return r.mapped(v, func(key value) value { return r.item(v, key) })
		}
	case "get":
		return func(a arguments) value {
			found, ok := dict.Get(r.read(r.text(a.get(0, "key"))))
			switch {
			case ok:
				return found
			case len(a.positional) > 1:
				return a.positional[1]
			}
			return jinja.None()
		}
	case "update":
		return func(a arguments) value {
			r.watch.changes(v)
			r.update(dict, a)
			return jinja.None()
		}
	}
	return nil
}

func (r *run) update(dict *jinja.Dict, a arguments) {
	r.allocateItems(dictItems + len(a.named))
	if len(a.positional) > 0 {
		for _, pair := range r.pairs(a.positional[0]) {
			dict.Set(pair.AsList().Get(0).AsString(), pair.AsList().Get(1))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.named)) {
		dict.Set(strings.TrimPrefix(name, variable("")), a.named[name])
	}
}

func (r *run) listMethod(v value, name string) func(arguments) value {
	list := v.AsList()
	switch name {
	case "append":
		return func(a arguments) value {
			r.watch.changes(v)
			r.allocateItems(1)
			list.Append(a.get(0, ""))
			return jinja.None()
		}
	case "pop":
		return func(a arguments) value {
			r.watch.changes(v)
			items := r.copyOf(v)
			i := whole(a.get(0, ""), -1)
			if i < 0 {
				i += len(items)
			}
			if i < 0 || i >= len(items) {
				failf("it takes an item that a list does not have")
			}
			taken := items[i]
			list.Items = slices.Delete(items, i, i+1)
			return taken
		}
	}
	return nil
}

func (r *run) stringMethod(s, name string) func(arguments) value {
	switch name {
	case "strip", "lstrip", "rstrip":
		return func(a arguments) value { return jinja.NewString(r.strip(s, name, a.get(0, "chars"))) }
	case "lower", "upper", "capitalize", "title":
		return func(arguments) value { return jinja.NewString(r.recase(s, name)) }
	case "replace":
		return func(a arguments) value { return r.filter(name, jinja.NewString(s), a) }
	case "startswith":
		return func(a arguments) value { return r.hasAny(s, a.get(0, ""), strings.HasPrefix) }
	case "endswith":
		return func(a arguments) value { return r.hasAny(s, a.get(0, ""), strings.HasSuffix) }
	case "split":
		return func(a arguments) value { return r.split(s, a.get(0, "sep"), whole(a.get(1, "maxsplit"), -1)) }
	case "join":
		return func(a arguments) value { return r.join(r.iterate(a.get(0, "")), s) }
	case "format":
		return func(a arguments) value { return r.format(s, a.positional) }
	}
	return nil
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

func (r *run) strip(s, method string, characters value) string {
	strips := isSpace
	if !isAbsent(characters) {
		set := r.text(characters)
		strips = func(c rune) bool { return strings.ContainsRune(r.read(set), c) }
	}
	r.read(s)
	if method != "rstrip" {
		s = strings.TrimLeftFunc(s, strips)
	}
	if method != "lstrip" {
		s = strings.TrimRightFunc(s, strips)
	}
	return s
}

func (r *run) recase(s, how string) string {
	r.allocate(len(s), 2)
	switch how {
	case "lower":
		return strings.ToLower(s)
	case "upper":
		return strings.ToUpper(strings.ReplaceAll(s, "ß", "SS"))
	}
	starts := true
	return strings.Map(func(c rune) rune {
		changed := unicode.ToLower(c)
		if starts {
			changed = unicode.ToTitle(c)
		}
		starts = how == "title" && !unicode.IsLetter(c) ||
			how == "title filter" && (isSpace(c) || strings.ContainsRune("-({[<", c))
		return changed
	}, s)
}

func (r *run) replace(s, old, with string, most int) string {
	count := strings.Count(r.read(s), r.read(old))
	r.allocate(count, len(with))
	r.allocate(len(s), 1)
	return strings.Replace(s, old, with, most)
}

func (r *run) repeat(s string, count int) string {
	r.allocate(max(count, 0), len(s))
	return strings.Repeat(s, max(count, 0))
}

func (r *run) hasAny(s string, affixes value, has func(s, affix string) bool) value {
	all := []value{affixes}
	if affixes.IsList() {
		all = r.iterate(affixes)
	}
	return jinja.NewBool(slices.ContainsFunc(all, func(affix value) bool { return has(s, r.read(r.text(affix))) }))
}

func (r *run) split(s string, separator value, most int) value {
	r.allocate(len(s), 1)
	if isAbsent(separator) && most < 0 {
		return jinja.NewList(r.texts(strings.FieldsFunc(s, isSpace)))
	}
	if !separator.IsString() || separator.AsString() == "" {
		failf("Tare cannot split text in the way that it asks")
	}
	pieces := strings.Count(s, r.read(separator.AsString())) + 1
	if most >= 0 {
		pieces = min(pieces-1, most) + 1
	}
	r.allocateItems(pieces)
	return jinja.NewList(r.texts(strings.SplitN(s, separator.AsString(), pieces)))
}

func (r *run) join(items []value, separator string) value {
	r.allocate(len(items), len(separator))
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = r.text(item)
		r.allocate(len(texts[i]), 1)
	}
	return jinja.NewString(strings.Join(texts, separator))
}

// format fills in {} and nothing else.
func (r *run) format(s string, values []value) value {
	var pieces []value
	for piece := range strings.SplitSeq(r.read(s), "{}") {
		if strings.ContainsAny(piece, "{}") || len(pieces)/2 > len(values) {
			failf("Tare cannot format text in the way that it asks")
		}
		pieces = append(pieces, jinja.NewString(piece), arguments{positional: values}.get(len(pieces)/2, ""))
	}
	return r.join(pieces[:len(pieces)-1], "")
}

// Operators.

func (r *run) operate(left value, operator string, right value) value {
	switch {
	case operator == "~", operator == "+" && left.IsString() && right.IsString():
		return jinja.NewString(r.concat(r.text(left), r.text(right)))
	case operator == "+" && left.IsList() && right.IsList():
		return jinja.NewList(append(r.copyOf(left), r.copyOf(right)...))
	case isNumeric(left) && isNumeric(right):
		r.notice(left)
		r.notice(right)
		return calculate(left, operator, right)
	case operator == "*" && left.IsInt() && (right.IsString() || right.IsList()):
		return r.operate(right, operator, left)
	case operator == "*" && left.IsString() && right.IsInt():
		return jinja.NewString(r.repeat(left.AsString(), whole(right, 0)))
	case operator == "*" && left.IsList() && right.IsInt():
		count := max(whole(right, 0), 0)
		r.allocate(count, itemBytes*(1+left.AsList().Len()))
		return jinja.NewList(slices.Repeat(left.AsList().Items, count))
	}
	failf("it puts “%s” between %s and %s", operator, kindOf(left), kindOf(right))
	return jinja.Undefined()
}

// calculate works in floats, which hold whole numbers exactly up to a bound.
func calculate(left value, operator string, right value) value {
	const mostWhole = 1 << 53
	a, b := float(left), float(right)
	if b == 0 && (operator == "/" || operator == "//" || operator == "%") {
		failf("it divides by 0")
	}
	var result float64
	switch operator {
	case "+":
		result = a + b
	case "-":
		result = a - b
	case "*":
		result = a * b
	case "/":
		result = a / b
	case "//":
		result = math.Floor(a / b)
	case "%":
		result = a - b*math.Floor(a/b)
	case "**":
		result = math.Pow(a, b)
	}
	if left.IsFloat() || right.IsFloat() || operator == "/" || operator == "**" && b < 0 {
		return jinja.NewFloat(result)
	}
	if math.Abs(result) > mostWhole {
		failf("%w: its numbers grow too large", ErrRunaway)
	}
	return jinja.NewInt(int64(result))
}

func (r *run) compare(left value, operator string, right value) bool {
	if left.IsTruthy() && right.IsTruthy() {
		r.notice(left)
		r.notice(right)
	}
	switch operator {
	case "==":
		return r.equal(left, right)
	case "!=":
		return !r.equal(left, right)
	case "in":
		return r.contains(right, left)
	case "not in":
		return !r.contains(right, left)
	case "<":
		return r.order(left, right) < 0
	case "<=":
		return r.order(left, right) <= 0
	case ">":
		return r.order(left, right) > 0
	}
	return r.order(left, right) >= 0
}

func (r *run) equal(a, b value) bool {
	r.step(1)
	switch {
	case a.IsString() && b.IsString():
		return len(a.AsString()) == len(b.AsString()) && r.read(a.AsString()) == b.AsString()
	case isNumeric(a) && isNumeric(b):
		return float(a) == float(b)
	case isLongInteger(a) && isLongInteger(b):
		return r.read(a.AsCallable().Name) == b.AsCallable().Name
	case a.IsList() && b.IsList():
		r.descend(2)
		defer r.descend(-2)
		return slices.EqualFunc(a.AsList().Items, b.AsList().Items, r.equal)
	case a.IsDict() && b.IsDict():
		r.descend(2)
		defer r.descend(-2)
		for _, key := range a.AsDict().Keys {
			r.step(1 + len(key)/bytesPerStep)
		}
		return maps.EqualFunc(a.AsDict().Data, b.AsDict().Data, r.equal)
	}
	return a.Equals(b)
}

func (r *run) order(a, b value) int {
	r.step(1)
	switch {
	case a.IsString() && b.IsString():
		return strings.Compare(r.read(a.AsString()), b.AsString())
	case !isNumeric(a) || !isNumeric(b):
		failf("it compares %s with %s", kindOf(a), kindOf(b))
	}
	return cmp.Compare(float(a), float(b))
}

func (r *run) contains(container, v value) bool {
	switch {
	case container.IsDict():
		return v.IsString() && container.AsDict().Has(r.read(v.AsString()))
	case container.IsString() && v.IsString():
		return strings.Contains(r.read(container.AsString()), v.AsString())
	case !container.IsList() && !container.IsUndefined():
		failf("it looks for %s in %s", kindOf(v), kindOf(container))
	}
	return slices.ContainsFunc(r.iterate(container), func(item value) bool { return r.equal(item, v) })
}

// Tests.

// libraryTests reports whether the library gets a test right.
func libraryTests(name string) bool {
	return slices.Contains([]string{"defined", "undefined", "none", "string", "mapping", "boolean"}, name)
}

func (r *run) test(name string, v, other value) bool {
	switch name {
	case "defined":
		return !v.IsUndefined()
	case "undefined":
		return v.IsUndefined()
	case "none":
		return v.IsNone()
	case "string":
		return v.IsString()
	case "mapping":
		return v.IsDict()
	case "iterable", "sequence":
		return v.IsList() || v.IsDict() || v.IsString() || v.IsUndefined()
	case "boolean":
		return v.IsBool()
	case "true", "false":
		return v.IsBool() && v.AsBool() == (name == "true")
	case "number":
		return isNumeric(v) || isLongInteger(v)
	case "integer":
		return v.IsInt() || isLongInteger(v)
	case "float":
		return v.IsFloat()
	case "callable":
		return v.IsCallable() && !isLongInteger(v)
	case "odd", "even":
		return r.operate(v, "%", integer(2)).IsTruthy() == (name == "odd")
	case "divisibleby":
		return !r.operate(v, "%", other).IsTruthy()
	case "sameas":
		return kindOf(v) == kindOf(other) && r.equal(v, other)
	case "==", "!=", "<", "<=", ">", ">=", "in":
		return r.compare(v, name, other)
	case "eq", "equalto":
		return r.compare(v, "==", other)
	case "ne":
		return r.compare(v, "!=", other)
	case "lt", "lessthan":
		return r.compare(v, "<", other)
	case "le":
		return r.compare(v, "<=", other)
	case "gt", "greaterthan":
		return r.compare(v, ">", other)
	case "ge":
		return r.compare(v, ">=", other)
	}
	failf("Tare does not know its test “%s”", name)
	return false
}

// Filters.

func (r *run) filter(name string, v value, a arguments) value {
	switch name {
	case "tojson":
		return r.toJSON(v, a)
	case "string", "safe":
		return jinja.NewString(r.text(v))
	case "trim":
		return jinja.NewString(r.strip(r.text(v), "strip", a.get(0, "chars")))
	case "lower", "upper", "capitalize":
		return jinja.NewString(r.recase(r.text(v), name))
	case "title":
		return jinja.NewString(r.recase(r.text(v), "title filter"))
	case "replace":
		old, with := r.text(a.get(0, "old")), r.text(a.get(1, "new"))
		return jinja.NewString(r.replace(r.text(v), old, with, whole(a.get(2, "count"), -1)))
	case "indent":
		return r.indent(r.text(v), a)
	case "default", "d":
		return withDefault(v, a)
	case "int":
		return r.toInteger(v)
	case "length", "count":
		return r.length(v)
	case "items":
		if v.IsUndefined() {
			return jinja.NewList(nil)
		}
		return jinja.NewList(r.pairs(v))
	}
	return r.listFilter(name, v, a)
}

func (r *run) listFilter(name string, v value, a arguments) value {
	switch name {
	case "list":
		return jinja.NewList(r.copyOf(v))
	case "first":
		return r.item(jinja.NewList(r.iterate(v)), integer(0))
	case "last":
		return r.item(jinja.NewList(r.iterate(v)), integer(-1))
	case "reverse":
		return r.slice(v, jinja.None(), jinja.None(), integer(-1))
	case "join":
		items := r.mapped(v, func(item value) value { return r.path(item, a.get(1, "attribute")) })
		return r.join(items.AsList().Items, r.text(a.get(0, "d")))
	case "sort":
		return r.sort(r.copyOf(v), a.get(2, "attribute"), a.get(1, "case_sensitive"), a.get(0, "reverse"))
	case "dictsort":
		by := integer(0)
		if r.text(a.get(1, "by")) == "value" {
			by = integer(1)
		}
		return r.sort(r.pairs(v), by, a.get(0, "case_sensitive"), a.get(2, "reverse"))
	case "min", "max":
		sorted := r.sort(r.copyOf(v), a.get(1, "attribute"), a.get(0, "case_sensitive"), jinja.NewBool(name == "max"))
		return r.item(sorted, integer(0))
	case "unique":
		return r.unique(v, a)
	case "map":
		return r.mapFilter(v, a)
	case "select", "reject":
		return r.selected(v, jinja.None(), a, name == "select")
	case "selectattr", "rejectattr":
		return r.selected(v, a.get(0, ""), a.from(1), name == "selectattr")
	}
	failf("Tare does not know its filter “%s”", name)
	return jinja.Undefined()
}

func withDefault(v value, a arguments) value {
	if !v.IsUndefined() && (v.IsTruthy() || !a.get(1, "boolean").IsTruthy()) {
		return v
	}
	if fallback := a.get(0, "default_value"); !fallback.IsUndefined() {
		return fallback
	}
	return jinja.NewString("")
}

func (r *run) toInteger(v value) value {
	if isNumeric(v) {
		return integer(int(float(v)))
	}
	f, _ := strconv.ParseFloat(strings.TrimSpace(r.read(r.text(v))), 64) // anything else is 0
	return integer(int(f))
}

func (r *run) length(v value) value {
	switch {
	case v.IsString():
		return integer(utf8.RuneCountInString(r.read(v.AsString())))
	case v.IsList():
		return integer(v.AsList().Len())
	case v.IsDict():
		return integer(v.AsDict().Len())
	case !v.IsUndefined():
		failf("it asks for the length of %s", kindOf(v))
	}
	return integer(0)
}

func (r *run) indent(s string, a arguments) value {
	margin := r.indentation(a.get(0, "width"))
	lines := r.split(r.replace(s, "\r\n", "\n", -1), jinja.NewString("\n"), -1).AsList().Items
	for i, line := range lines {
		indented := line.IsTruthy() || a.get(2, "blank").IsTruthy()
		if i == 0 {
			indented = a.get(1, "first").IsTruthy()
		}
		if indented {
			lines[i] = jinja.NewString(r.concat(margin, line.AsString()))
		}
	}
	return r.join(lines, "\n")
}

func (r *run) mapped(v value, change func(value) value) value {
	items := r.copyOf(v)
	for i, item := range items {
		items[i] = change(item)
	}
	return jinja.NewList(items)
}

func (r *run) mapFilter(v value, a arguments) value {
	if !v.IsTruthy() {
		return jinja.NewList(nil)
	}
	r.descend(macroDepth)
	defer r.descend(-macroDepth)
	return r.mapped(v, func(item value) value {
		if len(a.positional) > 0 {
			return r.filter(r.text(a.positional[0]), item, a.from(1))
		}
		found := r.path(item, a.get(0, "attribute"))
		if found.IsUndefined() {
			return a.get(0, "default")
		}
		return found
	})
}

func (r *run) selected(v, attribute value, a arguments, want bool) value {
	if !v.IsTruthy() {
		return jinja.NewList(nil)
	}
	return jinja.NewList(slices.DeleteFunc(r.copyOf(v), func(item value) bool {
		item = r.path(item, attribute)
		if len(a.positional) == 0 {
			return item.IsTruthy() != want
		}
		return r.test(r.text(a.positional[0]), item, a.get(1, "")) != want
	}))
}

// sortKey returns what an item is sorted or told apart by.
func (r *run) sortKey(item, attribute, heedCase value) value {
	key := r.path(item, attribute)
	if key.IsString() && !heedCase.IsTruthy() {
		return jinja.NewString(r.recase(key.AsString(), "lower"))
	}
	return key
}

func (r *run) sort(items []value, attribute, heedCase, reverse value) value {
	type keyed struct{ key, item value }
	all := make([]keyed, len(items))
	for i, item := range items {
		all[i] = keyed{key: r.sortKey(item, attribute, heedCase), item: item}
	}
	slices.SortStableFunc(all, func(a, b keyed) int {
		if reverse.IsTruthy() {
			return r.order(b.key, a.key)
		}
		return r.order(a.key, b.key)
	})
	for i := range all {
		items[i] = all[i].item
	}
	return jinja.NewList(items)
}

func (r *run) unique(v value, a arguments) value {
	seen := map[string]bool{}
	var items []value
	for _, item := range r.copyOf(v) {
		key := r.sortKey(item, a.get(1, "attribute"), a.get(0, "case_sensitive"))
		spelled := r.text(jinja.NewList([]value{key}))
		if !seen[spelled] {
			seen[spelled] = true
			items = append(items, item)
		}
	}
	return jinja.NewList(items)
}
