package sandbox

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// maxLinks is how many links Resolve follows, as many as Linux does.
const maxLinks = 40

// Resolve returns where a clean, absolute path really leads. Unlike
// [filepath.EvalSymlinks] it works for a file that does not exist yet, and
// follows a dangling link, as writing to one would.
func Resolve(path string) string {
	rest := ""
	for links := 0; links < maxLinks; {
		if found, err := filepath.EvalSymlinks(path); err == nil {
			return filepath.Join(found, rest)
		}
		parent := filepath.Dir(path)
		if target, err := os.Readlink(path); err == nil {
			if !filepath.IsAbs(target) {
				// Not joined: cleaning would drop a ".." that follows another link.
				target = parent + string(filepath.Separator) + target
			}
			path = target
			links++
			continue
		}
		dir, name := filepath.Split(strings.TrimRight(path, separator))
		if name == "" || dir == "" {
			break
		}
		path, rest = strings.TrimRight(dir, separator), filepath.Join(name, rest)
		if path == filepath.VolumeName(path) {
			path = dir
		}
	}
	return filepath.Join(path, rest)
}

const separator = string(filepath.Separator)

// Expand makes a path absolute: "~" is home, and a relative path starts at dir.
func Expand(path, home, dir string) string {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, "~"+separator) {
		return filepath.Join(home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Within reports whether path is dir or lies under it. Both are clean and absolute.
func Within(path, dir string) bool {
	path, dir = fold(path), fold(dir)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}

// fold makes two spellings of one path equal, on systems whose disks treat them so.
func fold(path string) string {
	if runtime.GOOS == "linux" {
		return path
	}
	return strings.ToLower(norm.NFC.String(path))
}

var wildcards = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`)

// matches is Within for a path from a settings file, which may hold "*" and "**".
func matches(pattern, path string) bool {
	expression := wildcards.Replace(regexp.QuoteMeta(filepath.ToSlash(fold(pattern))))
	matched, _ := regexp.MatchString("(?s)^"+expression+"(/|$)", filepath.ToSlash(fold(path)))
	return matched
}

func under(dir string, names ...string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(dir, filepath.FromSlash(name))
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
