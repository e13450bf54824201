// Package foldertest builds folders for tests, and describes them exactly.
package foldertest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// T is the part of testing.T that a property test's T has too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must ends the test if any of errs is not nil.
func Must(t T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatalf("%v", err)
		}
	}
}

// Files maps slash-separated paths to contents. A path that ends in a slash is
// a folder, and a content of "-> target" makes a link.
type Files map[string]string

// Write adds files to dir, and returns dir with its links resolved.
func Write(t T, dir string, files Files) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		Must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			Must(t, os.Symlink(target, path))
		} else if strings.HasSuffix(name, "/") {
			Must(t, os.MkdirAll(path, 0o750))
		} else {
			Must(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
	dir, err := filepath.EvalSymlinks(dir)
	Must(t, err)
	return dir
}

// Read returns a file's content, or "" if it is not there.
func Read(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	return string(data)
}

// Snapshot describes every path: its mode, a link's target, a file's time and bytes.
func Snapshot(t T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	Must(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == dir {
			return err
		}
		var data []byte
		name, description := filepath.ToSlash(path[len(dir)+1:]), info.Mode().String()
		if info.Mode().IsRegular() {
			data, err = os.ReadFile(path)
			description += fmt.Sprintf(" %d %.20q %.6x", info.ModTime().UnixNano(), data, sha256.Sum256(data))
		} else if target, err := os.Readlink(path); err == nil {
			description += " -> " + target
		}
		found[name] = description
		return err
	}))
	return found
}

// Expect ends the test unless dir matches a Snapshot.
func Expect(t T, dir string, want map[string]string) {
	t.Helper()
	if difference := cmp.Diff(want, Snapshot(t, dir)); difference != "" {
		t.Fatalf("the folder differs (-want +got):\n%s", difference)
	}
}
