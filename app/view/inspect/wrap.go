package inspect

import (
	"strconv"

	g "maragu.dev/gomponents"

	"tare/app/action"
	"tare/app/ui"
	"tare/app/view"
	"tare/internal/answer"
	"tare/internal/config"
	"tare/internal/display"
	"tare/internal/phrase"
	"tare/internal/trim"
)

// wrapTicks offers tare wrap for the servers that the trims make smaller, once
// that adds up or was asked for, and to undo it where the config has it.
func wrapTicks(p view.Page, setup config.Setup) g.Node {
	entries, _ := setup.Entries(config.Environment{}) // edit has shown any error
	byName := map[string]config.Entry{}
	for _, e := range entries {
		byName[e.Name] = e
	}
	return ui.Awaited(p.Savings(), func(savings []trim.ServerSaving) g.Node {
		inAll := 0
		for _, saving := range savings {
			inAll += saving.Lossless
		}
		var ticks g.Group
		var remote []string
		coming := 0
		for at, s := range p.Workspace.Servers {
			entry, known := byName[s.Name]
			saves, wrapped := savings[at].Lossless, entry.Wrap != nil && !entry.Wrap.NoTrim
			chosen, decided := p.Config.Given.Wrapped[s.Name]
			offered := wrapped || decided || saves > 0 && inAll >= answer.WorthSaving
			switch {
			case !known || !offered:
			case len(entry.Command) == 0:
				remote = append(remote, display.Name(s.Name))
			default:
				control := ui.Control{Name: action.Wrap, Arg: strconv.Itoa(s.ID)}
				ticks = append(ticks, ui.Tick(control, wrapLabel(s.Name, saves), chosen || !decided && wrapped))
				if chosen {
					coming += saves
				}
			}
		}
		return g.Group{
			ticks,
			g.If(remote != nil, ui.Note("tare wrap cannot trim a server at a URL: "+phrase.List(remote, mostNotes)+".")),
			g.If(coming > 0, ui.Note("These trims save "+phrase.Count(coming, "token")+". The total and the verdict "+
				"will show that once you have changed your config and scanned again.")),
		}
	})
}

func wrapLabel(server string, saves int) string {
	label := "Trim " + display.Name(server) + " through tare wrap"
	if saves > 0 {
		label += ": " + phrase.Count(saves, "token") + " fewer"
	}
	return label
}
