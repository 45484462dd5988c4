package main

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"slices"
	"time"

	"github.com/cli/browser"
	"github.com/spf13/pflag"

	"tare/internal/base/display"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/config/disk"
	"tare/internal/handover"
	"tare/internal/usage"
	"tare/internal/usage/recent"
	"tare/internal/workspace"
)

// opening is one run of tare open: a scan, the page, an apply and a second scan.
type opening struct {
	*scan
	apply             *apply
	noBrowser, noLogs bool

	// configs are the arguments that say what to scan, and dash is their number before --, or -1.
	configs []string
	dash    int
	// found is what was scanned, and agreed the entries that the user let run.
	found  source
	agreed []config.Entry
	// pageFigure is the plan's total if only the page has the model's file, and else -1.
	pageFigure int
}

func openCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	o := &opening{scan: declareScan(t, flags), apply: &apply{terminal: t, asks: true}}
	o.isBrief = true
	flags.Lookup("output").Usage = "go on from this `WORKSPACE`, and keep the scan and the applied plan in it"
	flags.BoolVar(&o.noBrowser, "no-browser", false, "only print the page's address")
	flags.BoolVar(&o.noLogs, "no-logs", false, "leave the client's logs unread")
	o.apply.declareOptions(flags)
	return func(args []string) error {
		page, err := handover.Page()
		if err != nil {
			return err
		}
		if err := o.check(); err != nil {
			return err
		}
		o.dash = flags.ArgsLenAtDash()
		return o.run(page, args)
	}
}

func (o *opening) run(page string, args []string) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	contents, err := o.gather(ctx, args)
	if err != nil {
		return err
	}
	contents.TakesPlan = o.user.answers != nil && !contents.Workspace.IsEmpty() && !o.found.typed
	site, err := handover.Serve(page, contents)
	if err != nil {
		return err
	}
	defer site.Close()

	ended, release := signal.NotifyContext(ctx, endingSignals...)
	defer release()
	o.flush()
	fmt.Fprintf(o.stdout, "\nThe page is at %s\n", o.screen().Strong(site.Address))
	if !o.noBrowser {
		browser.Stdout, browser.Stderr = nil, nil // the opener's messages would mix with the prompt
		openBrowser(site.Launch)
	}
	if !contents.TakesPlan {
		fmt.Fprintln(o.stderr, "Ctrl-C stops serving it.")
		<-ended.Done()
		return outcome{status: interrupted}
	}
	written, err := o.awaitPlan(ended, contents.Workspace)
	if err != nil {
		return err
	}
	release() // the second scan sees to signals itself
	return o.verify(written)
}

// gather loads or scans what the page opens with.
func (o *opening) gather(ctx context.Context, args []string) (handover.Contents, error) {
	var contents handover.Contents
	lists, logs, err := o.sortArguments(args)
	if err != nil {
		return contents, err
	}
	named, err := o.readLogs(logs)
	if err != nil {
		return contents, err
	}
	if lists != nil {
		contents.Workspace, err = o.openLists(lists)
	} else {
		o.noLogs = o.noLogs || logs != nil
		contents, err = o.scanFirst(ctx)
	}
	if err != nil {
		return contents, err
	}
	contents.Workspace.Usage, err = contents.Workspace.Usage.Join(named.logs)
	return contents, err
}

// sortArguments keeps what is to be scanned, and returns the others.
func (o *opening) sortArguments(args []string) (lists, logs []string, err error) {
	if o.dash >= 0 || slices.ContainsFunc(args, isURL) {
		o.configs = args
		return nil, nil, nil
	}
	files := handover.Sort(args)
	lists, logs, o.configs = files.Lists, files.Logs, files.Configs
	if lists != nil && o.configs != nil {
		return nil, nil, errors.New("give either configs to scan, or tool lists and workspaces")
	}
	if lists != nil && o.saveTo != "" && !slices.Contains(lists, o.saveTo) && len(o.earlier.Servers) > 0 {
		return nil, nil, fmt.Errorf("-o: %s has other tools and their plan; open it too, or choose another name", o.saveTo)
	}
	return lists, logs, nil
}

func (o *opening) openLists(files []string) (workspace.Workspace, error) {
	w, err := o.load(files)
	if err != nil {
		return w, err
	}
	return o.withFlags(w)
}

// withFlags leaves the model to the page, unless a flag or a workspace names one.
func (o *opening) withFlags(w workspace.Workspace) (workspace.Workspace, error) {
	cost, err := o.setup.cost(w)
	if err != nil {
		return w, err
	}
	next := cost.Workspace
	if w.Settings.Model == "" && !next.Settings.IsModelChosen() && o.setup.window == "" {
		next.Settings.Model, next.Settings.DefaultModel = "", ""
	}
	return next, nil
}

// scanFirst scans as tare scan does, while the logs are read.
func (o *opening) scanFirst(ctx context.Context) (contents handover.Contents, err error) {
	o.found, err = o.findServers(o.configs, o.dash)
	if _, isNone := errors.AsType[nothingToScan](err); isNone && o.configs == nil {
		fmt.Fprintln(&o.note, "tare:", display.Text(err.Error()))
		contents.Workspace, err = o.withFlags(o.earlier)
		return contents, err
	}
	if err != nil {
		return contents, err
	}
	readLogs := o.offerLogs(ctx)
	o.agreed, err = o.agree(o.found)
	if err != nil {
		return contents, err
	}
	if readLogs != nil {
		contents.Logs = handover.ReadLogs(readLogs)
	}
	planned, _, err := o.weigh(o.found, o.agreed)
	if err != nil {
		return contents, err
	}
	since := sinceEarlier(planned)
	contents.Workspace, contents.ShowsChanges = planned.Workspace, since != nil && len(since.Changes) > 0
	return contents, o.answer(o.found, planned, since)
}

// offerLogs adds the project's logs to the question, and returns what reads them. That
// is nil if there are none to read.
func (o *opening) offerLogs(ctx context.Context) func() *usage.Logs {
	c, _ := clients.Find(o.found.clientID()) // a proxy has no logs
	env, err := disk.Here()
	folder := recent.Folder(c.Logs, env)
	if err != nil || folder == "" || o.noLogs {
		return nil
	}
	o.alsoReads = fmt.Sprintf("To see which tools you use, Tare reads this project's logs of the last %d days in %s "+
		"(--no-logs skips that).", recent.Days, display.Line(folder))
	return func() *usage.Logs {
		return recent.Read(ctx, c.Logs, env, time.Now()).WithApply(c.ID, disk.LastApply(env, c.ID))
	}
}
