// Package plugin reads what a Claude Code plugin holds, without running any of it.
package plugin

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/server"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
	"deskhand/backend/fault"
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
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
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
		Skills:      r.parts("skills", func(name string) bool { return name == skill.FileName }),
		Commands:    r.parts("commands", isMarkdown),
		Agents:      r.parts("agents", isMarkdown),
	}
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

func isMarkdown(name string) bool { return filepath.Ext(name) == ".md" }

// reader keeps the first error, so that Read can be a plain list of steps.
type reader struct {
	dir      string
	manifest gjson.Result
	hooks    []manifest.Hook
	err      error
}

func (r *reader) fail(file string, err error) {
	if err == nil || r.err != nil || errors.Is(err, fs.ErrNotExist) {
		return
	}
	named, ok := errors.AsType[*fault.Error](err)
	if !ok {
		named = ErrBroken.Wrap(err)
	}
	r.err = named.With("file", filepath.ToSlash(file))
}

// local reports whether a path in the manifest stays within the plugin.
func (r *reader) local(name string) bool {
	if !filepath.IsLocal(name) {
		r.fail(name, unpack.ErrEscapes)
	}
	return filepath.IsLocal(name)
}

func (r *reader) json(name string) gjson.Result {
	if !r.local(name) {
		return gjson.Result{}
	}
	value, err := manifest.ReadJSON(filepath.Join(r.dir, name), manifest.MaxBytes)
	r.fail(name, err)
	return value
}

// paths returns the usual place of a kind of part, and those the manifest adds.
func (r *reader) paths(key, usual string) []string {
	var paths []string
	if usual != "" {
		paths = append(paths, filepath.Clean(usual))
	}
	for _, value := range r.manifest.Get(key).Array() {
		if path := filepath.Clean(value.Str); value.Type == gjson.String && !slices.Contains(paths, path) && r.local(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// tables returns the JSON objects for key, from files and from the manifest itself.
func (r *reader) tables(key, usual string) []gjson.Result {
	tables := r.manifest.Get(key).Array()
	for _, path := range r.paths(key, usual) {
		tables = append(tables, r.json(path).Array()...)
	}
	return slices.DeleteFunc(tables, func(table gjson.Result) bool { return !table.IsObject() })
}

func (r *reader) addHooks(table gjson.Result) {
	if wrapped := table.Get("hooks"); wrapped.Exists() || table.Get("modules").Exists() {
		table = wrapped
	}
	var hooks manifest.HookTable
	if table.Exists() {
		r.fail("hooks", json.Unmarshal([]byte(table.Raw), &hooks))
	}
	r.hooks = append(r.hooks, hooks.List()...)
}

func (r *reader) parts(key string, wanted func(name string) bool) []Part {
	var parts []Part
	seen := map[string]bool{}
	for _, top := range r.paths(key, key) {
		err := filepath.WalkDir(filepath.Join(r.dir, top), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && wanted(entry.Name()) && !seen[path] {
				seen[path] = true
				parts = append(parts, r.part(path))
			}
			return err
		})
		r.fail(top, err)
	}
	return parts
}

func (r *reader) part(path string) Part {
	file := strings.TrimPrefix(path, r.dir+string(filepath.Separator))
	page, err := manifest.ReadPage(path)
	r.fail(file, err)
	hooks, err := page.Hooks()
	r.fail(file, err)
	r.hooks = append(r.hooks, hooks...)
	name := strings.TrimSuffix(filepath.Base(path), ".md")
	if filepath.Base(path) == skill.FileName {
		name = filepath.Base(filepath.Dir(path))
	}
	return Part{Name: name, Description: skill.Describe(page), Path: path}
}
