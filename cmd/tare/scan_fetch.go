package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cli/browser"

	"tare/internal/catalog"
	"tare/internal/config"
	"tare/internal/connect"
	"tare/internal/display"
	"tare/internal/phrase"
	"tare/internal/trim"
)

const (
	// signInTime is how long a person at a terminal has to sign in.
	signInTime = 5 * time.Minute
	// reminderEvery is how often the servers that are still awaited are named.
	reminderEvery = 10 * time.Second
)

// fetch asks the servers for their tools. It returns those that answered, as
// their client would see them, and the names of the others.
func (s *scan) fetch(ctx context.Context, entries []config.Entry, typed bool) (servers []catalog.Server, missing []string) {
	p := &progress{out: s.stderr, waiting: entryNames(entries)}
	fmt.Fprintf(s.stderr, "Asking %s…\n", phrase.Count(len(entries), "server"))
	defer p.remind()()

	var asked []config.Entry
	var targets []connect.Target
	for _, entry := range entries {
		if entry.Problem != nil {
			p.failed(entry.Name, connect.Failure{Cause: display.Line(entry.Problem.Error())})
			continue
		}
		asked = append(asked, entry)
		targets = append(targets, targetOf(entry))
	}
	options := connect.Options{Timeout: s.timeout, Version: version, SignIn: p.signIn, SignInTime: s.timeout}
	if s.user.answers != nil {
		browser.Stdout, browser.Stderr = nil, nil // the opener's messages would mix with the answer
		p.openBrowser = openBrowser
		options.SignInTime = signInTime
	}
	options.Finished = func(i int, result connect.Result) {
		switch {
		case ctx.Err() != nil:
		case result.Failure != nil:
			p.failed(asked[i].Name, *result.Failure)
		default:
			p.answered(asked[i].Mark(result.Server))
		}
	}

	for i, result := range connect.Scan(ctx, targets, options) {
		if result.Failure != nil {
			continue
		}
		server := asSeenThrough(asked[i], result.Server)
		if typed {
			server.Name = cmp.Or(strings.TrimSpace(result.OwnName), server.Name)
		}
		if catalog.CountTools(servers)+len(server.Tools) > catalog.MaxTools {
			p.failed(server.Name, connect.Failure{Cause: catalog.ErrTooManyTools.Error()})
			continue
		}
		servers = append(servers, server)
	}
	fmt.Fprintln(s.stderr)
	slices.Sort(p.missing)
	return servers, p.missing
}

// asSeenThrough returns a server with its entry's switches and its wrapper's trims.
func asSeenThrough(entry config.Entry, server catalog.Server) catalog.Server {
	if entry.Wrap != nil && !entry.Wrap.NoTrim {
		server.Tools = slices.Clone(server.Tools)
		for i, tool := range server.Tools {
			server.Tools[i] = trim.Lossless().Apply(tool)
		}
	}
	return entry.Mark(server)
}

var transports = map[config.Transport]connect.Transport{
	config.HTTPOrSSE: connect.Either,
	config.HTTP:      connect.Streamable,
	config.SSE:       connect.SSE,
}

func targetOf(entry config.Entry) connect.Target {
	target := connect.Target{
		Name:      entry.Name,
		Shown:     entry.Shown,
		Command:   entry.Command,
		Env:       map[string]string{},
		Dir:       entry.Dir,
		URL:       entry.URL,
		Transport: transports[entry.Transport],
		Headers:   entry.Headers,
		Secrets:   entry.Secrets,
	}
	own := os.Environ()
	for _, variable := range entry.Env {
		if slices.Contains(own, variable) {
			target.Inherited = append(target.Inherited, variable)
			continue
		}
		name, value, _ := strings.Cut(variable, "=")
		target.Env[name] = value
	}
	return target
}

func ownVariables() map[string]string {
	variables := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		variables[name] = value
	}
	return variables
}

// openBrowser does not wait for the browser. If none opens, the link is on the screen.
func openBrowser(link string) {
	go func() { _ = browser.OpenURL(link) }()
}

// progress tells the user of each server as it answers or fails.
type progress struct {
	out io.Writer
	// openBrowser is nil if nobody is there to use one.
	openBrowser func(link string)

	mu               sync.Mutex
	waiting, missing []string
}

func (p *progress) answered(server catalog.Server) {
	p.mu.Lock()
	defer p.mu.Unlock()
	text := phrase.Count(len(server.Tools), "tool")
	if off := len(server.OffTools()); off > 0 {
		text += ", " + phrase.Number(off) + " of them switched off"
	}
	p.finish(server.Name, text)
}

func (p *progress) failed(name string, failure connect.Failure) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finish(name, "FAILED: "+failure.Cause)
	for _, line := range failure.Output {
		fmt.Fprintln(p.out, "    |", line)
	}
	p.missing = append(p.missing, display.Name(name))
}

func (p *progress) finish(name, text string) {
	name = display.Name(name)
	p.waiting = slices.DeleteFunc(p.waiting, func(other string) bool { return other == name })
	fmt.Fprintf(p.out, "  %s: %s\n", name, text)
}

func (p *progress) signIn(name, link string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintf(p.out, "  %s: sign in at this address; Tare forgets the token when it ends\n    %s\n",
		display.Name(name), display.Line(link))
	if p.openBrowser != nil {
		p.openBrowser(link)
	}
}

// remind names the servers that are still awaited now and then, until stop is called.
func (p *progress) remind() (stop func()) {
	stopped := make(chan struct{})
	var reminder sync.WaitGroup
	reminder.Go(func() {
		for ticks := time.Tick(reminderEvery); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
				p.nameAwaited()
			}
		}
	})
	return func() {
		close(stopped)
		reminder.Wait()
	}
}

func (p *progress) nameAwaited() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) > 0 {
		fmt.Fprintf(p.out, "  still waiting for %s…\n", phrase.List(p.waiting, 5))
	}
}
