package usage

import (
	"bytes"
	"iter"
	"math"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"tare/internal/display"
)

// value is a JSON value that a scanner found. The zero value is an absent one,
// so that lookups chain.
type value struct {
	scanner *scanner
	place   int32
}

// raw returns the value as it is written.
func (v value) raw() []byte {
	if v.scanner == nil {
		return nil
	}
	n := &v.scanner.nodes[v.place]
	return v.scanner.data[n.start:n.end]
}

// key returns the name of an object's member as it is written.
func (v value) key() []byte {
	n := &v.scanner.nodes[v.place]
	return v.scanner.data[n.keyStart:n.keyEnd]
}

func (v value) startsWith(c byte) bool {
	return v.scanner != nil && v.scanner.data[v.scanner.nodes[v.place].start] == c
}

func (v value) exists() bool   { return v.scanner != nil }
func (v value) isObject() bool { return v.startsWith('{') }
func (v value) isArray() bool  { return v.startsWith('[') }
func (v value) isString() bool { return v.startsWith('"') }
func (v value) isTrue() bool   { return v.startsWith('t') }

// isCutOff reports whether the data ends or stops being JSON inside v.
func (v value) isCutOff() bool { return v.exists() && len(v.raw()) == 0 }

// is reports whether v is that string, written without escapes.
func (v value) is(s string) bool {
	raw := v.raw()
	return len(raw) == len(s)+2 && raw[0] == '"' && string(raw[1:len(raw)-1]) == s
}

// hasPrefix reports whether v is a string that starts so.
func (v value) hasPrefix(prefix string) bool {
	raw := v.raw()
	return len(raw) >= len(prefix)+2 && raw[0] == '"' && string(raw[1:1+len(prefix)]) == prefix
}

// get returns an object's member.
func (v value) get(key string) value {
	if !v.isObject() {
		return value{}
	}
	nodes, data := v.scanner.nodes, v.scanner.data
	for i := v.place + 1; i < nodes[v.place].after; i = nodes[i].after {
		if string(data[nodes[i].keyStart:nodes[i].keyEnd]) == key {
			return value{scanner: v.scanner, place: i}
		}
	}
	return value{}
}

// or returns v, or other if v is absent or null.
func (v value) or(other value) value {
	if !v.exists() || v.startsWith('n') {
		return other
	}
	return v
}

// all yields an array's elements or an object's members.
func (v value) all() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.scanner == nil {
			return
		}
		nodes := v.scanner.nodes
		for i := v.place + 1; i < nodes[v.place].after; i = nodes[i].after {
			if !yield(value{scanner: v.scanner, place: i}) {
				return
			}
		}
	}
}

// appendText appends a string's characters, and nothing for any other value.
func (v value) appendText(text []byte) []byte {
	if !v.isString() {
		return text
	}
	text, _ = jsontext.AppendUnquote(text, v.raw()) // a bad character is replaced, which is good enough
	return text
}

// longestName is a length that no real name has.
const longestName = 400

// name returns a string that is to be kept.
func (v value) name() string {
	text := string(bytes.ToValidUTF8(v.appendText(nil), []byte("\ufffd")))
	if len(text) > longestName {
		return display.Clip(text, longestName)
	}
	return text
}

// number returns a number from 0 to most, or 0. A proxy may have written it as
// 12.0 or "12".
func (v value) number(most float64) float64 {
	text := bytes.Trim(v.raw(), `"`)
	if len(text) == 0 {
		return 0
	}
	n, _ := strconv.ParseFloat(string(text), 64)
	if n >= 0 && n <= most {
		return n
	}
	return 0
}

// tokens returns a count of tokens, or 0. Three of them still fit an int32.
func (v value) tokens() int32 { return int32(v.number(math.MaxInt32 / 3)) }

// time returns the Unix seconds of an RFC 3339 date or of Unix milliseconds, or 0.
func (v value) time() uint32 {
	var t time.Time
	err := t.UnmarshalJSON(v.raw())
	if err != nil {
		return uint32(v.number(1000*math.MaxUint32) / 1000)
	}
	if t.Unix() < 0 || t.Unix() > math.MaxUint32 {
		return 0
	}
	return uint32(t.Unix())
}
