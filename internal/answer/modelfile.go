package answer

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"tare/internal/base/display"
	"tare/internal/base/phrase"
	"tare/internal/measure"
	"tare/internal/model"
)

// relativeCaveats say which model stands in for one that Tare does not know.
func (c *Cost) relativeCaveats() []string {
	m := c.Sheet.Model
	if m.Relative == "" {
		return nil
	}
	unknown := "Tare does not know " + m.Name + ", so it "
	if m.Vendor == model.Local {
		return []string{unknown + "is counted as " + m.Relative + ", which can be far off. " +
			"The model's own file gives an exact count."}
	}
	return []string{unknown + "borrows the rules, window and prices of " + m.Relative + "."}
}

// modelFileCaveats are those about a model that counts with its own file.
func (c *Cost) modelFileCaveats() []string {
	sheet := c.Sheet
	var caveats []string
	if sheet.Failure != nil {
		caveats = append(caveats, phrase.Sentence(sheet.Failure.Error())+" Until then the count is an estimate.")
	}
	if doubt := sheet.Model.Doubt(); doubt != "" {
		caveats = append(caveats, "The count for "+sheet.Model.Name+" is an estimate, because "+doubt+".")
	}
	if sheet.Model.MayBeOnOllama() {
		caveats = append(caveats, "This file is from Ollama, which passes on less of each schema than is counted here. "+
			"Choose it as the runtime (--runtime ollama).")
	}
	if sheet.Unlisted != nil {
		caveats = append(caveats, templateOf(sheet)+" fails on these tools together ("+
			display.Name(sheet.Unlisted.Error())+"), so the total is an estimate.")
	}
	return append(caveats, unwrittenCaveats(sheet, sheet.Select(isUnwritten))...)
}

// awaitedCaveats asks for the model's file, if the workspace lacks it or was given another.
func (c *Cost) awaitedCaveats() []string {
	if _, awaited := c.Workspace.Settings.AwaitedModel(); !awaited {
		return phrase.Present(c.OtherModel())
	}
	return []string{"The workspace was counted with " + c.SavedFiles() + ", which it does not hold. " +
		"Drop that on the page, or give it with --model-file. Until then it is counted as another local " +
		"model, which can be far off."}
}

// SavedFiles names the files of the model with which the workspace was saved.
func (c *Cost) SavedFiles() string {
	saved := c.Workspace.Settings.SavedWith
	files := "the file of " + display.Name(saved.Name)
	if saved.Template != "" {
		files += ", with the template " + display.Name(saved.Template)
	}
	return files
}

// OtherModel says that the model's files are not those that the workspace was saved with. It is
// empty if they are.
func (c *Cost) OtherModel() string {
	saved, m := c.Workspace.Settings.SavedWith, c.Sheet.Model
	switch {
	case !m.HasFile() || saved.Name == "" || saved.Is(m):
		return ""
	case model.FileID(saved.Name) != m.ID:
		return "The workspace was counted with " + c.SavedFiles() + ", but this is " + m.Name + ", so the figures differ."
	case saved.Template != "":
		return "The workspace was counted with the chat template in " + display.Name(saved.Template) +
			", and this is another, so the figures differ. Add that file too."
	}
	return "The workspace was counted with another chat template or vocabulary of " + m.Name + ", so the figures differ."
}

// Dropped is what the model's template leaves out of schemas. It is zero if nothing.
type Dropped struct {
	// Caveats has one for each server, and Summary stands for them all in a line.
	Caveats []string
	Summary string
}

func droppedIn(sheet *measure.Sheet) Dropped {
	rows := sheet.Select(func(row measure.Row) bool { return len(row.Dropped()) > 0 })
	if len(rows) == 0 {
		return Dropped{}
	}
	inTools := map[string]int{}
	for _, row := range rows {
		for _, keyword := range row.Dropped() {
			inTools[keyword]++
		}
	}
	return Dropped{
		Caveats: droppedCaveats(sheet, rows),
		Summary: LeftOutBy(sheet) + " leaves parts of " + phrase.Count(len(rows), "schema") + " out: " +
			phrase.List(commonestFirst(inTools), 3),
	}
}

// LeftOutBy names what takes keywords out of a schema, to begin a sentence.
func LeftOutBy(sheet *measure.Sheet) string {
	if sheet.Model.Runtime == model.Ollama {
		return "Ollama"
	}
	return "The chat template"
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}

func templateOf(sheet *measure.Sheet) string { return "The chat template of " + sheet.Model.Name }

func isUnwritten(row measure.Row) bool { return row.Unwritten != nil }

// UnwrittenCaveat says why a row's text is not the template's, or is empty.
func UnwrittenCaveat(sheet *measure.Sheet, row measure.Row) string {
	if !isUnwritten(row) {
		return ""
	}
	return unwrittenCaveats(sheet, []measure.Row{row})[0]
}

// ignoresAll reports whether the model's template writes none of the tools.
func ignoresAll(sheet *measure.Sheet) bool {
	isWritten := func(row measure.Row) bool { return !errors.Is(row.Unwritten, model.ErrLeftOut) }
	return sheet.Model.HasTemplate() && !slices.ContainsFunc(sheet.Sent(), isWritten)
}

// unwrittenCaveats name tools that a template ignores or fails on.
func unwrittenCaveats(sheet *measure.Sheet, rows []measure.Row) []string {
	const standIn = " Tare counts Qwen3's text in its place, as an estimate."
	var ignored, failed []string
	var firstFailure error
	for _, row := range rows {
		if errors.Is(row.Unwritten, model.ErrLeftOut) {
			ignored = append(ignored, display.Name(row.Tool.Name))
			continue
		}
		failed = append(failed, display.Name(row.Tool.Name))
		firstFailure = cmp.Or(firstFailure, row.Unwritten)
	}
	var caveats []string
	if len(ignored) > 0 {
		caveats = append(caveats, templateOf(sheet)+" ignores "+phrase.List(ignored, 3)+
			", so the model gets no text from it, unless your runtime writes its own."+standIn)
	}
	if len(failed) > 0 {
		caveats = append(caveats, templateOf(sheet)+" fails on "+phrase.List(failed, 3)+" ("+
			display.Name(firstFailure.Error())+"), and so may your runtime."+standIn)
	}
	return caveats
}

// droppedCaveats say, for each server, what a template leaves out of its schemas.
func droppedCaveats(sheet *measure.Sheet, rows []measure.Row) []string {
	type loss struct {
		tools    []string
		keywords map[string]int // in how many tools
	}
	losses := map[int]*loss{}
	for _, row := range rows {
		if losses[row.Server] == nil {
			losses[row.Server] = &loss{keywords: map[string]int{}}
		}
		l := losses[row.Server]
		l.tools = append(l.tools, display.Name(row.Tool.Name))
		for _, keyword := range row.Dropped() {
			l.keywords[keyword]++
		}
	}
	dropper := templateOf(sheet)
	if sheet.Model.Runtime == model.Ollama {
		dropper = LeftOutBy(sheet)
	}
	var caveats []string
	for _, server := range slices.Sorted(maps.Keys(losses)) {
		l := losses[server]
		keywords := commonestFirst(l.keywords)
		caveats = append(caveats, display.Name(sheet.Servers[server].Name)+": "+dropper+
			" leaves parts of schemas out ("+phrase.List(keywords, 5)+") in "+phrase.List(l.tools, 3)+
			". The model never sees them.")
	}
	return caveats
}
