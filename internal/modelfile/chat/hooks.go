package chat

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ardanlabs/jinja"
)

type value = jinja.Value

// arguments are those of a call.
type arguments struct {
	positional []value
	named      map[string]value
}

// get returns an argument by its place or name, or an undefined value.
func (a arguments) get(place int, name string) value {
	if place < len(a.positional) {
		return a.positional[place]
	}
	if len(a.named) == 0 {
		return jinja.Undefined()
	}
	return a.named[variable(name)]
}

// from returns the arguments without the first n.
func (a arguments) from(n int) arguments {
	a.positional = a.positional[min(n, len(a.positional)):]
	return a
}

// function returns a value that a template can call, at the cost of a step.
func (r *run) function(call func(arguments) value) value {
	return jinja.NewCallable("", func(positional []value, named map[string]value) (value, error) {
		r.step(1 + len(positional)/4 + len(named))
		r.watch.uses(positional...)
		if len(named) > 0 {
			r.watch.uses(slices.Collect(maps.Values(named))...)
		}
		return call(arguments{positional: positional, named: named}), nil
	})
}

// hooks returns the functions that a rewritten template calls.
func (r *run) hooks() map[string]value {
	nothing := jinja.NewString("")
	withValues := func(call func(v []value) value) value {
		return jinja.NewCallable("", func(v []value, _ map[string]value) (value, error) {
			r.step(1 + len(v)/4)
			r.watch.uses(v...)
			return call(v), nil
		})
	}
	// unwatched is for hooks that may be given the list of tools.
	unwatched := func(call func(v []value) value) value {
		return jinja.NewCallable("", func(v []value, _ map[string]value) (value, error) {
			r.step(1)
			return call(v), nil
		})
	}
	return map[string]value{
		"pay": withValues(func(v []value) value {
			r.step(int(v[0].AsInt()))
			r.allocate(int(v[1].AsInt()), 1)
			return nothing
		}),
		"descend": withValues(func(v []value) value {
			r.descend(int(v[0].AsInt()))
			return nothing
		}),
		"list": withValues(func(v []value) value {
			r.allocate(1+len(v), itemBytes)
			return jinja.NewList(v)
		}),
		"unpackEach": withValues(func(v []value) value {
			return r.mapped(v[0], func(item value) value { return r.unpack(item, 2) })
		}),
		"beginLoop": unwatched(func(v []value) value {
			r.watch.beginLoop(v[0])
			return jinja.NewList(r.iterate(v[0]))
		}),
		"endTurn": withValues(func(v []value) value { return r.watch.endTurn(v[0]) }),
		"store": withValues(func(v []value) value {
			r.watch.changes(v[0])
			return v[1]
		}),
		"hasItems": unwatched(func(v []value) value { return jinja.NewBool(r.length(v[0]).IsTruthy()) }),
		"isKind": unwatched(func(v []value) value {
			return jinja.NewBool(r.test(v[0].AsString(), v[1], jinja.Undefined()))
		}),
		"printInvoked": r.function(func(a arguments) value { return r.print(r.invoke(a)) }),

		"print":     withValues(func(v []value) value { return r.print(v[0]) }),
		"attribute": withValues(func(v []value) value { return r.attribute(v[0], v[1].AsString()) }),
		"item":      withValues(func(v []value) value { return r.item(v[0], v[1]) }),
		"slice":     withValues(func(v []value) value { return r.slice(v[0], v[1], v[2], v[3]) }),
		"iterate":   withValues(func(v []value) value { return jinja.NewList(r.iterate(v[0])) }),
		"unpack":    withValues(func(v []value) value { return r.unpack(v[0], int(v[1].AsInt())) }),
		"tuple":     withValues(func(v []value) value { return r.tuple(v...) }),
		"mapping":   withValues(r.mapping),
		"operate":   withValues(r.operateAll),
		"compare":   withValues(r.compareAll),
		"invoke":    r.function(r.invoke),
		"filter": r.function(func(a arguments) value {
			return r.filter(a.positional[0].AsString(), a.get(1, ""), a.from(2))
		}),
		"test": r.function(func(a arguments) value {
			return jinja.NewBool(r.test(a.positional[0].AsString(), a.get(1, ""), a.get(2, "other")))
		}),

		variable("range"):        r.function(r.numbers),
		variable("namespace"):    r.function(r.namespace),
		variable("dict"):         r.function(r.namespace),
		variable("strftime_now"): r.function(r.date),
		variable("raise_exception"): r.function(func(a arguments) value {
			failf("%s", r.text(a.get(0, "message")))
			return nothing
		}),
	}
}

func (r *run) print(v value) value {
	if !v.IsString() {
		v = jinja.NewString(r.text(v))
	}
	r.allocate(len(v.AsString()), 1)
	return v
}

func (r *run) invoke(a arguments) value {
	callee := a.positional[0]
	if !callee.IsCallable() {
		failf("it calls %s as a function", kindOf(callee))
	}
	result, err := callee.AsCallable().Fn(a.positional[1:], a.named)
	if err != nil {
		failf("%w", err)
	}
	return result
}

func (r *run) unpack(v value, count int) value {
	items := r.iterate(v)
	if len(items) != count {
		failf("it expects %d values and gets %d", count, len(items))
	}
	if v.IsList() {
		return v
	}
	return jinja.NewList(items)
}

func (r *run) mapping(keysAndValues []value) value {
	r.allocateItems(dictItems + len(keysAndValues))
	dict := jinja.NewDict()
	for i := 0; i < len(keysAndValues); i += 2 {
		dict.AsDict().Set(r.read(r.text(keysAndValues[i])), keysAndValues[i+1])
	}
	return r.watch.makes(dict)
}

// operateAll works out operands with operators between them, from the left.
func (r *run) operateAll(chain []value) value {
	result := chain[0]
	for i := 1; i < len(chain); i += 2 {
		result = r.operate(result, chain[i].AsString(), chain[i+1])
	}
	return result
}

// compareAll reports whether each operand stands to the next as the operator between them says.
func (r *run) compareAll(chain []value) value {
	for i := 1; i < len(chain); i += 2 {
		if !r.compare(chain[i-1], chain[i].AsString(), chain[i+1]) {
			return jinja.NewBool(false)
		}
	}
	return jinja.NewBool(true)
}

// numbers is Python's range.
func (r *run) numbers(a arguments) value {
	start, end, stride := 0, whole(a.get(0, ""), 0), whole(a.get(2, ""), 1)
	if len(a.positional) > 1 {
		start, end = end, whole(a.positional[1], 0)
	}
	if stride == 0 {
		failf("it counts in steps of 0")
	}
	var items []value
	for i := start; stride > 0 && i < end || stride < 0 && i > end; i += stride {
		r.allocateItems(1)
		items = append(items, jinja.NewInt(int64(i)))
	}
	return jinja.NewList(items)
}

func (r *run) namespace(a arguments) value {
	dict := jinja.NewDict()
	r.update(dict.AsDict(), a)
	return r.watch.makes(dict)
}

// date is strftime_now on a fixed day, so that a count does not change overnight.
func (r *run) date(a arguments) value {
	const letters = "YymdHIMSBbAapZ"
	layouts := [len(letters)]string{
		"2006", "06", "01", "02", "15", "03", "04", "05", "January", "Jan", "Monday", "Mon", "PM", "",
	}
	day := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	text := r.text(a.get(0, "format"))
	for i, layout := range layouts {
		text = r.replace(text, "%"+letters[i:i+1], day.Format(layout), -1)
	}
	return jinja.NewString(strings.ReplaceAll(text, "%%", "%"))
}
