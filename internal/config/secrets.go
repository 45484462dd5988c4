package config

import (
	"slices"
	"strings"
	"unicode"

	"tare/internal/config/document"
	"tare/internal/display"
	"tare/internal/stringsx"
)

// stars stands for a secret of any length.
const stars = "***"

type span = document.Span

// isSecretName reports whether a key, flag or variable is named like one that
// holds a secret.
func isSecretName(name string) bool {
	name = strings.ToLower(name)
	parts := []string{"token", "secret", "key", "passw", "auth", "credential", "bearer", "cookie", "signature"}
	if stringsx.ContainsAny(name, parts...) {
		return true
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"pat", "pass", "passphrase", "pw", "jwt", "dsn", "header", "headers"}, word)
	})
}

// looksRandom reports whether a word could be a key of a shape that nobody
// knows: long, and changing between letters and digits as no name does.
func looksRandom(word string) bool {
	const shortest, fewestChanges = 16, 4
	changes := 0
	for i := 1; i < len(word); i++ {
		if unicode.IsDigit(rune(word[i])) != unicode.IsDigit(rune(word[i-1])) {
			changes++
		}
	}
	return len(word) >= shortest && changes >= fewestChanges
}

// secretSpans finds the secrets in free text, such as an argument or a URL.
// The spans may overlap.
func secretSpans(text string) []span {
	var spans []span
	for _, key := range display.Keys(text) {
		spans = append(spans, span{Start: key.Start, End: key.End})
	}
	inName := func(r rune) bool { return isWordCharacter(r) || r == '-' }
	urlEnd := 0
	for at := 0; at < len(text); {
		end := len(text) - len(strings.TrimLeftFunc(text[at:], inName))
		if end == at {
			at++
			continue
		}
		word := text[at:end]
		if looksRandom(word) {
			spans = append(spans, span{Start: at, End: end})
		}
		at = end
		if strings.HasPrefix(text[at:], "://") && at >= urlEnd {
			urlEnd = nextOf(text, at, " \t\r\n\"'")
			spans = append(spans, urlSpans(text, span{Start: at + len("://"), End: urlEnd})...)
		} else if value, found := valueAfter(word, text, at); found {
			spans = append(spans, value)
			at = value.End
		}
	}
	return spans
}

// nextOf returns the first offset from at on of one of the characters, or the end.
func nextOf(text string, at int, characters string) int {
	length := strings.IndexAny(text[at:], characters)
	if length < 0 {
		return len(text)
	}
	return at + length
}

// valueAfter finds the secret that a word announces, in the text from at on.
func valueAfter(word, text string, at int) (value span, found bool) {
	rest := text[at:]
	after := strings.TrimLeft(rest, `"'\ :=`)
	separator := rest[:len(rest)-len(after)]
	assigns := strings.ContainsAny(separator, ":=")
	isSetting := strings.HasPrefix(rest, "=") && word == strings.ToUpper(word) && word != strings.ToLower(word)
	isFlag := strings.HasPrefix(word, "-") && separator != "" && !strings.HasPrefix(after, "-")
	announces := isSetting || isSecretName(word) && (assigns || isFlag) || word == "Bearer" && separator == " "
	if !announces || after == "" {
		return span{}, false
	}
	start := at + len(separator)
	ends := "\r\n\"'"
	if isSetting && separator == "=" && !isSecretName(word) { // as a shell reads it, so that the command after it shows
		ends += " "
	}
	return span{Start: start, End: nextOf(text, start, ends)}, true
}

// urlSpans finds the credentials in a URL less its scheme: what stands before
// an @, parts of the path that look random, and every value of the query.
func urlSpans(text string, url span) []span {
	var spans []span
	address, query, _ := strings.Cut(text[url.Start:url.End], "?")
	at := url.Start
	user := strings.LastIndexByte(address, '@')
	if user > 0 && strings.IndexAny(address, ":@") < strings.IndexByte(address+"/", '/') {
		spans = append(spans, span{Start: at, End: at + user})
		if colon := strings.IndexByte(address[:user], ':'); colon >= 0 {
			spans = append(spans, span{Start: at + colon + 1, End: at + user})
		}
	}
	for i, part := range strings.Split(address, "/") {
		const longestPlainPart = 23
		if i > 0 && (looksRandom(part) || len(part) > longestPlainPart) {
			spans = append(spans, span{Start: at, End: at + len(part)})
		}
		at += len(part) + 1
	}
	for pair := range strings.SplitSeq(query, "&") {
		value := pair[strings.IndexByte(pair, '=')+1:]
		if value != "" {
			spans = append(spans, span{Start: at + len(pair) - len(value), End: at + len(pair)})
		}
		at += len(pair) + 1
	}
	return spans
}

// secretsIn returns the secrets in free text.
func secretsIn(text string) []string {
	var secrets []string
	for _, s := range secretSpans(text) {
		secrets = append(secrets, text[s.Start:s.End])
	}
	return secrets
}

// maskedText returns free text with stars for its secrets.
func maskedText(text string) string { return masked(text, secretSpans(text)) }

func masked(text string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return a.Start - b.Start })
	var shown strings.Builder
	at := 0
	for _, s := range spans {
		if s.Start > at || at == 0 {
			shown.WriteString(text[at:s.Start])
			shown.WriteString(stars)
		}
		if s.End > at {
			// The lines of a secret stay, so that line numbers hold.
			shown.WriteString(strings.Repeat("\n"+stars, strings.Count(text[max(at, s.Start):s.End], "\n")))
			at = s.End
		}
	}
	return shown.String() + text[at:]
}

// isSecretArgument reports whether the flag before the i-th word of a command
// line makes all of it a secret.
func isSecretArgument(line []string, i int) bool {
	if i == 0 || strings.HasPrefix(line[i], "--") {
		return false
	}
	flag := line[i-1]
	if flag == "-e" || flag == "--env" {
		return strings.Contains(line[i], "=")
	}
	if !strings.HasPrefix(flag, "-") || strings.Contains(flag, "=") {
		return false
	}
	return isSecretName(flag) || slices.Contains([]string{"-H", "-k", "-t"}, flag)
}

func secretArguments(line []string) []string {
	var secrets []string
	for i, word := range line {
		if isSecretArgument(line, i) {
			// Of "Name: Bearer value" and NAME=value, a server may repeat the value.
			secrets = append(secrets, word, word[strings.LastIndexAny(strings.TrimRight(word, "="), " :=")+1:])
		}
		secrets = append(secrets, secretsIn(word)...)
	}
	return secrets
}

// shownCommand returns a command line for the user to approve. Masking must not
// hide what runs without saying so.
func shownCommand(line []string) string {
	words, hidesCommands := maskedArguments(line), false
	for i, word := range words {
		if strings.ContainsAny(word, " \t") {
			words[i] = `"` + word + `"`
		}
		hidesCommands = hidesCommands || strings.ContainsAny(line[i], " \t") &&
			slices.ContainsFunc(secretsIn(line[i]), func(secret string) bool { return strings.ContainsAny(secret, ";|&`(\n") })
	}
	shown := strings.Join(words, " ")
	if hidesCommands {
		shown += "  (a masked part may hold more commands: read the config first)"
	}
	return shown
}

func maskedArguments(line []string) []string {
	shown := make([]string, len(line))
	for i, word := range line {
		shown[i] = maskedText(word)
		if isSecretArgument(line, i) {
			shown[i] = stars
		}
	}
	return shown
}
