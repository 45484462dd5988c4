package fit

import (
	"fmt"
	"strings"

	"tare/internal/base/display"
	"tare/internal/measure"
)

// Pins returns the rows that some names stand for. A name is TOOL, which pins it
// on every server that has one, SERVER/TOOL, mcp__SERVER__TOOL, the name that
// the sheet's client gives a tool, or SERVER/* for all of a server's.
func Pins(sheet *measure.Sheet, names []string) ([]int, error) {
	if len(names) == 0 {
		return nil, nil
	}
	rows := map[string][]int{}
	for i, row := range sheet.Rows {
		server, tool := sheet.ServerOf(row), row.Tool.Name
		spellings := map[string]bool{
			tool:                                true,
			server + "/" + tool:                 true,
			server + "/*":                       true,
			"mcp__" + server + "__" + tool:      true,
			sheet.Client.ToolName(server, tool): true,
		}
		for spelling := range spellings {
			rows[spelling] = append(rows[spelling], i)
		}
	}
	var pins []int
	for _, name := range names {
		found := rows[name]
		if found == nil {
			found = rows[strings.TrimSpace(name)]
		}
		if found == nil {
			return nil, fmt.Errorf(`no tool is named "%s"; write TOOL, SERVER/TOOL or SERVER/*`, display.Name(name))
		}
		pins = append(pins, found...)
	}
	return pins, nil
}

// StrikeOut returns the ticks that leave out some tools, which are named as for [Pins].
func StrikeOut(sheet *measure.Sheet, names []string) (Marks[Tick], error) {
	rows, err := Pins(sheet, names)
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = markLine(NameOf(sheet, sheet.Rows[row]), StruckOut)
	}
	return Marks[Tick](strings.Join(lines, "\n")), err
}
