// Package plugin reads what a Claude Code plugin holds, without running any of it.
package plugin

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/server"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
	"deskhand/backend/fault"
	"deskhand/backend/fspath"
)

// Why a plugin is refused.
var (
	ErrNone    = fault.New("extensions:noPlugin")
	ErrBadName = fault.New("extensions:badPluginName")
	ErrBroken  = fault.New("extensions:brokenPlugin")
)

// ManifestPath is where a plugin describes itself. The file is optional.
const ManifestPath = ".claude-plugin/plugin.json"

// Part is a skill, command or agent of a plugin.
type Part struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Path        string `json:"-"`
}

// Contents is everything that enabling a plugin brings.
type Contents struct {
	Name        string          `json:"name"`
	Version     string          `json:"version"`
	Description string          `json:"description"`
	Skills      []Part          `json:"skills"`
	Commands    []Part          `json:"commands"`
	Agents      []Part          `json:"agents"`
	Hooks       []manifest.Hook `json:"hooks"`
	Servers     []server.Config `json:"-"`
	// Programs are the other things that the engine runs for it, outside the
	// sandbox: language servers, monitors and hook modules.
	Programs []string `json:"programs"`
}

// Receive unpacks source, a folder or a zip, into the empty folder staging, and
// returns the plugin's own folder in there.
func Receive(staging, source string) (string, Contents, error) {
	stem := strings.TrimSuffix(filepath.Base(source), ".zip")
	dir := filepath.Join(staging, cmp.Or(manifest.Slug(stem), "plugin"))
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", Contents{}, err
	}
	if err := unpack.Into(dir, source); err != nil {
		return "", Contents{}, err
	}
	for !isPlugin(dir) { // a zip usually wraps it in one folder
		entries, err := os.ReadDir(dir)
		if err != nil || len(entries) != 1 || !entries[0].IsDir() {
			return "", Contents{}, ErrNone.With("file", filepath.Base(source))
		}
		dir = filepath.Join(dir, entries[0].Name())
	}
	contents, err := Read(dir)
	if err == nil && !strings.EqualFold(manifest.Slug(contents.Name), contents.Name) {
		err = ErrBadName.With("name", contents.Name)
	}
	return dir, contents, err
}

func isPlugin(dir string) bool {
	return slices.ContainsFunc([]string{ManifestPath, "skills", "commands", "agents", "hooks", ".mcp.json"}, func(name string) bool {
		return fspath.Exists(filepath.Join(dir, name))
	})
}

// Read lists the plugin in dir. Whatever cannot be read is an error, because a
// list with gaps could not be trusted.
func Read(dir string) (Contents, error) {
	r := reader{dir: dir}
	r.manifest = r.json(ManifestPath)
	contents := Contents{
		Name:        cmp.Or(r.manifest.Get("name").Str, filepath.Base(dir)),
		Version:     r.manifest.Get("version").Str,
		Description: r.manifest.Get("description").Str,
		Skills:      r.parts("skills", isSkill),
		Commands:    r.parts("commands", isMarkdown),
		Agents:      r.parts("agents", isMarkdown),
	}
	if root := filepath.Join(dir, skill.FileName); len(contents.Skills) == 0 && fspath.Exists(root) {
		contents.Skills = []Part{r.part(root)}
	}
	contents.Commands = append(contents.Commands, r.namedCommands()...)
	for _, table := range r.tables("hooks", "hooks/hooks.json") {
		for _, module := range table.Get("modules").Array() {
			contents.Programs = append(contents.Programs, module.String())
		}
		r.addHooks(table)
	}
	for _, table := range r.tables("mcpServers", ".mcp.json") {
		contents.Servers = append(contents.Servers, server.FromJSON(table)...)
	}
	for _, table := range slices.Concat(
		r.tables("lspServers", ".lsp.json"),
		r.tables("monitors", "monitors/monitors.json"),
		r.tables("experimental.monitors", ""),
	) {
		for _, program := range server.FromJSON(table) {
			contents.Programs = append(contents.Programs, program.Target())
		}
	}
	contents.Hooks = r.hooks
	return contents, r.err
}

func isSkill(name string) bool    { return strings.EqualFold(name, skill.FileName) }
func isMarkdown(name string) bool { return strings.EqualFold(filepath.Ext(name), ".md") }
