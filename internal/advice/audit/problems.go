package audit

import (
	"cmp"
	"slices"
	"strings"

	"tare/internal/advice/check"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// The kinds of problem that are about a schema. The others are those of package check.
const (
	rejectedKind = "rejected"
	invalidKind  = "invalid-schema"
)

// occurrence is one objection to one tool, by one target or by all.
type occurrence struct {
	kind, server, tool, place string
	problem, fix              string
	target                    string
	fails                     bool
	effect                    check.Effect

	isNew, isRepairable, isWaived bool
}

func (c occurrence) isRejection() bool { return c.kind == rejectedKind || c.kind == invalidKind }

// markUnlessIn marks the cases that another version does not have.
func markUnlessIn(cases, others []occurrence, mark func(*occurrence)) {
	type key struct{ kind, server, tool, problem, target string }
	has := map[key]bool{}
	for _, c := range others {
		has[key{c.kind, c.server, c.tool, c.problem, c.target}] = true
	}
	for i, c := range cases {
		if !has[key{c.kind, c.server, c.tool, c.problem, c.target}] {
			mark(&cases[i])
		}
	}
}

// accept marks the cases that some names stand for, and returns the names that stand for none.
func accept(cases []occurrence, names []string) (unmatched []string) {
	isNamed, isUsed := stdx.Set(names), map[string]bool{}
	for i, c := range cases {
		for _, name := range []string{c.kind, c.tool, c.kind + ":" + c.tool, c.acceptName()} {
			if isNamed[name] {
				cases[i].isWaived, isUsed[name] = true, true
			}
		}
	}
	return stdx.Except(names, func(name string) bool { return isUsed[name] })
}

func (c occurrence) acceptName() string {
	if c.tool == "" && c.place == "" {
		return c.kind
	}
	return c.kind + ":" + display.Name(cmp.Or(c.tool, "instructions"))
}

// Severity is what a problem does to the check. The values are released.
type Severity string

// The severities.
const (
	Fails  Severity = "error"
	Warns  Severity = "warning"
	Waived Severity = "accepted"
)

// Problem is one fault, in all the tools that have it.
type Problem struct {
	Kind     string
	Severity Severity
	// Tools names them, and Place says where it is in the first.
	Tools []string
	Place string
	// By has the targets that surely reject it, and Maybe those that may.
	By, Maybe []string
	// Accept has the names by which the author can accept it, one for each tool.
	Accept []string
	// IsNew is set if the older version did not have it, and IsRepairable if tare trim ends it.
	IsNew, IsRepairable bool

	problem, fix string
}

func group(cases []occurrence) []Problem {
	type key struct {
		kind, problem, tool string
		isWaived            bool
	}
	var problems []Problem
	places := map[key]int{}
	for _, c := range cases {
		k := key{kind: c.kind, problem: c.problem, isWaived: c.isWaived}
		if c.kind == "invalid-name" { // each target has its own words for it
			k.problem, k.tool = "", c.tool
		}
		if _, isKnown := places[k]; !isKnown {
			places[k] = len(problems)
			problems = append(problems, Problem{Kind: c.kind, Severity: Warns, Place: c.place, IsRepairable: true, problem: c.problem, fix: c.fix})
		}
		problems[places[k]].add(c)
	}
	for i := range problems {
		p := &problems[i]
		isSure := stdx.Set(p.By)
		p.Tools, p.Accept, p.By = stdx.Distinct(p.Tools), stdx.Distinct(p.Accept), stdx.Distinct(p.By)
		p.Maybe = stdx.Except(stdx.Distinct(p.Maybe), func(name string) bool { return isSure[name] })
	}
	rank := func(p Problem) int { return slices.Index([]Severity{Fails, Warns, Waived}, p.Severity) }
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(rank(a)-rank(b), min(len(a.By), 1)-min(len(b.By), 1)) })
	return problems
}

func (p *Problem) add(c occurrence) {
	switch {
	case c.isWaived:
		p.Severity = Waived
	case c.fails:
		p.Severity = Fails
	}
	switch {
	case c.target == "":
	case c.fails:
		p.By = append(p.By, c.target)
	default:
		p.Maybe = append(p.Maybe, c.target)
	}
	if c.tool != "" || c.place != "" {
		p.Tools = append(p.Tools, display.Name(cmp.Or(c.tool, "the instructions")))
	}
	p.Accept = append(p.Accept, c.acceptName())
	p.IsNew, p.IsRepairable = p.IsNew || c.isNew, p.IsRepairable && c.isRepairable
}

// Where names the problem's tools, and its place in the first.
func (p Problem) Where() string {
	if len(p.Tools) != 1 || p.Place == "" || p.Place == "instructions" {
		return phrase.List(p.Tools, 4)
	}
	return p.Tools[0] + ", " + p.Place
}

// Sentence says what is wrong, who objects, and how to fix it.
func (p Problem) Sentence() string {
	if p.fix == "" {
		return display.Line(p.problem)
	}
	const most = 6
	sentences := []string{phrase.Sentence(p.problem)}
	switch {
	case p.Kind == invalidKind:
		sentences = append(sentences, "MCP does not allow that.")
	case len(p.By) > 0:
		sentences = append(sentences, "It is rejected by "+phrase.List(p.By, most)+".")
	}
	if len(p.Maybe) > 0 {
		sentences = append(sentences, "It may be rejected by "+phrase.List(p.Maybe, most)+".")
	}
	sentences = append(sentences, "Fix: "+p.fix+".")
	if p.IsRepairable {
		sentences = append(sentences, "tare trim and tare wrap make that repair.")
	}
	return strings.Join(sentences, " ")
}

// Label gives its severity and kind, and says if it is new.
func (p Problem) Label() string {
	if p.IsNew {
		return "new " + string(p.Severity) + ", " + p.Kind
	}
	return string(p.Severity) + ", " + p.Kind
}

// The keys under which a workspace's notes keep the options, with a name on each line.
const (
	SkipNote   = "check:skip"
	AcceptNote = "check:accept"
)
