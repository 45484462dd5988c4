package secret

import (
	"regexp"
	"slices"
	"strings"

	"tare/internal/base/stdx"
)

// matcher returns a compiled expression.
type matcher func() *regexp.Regexp

// pattern compiles an expression at its first use, so that the page starts without that work.
func pattern(expression string) matcher { return stdx.Pattern(expression) }

// reference is a variable as any client spells it. Without braces it must be in
// capitals, since a password may start with a dollar sign.
const reference = `\$\{(?:env:|input:)?[\w/-]+\}|\{(?:env|file):[\w./~-]+\}|\$[A-Z_]+|%[A-Z_]+%`

const (
	pathRest = `(?:[\pL\pN_./\\ ~*+()-]|[/\\]@|:[/\\]|` + reference + `)*(?::r[ow])?`
	endings  = `js|mjs|cjs|ts|py|rb|php|sh|ps1|bat|cmd|exe|dll|jar|go|wasm|csproj|json|jsonc|toml|ya?ml|ini|conf|env|` +
		`txt|md|csv|log|db|sqlite3?|sock|pem|com|org|net|io|dev|ai|app|local|internal|example|invalid`
)

var (
	variable = pattern(`^(?:` + reference + `)$`)
	// place matches a path, a file or a host.
	place = pattern(`^(?:(?:(?:~|\.\.?|[A-Za-z]:|` + reference + `)?[/\\])` + pathRest + `|[~.]|\.\.|\.env|` +
		`[a-z_.-]+(?:/[a-z_.-]*)+|(?:[\w./\\-]+\.(?:` + endings + `)|localhost|\d+(?:\.\d+){3})(?::\d+)?)$`)
	// packageName matches the names that say that they are a package's or an image's.
	packageName = pattern(`^(?:@[a-z][a-z0-9.-]*/[a-z0-9._-]+|(?:[a-z0-9./-]+[/-])?mcp[a-z]*(?:[/-][a-z0-9/-]+)?)` +
		`(?:[@:](?:latest|v?\d+\.[\w.-]+))?$`)
	// plainValue matches what may stand after a name such as --transport.
	plainValue = pattern(`^[\w.,/ *-]*(?::\d+)?$`)
)

// commonWords are the subcommands, choices and flags that nobody takes for a password.
var commonWords = setOf(`mcp server serve start run exec stdio sse http https streamable streamable-http gateway proxy
	bridge connect launch daemon agent cli tool tools api app client service worker local remote dev prod production
	development staging latest install build init login list get add remove push pull commit status diff log logs
	config configure set use show sync update create deploy open up down stop watch read write readonly read-only name-only user-invocable-only only all none auto true false on off yes no
	debug info warn warning error trace verbose quiet silent json text yaml allow ask deny help version headless
	port host addr listen transport mode dir path file url level timeout user username db database env *`)

// isHarmless reports whether a value may be shown, whatever it is the value of.
func isHarmless(text string) bool {
	if commonWords[text] || variable().MatchString(text) || packageName().MatchString(text) {
		return true
	}
	if word, isAtRoot := strings.CutPrefix(text, "/"); isAtRoot && !strings.ContainsAny(word, "/.") && isMixed(word) {
		return false // /Summer2026 is more likely a password than a folder
	}
	return place().MatchString(text) && !strings.Contains(text, " -") && !endsInArgument(text)
}

// endsInArgument tells "/bin/login hunter2" from "/My Files/notes".
func endsInArgument(path string) bool {
	space := strings.LastIndexByte(path, ' ')
	return space >= 0 && !strings.ContainsAny(path[space:], `/\`)
}

// isCommonName reports whether a name is made of common words, as log-level is.
func isCommonName(name string) bool {
	isRare := func(word string) bool {
		isSecretWord := passwordWords[word] || keyWords[word] || slices.Contains(passwordEnds, word)
		return !commonWords[word] && !plainEnds[word] && !isSecretWord
	}
	return !slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' }), isRare)
}
