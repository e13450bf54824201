package extension

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"deskhand/backend/claude"
	"deskhand/backend/extension/skill"
	"deskhand/backend/fault"
)

// Cut says what the model's listing loses of a description.
type Cut string

// The cuts.
const (
	// CutShortened is for a description over the limit for one.
	CutShortened Cut = "shortened"
	// CutDropped leaves only the name, because the budget is spent.
	CutDropped Cut = "dropped"
)

// Skill is a row of the list of skills.
type Skill struct {
	// Name is canonical, such as "deskhand:report"; Title lacks the prefix.
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Origin      Origin `json:"origin"`
	// Path is its SKILL.md, if we have read that ourselves.
	Path     string       `json:"path,omitzero"`
	Editable bool         `json:"editable,omitzero"`
	Switch   Switch       `json:"switch"`
	Enabled  bool         `json:"enabled"`
	Cut      Cut          `json:"cut,omitzero"`
	Problem  *fault.Error `json:"problem,omitzero"`
}

// Budget is how much of the room for listing skills is in use.
type Budget struct {
	UsedTokens  int `json:"usedTokens"`
	LimitTokens int `json:"limitTokens"`
}

func newSkill(at scope, name, description string, origin Origin) Skill {
	return Skill{
		Name: name, Title: withoutPrefix(name), Description: description, Origin: origin,
		Switch: skillSwitch(name), Enabled: at.enabled(skillSwitch(name)),
	}
}

func withoutPrefix(name string) string { return name[strings.Index(name, ":")+1:] }

// diskSkills lists the skills that can be known without an engine.
func (s *Service) diskSkills(at scope) []Skill {
	var skills []Skill
	for _, shelf := range s.shelves(at) {
		for _, info := range s.skills.Scan(filepath.Join(shelf.dir, "skills")) {
			row := newSkill(at, shelf.prefix+info.Name, info.Description, shelf.origin)
			row.Path, row.Editable = info.Path, info.Problem == nil
			if info.Problem != nil {
				row.Problem = fault.From(info.Problem).With("file", skill.FileName)
			}
			skills = append(skills, row)
		}
	}
	for _, added := range s.enabledPlugins(at) {
		for _, part := range added.Contents.Skills {
			row := newSkill(at, added.Name+":"+part.Name, part.Description, added.partOrigin())
			row.Path = part.Path
			skills = append(skills, row)
		}
	}
	return skills
}

// summaryRunes is more of a description than a row has room for.
const summaryRunes = 240

func (s *Service) listSkills(at scope, report report) []Skill {
	skills := s.diskSkills(at)
	onDisk := make(map[string]bool, len(skills))
	for _, row := range skills {
		onDisk[row.Name] = true
	}
	var builtin []Skill
	for _, name := range slices.Sorted(maps.Keys(report.skills)) {
		found := report.skills[name]
		switch row := newSkill(at, name, found.Description, reportedOrigin(found, report.discovered[name])); {
		case onDisk[name] || at.isStale(name):
		case row.Origin.Source == SourceBuiltin:
			builtin = append(builtin, row)
		default:
			skills = append(skills, row)
		}
	}
	skills = append(skills, builtin...)
	hidden := at.hiddenSkills()
	for i, row := range skills {
		if twin := hidden[row.Name]; twin != "" && row.Enabled {
			skills[i].Problem = ErrHiddenTwin.With("name", twin)
		}
		if found, ok := report.skills[row.Name]; ok && row.Enabled {
			skills[i].Cut = cutOf(found, report.listing)
		}
		if runes := []rune(row.Description); len(runes) > summaryRunes {
			skills[i].Description = string(runes[:summaryRunes]) + "…"
		}
	}
	return skills
}

// isStale reports whether a name that an engine gave, and that we did not find
// ourselves, is in a plugin that we have read in full or that is now off.
func (at scope) isStale(name string) bool {
	prefix, _, found := strings.Cut(name, ":")
	_, added := at.Plugins[prefix]
	return found && (prefix == everywherePlugin || prefix == folderPlugin || added && !at.enabled(pluginSwitch(prefix)))
}

func reportedOrigin(found claude.Skill, discoveredIn string) Origin {
	switch source := Source(found.Source); {
	case source == SourceProject && discoveredIn != "":
		return Origin{Source: SourceDiscovered, Folder: discoveredIn}
	case source == SourcePlugin:
		name, _, _ := strings.Cut(found.Name, ":")
		return Origin{Source: source, Plugin: name}
	case source == SourceUser, source == SourceProject, source == SourceBuiltin, source == SourceManaged:
		return Origin{Source: source}
	default:
		return Origin{Source: SourceOther}
	}
}

// cutOf reads the cut off the engine's own count, which allows a token for every
// three or four characters of a line of the listing.
func cutOf(found claude.Skill, listing claude.SkillListing) Cut {
	const charsPerToken, slackTokens = 4, 2
	tokens, listed := listing.TokensBySkill[found.DisplayName]
	length := utf8.RuneCountInString(found.Description)
	switch {
	case !listed:
		return ""
	case (tokens+slackTokens)*charsPerToken < utf8.RuneCountInString(found.Name)+min(length, listing.MaxDescriptionChars):
		return CutDropped
	case length > listing.MaxDescriptionChars:
		return CutShortened
	default:
		return ""
	}
}

// findSkill returns the skill of this scope whose file is path. A path from the
// page is never opened on its word alone.
func (s *Service) findSkill(folder, path string) (Skill, error) {
	for _, row := range s.diskSkills(s.scopeOf(folder)) {
		if row.Path == path {
			return row, nil
		}
	}
	return Skill{}, ErrGone
}

// SkillFile returns path if it is the file of a skill that applies in folder.
func (s *Service) SkillFile(folder, path string) (string, error) {
	row, err := s.findSkill(folder, path)
	return row.Path, err
}

// LoadSkill reads a skill into the form.
func (s *Service) LoadSkill(folder, path string) (skill.Form, error) {
	if _, err := s.findSkill(folder, path); err != nil {
		return skill.Form{}, err
	}
	return skill.Load(path)
}

// SaveSkill creates a skill for folder or, given its path, changes one.
func (s *Service) SaveSkill(folder, path string, form skill.Form) error {
	return s.edit(func() error {
		if path == "" {
			dir, err := s.makeOwnPlugin(folder)
			if err != nil {
				return err
			}
			_, err = skill.Save(filepath.Join(dir, "skills"), "", form)
			return err
		}
		row, err := s.findSkill(folder, path)
		if err != nil || !row.Editable {
			return ErrGone
		}
		was := filepath.Base(filepath.Dir(path))
		name, err := skill.Save(filepath.Dir(filepath.Dir(path)), was, form)
		if err != nil {
			return err
		}
		renamed := skillSwitch(strings.TrimSuffix(row.Name, was) + name)
		return s.state.Update(func(st *state) { st.rename(row.Switch, renamed) })
	})
}

// RemoveSkill deletes a skill that was made or imported here.
func (s *Service) RemoveSkill(folder, path string) error {
	return s.edit(func() error {
		row, err := s.findSkill(folder, path)
		if err != nil || row.Origin.Source != SourceDeskhand {
			return ErrGone
		}
		if err := os.RemoveAll(filepath.Dir(path)); err != nil {
			return err
		}
		return s.state.Update(func(st *state) {
			if row.Origin.Folder == "" {
				st.forget(row.Switch)
			}
			delete(st.Folders[row.Origin.Folder], row.Switch)
		})
	})
}
