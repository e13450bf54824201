// Package fspath answers the questions about paths on which safety rests: where
// one really leads, and whether it lies in a folder.
package fspath

import (
	"os"
	"path/filepath"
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
	path, dir = Fold(path), Fold(dir)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}

// Fold makes two spellings of one path equal, on systems whose disks treat them so.
func Fold(path string) string {
	if runtime.GOOS == "linux" {
		return path
	}
	return strings.ToLower(norm.NFC.String(path))
}

// Exists reports whether a path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
