package extension

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/extension/plugin"
	"deskhand/backend/extension/skill"
)

// staged is the one import that has been unpacked and awaits the user's word.
// They review the very copy that is then installed.
type staged struct {
	skills []skill.Arrival
	plugin *Plugin
}

// stage gives receive an empty folder in place of the last import's.
func (s *Service) stage(receive func(dir string) (staged, error)) (staged, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	s.staged = staged{}
	dir := s.stagingDir()
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700)); err != nil {
		return staged{}, err
	}
	received, err := receive(dir)
	if err != nil {
		_ = os.RemoveAll(dir) // the next import and Close both try again
		return staged{}, err
	}
	s.staged = received
	return received, nil
}

// ReviewSkills unpacks the skills in a folder, a zip or a SKILL.md, for InstallSkills.
func (s *Service) ReviewSkills(source string) ([]skill.Arrival, error) {
	received, err := s.stage(func(dir string) (staged, error) {
		skills, err := skill.Receive(dir, source)
		return staged{skills: skills}, err
	})
	return received.skills, err
}

// InstallSkills adds the skills last reviewed to folder.
func (s *Service) InstallSkills(folder string) error {
	return s.edit(func() error {
		if s.staged.skills == nil {
			return ErrGone
		}
		dir, err := s.makeOwnPlugin(folder)
		if err != nil {
			return err
		}
		if err := skill.Install(filepath.Join(dir, "skills"), s.staged.skills); err != nil {
			return err
		}
		s.staged = staged{}
		return nil
	})
}

// ReviewPlugin unpacks the plugin in a folder or a zip, for InstallPlugin.
func (s *Service) ReviewPlugin(source string) (Plugin, error) {
	received, err := s.stage(func(staging string) (staged, error) {
		dir, contents, err := plugin.Receive(staging, source)
		if err != nil {
			return staged{}, err
		}
		taken := []string{everywherePlugin, folderPlugin}
		for name := range s.state.Get().Plugins {
			taken = append(taken, name)
		}
		if slices.ContainsFunc(taken, func(name string) bool { return strings.EqualFold(name, contents.Name) }) {
			return staged{}, skill.ErrNameTaken.With("name", contents.Name)
		}
		return staged{plugin: new(describePlugin(contents.Name, dir, Origin{Source: SourceDeskhand}))}, nil
	})
	if err != nil {
		return Plugin{}, err
	}
	return *received.plugin, nil
}

// InstallPlugin adds the plugin last reviewed to folder, and enables it.
func (s *Service) InstallPlugin(folder string) error {
	return s.edit(func() error {
		reviewed := s.staged.plugin
		if reviewed == nil {
			return ErrGone
		}
		dir := s.pluginDir(reviewed.Name)
		if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(filepath.Dir(dir), 0o700)); err != nil {
			return err
		}
		if err := os.Rename(reviewed.dir, dir); err != nil {
			return err
		}
		s.staged = staged{}
		s.plugins.Delete(reviewed.Name)
		return s.state.Update(func(st *state) {
			st.Plugins[reviewed.Name] = folder
			st.set(folder, pluginSwitch(reviewed.Name), true)
		})
	})
}
