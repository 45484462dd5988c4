package view

import (
	"slices"

	"tare/app/task"
	"tare/internal/advice/check"
	"tare/internal/advice/routing"
	"tare/internal/answer"
	"tare/internal/measure"
	"tare/internal/usage"
)

// The side figures that several tabs, or an action too, have need of.

// Findings are those of every tool, on or off.
type Findings struct {
	All []check.Finding
	// ByRow has each tool's own; it is nil for a tool that has none.
	ByRow []*[]check.Finding
}

var findingsFigure = task.Define(func(allOn *measure.Sheet, pause func()) *Findings {
	found := &Findings{All: check.BySeverity(check.Tools(allOn, pause))}
	found.ByRow = make([]*[]check.Finding, len(allOn.Rows))
	for _, f := range found.All {
		if f.Row < 0 {
			continue
		}
		if found.ByRow[f.Row] == nil {
			found.ByRow[f.Row] = new([]check.Finding)
		}
		*found.ByRow[f.Row] = append(*found.ByRow[f.Row], f)
	}
	return found
})

// Findings returns the findings of every tool.
func (p Page) Findings() task.Result[*Findings] { return findingsFigure.Get(p.Tasks, p.AllOn) }

type adviceKey struct {
	cost     *answer.Cost
	findings *Findings
	ways     *routing.Comparison
}

var adviceFigure = task.Define(func(k adviceKey, pause func()) answer.Advice {
	return answer.Advise(k.cost, k.cost.FindingsWith(k.findings.All), k.ways, pause)
})

// Advice returns the verdict and the actions.
func (p Page) Advice() task.Result[answer.Advice] {
	findings, ways := p.Findings(), p.Routing()
	if !findings.Fresh || !ways.Fresh {
		return adviceFigure.Last(p.Tasks)
	}
	return adviceFigure.Get(p.Tasks, adviceKey{cost: p.Cost, findings: findings.Value, ways: ways.Value})
}

type usageKey struct {
	logs  *usage.Logs
	sheet *measure.Sheet
}

var usageFigure = task.Define(func(k usageKey, _ func()) *usage.Report { return k.logs.Report(k.sheet) })

// UsageReport returns what the logs say about the tools.
func (p Page) UsageReport() *usage.Report {
	return usageFigure.Now(p.Tasks, usageKey{logs: p.Workspace.Usage, sheet: p.Sheet})
}

type filterKey struct {
	logs   *usage.Logs
	filter usage.Filter
}

var filterFigure = task.Define(func(k filterKey, _ func()) *usage.Logs { return k.logs.Only(k.filter) })

var chosenUsageFigure = task.Define(func(k usageKey, _ func()) *usage.Report { return k.logs.Report(k.sheet) })

// LogFilter returns the user's choice, without any part for which the logs no longer have a control.
func (p Page) LogFilter() usage.Filter {
	f, all, projects := p.Logs, p.UsageReport(), p.Workspace.Usage.Projects()
	if len(projects) < 2 || !slices.Contains(projects, f.Project) {
		f.Project = ""
	}
	if len(all.Clients) < 2 || !slices.ContainsFunc(all.Clients, func(c usage.ClientTotals) bool { return c.ID == f.Client }) {
		f.Client = ""
	}
	if all.Last.Sub(all.First).Hours() <= float64(24*f.Days) {
		f.Days = 0
	}
	return f
}

// ChosenUsage is UsageReport for the conversations that the user has chosen.
func (p Page) ChosenUsage() *usage.Report {
	filter := p.LogFilter()
	if filter == (usage.Filter{}) {
		return p.UsageReport()
	}
	logs := filterFigure.Now(p.Tasks, filterKey{logs: p.Workspace.Usage, filter: filter})
	return chosenUsageFigure.Now(p.Tasks, usageKey{logs: logs, sheet: p.Sheet})
}

var callsFigure = task.Define(func(k usageKey, _ func()) []int { return k.logs.Calls(k.sheet) })

// Calls returns how often each row was called, or nil without logs.
func (p Page) Calls() []int {
	if p.Workspace.Usage.Empty() {
		return nil
	}
	return callsFigure.Now(p.Tasks, usageKey{logs: p.Workspace.Usage, sheet: p.AllOn})
}
