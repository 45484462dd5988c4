package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tare/internal/base/atomicfile"
	"tare/internal/intake/paste"
	"tare/internal/workspace"
)

// openOutput returns the workspace that -o names, which is empty if there is none
// yet. It fails, before any work is done, if one could not be saved there, or would
// replace a file of another kind, such as a config.
func openOutput(path string) (workspace.Workspace, error) {
	var empty workspace.Workspace
	if path == "" {
		return empty, nil
	}
	if path == "-" {
		return empty, errors.New("-o takes the name of a file")
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return empty, fmt.Errorf("-o: there is no folder %s", filepath.Dir(path))
	}
	info, err := os.Stat(path)
	if isTaken := err == nil && (info.IsDir() || info.Size() > 0); !isTaken {
		return empty, nil
	}
	text := ""
	if info.Size() <= paste.MaxBytes {
		data, _ := os.ReadFile(path) // what cannot be read is no workspace
		text, _ = paste.Decode(data)
	}
	file, err := workspace.Read(path, text)
	switch {
	case err != nil && workspace.MayBeSaved(text):
		return empty, fmt.Errorf("-o: %s: %w", path, err)
	case err != nil || file.Settings == nil:
		return empty, fmt.Errorf("-o: %s exists and is no workspace; choose another name", path)
	}
	w, err := empty.Add(file)
	if err == nil {
		w, _, err = w.SettleUnasked()
	}
	return w, err
}

// writeOutput saves a workspace whole, or leaves the file as it was.
func writeOutput(path, text string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() { // a pipe or a device cannot be replaced
		return os.WriteFile(path, []byte(text), 0o666)
	}
	return atomicfile.Write(atomicfile.Change{Path: path, Text: text, IsPrivate: true})
}
