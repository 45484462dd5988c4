package app

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"tare/internal/answer"
	"tare/internal/client"
	"tare/internal/model"
	"tare/internal/phrase"
	"tare/internal/workspace"
)

// isSaved reports whether a field belongs in a saved workspace.
func isSaved(key string) bool {
	kind, _, _ := strings.Cut(key, ":")
	return slices.Contains([]string{"model", "api", "client", "reserve", "window", "price"}, kind)
}

func (a *App) openWorkspace(servers []server, settings map[string]string) error {
	_, modelErr := model.Find(cmp.Or(settings["model"], defaultModel), settings["api"])
	if _, err := client.Find(settings["client"]); modelErr != nil || err != nil {
		return errors.New("this workspace was saved for a model or client that this Tare does not know; open it in a newer Tare")
	}
	maps.DeleteFunc(a.fields, func(key, _ string) bool { return isSaved(key) })
	for key, value := range settings {
		if isSaved(key) {
			a.fields[key] = value
		}
	}
	a.change("opening a workspace in place of "+phrase.Count(len(a.servers), "server"), a.numbered(nil, servers))
	a.reply.Say = "Opened a workspace with " + phrase.Count(len(servers), "server") + "."
	return nil
}

func (a *App) saveWorkspace() (string, error) { return a.workspace().Save() }

func (a *App) workspace() workspace.Workspace {
	w := workspace.Workspace{Settings: workspace.Settings{Model: a.sheet.Model.ID}}
	for key, value := range a.fields {
		w.Settings, _ = w.Settings.With(key, value) // what is no setting is left out
	}
	for _, s := range a.servers {
		w.Servers = append(w.Servers, workspace.Server{Server: s.Server, ID: s.id})
	}
	return w
}

func (a *App) wholeAnswer() answer.Answer {
	return answer.Of(answer.CostOf(a.workspace(), a.sheet, time.Now()))
}
