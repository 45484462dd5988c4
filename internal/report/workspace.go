// Package report writes what a user may take away: reports, and the workspace.
package report

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/paste"
	"tare/internal/phrase"
)

// The saved format. Every released version must keep opening; docs/workspace.md
// describes it.
const (
	format  = "tare-workspace"
	version = 1
	// wrapping is how many levels the format puts around a tool.
	wrapping = 4
)

// Workspace is the loaded servers and the user's choices.
type Workspace struct {
	Servers []catalog.Server
	// Settings holds "model", "api", "client" and the edited figures, as typed.
	// It is nil for input that is no saved workspace.
	Settings map[string]string
}

// Save returns the workspace as a file, unless that could not be loaded again.
func (w Workspace) Save() (string, error) {
	text, list := jsontree.NewString, func(key string, items []string) jsontree.Value {
		return jsontree.ArrayOf(items, jsontree.NewString).As(key)
	}
	settings := jsontree.ArrayOf(slices.Sorted(maps.Keys(w.Settings)), func(key string) jsontree.Value { return text(w.Settings[key]).As(key) })
	servers := jsontree.ArrayOf(w.Servers, func(s catalog.Server) jsontree.Value {
		return jsontree.NewObject(
			text(s.Name).As("name"), jsontree.NewBool(s.MadeUp).As("nameMadeUp"), jsontree.NewBool(s.Fictional).As("fictional"),
			jsontree.NewBool(s.Partial).As("partial"), text(s.Instructions).As("instructions"), list("warnings", s.Warnings),
			jsontree.ArrayOf(s.OffTools(), jsontree.NewInt).As("off"),
			jsontree.ArrayOf(s.Tools, func(t *catalog.Tool) jsontree.Value { return t.JSON }).As("tools"),
		)
	})
	file := jsontree.NewObject(text(format).As("format"), jsontree.NewInt(version).As("version"),
		jsontree.NewObject(settings.Items...).As("settings"), servers.As("servers")).JSON() + "\n"
	if len(file) > paste.MaxBytes {
		return "", errors.New("the workspace would be over the limit of 32 MB and could not be loaded again; remove a server first")
	}
	return file, nil
}

// Open reads an input, which is a saved workspace or anything that
// [catalog.Read] reads.
func Open(file, text string) (Workspace, error) {
	if strings.Contains(text[:min(len(text), 512)], `"`+format+`"`) {
		v, err := jsontree.Parse(text, paste.MaxDepth+2*wrapping)
		if v.Get("format").Str() == format {
			return openWorkspace(&v)
		}
		if err != nil && strings.HasPrefix(strings.Join(strings.Fields(text[:min(len(text), 512)]), ""), `{"format":"`+format) {
			return Workspace{}, errors.New("this Tare workspace is cut off or damaged; download it again")
		}
	}
	servers, err := catalog.Read(file, text)
	return Workspace{Servers: servers}, err
}

func openWorkspace(v *jsontree.Value) (Workspace, error) {
	if n := v.Get("version").Int(); n > version {
		return Workspace{}, fmt.Errorf("this workspace has format version %d, and this Tare opens up to version %d; open it in a newer Tare", n, version)
	} else if n < 1 || !v.Get("servers").Is(jsontree.Array) {
		return Workspace{}, errors.New(`this Tare workspace is damaged: it has no "version" or no "servers"`)
	}
	w := Workspace{Settings: map[string]string{}}
	for m := range v.Get("settings").All() {
		w.Settings[m.Key] = m.Str()
	}
	for saved := range v.Get("servers").All() {
		s, err := openServer(saved)
		if err != nil {
			return Workspace{}, fmt.Errorf("this Tare workspace is damaged: server %s %w", phrase.Number(len(w.Servers)+1), err)
		}
		w.Servers = append(w.Servers, s)
	}
	if catalog.CountTools(w.Servers) > catalog.MaxTools {
		return Workspace{}, catalog.ErrTooManyTools
	}
	w.Servers = catalog.Append(nil, w.Servers...)
	return w, nil
}

func openServer(v *jsontree.Value) (catalog.Server, error) {
	s := catalog.Server{
		Name: v.Get("name").Str(), MadeUp: v.Get("nameMadeUp").True(), Fictional: v.Get("fictional").True(),
		Partial: v.Get("partial").True(), Instructions: v.Get("instructions").Str(),
	}
	if s.Name == "" || !v.Get("tools").Is(jsontree.Array) {
		return s, errors.New("has no name or no tools")
	}
	for warning := range v.Get("warnings").All() {
		s.Warnings = append(s.Warnings, warning.Str())
	}
	for definition := range v.Get("tools").All() {
		t := catalog.NewTool(*definition)
		if t.Name == "" || t.Description != nil && !t.Description.Is(jsontree.String) || t.Schema != nil && !t.Schema.Is(jsontree.Object) {
			return s, errors.New("has an entry that is no tool")
		}
		s.Tools = append(s.Tools, t)
	}
	var off []int
	for i := range v.Get("off").All() {
		if i.Text != jsontree.NewInt(i.Int()).Text || i.Int() < 0 || i.Int() >= len(s.Tools) {
			return s, errors.New("switches off a tool that it does not have")
		}
		off = append(off, i.Int())
	}
	return s.Switched(false, off...), nil
}
