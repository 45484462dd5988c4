package connect

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tare/internal/display"
)

var (
	// credentialName matches API_KEY, --auth-token and Authorization, but not
	// AUTH_MODE, MAX_TOKENS or --token-file.
	credentialName = regexp.MustCompile(`(?i)(key|token|secret|password|passwd|passphrase|credentials?|` +
		`authorization|cookie|bearer|connection[-_]?string|(^|[-_.])(pass|pat|auth|dsn|sig|jwt)|[-_.]pwd)$`)
	// assignment matches NAME=VALUE, Name: VALUE and "name": "VALUE".
	assignment = regexp.MustCompile(`([\w.-]+)["']?\s*[=:]\s*["']?(?:(?i:bearer|basic|token)\s+)?([^\s"';,&]+)`)
	address    = regexp.MustCompile(`[a-zA-Z][\w+.-]*://[^\s"']+`)
	// userInfo reads the credentials of an address as typed, also where a URL parser would refuse them.
	userInfo = regexp.MustCompile(`^[^/]*//([^:/@]*)(?::(.*))?@`)
	// opaque matches a word that could be a generated key; isGenerated decides.
	opaque = regexp.MustCompile(`^[\w+=-]{20,}$`)
	digits = regexp.MustCompile(`\d+`)
)

// secrets returns every value of the target that must not be shown. Its rules
// are narrower than those that mask a config's diff, where a star too many is
// harmless. Here a value taken for a credential leaves the tools' text, and so
// changes their count.
func (t Target) secrets() secrets {
	found := secrets{}
	for _, value := range t.Secrets {
		found.addValue("", value)
	}
	for name, value := range t.Env {
		found.addValue(name, value)
	}
	for name, value := range t.Headers {
		if !strings.EqualFold(name, "Accept") && !strings.EqualFold(name, "Content-Type") {
			found.addValue(name, value)
		}
	}
	for _, variable := range t.Inherited {
		name, value, _ := strings.Cut(variable, "=")
		if credentialName.MatchString(name) {
			found.add(value, credential)
		}
		found.addAddresses(value)
	}
	found.addArguments(t.Command)
	found.addAddress(t.URL)
	return found
}

// addValue adds the value of a variable or header, and the parts of it that a
// server could repeat on their own.
func (s secrets) addValue(name, value string) {
	kind := setting
	if credentialName.MatchString(name) {
		kind = credential
		s.addAuthorization(value)
	}
	s.add(value, kind)
	for line := range strings.Lines(value) {
		s.add(line, kind)
	}
	s.addInside(value)
}

// addAuthorization adds what follows a scheme such as Bearer, and the
// values of cookies.
func (s secrets) addAuthorization(value string) {
	for _, match := range assignment.FindAllStringSubmatch(value, -1) {
		s.add(match[2], setting)
	}
	words := strings.Fields(value)
	if len(words) != 2 {
		return
	}
	s.add(words[1], credential)
	decoded, err := base64.StdEncoding.DecodeString(words[1])
	if strings.EqualFold(words[0], "Basic") && err == nil {
		_, password, _ := strings.Cut(string(decoded), ":")
		s.add(password, credential)
	}
}

// addArguments adds the values of flags such as --api-key, and the credentials
// inside any argument.
func (s secrets) addArguments(words []string) {
	for i, word := range words {
		name, value, joined := strings.Cut(word, "=")
		switch {
		case !credentialName.MatchString(name) || strings.ContainsAny(name, " \t"):
		case joined:
			s.addValue(name, value)
		case strings.HasPrefix(name, "-") && i+1 < len(words) && !strings.HasPrefix(words[i+1], "--"):
			s.addValue(name, strings.Trim(words[i+1], `"'`))
		}
		s.addInside(word)
		if inner := strings.Fields(word); len(inner) > 1 { // a command line for a shell
			s.addArguments(inner)
		}
	}
}

// addInside adds what a text's own form shows to be a credential.
func (s secrets) addInside(text string) {
	for _, key := range display.Keys(text) {
		s.add(text[key.Start:key.End], credential)
	}
	for _, match := range assignment.FindAllStringSubmatch(text, -1) {
		if credentialName.MatchString(match[1]) || isGenerated(match[2]) {
			s.add(match[2], credential)
		}
	}
	for word := range strings.FieldsSeq(text) {
		if isGenerated(word) && !strings.HasPrefix(word, "--") {
			s.add(word, credential)
		}
	}
	s.addAddresses(text)
}

func (s secrets) addAddresses(text string) {
	for _, found := range address.FindAllString(text, -1) {
		s.addAddress(found)
	}
}

// addAddress adds the user, password and query of an address, and any key in its path.
func (s secrets) addAddress(address string) {
	if match := userInfo.FindStringSubmatch(address); match != nil {
		user, password := match[1], match[2]
		s.addEscaped(user, setting)
		s.addEscaped(password, credential)
		s.add(base64.StdEncoding.EncodeToString([]byte(unescape(user)+":"+unescape(password))), credential)
	}
	path, query, _ := strings.Cut(address, "?")
	for pair := range strings.SplitSeq(query, "&") {
		name, value, named := strings.Cut(pair, "=")
		switch {
		case !named:
			s.addEscaped(pair, setting)
		case credentialName.MatchString(name):
			s.addEscaped(value, credential)
		default:
			s.addEscaped(value, setting)
		}
	}
	for segment := range strings.SplitSeq(path, "/") {
		if isGenerated(segment) {
			s.add(segment, credential)
		}
	}
}

func (s secrets) addEscaped(value string, kind secrecy) {
	s.add(value, kind)
	s.add(unescape(value), kind)
}

func unescape(value string) string {
	plain, err := url.PathUnescape(value)
	if err != nil {
		return value
	}
	return plain
}

// isGenerated tells a random key from a long name by its scattered digits.
func isGenerated(word string) bool {
	runs := digits.FindAllString(word, -1)
	mixed := slices.ContainsFunc(strings.FieldsFunc(word, isSeparator), func(part string) bool {
		return len(part) >= 8 && digits.MatchString(part)
	})
	return opaque.MatchString(word) && len(runs) >= 3 && mixed
}

func isSeparator(r rune) bool { return r == '-' || r == '_' }
