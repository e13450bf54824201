package preview

import (
	"net/url"
	"regexp"
	"strings"
)

// position matches the line that an answer may add to a file's name.
var position = regexp.MustCompile(`(:\d+([:-]\d+)?|#L\d+(-L?\d+)?)$`)

// Mentioned returns the path of the file that a name in an answer stands for,
// or "" if the folders have none.
func (folders Folders) Mentioned(name string) string {
	const longestPath = 1024
	if name = strings.TrimSpace(name); len(name) > longestPath || strings.Trim(name, "./") == "" {
		return ""
	}
	bare := position.ReplaceAllString(strings.TrimPrefix(name, "file://"), "")
	unescaped, _ := url.PathUnescape(bare)
	for _, candidate := range []string{name, bare, unescaped} {
		if entry, ok := folders.Find(candidate); ok && candidate != "" {
			return entry.Path
		}
	}
	return ""
}
