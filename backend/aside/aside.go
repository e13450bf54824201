// Package aside keeps the files that Deskhand no longer uses but must not
// delete: damaged ones, and databases as they were before a migration.
package aside

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Folder is the name of their place in the data folder.
const Folder = "set-aside"

// unseenSuffix ends the name of an empty file that stands beside a damaged one
// until the user has been told, so that a crash cannot swallow the news.
const unseenSuffix = ".unseen"

// Place returns a new path under which to keep a file of the given name.
func Place(dataDir, name string) (string, error) {
	dir := filepath.Join(dataDir, Folder)
	return filepath.Join(dir, time.Now().Format("2006-01-02-150405.000 ")+name), os.MkdirAll(dir, 0o700)
}

// Damaged moves a file out of use, after any companions whose names add one of the suffixes.
func Damaged(dataDir, path string, suffixes ...string) error {
	return move(dataDir, path, filepath.Base(path), suffixes)
}

// Replaced is Damaged for a file that has a sound copy. Its name gains "replaced." in front.
func Replaced(dataDir, path string) error {
	return move(dataDir, path, "replaced."+filepath.Base(path), nil)
}

func move(dataDir, path, name string, suffixes []string) error {
	place, err := Place(dataDir, name)
	if err == nil {
		err = os.WriteFile(place+unseenSuffix, nil, 0o600)
	}
	for _, suffix := range slices.Concat(suffixes, []string{""}) {
		if err == nil {
			if err = os.Rename(path+suffix, place+suffix); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		}
	}
	if err != nil {
		return fmt.Errorf("set %s aside: %w", path, err)
	}
	return nil
}

// File is a damaged file that was set aside.
type File struct {
	// Name is the one it had, such as "history.db" or "sandbox.json".
	Name string `json:"name"`
	Path string `json:"path"`
}

// Unseen lists the damaged files that the user has yet to dismiss, oldest first.
func Unseen(dataDir string) []File {
	dir := filepath.Join(dataDir, Folder)
	entries, _ := os.ReadDir(dir) // there is seldom such a folder
	var files []File
	for _, entry := range entries {
		if kept, unseen := strings.CutSuffix(entry.Name(), unseenSuffix); unseen {
			_, name, _ := strings.Cut(kept, " ")
			files = append(files, File{Name: name, Path: filepath.Join(dir, kept)})
		}
	}
	return files
}

// Dismiss notes that the user has been told of every damaged file. The files stay.
func Dismiss(dataDir string) error {
	var errs []error
	for _, file := range Unseen(dataDir) {
		errs = append(errs, os.Remove(file.Path+unseenSuffix))
	}
	return errors.Join(errs...)
}
