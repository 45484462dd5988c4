package app

import (
	"strings"

	"tare/app/view"
	"tare/internal/base/stdx"
)

// The actions of the check for a server's author.

func (a *App) tickTarget(act Action) {
	a.state.Exceptions.Skip = withLines(a.state.Exceptions.Skip, act.Arg, !act.on())
}

func (a *App) acceptFinding(act Action) {
	a.state.Exceptions.Accept = withLines(a.state.Exceptions.Accept, act.Arg, act.on())
	a.reply.Focus = view.AuditID + "-summary"
}

// withLines returns a text with some lines, or without them.
func withLines(text, lines string, wanted bool) string {
	named := strings.Split(lines, "\n")
	isNamed := stdx.Set(named)
	all := stdx.Except(strings.Split(text, "\n"), func(line string) bool { return isNamed[line] })
	if wanted {
		all = append(all, named...)
	}
	return strings.Join(stdx.DistinctTrimmed(all), "\n")
}
