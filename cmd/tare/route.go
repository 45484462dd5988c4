package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tare/internal/advice/routers"
	"tare/internal/advice/routing"
	"tare/internal/answer"
	"tare/internal/report"
	"tare/internal/retrieval/bert"
	"tare/internal/retrieval/keywords"
	"tare/internal/retrieval/rankers"
	"tare/internal/workspace"
)

type routeFlags struct {
	developers, conversations, turns, level, cacheMisses string
	misses                                               []string
	queries                                              string
	logs                                                 []string
	ranker                                               string
}

func routeCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	var f routeFlags
	flags.StringVar(&f.developers, "developers", "", "give dollars a month for `N` developers; 1 by default")
	flags.StringVar(&f.conversations, "conversations", "", "each developer has `N` conversations a month; 100 by default")
	flags.StringVar(&f.turns, "turns", "", "a conversation has `N` turns; 10 by default")
	flags.StringArrayVar(&f.logs, "usage", nil, "replay the conversations in a client's `LOG`, or a folder of logs")
	flags.StringVar(&f.cacheMisses, "cache-misses", "", "`PERCENT` of calls find the cache gone; 3 by default")
	flags.StringVar(&f.queries, "queries", "", "take the miss rates from the list of requests in `FILE`")
	flags.StringVar(&f.ranker, "ranker", "", "rank that list for AnythingLLM with its own model, "+
		bert.Known[bert.CrossEncoder].Name+" in `FOLDER`")
	flags.StringArrayVar(&f.misses, "miss", nil, "set a miss rate as `ROUTER=PERCENT`, such as compressor-medium=20")
	flags.StringVar(&f.level, "level", "", "mcp-compressor's `LEVEL`: low, medium (the default), high or max")
	output := declareFormat(flags)
	flags.BoolVar(&t.listsAll, "details", false, "in a terminal, add each way's figures and the assumptions")
	setup := declareSetup(flags).withWindow(flags)
	return func(files []string) error {
		_, err := f.apply(workspace.Settings{})
		if err := errors.Join(err, output.check(), setup.check()); err != nil {
			return err
		}
		cost, err := t.routeCost(f, setup, files)
		if err != nil {
			return err
		}
		lists, err := t.routeLists(f, cost)
		if err != nil {
			return err
		}
		if !cost.Dollars.Priced && f.developers+f.conversations != "" {
			t.warn([]string{cost.Sheet.Model.Name + " has no price, so there are no dollars for a team. Name your model with --model."})
		}
		routing := cost.Compare(routing.Ask{Lists: lists}, nil)
		switch {
		case routing.Verdict == "":
			return errors.New("no tool is on, so there is nothing to route; give a tool list")
		case output.json:
			return t.printJSON(report.NewRouteJSON(cost, routing))
		case output.markdown:
			t.out.WriteString(report.RoutingMarkdown(cost, routing))
		case t.fitsScreen():
			t.warn(cost.Caveats)
			t.out.WriteString(t.screen().Routing(cost, routing))
		default:
			t.warn(cost.Caveats)
			t.out.WriteString(report.RoutingText(cost, routing))
		}
		return nil
	}
}

// apply returns settings with every flag that was given in place.
func (f routeFlags) apply(s workspace.Settings) (workspace.Settings, error) {
	type given struct{ flag, key, text string }
	all := []given{
		{flag: "--developers", key: workspace.DevelopersKey, text: f.developers},
		{flag: "--conversations", key: workspace.ConversationsKey, text: f.conversations},
		{flag: "--turns", key: workspace.TurnsKey, text: f.turns},
		{flag: "--cache-misses", key: workspace.CacheMissKey, text: strings.TrimSuffix(f.cacheMisses, "%")},
		{flag: "--level", key: workspace.CompressorLevelKey, text: f.level},
	}
	for _, miss := range f.misses {
		id, percent, _ := strings.Cut(miss, "=")
		if percent == "" || !slices.Contains(routers.IDs(), id) {
			return s, errors.New("--miss: write ROUTER=PERCENT, where ROUTER is one of " + strings.Join(routers.IDs(), ", "))
		}
		all = append(all, given{flag: "--miss", key: workspace.KeysOfRouter(id).Miss, text: percent})
	}
	for _, setting := range all {
		if setting.text == "" {
			continue
		}
		var err error
		s, err = s.With(setting.key, setting.text)
		if err != nil {
			return s, fmt.Errorf("%s: %w", setting.flag, err)
		}
	}
	if f.ranker != "" && f.queries == "" {
		return s, errors.New("--ranker needs a list of requests to rank; add --queries FILE")
	}
	return s, nil
}

// routeCost measures the files, with the flags' settings and logs in the workspace.
func (t *terminal) routeCost(f routeFlags, setup *setupFlags, files []string) (*answer.Cost, error) {
	w, err := t.load(files)
	if err != nil {
		return nil, err
	}
	w.Settings, err = f.apply(w.Settings)
	if err != nil {
		return nil, err
	}
	read, err := t.readLogs(f.logs)
	if err != nil {
		return nil, fmt.Errorf("--usage: %w", err)
	}
	w.Usage, err = w.Usage.Join(read.logs)
	if err != nil {
		return nil, err
	}
	cost, err := setup.cost(w)
	if err == nil && len(f.logs) > 0 {
		t.warnOfSkipped(cost.Usage())
	}
	return cost, err
}

// routeLists ranks the list of requests, if one is given.
func (t *terminal) routeLists(f routeFlags, cost *answer.Cost) (routers.Lists, error) {
	requests, err := t.routeRequests(f.queries, cost.Workspace)
	if err != nil || requests == nil {
		return routers.Lists{}, err
	}
	var named rankerFlag
	if f.ranker != "" {
		named.folders = []string{f.ranker}
	}
	chosen, err := t.rankers(&named, cost.Sheet.Servers)
	if err != nil {
		return routers.Lists{}, err
	}
	var lists routers.Lists
	for _, r := range chosen {
		switch {
		case r.model == nil:
			lists.Keywords = r.Check(requests)
		case r.model.Kind == bert.CrossEncoder:
			t.announce(r, rankers.Texts(requests)...)
			lists.Reranker = r.Check(requests)
		default:
			return lists, errors.New("--ranker: no router here ranks with " + r.model.Name() + "; name the folder of " +
				bert.Known[bert.CrossEncoder].Name)
		}
	}
	return lists, nil
}

// routeRequests reads the list in a file or, without one, that of a workspace.
func (t *terminal) routeRequests(file string, w workspace.Workspace) ([]keywords.Request, error) {
	if file == "" {
		requests, _ := keywords.ReadRequests(w.Notes.Get(workspace.RequestsNote)) // the page too passes over a faulty list
		return requests, nil
	}
	text, err := t.readText(file)
	if err != nil {
		return nil, err
	}
	requests, err := keywords.ReadRequests(text)
	if err != nil {
		return nil, inFile(file, err)
	}
	return requests, nil
}
