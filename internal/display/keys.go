package display

import "strings"

// keyShape is a prefix and the shortest body that follows it in a real key.
type keyShape struct {
	issuer, prefix string
	body           int
	also           string // characters of the body besides letters and digits
}

// keyShapes has longer prefixes before those that they extend.
var keyShapes = []keyShape{
	{"AWS key", "AKIA", 16, ""}, {"AWS key", "ASIA", 16, ""},
	{"GitHub token", "ghp_", 36, ""}, {"GitHub token", "gho_", 36, ""}, {"GitHub token", "ghu_", 36, ""},
	{"GitHub token", "ghs_", 36, ""}, {"GitHub token", "ghr_", 36, ""}, {"GitHub token", "github_pat_", 36, "_"},
	{"GitLab token", "glpat-", 20, "-_"}, {"Anthropic key", "sk-ant-", 32, "-_"},
	{"OpenAI key", "sk-proj-", 32, "-_"}, {"OpenAI key", "sk-", 32, "-_"},
	{"Stripe key", "sk_live_", 24, ""}, {"Stripe key", "rk_live_", 24, ""},
	{"Slack token", "xoxb-", 20, "-"}, {"Slack token", "xoxp-", 20, "-"},
	{"Google key", "AIza", 35, "-_"}, {"Hugging Face token", "hf_", 34, ""},
}

// Key is a credential in a text; its secret is text[body:End].
type Key struct {
	Issuer           string
	Start, body, End int
}

func isAlphanumeric(c byte) bool { return c-'a' < 26 || c-'A' < 26 || c-'0' < 10 }

// mayStartKey holds the first two bytes of every prefix, and of a PEM header.
var mayStartKey = func() (t [128][2]uint64) {
	for _, shape := range append([]keyShape{{prefix: "--"}}, keyShapes...) {
		t[shape.prefix[0]][shape.prefix[1]/64] |= 1 << (shape.prefix[1] % 64)
	}
	return t
}()

// Keys returns the credentials in text, in order.
func Keys(text string) []Key {
	var found []Key
	for i := 0; i+20 <= len(text); i++ {
		a, b := text[i], text[i+1]
		if a|b >= 128 || mayStartKey[a][b/64]&(1<<(b%64)) == 0 {
			continue
		}
		// In text written as JSON, the n of \n does not continue a word.
		if i > 0 && isAlphanumeric(text[i-1]) && (i < 2 || text[i-2] != '\\') && a != '-' {
			continue
		}
		key := keyAt(text, i)
		if key.Issuer != "" {
			found = append(found, key)
		}
		i = max(i, key.End-1)
	}
	return found
}

// keyAt returns the key that starts at i. Without one, end is how far no key
// can start either.
func keyAt(text string, i int) Key {
	if rest, ok := strings.CutPrefix(text[i:], "-----BEGIN "); ok {
		const tail = "PRIVATE KEY-----"
		at := strings.Index(rest[:min(len(rest), 40)], tail)
		if at < 0 {
			return Key{}
		}
		secret, _, _ := strings.Cut(rest[at+len(tail):], "-----")
		secret, _, _ = strings.Cut(secret, `"`)
		body := len(text) - len(rest) + at + len(tail)
		return Key{"Private key", i, body, body + len(secret)}
	}
	for _, shape := range keyShapes {
		if !strings.HasPrefix(text[i:], shape.prefix) {
			continue
		}
		body := i + len(shape.prefix)
		end := body
		for end < len(text) && (isAlphanumeric(text[end]) || strings.IndexByte(shape.also, text[end]) >= 0) {
			end++
		}
		if end-body < shape.body {
			continue
		}
		if isPlaceholder(text[body:end]) || shape.issuer == "AWS key" && (end-body > shape.body || text[body:end] != strings.ToUpper(text[body:end])) {
			return Key{End: end}
		}
		return Key{shape.issuer, i, body, end}
	}
	return Key{}
}

// isPlaceholder knows xxxx and your-token-goes-here.
func isPlaceholder(body string) bool {
	return strings.Trim(body, "xX0-_") == "" || strings.ContainsAny(body, "-_") && strings.Trim(body, "abcdefghijklmnopqrstuvwxyz-_") == ""
}

// Mask returns text with the secret of every key starred out. Its length
// stays the same.
func Mask(text string) string {
	keys := Keys(text)
	if keys == nil {
		return text
	}
	masked := []byte(text)
	for _, key := range keys {
		for i := key.body; i < key.End; i++ {
			masked[i] = '*'
		}
	}
	return string(masked)
}
