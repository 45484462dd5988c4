package secret

import (
	"strings"

	"tare/internal/base/stdx"
)

// InCommand returns, for each word of a command line, what is not known to be
// harmless. That leaves the program, what a launcher such as npx or docker
// starts, the names of flags and variables, common subcommands, paths, hosts,
// and the flags of tare wrap.
func InCommand(words []string) [][]Span {
	spans := make([][]Span, len(words))
	pieces := make([]piece, len(words))
	for i, word := range words {
		pieces[i] = piece{text: word, found: &spans[i]}
	}
	readCommand(pieces)
	return spans
}

// ShownCommand returns a command line for a person to approve. It says so if
// masking may hide some of what runs.
func ShownCommand(words []string) string {
	shown, hidesCode := make([]string, len(words)), false
	for i, spans := range InCommand(words) {
		for _, s := range spans {
			hidesCode = hidesCode || s.isCode
		}
		shown[i] = Mask(words[i], spans)
		if strings.ContainsAny(shown[i], " \t") {
			shown[i] = `"` + shown[i] + `"`
		}
	}
	line := strings.Join(shown, " ")
	if hidesCode {
		line += "  (a masked part may hold more commands: read the config first)"
	}
	return line
}

// role is what the next word that is no flag stands for.
type role int

const (
	program  role = iota
	launched      // the package, image or script that a launcher starts
	argument
)

// reader reads the words of one command.
type reader struct {
	// rest has the words that are still to be read.
	rest     []piece
	next     role
	launcher launcher
}

func readCommand(words []piece) {
	r := reader{rest: words}
	for len(r.rest) > 0 {
		word := r.take()
		switch {
		case r.next == launched && r.launcher.script[strings.ToLower(word.text)]:
			r.script()
		case strings.HasPrefix(word.text, "-"):
			r.flag(word)
		case variableSetting().MatchString(word.text), r.next != argument && anySetting().MatchString(word.text):
			word.assignment("=")
		case r.next == launched && r.launcher.subcommands[word.text]:
			r.launcher.thenProgram = r.launcher.containers && word.text == "exec"
		case r.next == argument && !startsAnother(word.text):
			word.argument("")
		default:
			r.start(word)
		}
	}
}

func (r *reader) take() piece {
	word := r.rest[0]
	r.rest = r.rest[1:]
	return word
}

var (
	variableSetting = pattern(`^[A-Z_][A-Z\d_]+=(?:[^=]|$)`)
	anySetting      = pattern(`^[a-zA-Z_]\w*=(?:[^=]|$)`)
	// runnable matches the name of a program or package.
	runnable = pattern(`^(?:(?:npm|jsr|github):)?@?[\pL\pN_./\\~+\[\],-]*` +
		`(?:(?:@|[=~>]=)(?:latest|next|beta|alpha|canary|main|[v^~]?\d+(?:\.\w+){0,2}(?:-[\w.]+)?))?$`)
	image       = pattern(`^(?:[a-z\d.-]+:\d+/)?[a-z\d._/-]+(?::[\w.-]+)?(?:@sha256:\w+)?$`)
	remoteLogin = pattern(`^[\w.-]+@[\w.-]+$`)
	// flagName matches -v and --log-level.
	flagName = pattern(`^(?:-[a-zA-Z\d]?|--(?:[a-zA-Z][\w.-]*)?|-D[\w.-]+)$`)
	ports    = pattern(`^[\d.]+(?::[\d.]+)*(?:/tcp|/udp)?$`)
	// pairStart matches the name in NAME=value and in "Name: value".
	pairStart = pattern(`^[a-zA-Z_][\w.-]*[=:]`)
	capitals  = pattern(`^[A-Z][A-Z\d_]*$`)
)

// start reads a word that names what runs.
func (r *reader) start(word piece) {
	if len(r.rest) > 0 && r.rest[0].text == "wrap" && r.next == program {
		r.wrapFlags()
		return
	}
	switch {
	case r.launcher.thenProgram && remoteLogin().MatchString(word.text):
	case r.launcher.containers && image().MatchString(word.text):
	default:
		word.runnable()
	}
	switch {
	case isLauncher(word.text):
		r.next, r.launcher = launched, launchers[programName(word.text)]
	case r.next == launched && r.launcher.thenProgram:
		r.next, r.launcher = program, launcher{}
	default:
		r.next, r.launcher = argument, launcher{}
	}
}

// wrapFlags passes over "wrap" and the flags of tare wrap, which name tools.
func (r *reader) wrapFlags() {
	r.take()
	for len(r.rest) > 0 {
		flag, _, joined := strings.Cut(r.rest[0].text, "=")
		if flag != "--off" && flag != "--only" && flag != "--no-trim" {
			return
		}
		r.take()
		if flag != "--no-trim" && !joined && len(r.rest) > 0 {
			r.take()
		}
	}
}

func programName(word string) string {
	name, _, _ := strings.Cut(strings.ToLower(stdx.BaseName(word)), ".")
	return strings.TrimRight(name, decimal)
}

func isLauncher(word string) bool {
	_, known := launchers[programName(word)]
	return known
}

// startsAnother reports whether an argument is a launcher, as after an image's
// name, and no folder such as ~/go.
func startsAnother(word string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(word, "/usr"), "/bin/")
	_, known := launchers[strings.TrimSuffix(name, "3")]
	return known
}

func (p piece) runnable() {
	switch {
	case isHarmless(p.text), runnable().MatchString(p.text):
		p.generatedWords()
	case strings.ContainsAny(p.text, " \t\n"):
		p.shellLine()
	default:
		p.value("")
	}
}

// script reads the word after a flag such as -c.
func (r *reader) script() {
	switch {
	case !r.launcher.shell && len(r.rest) > 0:
		r.take().code()
		r.next = argument
	case len(r.rest) > 0 && strings.ContainsAny(r.rest[0].text, " \t\n;|&"):
		r.take().shellLine()
		r.next = argument
	default: // cmd /c takes a command as several words
		r.next = program
	}
	r.launcher = launcher{}
}

func (r *reader) flag(word piece) {
	name, value, joined := word.cut("=")
	isKnown := flagName().MatchString(name.text) || plainFlags[strings.ToLower(name.text)] ||
		len(name.text) > 2 && name.text[1] != '-' && isCommonName(name.text)
	switch {
	case !isKnown && !strings.HasPrefix(word.text, "--") && len(word.text) > 2: // as in -pX
		r.flagValue(word.text[:2], word.from(2))
		if isSecretName(name.text) && !joined && len(r.rest) > 0 && !strings.HasPrefix(r.rest[0].text, "-") {
			r.take().value(name.text) // it may as well be a long flag with one dash
		}
	case !isKnown:
		word.opaque("", setting)
	case joined:
		r.flagValue(name.text, value)
	case name.text == "--":
		if r.next == argument && len(r.rest) > 0 && isHarmless(r.rest[0].text) {
			r.next = program
		}
	case len(r.rest) > 0 && r.takesValue(name.text, r.rest[0].text):
		r.flagValue(name.text, r.take())
	}
	name.generatedWords()
}

func (r *reader) takesValue(flag, next string) bool {
	isSecret := secrecyOf(flag) == credential || flag == "-p" || passwordFlags[flag] && r.next == argument
	switch {
	case strings.HasPrefix(next, "-"):
		isNoFlag := len(next) > 2 && (next[1] != '-' || isMixed(next))
		return strings.Contains(next, " ") && !strings.Contains(next, "=") || isSecret && isNoFlag
	case r.next == launched:
		return isSecret || r.launcher.takesValue(flag)
	}
	return true
}

func (r *reader) flagValue(flag string, value piece) {
	value = value.unquoted()
	isLaunchers := r.next == launched
	switch {
	case isLaunchers && r.launcher.names[flag]:
		value.runnable()
		if flag == "-m" || flag == "-jar" {
			r.next = argument
		}
	case isLaunchers && !isSecretName(flag) && ports().MatchString(value.text):
	case isLaunchers && mountFlags[flag] && mount().MatchString(value.text):
	case pairFlags[flag] && pairStart().MatchString(value.text) && !wholeURL().MatchString(value.text):
		value.assignment("=:")
	case (flag == "-e" || flag == "--env") && capitals().MatchString(value.text): // a variable that is passed on
	case passwordFlags[flag]:
		value.shortFlagValue(flag)
	default:
		value.argument(flag)
	}
}

// shortFlagValue hides what follows a flag such as -p, which stands for a
// password as often as for a port or a path.
func (p piece) shortFlagValue(flag string) {
	const longestPort = 5
	switch {
	case variable().MatchString(p.text), commonWords[p.text] && flag == "-t":
	case isHarmless(p.text), ports().MatchString(p.text) && len(p.text) <= longestPort:
		p.hide(setting)
	default:
		p.opaque(flag, credential)
	}
}

// argument reads a flag's value, or without a flag a word by itself.
func (p piece) argument(flag string) {
	first, _, isLine := strings.Cut(p.text, " ")
	switch {
	case isSecretName(flag):
		p.value(flag)
	case isLine && isLauncher(first):
		p.shellLine()
	case variableSetting().MatchString(p.text):
		p.assignment("=")
	default:
		p.value(flag)
		if isLine && strings.Contains(" "+p.text, " -") {
			p.flagsInside()
		}
	}
}

func (p piece) assignment(separators string) {
	name, value, _ := p.cut(separators)
	name.generatedWords()
	value.from(len(value.text) - len(strings.TrimLeft(value.text, " "))).variableValue(name.text)
}
