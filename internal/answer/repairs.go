package answer

import (
	"tare/internal/advice/check"
	"tare/internal/base/phrase"
	"tare/internal/base/stdx"
)

// repairActions offers tare wrap for the tools that its repairs get accepted, and returns
// the rejections that are left.
func (c *Cost) repairActions(rejections []check.Rejection) ([]Action, []check.Rejection) {
	var servers []int
	for _, r := range rejections {
		at := c.Sheet.Rows[r.Row].Server
		if s := c.Workspace.Servers[at]; s.CanBeWrapped() && !s.IsTrimmed() {
			servers = append(servers, at)
		}
	}
	if servers == nil {
		return nil, rejections
	}
	isSure, stays := map[int]bool{}, map[int]bool{}
	for _, r := range rejections {
		isSure[r.Row] = isSure[r.Row] || !r.Doubtful
	}
	for _, r := range check.Rejections(c.Sheet.Measure(c.Workspace.Trim(true, distinct(servers)...).Catalog(), nil)) {
		stays[r.Row] = stays[r.Row] || !r.Doubtful || !isSure[r.Row] // it is worth turning a sure rejection into a doubt
	}
	cured := stdx.Except(rejections, func(r check.Rejection) bool { return stays[r.Row] })
	if len(cured) == 0 {
		return nil, rejections
	}
	action, fate := Action{Kind: FixRejected, harm: doubtfulRejection}, " may be rejected."
	var rows []int
	for _, r := range cured {
		rows, action.Servers = append(rows, r.Row), append(action.Servers, c.Sheet.Rows[r.Row].Server)
		if !r.Doubtful {
			action.harm, fate = rejection, " will be rejected."
		}
	}
	action.Servers = distinct(action.Servers)
	action.Text = "Repair " + c.toolNames(rows) + " with tare wrap, which changes no meaning"
	action.verdict = phrase.Count(len(distinct(rows)), "tool") + fate
	if dropped := c.droppedServerActions(cured); dropped != nil {
		action.verdict = dropped[0].verdict
	}
	return []Action{action}, stdx.Filter(rejections, func(r check.Rejection) bool { return stays[r.Row] })
}
