package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tare/internal/paste"
	"tare/internal/workspace"
)

// checkSavePath fails before any server is started if a workspace could not be
// saved at path, or would replace a file of another kind, such as a config.
func checkSavePath(path string) error {
	if path == "" {
		return nil
	}
	if path == "-" {
		return errors.New("-o takes the name of a file; standard output has the answer")
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("-o: there is no folder %s", filepath.Dir(path))
	}
	info, err := os.Stat(path)
	isTaken := err == nil && (info.IsDir() || info.Size() > 0)
	if isTaken && (info.Size() > paste.MaxBytes || !isWorkspace(path)) {
		return fmt.Errorf("-o: %s exists and is no workspace; choose another name", path)
	}
	return nil
}

func isWorkspace(path string) bool {
	text, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	file, err := workspace.Read(path, string(text))
	return err == nil && file.Settings != nil
}

func saveWorkspace(path string, w workspace.Workspace) error {
	text, err := w.Save()
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}
