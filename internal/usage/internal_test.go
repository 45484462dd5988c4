package usage

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// The scanner may accept more than JSON, but must read all JSON as a decoder does.
func FuzzScan(f *testing.F) {
	f.Add([]byte(`{"a":[1,-2.5E+3,{"b":"\\"}],"c":"1234567\"\\\" \u00e9","d":null}`))
	for _, seed := range []string{` [ ] `, `{"a":"\`, `[[[`} {
		f.Add([]byte(seed))
	}
	valid := func(data []byte) bool { return jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true)) }
	f.Fuzz(func(t *testing.T, data []byte) {
		var s scanner
		v, whole := s.scan(data)
		if !valid(data) || len(data) > maxDepth {
			return
		}
		if !whole {
			t.Fatal("JSON was refused")
		}
		for item := range v.all() {
			if !valid(item.raw()) {
				t.Fatalf("%q is no value", item.raw())
			}
		}
	})
}

func TestRepeatsDoNotCountAgainstTheLimitOfCalls(t *testing.T) {
	calls := func(from int) []thread {
		events := make([]event, MaxCalls/2+1)
		for i := range events {
			events[i].key = key(from + i)
		}
		return []thread{{client: Places[0].Client, conversation: 1, events: events}}
	}
	logs, err := new(Logs).link(names{}, calls(0), nil)
	if err != nil {
		t.Fatal(err)
	}
	logs, err = logs.link(names{}, calls(0), nil)
	if err != nil {
		t.Fatalf("the same calls again: %v", err)
	}
	_, err = logs.link(names{}, calls(MaxCalls), nil)
	if !errors.Is(err, ErrTooManyCalls) {
		t.Errorf("as many new calls: got %v", err)
	}
}

func TestTheLimitOfFiles(t *testing.T) {
	logs := &Logs{fileCount: MaxFiles - 1}
	logs, err := logs.Unreadable("last")
	if err != nil {
		t.Fatal(err)
	}
	_, err = logs.Unreadable("one more")
	if !errors.Is(err, ErrTooManyFiles) {
		t.Errorf("got %v", err)
	}
}

func TestTheLimitOfAFile(t *testing.T) {
	s := source{reader: strings.NewReader("ab"), size: MaxFile - 1}
	_, atLimit := s.Read(make([]byte, 1))
	_, past := s.Read(make([]byte, 1))
	if atLimit != nil || !errors.Is(past, ErrFileTooLarge) {
		t.Errorf("got %v, then %v", atLimit, past)
	}
}
