package sandbox

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deskhand/backend/fspath"
)

// Source says who made a rule.
type Source string

// The sources of rules.
const (
	SourceApp       Source = "app"       // Deskhand's settings
	SourceUser      Source = "user"      // the user's own Claude Code settings
	SourceFolder    Source = "folder"    // a trusted folder's settings
	SourceManaged   Source = "managed"   // the computer's administrator
	SourceExtension Source = "extension" // a plugin or server that the user added
)

// A source is one set of rules and where it comes from.
type source struct {
	kind Source
	// folder is set if the rules hold only there.
	folder string
	rules  Rules
	// settings is the Claude Code settings file that they were read from, if any.
	settings gjson.Result
}

func managedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	default:
		return "/etc/claude-code"
	}
}

// sources lists the rules that hold in a chat with these folders, weakest first.
func (s *Service) sources(folders []string, loaded loading) []source {
	all := s.file.Get()
	sources := slices.Concat([]source{s.userSource()}, loaded.sources, []source{{kind: SourceApp, rules: all.Rules}})
	if len(folders) > 0 {
		working := fspath.Resolve(folders[0])
		for _, folder := range slices.Sorted(maps.Keys(all.Folders)) {
			if fspath.Within(working, folder) {
				sources = append(sources, source{kind: SourceApp, folder: folder, rules: all.Folders[folder]})
			}
		}
	}
	managed := s.managedSources()
	for _, locked := range lockedRules(managed) {
		for i := range sources {
			locked.clear(&sources[i].rules)
		}
	}
	return append(sources, managed...)
}

func (s *Service) userSource() source {
	return s.parseSource(SourceUser, s.host.ClaudeDir, readSettings(filepath.Join(s.host.ClaudeDir, "settings.json")))
}

func (s *Service) managedSources() []source {
	dropIns, _ := filepath.Glob(filepath.Join(s.managedDir, "managed-settings.d", "*.json"))
	var sources []source
	for _, path := range append(under(s.managedDir, "managed-settings.json"), dropIns...) {
		sources = append(sources, s.parseSource(SourceManaged, s.managedDir, readSettings(path)))
	}
	return sources
}

// parseSource reads the sandbox rules in a Claude Code settings file whose
// relative paths start at dir. The engine folds some permission rules into its
// sandbox, so those count too.
func (s *Service) parseSource(kind Source, dir string, data []byte) source {
	file := gjson.ParseBytes(data)
	list := func(key string) []string {
		var values []string
		for _, value := range file.Get(key).Array() {
			if value.Type == gjson.String {
				values = append(values, value.Str)
			} else if inner := value.Get("path"); inner.Exists() {
				values = append(values, texts(inner)...)
			} else {
				values = append(values, texts(value.Get("domain"))...)
			}
		}
		return values
	}
	permissions := func(key, prefix string) []string {
		var values []string
		for _, rule := range list("permissions." + key) {
			if value, ok := strings.CutPrefix(rule, prefix); ok {
				value = strings.TrimSuffix(value, ")")
				// In a permission rule "/a" is relative, and "//a" absolute.
				if strings.HasPrefix(value, "/") && !strings.HasPrefix(value, "//") {
					value = "." + value
				}
				values = append(values, value)
			}
		}
		return values
	}
	paths := func(lists ...[]string) []string {
		all := slices.Concat(lists...)
		for i, path := range all {
			all[i] = fspath.Expand(strings.TrimSuffix(path, "/**"), s.host.Home, dir)
		}
		return all
	}
	rules := Rules{
		Writable: paths(list("sandbox.filesystem.allowWrite"), list("sandbox.filesystem.allow"),
			list("permissions.additionalDirectories"), permissions("allow", "Edit(")),
		ReadOnly:       paths(list("sandbox.filesystem.denyWrite")),
		Hidden:         paths(list("sandbox.filesystem.denyRead")),
		AllowedDomains: slices.Concat(list("sandbox.network.allowedDomains"), permissions("allow", "WebFetch(domain:")),
		DeniedDomains:  slices.Concat(list("sandbox.network.deniedDomains"), permissions("deny", "WebFetch(domain:")),
		Strict:         file.Get("sandbox.network.strictAllowlist").Bool() || file.Get("sandbox.network.allowManagedDomainsOnly").Bool(),
		NeverLeave:     file.Get("sandbox.allowUnsandboxedCommands").Type == gjson.False,
		Excluded:       list("sandbox.excludedCommands"),
		LocalBinding:   file.Get("sandbox.network.allowLocalBinding").Bool(),
		UnixSockets:    list("sandbox.network.allowUnixSockets"),
		AllUnixSockets: file.Get("sandbox.network.allowAllUnixSockets").Bool(),
		HTTPProxyPort:  int(file.Get("sandbox.network.httpProxyPort").Int()),
		SocksProxyPort: int(file.Get("sandbox.network.socksProxyPort").Int()),
		WeakerNested:   file.Get("sandbox.enableWeakerNestedSandbox").Bool(),
		reopened:       paths(list("sandbox.filesystem.allowRead")),
	}
	return source{kind: kind, rules: rules, settings: file}
}

// texts returns a JSON string, or the strings of a JSON array.
func texts(value gjson.Result) []string {
	var all []string
	for _, each := range value.Array() {
		all = append(all, each.String())
	}
	return all
}

// A lock is a rule that an administrator's policy can take out of the user's hands.
type lock struct {
	// field is the rule's name in the JSON of [Rules], and key its name in the policy.
	field, key string
	clear      func(*Rules)
}

var locks = []lock{
	{"allowedDomains", "sandbox.network.allowManagedDomainsOnly|[@this].#(==true)", func(r *Rules) { r.AllowedDomains = nil }},
	{"strict", "sandbox.network.strictAllowlist", func(r *Rules) { r.Strict = false }},
	{"neverLeave", "sandbox.allowUnsandboxedCommands", func(r *Rules) { r.NeverLeave = false }},
	{"localBinding", "sandbox.network.allowLocalBinding", func(r *Rules) { r.LocalBinding = false }},
	{"allUnixSockets", "sandbox.network.allowAllUnixSockets", func(r *Rules) { r.AllUnixSockets = false }},
	{"httpProxyPort", "sandbox.network.httpProxyPort", func(r *Rules) { r.HTTPProxyPort = 0 }},
	{"socksProxyPort", "sandbox.network.socksProxyPort", func(r *Rules) { r.SocksProxyPort = 0 }},
	{"weakerNested", "sandbox.enableWeakerNestedSandbox", func(r *Rules) { r.WeakerNested = false }},
	{"ripgrep", "sandbox.ripgrep", func(r *Rules) { r.Ripgrep = "" }},
}

func lockedRules(managed []source) []lock {
	return slices.DeleteFunc(slices.Clone(locks), func(l lock) bool {
		return !slices.ContainsFunc(managed, func(m source) bool { return m.settings.Get(l.key).Exists() })
	})
}

// maxSettingsBytes is far above any real settings file, skill or hook script.
const maxSettingsBytes = 8 << 20

// readSettings returns the start of a regular file, or nil. It reads one byte
// past the limit, so that the caller can tell a file that was cut.
func readSettings(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxSettingsBytes+1))
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}
