// Package skill reads, writes and imports skills: folders that hold a SKILL.md.
//
// The engine knows a skill by its folder's name. The name in its header is only
// shown, and does not match in the skills filter.
package skill

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/fault"
)

// FileName is the file that makes a folder a skill.
const FileName = "SKILL.md"

// Why a skill cannot be saved.
var (
	ErrIncomplete = fault.New("extensions:incomplete")
	ErrNameTaken  = fault.New("extensions:nameTaken")
)

// Info is a skill as found on disk.
type Info struct {
	Name        string
	Description string
	Path        string
	// Problem is why its header cannot be read.
	Problem error
}

// Scanner lists skills, and reads again only the files that have changed. The
// zero Scanner is ready, and safe for concurrent use.
type Scanner struct {
	mu    sync.Mutex
	known map[string]scanned
}

type scanned struct {
	Info
	file fs.FileInfo
}

// Scan lists the skills directly under dir, by name. A missing dir has none.
func (s *Scanner) Scan(dir string) []Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.known = map[string]scanned{}
	}
	entries, _ := os.ReadDir(dir) // the engine, too, sees no skills where it cannot read
	skills := make([]Info, 0, len(entries))
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name(), FileName)
		file, err := os.Stat(path)
		if err != nil {
			continue
		}
		last, ok := s.known[path]
		if !ok || !os.SameFile(last.file, file) || !last.file.ModTime().Equal(file.ModTime()) || last.file.Size() != file.Size() {
			page, err := manifest.ReadPage(path)
			last = scanned{Info{Name: entry.Name(), Description: strings.Clone(Describe(page)), Path: path, Problem: err}, file}
			s.known[path] = last
		}
		skills = append(skills, last.Info)
	}
	return skills
}

// Describe returns what the engine lists for a page: its description, or else
// the first line of its text.
func Describe(page manifest.Page) string {
	first, _, _ := strings.Cut(page.Body, "\n")
	return cmp.Or(page.Text("description"), strings.TrimSpace(strings.TrimLeft(first, "#")))
}

// Form is what the user fills in.
type Form struct {
	Name         string `json:"name"`
	Description  string `json:"description"`
	Instructions string `json:"instructions"`
}

// Load reads a SKILL.md into a form.
func Load(path string) (Form, error) {
	page, err := manifest.ReadPage(path)
	return Form{Name: filepath.Base(filepath.Dir(path)), Description: Describe(page), Instructions: page.Body}, err
}

// Save writes a skill under dir and returns its name. Was is its name before the
// edit, or "" for a new one; its other files and header fields are kept.
func Save(dir, was string, form Form) (string, error) {
	name := manifest.Slug(form.Name)
	if form.Name == was {
		name = was
	}
	if name == "" || strings.TrimSpace(form.Description) == "" || strings.TrimSpace(form.Instructions) == "" {
		return "", ErrIncomplete
	}
	if name != was && exists(filepath.Join(dir, name, FileName)) {
		return "", ErrNameTaken.With("name", name)
	}
	current := filepath.Join(dir, cmp.Or(was, name))
	var page manifest.Page
	if was != "" {
		var err error
		if page, err = manifest.ReadPage(filepath.Join(current, FileName)); err != nil {
			return "", err
		}
	}
	if name != was {
		page.SetText("name", name)
	}
	page.SetText("description", form.Description)
	page.Body = form.Instructions
	if err := page.Write(filepath.Join(current, FileName)); err != nil || was == "" || was == name {
		return name, err
	}
	return name, os.Rename(current, filepath.Join(dir, name))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
