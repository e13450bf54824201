package plugin

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
	"deskhand/backend/fault"
)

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
	if value.Exists() { // of a repeated key we would read the first, and the engine the last
		r.fail(name, json.Unmarshal([]byte(value.Raw), new(any)))
	}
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
	name := strings.TrimSuffix(filepath.Base(path), ".md")
	if isSkill(filepath.Base(path)) {
		name = filepath.Base(filepath.Dir(path))
	}
	return Part{Name: name, Description: r.describe(file, page, err), Path: path}
}

// namedCommands lists the commands of a manifest that gives them by name, each
// with a file or with its text.
func (r *reader) namedCommands() []Part {
	var parts []Part
	table := r.manifest.Get("commands")
	if !table.IsObject() {
		return nil
	}
	for name, command := range table.ForEach {
		page, err := manifest.ParsePage(command.Get("content").Str)
		file := ManifestPath
		if source := command.Get("source").Str; source != "" && r.local(source) {
			file = source
			page, err = manifest.ReadPage(filepath.Join(r.dir, source))
		}
		parts = append(parts, Part{Name: name.Str, Description: cmp.Or(command.Get("description").Str, r.describe(file, page, err))})
	}
	return parts
}

// describe also collects the page's hooks.
func (r *reader) describe(file string, page manifest.Page, err error) string {
	r.fail(file, err)
	hooks, err := page.Hooks()
	r.fail(file, err)
	r.hooks = append(r.hooks, hooks...)
	return skill.Describe(page)
}
