package workspace

import (
	"errors"
	"slices"
)

// Snapshot is a workspace as the page's journal holds it: a saved file, and what a file leaves
// out although later actions depend on it. The config and the logs go beside it.
type Snapshot struct {
	Text string
	// IDs has that of each server, and then the last that was given out.
	IDs []int
}

// Snapshot fails if the workspace is too large to save, or a question is open.
func (w Workspace) Snapshot() (Snapshot, error) {
	if len(w.Waiting) > 0 {
		return Snapshot{}, errors.New("a list is waiting")
	}
	var ids []int
	w.Servers, w.Usage = slices.Clone(w.Servers), nil
	for i, s := range w.Servers {
		ids, w.Servers[i].Standing = append(ids, s.ID), s.scanned
	}
	text, err := w.SaveWithTexts()
	return Snapshot{Text: text, IDs: append(ids, w.lastID)}, err
}

// Restore returns the workspace of a snapshot. Of w it keeps only the models that are loaded.
func (w Workspace) Restore(s Snapshot) (Workspace, error) {
	file, err := Read("", s.Text)
	if err != nil {
		return w, err
	}
	withoutServers := file
	withoutServers.Servers = nil
	restored, err := Workspace{Settings: w.Settings}.Add(withoutServers)
	restored.Servers = restored.identified(file) // none waits: the user has kept those that are alike
	for at := range restored.Servers {
		restored.Servers[at].ID = s.IDs[at]
	}
	restored.lastID = s.IDs[len(restored.Servers)]
	return restored, err
}

// WithSameConfig gives w a config whose effects on the settings it has already.
func (w Workspace) WithSameConfig(c *Config) Workspace {
	w.Config = c
	return w.reread()
}
