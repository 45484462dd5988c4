// Package atomicfile changes several files so that either all change or none.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
)

// Change is a file's new text, or its end.
type Change struct {
	Path, Text string
	Delete     bool
	// IsPrivate keeps a file that is new from other users.
	IsPrivate bool
}

// Write makes the changes. Each file is replaced in one step, through any symbolic
// link, and keeps its mode and owner. A file that is read-only is refused. After
// an error every file is as it was, and no copy is left.
func Write(changes ...Change) error {
	// Ctrl-C would leave the work half done.
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(held)

	var all []*staged
	defer func() {
		for _, s := range slices.Backward(all) {
			s.cleanUp()
		}
	}()
	for i, change := range changes {
		s := &staged{Change: change}
		all = append(all, s)
		mayBeRolledBack := i < len(changes)-1
		if err := s.prepare(mayBeRolledBack); err != nil {
			return fmt.Errorf("%s: %w", change.Path, withoutPath(err))
		}
	}
	for i, s := range all {
		err := s.commit()
		if err == nil {
			continue
		}
		err = fmt.Errorf("%s: %w", s.Path, withoutPath(err))
		for _, done := range all[:i] {
			err = errors.Join(err, done.rollBack())
		}
		return err
	}
	return nil
}

// withoutPath leaves out the name of a temporary file, which would only confuse.
func withoutPath(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	if inLink, ok := errors.AsType[*os.LinkError](err); ok {
		return inLink.Err
	}
	return err
}

// staged is a change of which all is done but the last step. Nothing that is left
// to do, or to undo, needs room on the disk.
type staged struct {
	Change
	// target is the file behind any link, and old is nil if it does not exist.
	target string
	old    fs.FileInfo
	// next and previous are the temporary files with the new and the old text.
	next, previous string
	// folders has those that had to be made, the innermost first.
	folders []string
}

func (s *staged) prepare(mayBeRolledBack bool) error {
	err := s.findTarget()
	if err == nil && !s.Delete {
		s.next, err = s.temporary([]byte(s.Text))
	}
	if err != nil || s.old == nil || !mayBeRolledBack {
		return err
	}
	text, err := os.ReadFile(s.target)
	if err == nil {
		s.previous, err = s.temporary(text)
	}
	return err
}

func (s *staged) findTarget() error {
	var err error
	s.target, err = filepath.EvalSymlinks(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return s.makeRoom()
	}
	if err == nil {
		s.old, err = os.Stat(s.target)
	}
	if err != nil {
		return err
	}
	if !s.old.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	// Replacing a file needs only the right to its folder, and root has every right.
	probe, err := os.OpenFile(s.target, os.O_WRONLY, 0)
	if err == nil {
		err = probe.Close()
	}
	if errors.Is(err, fs.ErrPermission) || s.old.Mode()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	return err
}

func (s *staged) makeRoom() error {
	s.target = s.Path
	if _, err := os.Readlink(s.Path); err == nil {
		return errors.New("it is a link to a file that does not exist")
	}
	s.folders = MissingFolders(s.Path)
	return os.MkdirAll(filepath.Dir(s.Path), 0o777)
}

// MissingFolders returns the folders that writing a file would make, the innermost first.
func MissingFolders(path string) []string {
	var missing []string
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, folder)
	}
	return missing
}

// temporary writes a file beside the target that can take its place. It returns
// the name of one that it has begun even with an error.
func (s *staged) temporary(text []byte) (string, error) {
	path := filepath.Join(filepath.Dir(s.target), ".tare-"+rand.Text())
	mode := fs.FileMode(0o666)
	if s.old != nil || s.IsPrivate {
		mode = 0o600
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	_, err = f.Write(text)
	if err == nil && s.old != nil {
		err = errors.Join(keepOwner(f, s.old), f.Chmod(s.old.Mode()))
	}
	return path, errors.Join(err, f.Sync(), f.Close())
}

func (s *staged) commit() error {
	if s.Delete {
		return os.Remove(s.target)
	}
	return rename(s.next, s.target)
}

// rename is a variable so that a test can make the last step fail.
var rename = os.Rename

func (s *staged) rollBack() error {
	if s.old == nil {
		return os.Remove(s.target)
	}
	return os.Rename(s.previous, s.target)
}

// cleanUp removes what is left over. A folder that holds a new file stays.
func (s *staged) cleanUp() {
	for _, path := range slices.Concat([]string{s.next, s.previous}, s.folders) {
		_ = os.Remove(path) // most are gone, or were never made
	}
}
