package stdx

import (
	"regexp"
	"sync"
)

// Pattern compiles an expression at its first use, so that the page starts without that work.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
