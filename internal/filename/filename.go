// Package filename reads paths that may come from another system than the one
// that Tare runs on, as those in a config, a log or a browser do.
package filename

import (
	"path"
	"strings"
)

// Slashed returns a path with slashes for Windows' backslashes.
func Slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// Base is [path.Base] for either kind of separator.
func Base(name string) string { return path.Base(Slashed(name)) }
