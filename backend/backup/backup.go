// Package backup writes Deskhand's data to one file, reads such a file back,
// and erases the data.
//
// A backup is a zip archive: a snapshot of the history, and the parts of the
// data folder that mean the same on another computer. It holds no secret.
package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/natefinch/atomic"

	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/host"
)

// Why a backup was not written or read.
var (
	ErrNotWritten = fault.New("settings:backupNotWritten")
	ErrNotABackup = fault.New("settings:notABackup")
)

const (
	historyName = "history.db"
	scratchName = "history-snapshot"
	// mark begins the archive's comment, which goes on with the data folder's path.
	mark = "Deskhand backup of "
)

// portable lists the files and folders that a backup carries. Sandbox exceptions
// and folder trust are left out: they are decisions about one computer.
var portable = []string{
	"attachments", "extensions",
	"settings/appearance.json", "settings/budget.json", "settings/chat.json",
	"settings/drafts.json", "settings/extensions.json", "settings/sidebar.json", "settings/undo.json",
}

// Service does one thing at a time.
type Service struct {
	Host    host.Host
	History *history.Store
	// Restart runs step while the backend is closed.
	Restart func(step func() error) error
	// Secrets each remove one part's entries from the keychain.
	Secrets []func(context.Context) error

	busy sync.Mutex
}

// Write replaces the file at path only once the whole backup is on disk.
func (s *Service) Write(ctx context.Context, path string) (err error) {
	s.busy.Lock()
	defer s.busy.Unlock()
	defer func() {
		if err != nil {
			err = ErrNotWritten.With("path", path).Wrap(err)
		}
	}()
	snapshot, discard, err := s.scratch()
	if err != nil {
		return err
	}
	defer discard()
	if err := s.History.Snapshot(ctx, snapshot); err != nil {
		return fmt.Errorf("copy the history: %w", err)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".deskhand-backup-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // gone once renamed
	if err := errors.Join(s.pack(file, snapshot), file.Sync(), file.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(file.Name(), path)
}

// scratch names a place for a copy of the history, as private as the history
// itself. What a crash left there goes first.
func (s *Service) scratch() (path string, discard func(), err error) {
	dir := filepath.Join(s.Host.DataDir, scratchName)
	discard = func() { _ = os.RemoveAll(dir) }
	discard()
	return filepath.Join(dir, historyName), discard, os.Mkdir(dir, 0o700)
}

func (s *Service) pack(to io.Writer, snapshot string) error {
	archive := zip.NewWriter(to)
	// The transcripts inside are compressed already.
	if err := add(archive, os.DirFS(filepath.Dir(snapshot)), historyName, zip.Store); err != nil {
		return err
	}
	data := os.DirFS(s.Host.DataDir)
	for _, root := range portable {
		err := fs.WalkDir(data, root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				err = add(archive, data, name, zip.Deflate)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(mark+s.Host.DataDir), archive.Close())
}

func add(archive *zip.Writer, files fs.FS, name string, method uint16) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: method, Modified: info.ModTime()}
	header.SetMode(info.Mode())
	entry, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}

func isPortable(name string) bool {
	return fs.ValidPath(name) && !strings.Contains(name, `\`) && slices.ContainsFunc(portable, func(root string) bool {
		return name == root || strings.HasPrefix(name, root+"/")
	})
}
