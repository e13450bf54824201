// Package agent reads and writes agents: one Markdown file each, whose text is
// the agent's instructions.
package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/skill"
)

const extension = ".md"

// Form is what the user fills in.
type Form struct {
	Name         string `json:"name"`
	Description  string `json:"description"`
	Instructions string `json:"instructions"`
	// Model is empty for the chat's own.
	Model string `json:"model"`
	// Tools is empty for all of them.
	Tools []string `json:"tools"`
	// Skills are preloaded. The engine also resolves display names and aliases
	// here, so a short name may find another's skill: use canonical names.
	Skills []string `json:"skills"`
}

// Info is an agent as found on disk.
type Info struct {
	Form
	Path string
	// Problem is why its header cannot be read.
	Problem error
}

// Scan lists the agents directly under dir. A missing dir has none.
func Scan(dir string) []Info {
	entries, _ := os.ReadDir(dir) // the engine, too, sees no agents where it cannot read
	var agents []Info
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == extension {
			path := filepath.Join(dir, entry.Name())
			form, err := Load(path)
			agents = append(agents, Info{Form: form, Path: path, Problem: err})
		}
	}
	return agents
}

// Path is where the agent of that name is saved under dir.
func Path(dir, name string) string { return filepath.Join(dir, name+extension) }

// Load reads an agent's file into a form.
func Load(path string) (Form, error) {
	page, err := manifest.ReadPage(path)
	form := Form{
		Name:         cmp.Or(page.Text("name"), strings.TrimSuffix(filepath.Base(path), extension)),
		Description:  page.Text("description"),
		Instructions: page.Body,
		Tools:        page.List("tools"),
		Skills:       page.List("skills"),
	}
	if model := page.Text("model"); model != Inherit {
		form.Model = model
	}
	return form, err
}

// Inherit is the model of an agent that uses the chat's own.
const Inherit = "inherit"

// Save writes an agent under dir. Was is its name before the edit, or "".
func Save(dir, was string, form Form) error {
	name := manifest.Slug(form.Name)
	if name == "" || strings.TrimSpace(form.Description) == "" || strings.TrimSpace(form.Instructions) == "" {
		return skill.ErrIncomplete
	}
	if _, err := os.Lstat(Path(dir, name)); err == nil && name != was {
		return skill.ErrNameTaken.With("name", name)
	}
	page := manifest.Page{Body: form.Instructions}
	page.SetText("name", name)
	page.SetText("description", form.Description)
	page.SetText("model", cmp.Or(form.Model, Inherit))
	page.SetList("tools", form.Tools)
	page.SetList("skills", form.Skills)
	if err := page.Write(Path(dir, name)); err != nil || was == "" || was == name {
		return err
	}
	return os.Remove(Path(dir, was))
}
