package extension

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"deskhand/backend/extension/plugin"
	"deskhand/backend/fspath"
)

// Dir is the folder that holds the user's skills, agents and plugins.
func Dir(dataDir string) string { return filepath.Join(dataDir, "extensions") }

func (s *Service) stagingDir() string { return filepath.Join(Dir(s.host.DataDir), "staging") }

func (s *Service) pluginDir(name string) string {
	return filepath.Join(Dir(s.host.DataDir), "plugins", name)
}

// The names of our own plugins, which prefix the skills and agents in them.
const (
	everywherePlugin = "deskhand"
	folderPlugin     = "folder"
)

// ownPlugin returns the plugin that holds what the user made for folder.
func (s *Service) ownPlugin(folder string) (name, dir string) {
	if folder == "" {
		return everywherePlugin, filepath.Join(Dir(s.host.DataDir), "everywhere")
	}
	return folderPlugin, filepath.Join(Dir(s.host.DataDir), "folders", shortHash(folder))
}

// makeOwnPlugin creates that plugin if need be, and returns its folder.
func (s *Service) makeOwnPlugin(folder string) (string, error) {
	name, dir := s.ownPlugin(folder)
	manifest := filepath.Join(dir, plugin.ManifestPath)
	if fspath.Exists(manifest) {
		return dir, nil
	}
	for _, sub := range []string{filepath.Dir(manifest), filepath.Join(dir, "skills"), filepath.Join(dir, "agents")} {
		if err := os.MkdirAll(sub, 0o700); err != nil {
			return "", err
		}
	}
	if folder != "" {
		if err := s.state.Update(func(st *state) { st.note(folder) }); err != nil {
			return "", err
		}
	}
	return dir, atomic.WriteFile(manifest, strings.NewReader(fmt.Sprintf(`{"name":%q}`, name)))
}

// shelf is a folder that holds "skills" and "agents".
type shelf struct {
	dir    string
	prefix string
	origin Origin
}

// shelves lists those that an engine here reads, added plugins apart.
func (s *Service) shelves(at scope) []shelf {
	var shelves []shelf
	for _, folder := range at.reach() {
		name, dir := s.ownPlugin(folder)
		shelves = append(shelves, shelf{dir, name + ":", Origin{Source: SourceDeskhand, Folder: folder}})
	}
	if dir := filepath.Join(at.folder, ".claude"); dir != s.host.ClaudeDir && at.trusted() {
		shelves = append(shelves, shelf{dir, "", Origin{Source: SourceProject, Folder: at.folder}})
	}
	return append(shelves, shelf{s.host.ClaudeDir, "", Origin{Source: SourceUser}})
}

// shortHash names text in a way that is fit for a file name, and tells nothing of it.
func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
