package answer

import (
	"tare/internal/catalog"
	"tare/internal/config"
	"tare/internal/trim"
)

// WrapChoices says, by a server's name, whether it is to run through tare wrap.
// A server that is not named stays as its config has it.
type WrapChoices map[string]bool

// Options returns the edits that the choices ask of a config's entries. They pass
// over servers that it lacks, or that no command starts.
func (c WrapChoices) Options(entries []config.Entry) config.Options {
	var options config.Options
	for _, e := range entries {
		chosen, decided := c[e.Name]
		switch {
		case !decided || len(e.Command) == 0:
		case chosen:
			options.Wrap = append(options.Wrap, e.Name)
		case e.Wrap.Trims():
			options.Unwrap = append(options.Unwrap, e.Name)
		}
	}
	return options
}

// Wrapping is what tare wrap can do for the servers of a config.
type Wrapping struct {
	Offers []WrapOffer
	// Remote names the servers that would have an offer, but are at a URL.
	Remote []string
	// Coming is what the chosen servers will save.
	Coming int
}

// WrapOffer is a server that can run through tare wrap, or directly again.
type WrapOffer struct {
	// Server is its place among the loaded ones.
	Server int
	Saves  int
	On     bool
}

// Offer offers tare wrap for the servers that the trims make smaller, once that
// adds up or was asked for, and to undo it where the config has it. There is a
// saving for each server.
func (c WrapChoices) Offer(entries []config.Entry, servers []catalog.Server, savings []trim.ServerSaving) Wrapping {
	byName := make(map[string]config.Entry, len(entries))
	for _, e := range entries {
		byName[e.Name] = e
	}
	inAll := 0
	for _, saving := range savings {
		inAll += saving.Lossless
	}
	var w Wrapping
	for at, s := range servers {
		entry, known := byName[s.Name]
		saves := savings[at].Lossless
		chosen, decided := c[s.Name]
		offered := entry.Wrap.Trims() || decided || saves > 0 && inAll >= WorthSaving
		switch {
		case !known || !offered:
		case len(entry.Command) == 0:
			w.Remote = append(w.Remote, s.Name)
		default:
			w.Offers = append(w.Offers, WrapOffer{Server: at, Saves: saves, On: chosen || !decided && entry.Wrap.Trims()})
			if chosen {
				w.Coming += saves
			}
		}
	}
	return w
}
