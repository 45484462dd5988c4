// Package disk finds clients' config files and writes edited ones. The page
// never links it.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tare/internal/client"
	"tare/internal/config"
	"tare/internal/paste"
)

// Here returns the environment of this process, whose folder is the project.
func Here() (config.Environment, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return config.Environment{}, err
	}
	project, err := os.Getwd()
	if err != nil {
		return config.Environment{}, err
	}
	// Clients know a project by its real path.
	project, err = filepath.EvalSymlinks(project)
	variables := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		variables[name] = value
	}
	return config.Environment{OS: runtime.GOOS, Home: home, Project: project, Variables: variables, ReadFile: read}, err
}

// Find returns the setup of every client that has a server, and the errors of
// the clients that it left out because one of their files cannot be read.
func Find(env config.Environment) ([]config.Setup, []error) {
	var setups []config.Setup
	var problems []error
	for _, id := range clients() {
		setup, err := Load(id, env)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		// Claude Code's .mcp.json alone is no sign that VS Code is in use.
		isOwn := func(f *config.File) bool {
			return f.Servers() != nil && (id != "vscode" || filepath.Base(f.Path) != ".mcp.json")
		}
		entries, _ := setup.Entries(config.Environment{}) // Load has checked the files
		if len(entries) > 0 && slices.ContainsFunc(setup.Files, isOwn) {
			setups = append(setups, setup)
		}
	}
	return setups, problems
}

// Load returns one client's files for the user and the project. There may be
// none. A file that would hold its switches is among them even if it is missing.
func Load(clientID string, env config.Environment) (config.Setup, error) {
	return load(clientID, env, places(clientID, env))
}

func load(clientID string, env config.Environment, places []place) (config.Setup, error) {
	setup := config.Setup{Client: clientID, Project: env.Project}
	for _, p := range places {
		isLoaded := func(f *config.File) bool { return f.Path == p.path } // as when the project is the home folder
		trusts := func(f *config.File) bool { return f.Trusts(env.Project) }
		isUntrusted := clientID == client.Codex && p.scope == config.ProjectScope &&
			!slices.ContainsFunc(setup.Files, trusts)
		if isUntrusted || slices.ContainsFunc(setup.Files, isLoaded) {
			continue
		}
		text, err := readText(p.path)
		missing := errors.Is(err, fs.ErrNotExist)
		if missing && !p.forSwitches {
			continue
		}
		if err != nil && !missing {
			return setup, err
		}
		f, err := config.ParseFor(clientID, p.path, text)
		if err != nil {
			return setup, fmt.Errorf("%s: %w", p.path, err)
		}
		f.Scope = p.scope
		f.Missing = missing
		setup.Files = append(setup.Files, f)
	}
	_, err := setup.Entries(config.Environment{})
	return setup, err
}

// Open returns the setup of a file that the user names: that file and, where it
// stands in its client's usual place, the files beside it that hold its
// switches. With no clientID it takes the likeliest; the named file, which is
// the last of the setup, lists the others under Clients.
func Open(path, clientID string, env config.Environment) (config.Setup, error) {
	text, err := readText(path)
	if err != nil {
		return config.Setup{}, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return config.Setup{}, err
	}
	named, err := config.Parse(path, text)
	if err != nil && clientID == "" {
		return config.Setup{}, fmt.Errorf("%s: %w", path, err)
	}
	if clientID == "" {
		clientID = named.Clients[0]
	} else {
		named, err = config.ParseFor(clientID, path, text)
	}
	if err != nil {
		return config.Setup{}, fmt.Errorf("%s: %w", path, err)
	}
	env.Project = projectOf(path, clientID, env)
	var beside []place
	usual := places(clientID, env)
	if i := slices.IndexFunc(usual, func(p place) bool { return p.path == path }); i >= 0 {
		named.Scope = usual[i].scope
		for _, p := range usual {
			if p.path != path && holdsSwitchesOf(p, usual[i]) {
				beside = append(beside, p)
			}
		}
	}
	setup, err := load(clientID, env, beside)
	if err != nil {
		return setup, err
	}
	setup.Files = append(setup.Files, named)
	_, err = setup.Entries(config.Environment{})
	return setup, err
}

// holdsSwitchesOf reports whether p is a file of switches alone for the servers
// of another file.
func holdsSwitchesOf(p, servers place) bool {
	onlySwitches := func(p place) bool {
		name := filepath.Base(p.path)
		return p.forSwitches || name == "settings.local.json" || name == "mcp-server-enablement.json"
	}
	return onlySwitches(p) && !onlySwitches(servers)
}

// projectOf returns the project in which a file stands in one of its client's
// usual places, or else the current one.
func projectOf(path, clientID string, env config.Environment) string {
	if slices.ContainsFunc(places(clientID, env), func(p place) bool { return p.path == path }) {
		return env.Project
	}
	for _, p := range places(clientID, config.Environment{}) {
		folder, found := strings.CutSuffix(path, string(filepath.Separator)+p.path)
		if found && p.scope == config.ProjectScope {
			return folder
		}
	}
	return env.Project
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, paste.MaxBytes+1))
	if len(data) > paste.MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of 32 MB", path)
	}
	return data, err
}

// readText keeps the byte order mark of UTF-8, so that an edit keeps it too.
func readText(path string) (string, error) {
	data, err := read(path)
	if err != nil || !isUTF16(data) {
		return string(data), err
	}
	return paste.Decode(data)
}

func isUTF16(data []byte) bool {
	mark := string(data[:min(len(data), 2)])
	return mark == "\xff\xfe" || mark == "\xfe\xff"
}
