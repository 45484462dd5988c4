package secret

import (
	"strings"

	"tare/internal/base/stdx"
)

// keyShape is a prefix and the shortest body that follows it in a real key.
type keyShape struct {
	issuer, prefix string
	body           int
	also           string // characters of the body besides letters and digits
	capitals       bool   // the body has no small letters, and is no longer than the shortest
}

// keyShapes has longer prefixes before those that they extend.
var keyShapes = []keyShape{
	{issuer: "AWS key", prefix: "AKIA", body: 16, capitals: true},
	{issuer: "AWS key", prefix: "ASIA", body: 16, capitals: true},
	{issuer: "GitHub token", prefix: "ghp_", body: 36},
	{issuer: "GitHub token", prefix: "gho_", body: 36},
	{issuer: "GitHub token", prefix: "ghu_", body: 36},
	{issuer: "GitHub token", prefix: "ghs_", body: 36},
	{issuer: "GitHub token", prefix: "ghr_", body: 36},
	{issuer: "GitHub token", prefix: "github_pat_", body: 36, also: "_"},
	{issuer: "GitLab token", prefix: "glpat-", body: 20, also: "-_"},
	{issuer: "Anthropic key", prefix: "sk-ant-", body: 32, also: "-_"},
	{issuer: "OpenAI key", prefix: "sk-proj-", body: 32, also: "-_"},
	{issuer: "OpenAI key", prefix: "sk-", body: 32, also: "-_"},
	{issuer: "Stripe key", prefix: "sk_live_", body: 24},
	{issuer: "Stripe key", prefix: "rk_live_", body: 24},
	{issuer: "Slack token", prefix: "xoxb-", body: 20, also: "-"},
	{issuer: "Slack token", prefix: "xoxp-", body: 20, also: "-"},
	{issuer: "Google key", prefix: "AIza", body: 35, also: "-_"},
	{issuer: "Hugging Face token", prefix: "hf_", body: 34},
}

// Key is a credential in a text; its secret is text[Body:End].
type Key struct {
	Issuer           string
	Start, Body, End int
}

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
		if a != '-' && endsInWord(text[:i]) {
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

// keyAt returns the key that starts at i. Without one, End is how far no key
// can start either.
func keyAt(text string, i int) Key {
	if strings.HasPrefix(text[i:], pemBegin) {
		return privateKeyAt(text, i)
	}
	for _, shape := range keyShapes {
		if !strings.HasPrefix(text[i:], shape.prefix) {
			continue
		}
		body := i + len(shape.prefix)
		end := body
		for end < len(text) && (stdx.IsAlphanumeric(text[end]) || strings.IndexByte(shape.also, text[end]) >= 0) {
			end++
		}
		if end-body < shape.body {
			continue
		}
		secret := text[body:end]
		if isPlaceholder(secret) || shape.capitals && (len(secret) > shape.body || secret != strings.ToUpper(secret)) {
			return Key{End: end}
		}
		return Key{Issuer: shape.issuer, Start: i, Body: body, End: end}
	}
	return Key{}
}

const pemBegin, pemDashes = "-----BEGIN ", "-----"

// privateKeyAt returns the PEM block that starts at i, if it is a private key.
// Its secret ends with the block, or with the JSON string that holds it.
func privateKeyAt(text string, i int) Key {
	const longestLabel = 40
	rest := text[i+len(pemBegin):]
	label, _, closed := strings.Cut(rest[:min(len(rest), longestLabel)], pemDashes)
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return Key{}
	}
	body := i + len(pemBegin) + len(label) + len(pemDashes)
	secret, _, _ := strings.Cut(text[body:], pemDashes)
	secret, _, _ = strings.Cut(secret, `"`)
	return Key{Issuer: "Private key", Start: i, Body: body, End: body + len(secret)}
}

// isPlaceholder knows xxxx and your-token-goes-here.
func isPlaceholder(body string) bool {
	return strings.Trim(body, "xX0-_") == "" ||
		strings.ContainsAny(body, "-_") && strings.Trim(body, "abcdefghijklmnopqrstuvwxyz-_") == ""
}

// URLPasswords returns the password of each address in text that has one. It may well be an
// example, so it is worth masking, but is no finding.
func URLPasswords(text string) []Key {
	var found []Key
	for start := range occurrences(text, "://") {
		start += len("://")
		authority := text[start:]
		if end := strings.IndexAny(authority, "/?# \t\n\"'"); end >= 0 {
			authority = authority[:end]
		}
		if colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@'); colon >= 0 && at > colon {
			found = append(found, Key{Start: start, Body: start + colon + 1, End: start + at})
		}
	}
	return found
}
