package document

import (
	"strings"
	"testing"
)

func TestALargeObjectGivesTheLastOfARepeatedKey(t *testing.T) {
	d, err := Parse(JSON, "{"+strings.Repeat(`"a": {"n": 1}, `, 100)+`"a": {"n": 2}}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := d.Root.Get("a", "n").Text; got != "2" || d.Root.Get("b") != nil {
		t.Errorf("a.n is %s, and b is %v", got, d.Root.Get("b"))
	}
}

func TestTooManyValuesAreRefused(t *testing.T) {
	for syntax, text := range map[Syntax]string{
		JSON: `{"a": [` + strings.Repeat("0,", maxValues) + "0]}",
		TOML: strings.Repeat("a = 1\n", maxValues+1),
	} {
		if _, err := Parse(syntax, text); err == nil || !strings.Contains(err.Error(), "a million") {
			t.Errorf("syntax %d: got %v", syntax, err)
		}
	}
}
