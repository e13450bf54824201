package sandbox

import (
	"path/filepath"
	"regexp"
	"strings"

	"deskhand/backend/fspath"
)

const separator = string(filepath.Separator)

var wildcards = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`)

// matches is Within for a path from a settings file, which may hold "*" and "**".
func matches(pattern, path string) bool {
	expression := wildcards.Replace(regexp.QuoteMeta(filepath.ToSlash(fspath.Fold(pattern))))
	matched, _ := regexp.MatchString("(?s)^"+expression+"(/|$)", filepath.ToSlash(fspath.Fold(path)))
	return matched
}

func under(dir string, names ...string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(dir, filepath.FromSlash(name))
	}
	return paths
}
