//go:build unix

package app

import (
	"testing"

	"tare/app/action"
	"tare/app/view"
	"tare/internal/advice/toolfilter"
	"tare/internal/intake/input"
	"tare/internal/testkit/growth"
	"tare/internal/workspace"
)

// BenchmarkGrowth uses the page on inputs that grow tenfold. A step includes all
// the side figures that it starts.
func BenchmarkGrowth(b *testing.B) {
	growth.Run(b, func(b *testing.B, in growth.Inputs, meter *growth.Meter) {
		page := New(testHost)
		var journal []Action
		step := func(name string, acts ...Action) (reply Reply) {
			meter.Step(name, func() {
				for _, act := range acts {
					reply = finish(page, act)
					journal = append(journal, reply.Journal...)
					if reply.Refused {
						b.Errorf("%s was refused: %v", name, page.state.Problems)
					}
				}
			})
			return reply
		}
		load := func(place view.Place, inputs ...input.Input) Action {
			return Action{Name: action.Load, Arg: string(place), Inputs: inputs}
		}
		open := func(id string) Action { return Action{Name: action.Disclose, Arg: id, Value: "true"} }
		tab := func(t view.Tab) Action { return Action{Name: action.Go, Arg: string(t)} }
		settle := func(c workspace.Choice) Action { return Action{Name: action.Settle, Value: string(c)} }
		inputsOf := func(files []growth.File) (inputs []input.Input) {
			for _, f := range files {
				inputs = append(inputs, file(f.Name, f.Text))
			}
			return inputs
		}
		lists := inputsOf(in.Lists)
		first := view.Ref{Server: 1}.String()

		step("load", load(view.AddPlace, lists...), settle(workspace.Join), settle(workspace.KeepBoth))
		switch {
		case in.Configs != nil:
			step("config", load(view.ConfigPlace, inputsOf(in.Configs)...), open(view.ConfigID))
			step("fit", open(view.FitID), Action{Name: action.Type, Arg: string(view.BudgetField), Value: "500"},
				Action{Name: action.ApplyFit})
		case in.Project != nil:
			inputs := inputsOf(in.Project)
			for i := range inputs {
				inputs[i].Name = "project/" + inputs[i].Name
			}
			step("project", Action{Name: action.Set, Arg: workspace.ClientKey, Value: "claude-code"}, load(view.AddPlace, inputs...))
			step("open an item", Action{Name: action.ShowItem, Arg: "1"})
			if page.cost().Start.Total < len(inputs) {
				b.Error("the project was not counted")
			}
		case in.IsForPlan:
			step("switch", Action{Name: action.Type, Arg: string(view.FilterField), Value: "0, 2, 4"},
				Action{Name: action.SwitchGroup, Arg: string(toolfilter.AllOn)})
			step("Apply", Action{Name: action.Apply})
		case in.Log.Text != "":
			step("Usage", tab(view.Usage), load(view.LogsPlace, file(in.Log.Name, in.Log.Text)))
			step("Inspect", tab(view.Inspect))
		case in.Requests != "":
			step("Route", tab(view.Route), load(view.RequestsPlace, file("requests.csv", in.Requests)))
		case in.Result != "":
			step("Trim", tab(view.Trim), load(view.ResultPlace, file("result.json", in.Result)))
		default:
			step("open a tool", Action{Name: action.OpenTool, Arg: first})
			step("findings and fit", open(view.FindingsID), open(view.FitID))
			step("author's check", open(view.AuditID), Action{Name: action.Disclose, Arg: view.AuditID})
			step("Route", tab(view.Route), Action{Name: action.Type, Arg: string(view.RequestField), Value: "read"})
			step("Trim", tab(view.Trim), open("formats"))
			step("other tabs", tab(view.Usage), tab(view.CalculatorTab), tab(view.Inspect))
			step("reports", Action{Name: action.SaveMarkdown}, Action{Name: action.SaveCSV})
			step("load again", load(view.AddPlace, lists...))
			step("replace all", settle(workspace.Replace))
			step("switch", Action{Name: action.SwitchTool, Arg: first, Value: "false"})
		}
		saved := step("save", Action{Name: action.SaveWorkspace}).Download
		meter.Step("replay", func() {
			restarted := New(testHost)
			for _, act := range journal {
				act.Quiet = true
				restarted.Update(act)
			}
		})
		step("open the saved", load(view.AddPlace, file("tare-workspace.json", saved)))
	})
}

// finish carries out an action and every step that it asks for, and returns the
// first reply.
func finish(page *App, act Action) Reply {
	first := page.Update(act)
	for more := first.More; more; {
		more = page.Update(Action{Name: action.Step}).More
	}
	return first
}
