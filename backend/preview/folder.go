// Package preview lets the page browse a chat's folders and look into files,
// and hands files to the system without ever running one.
package preview

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"deskhand/backend/checkpoint"
	"deskhand/backend/fault"
	"deskhand/backend/fspath"
)

// Why a path cannot be shown.
var (
	ErrOutside    = fault.New("files:outside")
	ErrMissing    = fault.New("files:missing")
	ErrNotAllowed = fault.New("files:notAllowed")
)

// Folders are a chat's folders, its working folder first. A path given to one
// of its methods is absolute, or relative to the first. Links are followed only
// as far as they stay inside.
type Folders []string

// place is a path that exists inside one of the folders.
type place struct {
	folder string // resolved
	name   string // within the folder
}

func (p place) path() string { return filepath.Join(p.folder, p.name) }

func (folders Folders) locate(path string) (place, error) {
	if len(folders) == 0 {
		return place{}, ErrOutside.With("name", path)
	}
	full := filepath.Clean(filepath.FromSlash(path))
	if !filepath.IsAbs(full) {
		full = filepath.Join(folders[0], full)
	}
	roots := make([]string, len(folders))
	for i, folder := range folders {
		roots[i] = fspath.Resolve(folder)
	}
	// Judged by name first: on Windows, merely looking at \\host\share signs in there.
	if _, ok := inside(slices.Concat(folders, roots), full); !ok {
		return place{}, ErrOutside.With("name", path)
	}
	if _, err := os.Stat(full); err != nil {
		return place{}, explain(err, path)
	}
	if found, ok := inside(roots, fspath.Resolve(full)); ok {
		return found, nil
	}
	return place{}, ErrOutside.With("name", path)
}

func inside(folders []string, path string) (place, bool) {
	for _, folder := range folders {
		if name, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(name) {
			return place{folder, name}, true
		}
	}
	return place{}, false
}

// open cannot be led outside by a link made since locate, nor be held up by a pipe.
func (p place) open() (*os.File, fs.FileInfo, error) {
	root, err := os.OpenRoot(p.folder)
	if err != nil {
		return nil, nil, explain(err, p.folder)
	}
	defer root.Close()
	file, err := root.OpenFile(p.name, checkpoint.ReadFlags, 0)
	if err != nil {
		return nil, nil, explain(err, p.name)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

func explain(err error, name string) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return ErrMissing.With("name", filepath.Base(name))
	case errors.Is(err, fs.ErrPermission):
		return ErrNotAllowed.With("name", filepath.Base(name))
	default:
		return err
	}
}

// Entry is a file or folder in a listing.
type Entry struct {
	Name string `json:"name"`
	// Path is how the other calls name it.
	Path         string `json:"path"`
	IsDir        bool   `json:"isDir"`
	Bytes        int64  `json:"bytes"`
	ModifiedAtMs int64  `json:"modifiedAtMs"`
}

// Listing is a folder's contents: folders first, then by name as people sort.
type Listing struct {
	Entries []Entry `json:"entries"`
	// Truncated means that the folder has more than can be listed.
	Truncated bool `json:"truncated"`
}

const maxEntries = 20_000

func (folders Folders) entry(p place, info fs.FileInfo) Entry {
	path := p.path()
	if fspath.Resolve(folders[0]) == p.folder {
		path = filepath.ToSlash(p.name)
	}
	return Entry{Name: filepath.Base(p.path()), Path: path, IsDir: info.IsDir(), Bytes: info.Size(), ModifiedAtMs: info.ModTime().UnixMilli()}
}

func (folders Folders) list(p place, dir *os.File, parent Entry) (*Listing, error) {
	infos, err := dir.Readdir(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, explain(err, p.name)
	}
	listing := &Listing{Truncated: len(infos) > maxEntries}
	for _, info := range infos[:min(len(infos), maxEntries)] {
		if checkpoint.IsClutter(info) {
			continue
		}
		entry := Entry{
			Name: info.Name(), Path: filepath.ToSlash(filepath.Join(parent.Path, info.Name())),
			IsDir: info.IsDir(), Bytes: info.Size(), ModifiedAtMs: info.ModTime().UnixMilli(),
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			if target, ok := folders.Find(entry.Path); ok {
				entry.IsDir, entry.Bytes = target.IsDir, target.Bytes
			}
		}
		listing.Entries = append(listing.Entries, entry)
	}
	rank := func(e Entry) int {
		switch {
		case strings.HasPrefix(e.Name, "."):
			return 2
		case e.IsDir:
			return 0
		default:
			return 1
		}
	}
	names := collate.New(language.Und, collate.Numeric)
	slices.SortFunc(listing.Entries, func(a, b Entry) int {
		if byRank := rank(a) - rank(b); byRank != 0 {
			return byRank
		}
		return names.CompareString(a.Name, b.Name)
	})
	return listing, nil
}

// Find reports whether a path exists inside the folders.
func (folders Folders) Find(path string) (Entry, bool) {
	p, err := folders.locate(path)
	if err != nil {
		return Entry{}, false
	}
	info, err := os.Stat(p.path())
	if err != nil {
		return Entry{}, false
	}
	return folders.entry(p, info), true
}
