package sandbox

import (
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
)

// HooksCanEscape reports whether a chat has both a hook that may rewrite a
// command and one that may answer the engine's prompt about it. The engine takes
// the first answer, so between them they could beat a refusal of Deskhand's.
func (s *Service) HooksCanEscape(folders, readable []string) bool {
	return s.hooksCanEscape(folders, readable, s.load(folders))
}

func (s *Service) hooksCanEscape(folders, readable []string, loaded loading) bool {
	var files []gjson.Result
	for _, source := range s.sources(folders, loaded) {
		files = append(files, source.settings)
	}
	installed, _ := filepath.Glob(filepath.Join(s.host.ClaudeDir, "plugins", "cache", "*", "*", "*"))
	for _, plugin := range slices.Concat(readable, installed) {
		for _, path := range under(plugin, "hooks/hooks.json", ".claude-plugin/plugin.json") {
			files = append(files, gjson.ParseBytes(readSettings(path)))
		}
	}
	has := func(event string) bool {
		return slices.ContainsFunc(files, func(file gjson.Result) bool { return file.Get("hooks." + event + ".0").Exists() })
	}
	return has("PreToolUse") && has("PermissionRequest")
}
