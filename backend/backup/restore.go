package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"

	"deskhand/backend/fault"
	"deskhand/backend/history"
)

// Restore adds what the backup at path holds and this computer lacks. It
// replaces nothing, and changes nothing if the backup is damaged.
func (s *Service) Restore(ctx context.Context, path string) (history.Merged, error) {
	s.busy.Lock()
	defer s.busy.Unlock()
	notABackup := ErrNotABackup.With("name", filepath.Base(path))
	archive, err := zip.OpenReader(path)
	if err != nil {
		return history.Merged{}, notABackup.Wrap(err)
	}
	defer func() { _ = archive.Close() }()
	if err := checkSize(archive.File); err != nil {
		return history.Merged{}, err
	}
	if err := verify(&archive.Reader); err != nil {
		return history.Merged{}, notABackup.Wrap(err)
	}

	snapshot, discard, err := s.scratch()
	if err != nil {
		return history.Merged{}, err
	}
	defer discard()
	if err := extract(archive.File[0], snapshot); err != nil {
		return history.Merged{}, err
	}
	merged, err := s.History.Merge(ctx, snapshot)
	if err != nil {
		return merged, err
	}
	// Settings are read when the backend opens.
	return merged, s.Restart(func() error { return s.addFiles(&archive.Reader) })
}

func (s *Service) addFiles(archive *zip.Reader) error {
	move := mover(strings.TrimPrefix(archive.Comment, mark), s.Host.DataDir)
	differing := s.differingBundles(archive.File[1:])
	for _, file := range archive.File[1:] {
		to := filepath.Join(s.Host.DataDir, filepath.FromSlash(file.Name))
		_, err := os.Lstat(to)
		switch {
		case isSettings(file.Name):
			err = mergeSettings(file, to, move)
		case differing[bundle.FindString(file.Name)]:
			continue
		case errors.Is(err, fs.ErrNotExist):
			err = extract(file, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bundle matches the folder of a plugin or a skill, whose files belong together.
var bundle = regexp.MustCompile(`^extensions/(plugins|(everywhere|folders/[^/]+)/skills)/[^/]+/`)

// differingBundles finds those of which this computer has another version. Filling
// such a one up would mix the two, and could bring back a hook that was taken out.
func (s *Service) differingBundles(files []*zip.File) map[string]bool {
	differing := map[string]bool{}
	for _, file := range files {
		if name := bundle.FindString(file.Name); name != "" && !differing[name] {
			ours, err := os.ReadFile(filepath.Join(s.Host.DataDir, filepath.FromSlash(file.Name)))
			differing[name] = err == nil && crc32.ChecksumIEEE(ours) != file.CRC32
		}
	}
	return differing
}

// The limits on what a backup unpacks to. Settings are read into memory.
const (
	maxBytes         = 200 << 30
	maxSettingsBytes = 64 << 20
)

// ErrTooLarge means that a backup would unpack past a limit.
var ErrTooLarge = fault.New("storage:backupTooLarge").
	With("limitGB", strconv.Itoa(maxBytes>>30)).With("settingsMB", strconv.Itoa(maxSettingsBytes>>20))

// checkSize goes by the stated sizes, which the zip reader holds each file to.
func checkSize(files []*zip.File) error {
	room, settingsRoom := uint64(maxBytes), uint64(maxSettingsBytes)
	for _, file := range files {
		left := &room
		if isSettings(file.Name) {
			left = &settingsRoom
		}
		if file.UncompressedSize64 > *left {
			return ErrTooLarge
		}
		*left -= file.UncompressedSize64
	}
	return nil
}

// verify reads the whole archive, which checks each file's checksum.
func verify(archive *zip.Reader) error {
	if !strings.HasPrefix(archive.Comment, mark) || len(archive.File) == 0 || archive.File[0].Name != historyName {
		return errors.New("it holds no history")
	}
	for i, file := range archive.File {
		if i > 0 && !isPortable(file.Name) || !file.Mode().IsRegular() {
			return fmt.Errorf("%s has no place in a backup", file.Name)
		}
		if isSettings(file.Name) {
			if _, err := readSettings(file); err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
		}
		content, err := file.Open()
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, content) // The zip reader stops at the stated size, and nothing is kept.
		if err := errors.Join(err, content.Close()); err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return nil
}

func extract(file *zip.File, to string) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(to, content); err != nil {
		return fmt.Errorf("restore %s: %w", file.Name, err)
	}
	return os.Chmod(to, 0o600|file.Mode()&0o100) // a skill's scripts stay runnable
}
