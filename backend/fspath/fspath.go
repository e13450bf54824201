// Package fspath answers the questions about paths on which safety rests: where
// one really leads, and whether it lies in a folder.
package fspath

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
// follows a dangling link, as writing to one would, and a Windows junction.
// It does not look at a [Remote] path.
func Resolve(path string) string {
	rest := ""
	for links := 0; links < maxLinks && !Remote(path); {
		if found, err := filepath.EvalSymlinks(path); err == nil && !isJunction(found) {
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

// isJunction is for what EvalSymlinks returns, where any link that is left is one.
func isJunction(path string) bool {
	if runtime.GOOS != "windows" {
		return false
	}
	_, err := os.Readlink(path)
	return err == nil
}

// Remote reports whether a clean path names another computer. Windows signs in
// there, with the user's credentials, as soon as a program looks at it.
func Remote(path string) bool {
	return runtime.GOOS == "windows" && strings.HasPrefix(path, `\\`) && !strings.HasPrefix(path, `\\?\Volume{`)
}

const separator = string(filepath.Separator)

// Expand makes a path absolute: "~" is home, and a relative path starts at dir.
func Expand(path, home, dir string) string {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, "~"+separator) {
		return filepath.Join(home, path[1:])
	}
	if runtime.GOOS == "windows" {
		path = withDrive(path, filepath.VolumeName(dir))
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

var (
	shellDrive = regexp.MustCompile(`^/([A-Za-z])/`)
	rooted     = regexp.MustCompile(`^[/\\]([^/\\]|$)`)
	bareDrive  = regexp.MustCompile(`^[A-Za-z]:([^/\\]|$)`)
)

// withDrive completes the Windows paths that are not absolute, yet do not start at
// the working folder, which is on volume: Git Bash's /c/a, \a and D:a.
func withDrive(path, volume string) string {
	switch {
	case shellDrive.MatchString(path):
		return path[1:2] + ":" + path[2:]
	case rooted.MatchString(path):
		return volume + path
	case !bareDrive.MatchString(path):
		return path
	case strings.EqualFold(path[:2], volume):
		return `.\` + path[2:]
	default:
		return path[:2] + `\` + path[2:]
	}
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
	path = strings.ToLower(norm.NFC.String(path))
	// macOS shows the users' files here too, by a kind of link that no call follows.
	if rest, ok := strings.CutPrefix(path+"/", "/system/volumes/data/"); ok {
		return "/" + strings.TrimSuffix(rest, "/")
	}
	return path
}

// Exists reports whether a path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
