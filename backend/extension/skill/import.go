package skill

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/unpack"
	"deskhand/backend/fault"
)

// ErrNone means that what the user brought holds no SKILL.md.
var ErrNone = fault.New("extensions:noSkill")

// Arrival is a skill that has been unpacked and checked, and awaits Install.
type Arrival struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Hooks       []manifest.Hook `json:"hooks"`

	dir string
}

// Receive unpacks source into the empty folder staging and returns every skill
// in it. Source is a folder, a zip or a lone Markdown file.
func Receive(staging, source string) ([]Arrival, error) {
	stem := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
	if isSkillFile(filepath.Base(source)) {
		stem = filepath.Base(filepath.Dir(source))
		// Picked inside the skill's own folder, it brings the files beside it.
		if page, _ := manifest.ReadPage(source); manifest.Slug(page.Text("name")) == manifest.Slug(stem) {
			source = filepath.Dir(source)
		}
	}
	top := filepath.Join(staging, cmp.Or(manifest.Slug(stem), "skill"))
	if err := os.Mkdir(top, 0o700); err != nil {
		return nil, err
	}
	if ext := strings.ToLower(filepath.Ext(source)); (ext == ".md" || ext == ".txt") && !isFolder(source) {
		arrival, err := admit(source, top)
		return []Arrival{arrival}, inFile(err, filepath.Base(source))
	}
	if err := unpack.Into(top, source); err != nil {
		return nil, err
	}
	var arrivals []Arrival
	err := filepath.WalkDir(top, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		entries, err := os.ReadDir(dir)
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() && isSkillFile(e.Name()) })
		if i < 0 {
			return err
		}
		// Renaming first settles the case of the name on every file system.
		file := filepath.Join(dir, FileName)
		if err := os.Rename(filepath.Join(dir, entries[i].Name()), file); err != nil {
			return err
		}
		arrival, err := admit(file, dir)
		arrivals = append(arrivals, arrival)
		return cmp.Or(inFile(err, entry.Name()+"/"+FileName), fs.SkipDir)
	})
	if err == nil && len(arrivals) == 0 {
		err = ErrNone.With("file", filepath.Base(source))
	}
	return arrivals, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isSkillFile also admits what Notepad makes of the name.
func isSkillFile(name string) bool {
	return strings.EqualFold(name, FileName) || strings.EqualFold(name, FileName+".txt")
}

// admit checks the page in file and writes it, tidied, as dir's SKILL.md.
func admit(file, dir string) (Arrival, error) {
	page, err := manifest.ReadPage(file)
	if err != nil {
		return Arrival{}, err
	}
	hooks, err := page.Hooks()
	if err != nil {
		return Arrival{}, err
	}
	name := cmp.Or(manifest.Slug(page.Text("name")), manifest.Slug(filepath.Base(dir)), "skill")
	description := Describe(page)
	if description == "" {
		return Arrival{}, ErrEmpty
	}
	page.SetText("name", name)
	return Arrival{Name: name, Description: description, Hooks: hooks, dir: dir}, page.Write(filepath.Join(dir, FileName))
}

// ErrEmpty means that a SKILL.md has neither a description nor any text.
var ErrEmpty = fault.New("extensions:emptySkill")

func inFile(err error, file string) error {
	if named, ok := errors.AsType[*fault.Error](err); ok {
		return named.With("file", file)
	}
	return err
}

// Install moves arrivals into dir. If any name is taken, none is moved.
func Install(dir string, arrivals []Arrival) error {
	seen := map[string]bool{}
	for _, arrival := range arrivals {
		if seen[arrival.Name] || exists(filepath.Join(dir, arrival.Name)) {
			return ErrNameTaken.With("name", arrival.Name)
		}
		seen[arrival.Name] = true
	}
	for _, arrival := range arrivals {
		if err := os.Rename(arrival.dir, filepath.Join(dir, arrival.Name)); err != nil {
			return err
		}
	}
	return nil
}
