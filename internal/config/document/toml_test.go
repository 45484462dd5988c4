package document

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// The parser only knows the grammar, so which keys clash is decided here. Every
// edit relies on that to refuse a result that Codex would not start with.
func TestClashingKeysAreThoseThatADecoderRefuses(t *testing.T) {
	lines := []string{
		"[a]", "[a.b]", "[a.b.c]", "['a'.\"b\"]", "[[a.b]]", "[[c]]", "[c.a]",
		"a = 1", "b = []", "a.b = 1", "b.c = 1", "b.a = 1", "b = { c = 1 }", "c = { a.b = 1, a.c = [{}] }",
		"c = { a = 1, a = 2 }",
	}
	rng := rand.New(rand.NewPCG(3, 5))
	valid := 0
	for range 5000 {
		var text strings.Builder
		for range 1 + rng.IntN(4) {
			text.WriteString(lines[rng.IntN(len(lines))] + "\n")
		}
		var decoded map[string]any
		want := toml.Unmarshal([]byte(text.String()), &decoded)
		_, got := Parse(TOML, text.String())
		if (got == nil) != (want == nil) {
			t.Fatalf("got %v, want %v for\n%s", got, want, text.String())
		}
		if got == nil {
			valid++
		}
	}
	if valid < 1000 || valid > 4000 {
		t.Errorf("%d of the texts are valid", valid)
	}
}
