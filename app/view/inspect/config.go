package inspect

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/clients"
	"tare/internal/config"
	"tare/internal/workspace"
)

// yourConfig is the way back without the command: the user's own config with the plan
// put in, or a fragment for someone who has given none.
func yourConfig(p view.Page) g.Node {
	content := noConfig
	switch {
	case p.Workspace.Config != nil:
		content = givenConfig
	case p.TerminalWaits:
		content = inTerminal
	}
	return ui.Section(view.ConfigID, "Your config", ui.Takes(string(view.ConfigPlace)),
		content(p), p.ProblemsAt(view.ConfigPlace))
}

func inTerminal(view.Page) g.Node {
	return ui.Note("Nothing here changes it. Apply copies your plan for the terminal, which shows the diff and asks first.")
}

func configPicker(label string) g.Node {
	return ui.FilePicker("small", string(view.ConfigPlace), h.Multiple(), g.Text(label))
}

func targetPicker(targets []config.Target, chosen string) g.Node {
	return ui.Picker(view.Setting(workspace.ConfigForKey), "Config for",
		g.Map(targets, func(t config.Target) g.Node { return ui.Option(t.ID, t.Name, chosen) }))
}

func noConfig(p view.Page) g.Node {
	return g.Group{
		ui.Note("Drop it here, and get it back with your switches and trims."),
		ui.Row(configPicker("Choose your config")),
		g.Iff(p.Workspace.Pending().Off > 0, func() g.Node {
			return p.Disclosure("by-hand", g.Text("Make the change by hand"), func() g.Node { return byHand(p) })
		}),
	}
}

func byHand(p view.Page) g.Node {
	target, f := p.Target(), p.Fragment()
	pending := p.Workspace.Pending()
	return g.Group{
		targetPicker(clients.Targets, target.ID),
		madeUpNames(p, target.NamesAll),
		g.If(target.Wraps, programField(p)),
		firstWarnings(f.Refused),
		g.If(pending != workspace.Pending{Off: pending.Off},
			ui.Warning("This only switches tools off. For the rest of your plan, drop your config or press Apply.")),
		g.If(f.Text != "", g.Group{
			h.P(g.Text("Goes in "), h.Strong(g.Text(target.File)), g.Text(". "+target.Merge)),
			copyable(f.Text, action.SaveFragment, ""),
			ui.Note(strings.TrimSpace("Server names must match those in your config. " + target.Caveat)),
		}),
	}
}

func programField(p view.Page) g.Node {
	return p.Field(ui.Input{
		Control: view.Setting(workspace.ProgramKey),
		Label:   "Full path of tare",
		Value:   p.Workspace.Settings.Program,
		Hint:    "In a terminal, “which tare” prints it; on Windows, “where tare”.",
	})
}

// copyable shows some config to copy, unless it is so long that only a download
// will do.
func copyable(text string, save action.Name, arg string) g.Node {
	const longest = 256 << 10
	download := ui.Button("small", "Download", save, arg, ui.Unseen(" config"))
	if len(text) > longest {
		return g.Group{ui.Note("It is too long to show here."), ui.Row(download)}
	}
	return ui.Snippet("fragment", "config", text, download)
}

const mostNotes = 20

func firstWarnings(all []string) g.Node {
	if len(all) > mostNotes {
		all = append(slices.Clip(all[:mostNotes]), "And "+phrase.Number(len(all)-mostNotes)+" more like these.")
	}
	return warnings(all)
}

// madeUpNames asks for the real name of each server that the config must name:
// those with a tool off, or all of them.
func madeUpNames(p view.Page, all bool) g.Node {
	var rows g.Group
	var madeUp []string
	for at, s := range p.Workspace.Servers {
		tally := p.Sheet.Tallies[at]
		isNeeded := all || tally.On.Tools < tally.All.Tools
		if !isNeeded || !s.MadeUp && !p.IsOpen(view.NamingID(s.ID), false) || len(rows) == mostNotes {
			continue
		}
		rows = append(rows, nameQuestion(p, s))
		if s.MadeUp {
			madeUp = append(madeUp, display.Name(s.Name))
		}
	}
	if rows == nil {
		return nil
	}
	question := "What are these servers called in your config?"
	if madeUp != nil {
		question += " Tare made up " + phrase.List(madeUp, 3) + "."
	}
	return ui.Div("warning", h.ID("made-up"), ui.Para("", question), rows)
}

func nameQuestion(p view.Page, s workspace.Server) g.Node {
	id := strconv.Itoa(s.ID)
	hint := ""
	if len(s.Tools) > 0 {
		hint = "The one with " + display.Name(s.Tools[0].Name)
	}
	return h.Form(h.ID("ask-"+id+"-form"), ui.Act(action.KeepName, id), h.AutoComplete("off"),
		ui.Note(hint),
		ui.Div("named", ui.Swatch(ui.Colour(s.ID)), nameField(p, s, "ask-"+id),
			h.Button(h.Type("submit"), h.Class("small"), g.Text("Keep"), ui.Unseen(" this name"))))
}

func givenConfig(p view.Page) g.Node {
	setup := p.Workspace.ConfigSetup()
	suited := config.TargetsOf(setup.Files)
	return g.Group{
		g.Map(setup.Files, describeFile),
		g.If(len(suited) > 1, targetPicker(suited, setup.Client.ID)),
		countFor(p, setup.Client.ID),
		g.Iff(p.HasAnswer(), func() g.Node { return edit(p) }),
		g.If(!p.Loaded() || p.Workspace.LacksServersOfConfig(), g.Group{
			ui.Para("", "A config holds no tools. Run this beside it to fetch them, and drop the file that it saves here:"),
			ui.Snippet("config-scan", "command", display.Line(setup.ScanLine())),
		}),
		ui.Row(
			configPicker("Add a file"),
			ui.Button("quiet small", "Remove config", action.ForgetConfig, ""),
		),
	}
}

func describeFile(f *config.File) g.Node {
	names := f.Servers()
	holds := " holds switches, and no server."
	if len(names) > 0 {
		shown := make([]string, len(names))
		for i, name := range names[:min(len(names), mostNotes)] {
			shown[i] = display.Name(name)
		}
		holds = " has " + phrase.Count(len(names), "server") + ": " + phrase.List(shown, mostNotes) + "."
	}
	return h.P(h.Strong(g.Text(display.Name(f.Name()))), g.Text(holds))
}

// countFor offers the config's client as the page's.
func countFor(p view.Page, id string) g.Node {
	c, err := clients.Find(id)
	offered := err == nil && p.Loaded() && p.Sheet.Client.ID != id
	return g.If(offered, ui.Div("notice", ui.Para("", "The figures are not yet those of this client."),
		ui.Row(ui.Button("small", "Count for "+c.Name, action.Set, workspace.ClientKey, h.Value(id)))))
}

func edit(p view.Page) g.Node {
	e := p.Edit()
	if e.Err != nil {
		return ui.Alert(ui.Para("", phrase.Sentence(e.Err.Error())))
	}
	var files g.Group
	for i, f := range e.Files {
		name := display.Name(f.File.Name())
		files = append(files,
			ui.Row(ui.Button("primary small", "Download "+name, action.SaveConfig, strconv.Itoa(i))),
			g.If(strings.HasPrefix(name, "."), ui.Note("Your browser may drop the dot from the start of that name. Put it back.")),
			diff(f.Diff))
	}
	outcome := phrase.Count(len(e.Lifted)+len(e.Changes), "change") + ". Save the download over your file; Tare has not touched it."
	if len(e.Files) == 0 {
		outcome = "Nothing to change in it."
	}
	return g.Group{
		lifted(e.Lifted),
		madeUpNames(p, true),
		trimTicks(p),
		g.If(e.NeedsProgram || e.UsesProgram, programField(p)),
		firstWarnings(e.Warnings),
		g.If(e.Needs == "" && !e.NeedsProgram || len(e.Files) > 0, ui.Para("", outcome, h.ID("config-outcome"))),
		files,
		withoutTheFile(e),
	}
}

// lifted lists every block that the edit lifts, however many there are.
func lifted(lines []string) g.Node {
	return g.If(len(lines) > 0, ui.Div("warning", h.ID("lifted"),
		h.Ul(g.Map(lines, func(line string) g.Node { return h.Li(ui.Text(line)) }))))
}

// trimTicks offers the trims once they add up, and to end those that are made.
func trimTicks(p view.Page) g.Node {
	return ui.Awaited(p.Trimmable(), func(trims answer.Trims) g.Node {
		var ticks g.Group
		anyTrimmed := slices.ContainsFunc(p.Workspace.Servers, workspace.Server.IsTrimmed)
		isOffered := anyTrimmed || trims.Saves(trims.Servers) >= answer.WorthSaving
		for at, s := range p.Workspace.Servers {
			label := "Trim " + display.Name(s.Name) + " through tare wrap"
			switch {
			case s.Standing.Launch != config.ByCommand || len(ticks) == ui.PageRows:
			case s.IsTrimmed() || s.Standing.Trimmed:
				ticks = append(ticks, view.TrimTick(view.ConfigID, s, ui.Text(label)))
			case isOffered && trims.Savings[at].Lossless > 0:
				label += ": " + phrase.Count(trims.Savings[at].Lossless, "token") + " fewer"
				ticks = append(ticks, view.TrimTick(view.ConfigID, s, ui.Text(label)))
			}
		}
		return ticks
	})
}

// withoutTheFile is for a user who has no file for the switches yet.
func withoutTheFile(e view.Edit) g.Node {
	if e.Created.Text == "" {
		return nil
	}
	return g.Group{
		ui.Para("", "If you have no such file yet, create it with this:"),
		copyable(e.Created.Text, action.SaveConfig, strconv.Itoa(len(e.Files))),
	}
}

func diff(text string) g.Node {
	var lines g.Group
	for line := range strings.Lines(display.Clip(text, mostShown)) {
		kind := ""
		switch {
		case strings.HasPrefix(line, "+++"), strings.HasPrefix(line, "---"), strings.HasPrefix(line, "@@"):
			kind = "soft"
		case strings.HasPrefix(line, "+"):
			kind = "added"
		case strings.HasPrefix(line, "-"):
			kind = "removed"
		}
		lines = append(lines, ui.Span(kind, line))
	}
	return ui.Div("diff", ui.Listing(lines),
		g.If(len(text) > mostShown, ui.Note("Only the first 24 kB of the changes are shown. The download has them all.")))
}
