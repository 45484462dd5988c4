package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"tare/internal/config"
)

// errChanged reports a file that is no longer as it was when it was read.
var errChanged = errors.New("it changed after it was read, so it was left alone; run the command again")

// Written is a file that Write has replaced or created.
type Written struct {
	Path string
	// Backup is where its old text is. It is empty for a new file.
	Backup string
}

// Write puts edited files in place, each in one step, with its mode kept and
// through any symbolic link. It writes none unless all are still as they were
// read. With an error it returns those that it had written by then.
func Write(files []config.Edited) ([]Written, error) {
	for _, edited := range files {
		err := checkUnchanged(edited.File)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", edited.File.Path, err)
		}
	}
	var written []Written
	for _, edited := range files {
		backup, err := replace(edited)
		if err != nil {
			return written, fmt.Errorf("%s was left alone: %w", edited.File.Path, err)
		}
		written = append(written, Written{Path: edited.File.Path, Backup: backup})
	}
	return written, nil
}

func checkUnchanged(f *config.File) error {
	data, err := read(f.Path)
	isMissing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !isMissing:
		return err
	case isUTF16(data):
		return errors.New("it is saved as UTF-16, which clients do not read; save it as UTF-8 and run the command again")
	case isMissing != f.Missing, string(data) != f.Text():
		return errChanged
	}
	return nil
}

func replace(edited config.Edited) (backup string, err error) {
	path := edited.File.Path
	if edited.File.Missing {
		return "", create(path, edited.Text)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	backup, err = backUp(path, edited.File.Text())
	if err != nil {
		return "", err
	}
	return backup, atomic.WriteFile(target, strings.NewReader(edited.Text))
}

func create(path, text string) error {
	_, err := os.Readlink(path)
	if err == nil {
		return errors.New("it is a link to a file that does not exist")
	}
	err = os.MkdirAll(filepath.Dir(path), 0o777)
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(text))
}

// backUp saves a text beside a file under the first free number, for its owner
// alone, since it may hold secrets.
func backUp(path, text string) (string, error) {
	for number := 1; ; number++ {
		backup := fmt.Sprintf("%s.tare-%d.bak", path, number)
		f, err := os.OpenFile(backup, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = f.WriteString(text)
		return backup, errors.Join(err, f.Sync(), f.Close())
	}
}
