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

func wrapTicks(p view.Page, entries []config.Entry) g.Node {
	return ui.Awaited(p.Savings(), func(savings []trim.ServerSaving) g.Node {
		w := p.Config.Choices().Offer(entries, p.Sheet.Servers, savings)
		tick := func(offer answer.WrapOffer) g.Node {
			s := p.Workspace.Servers[offer.Server]
			control := ui.Control{Name: action.Wrap, Arg: strconv.Itoa(s.ID)}
			return ui.Tick(control, wrapLabel(s.Name, offer.Saves), offer.On)
		}
		var remote []string
		for _, name := range w.Remote {
			remote = append(remote, display.Name(name))
		}
		return g.Group{
			g.Map(w.Offers, tick),
			g.If(remote != nil, ui.Note("tare wrap cannot trim a server at a URL: "+phrase.List(remote, mostNotes)+".")),
			g.If(w.Coming > 0, ui.Note("These trims save "+phrase.Count(w.Coming, "token")+". The total and the verdict "+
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
