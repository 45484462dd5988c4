package catalog

import (
	"errors"
	"testing"
)

func refusalOf(t *testing.T, text string) *Refusal {
	t.Helper()
	servers, err := Read("", expand(text))
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		t.Fatalf("got %d servers and error %v, want a refusal", len(servers), err)
	}
	return refusal
}

func TestRefusalKinds(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       Kind
	}{
		{name: "space", text: " \n", want: Empty},
		{name: "call result", text: `{"content":[{"type":"text","text":"x"}]}`, want: CallResult},
		{name: "config", text: `{"mcpServers":{"a":{"command":"x"}}}`, want: Config},
		{name: "URL", text: "https://example.com/mcp", want: Address},
		{name: "provider's error", text: `{"error":{"message":"tools.3.name: too long"}}`, want: RejectedTool},
		{name: "prose", text: "hello", want: Other},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := refusalOf(t, c.text).Kind; got != c.want {
				t.Errorf("got kind %d, want %d", got, c.want)
			}
		})
	}
}
