package fspath

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Whatever the links, Resolve names the file that a write really creates.
func TestResolveAgreesWithTheDisk(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		root := filepath.Join(Resolve(t.TempDir()), "x/x/x/x/x/x/x/x/x/x/x/x")
		if err := os.MkdirAll(filepath.Join(root, "d/d"), 0o750); err != nil {
			r.Fatal(err)
		}
		target := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "d", "..", "new"}), 1, 2),
			func(names []string) string { return strings.Join(names, "/") })
		for _, link := range []string{"a", "b", "d/a", "d/d/b"} {
			if err := os.Symlink(target.Draw(r, link), filepath.Join(root, link)); err != nil {
				r.Fatal(err)
			}
		}
		path := filepath.Join(root, target.Draw(r, "path"))
		resolved := Resolve(path)
		if os.WriteFile(path, nil, 0o600) != nil {
			return
		}
		if want, err := filepath.EvalSymlinks(path); err != nil || resolved != want {
			r.Fatalf("Resolve gave %s, the disk %s (%v)", resolved, want, err)
		}
	})
}

func TestWithinGoesByWholeNames(t *testing.T) {
	root := filepath.VolumeName(t.TempDir()) + separator
	tax := filepath.Join(root, "Tax")
	for _, c := range []struct {
		path, dir string
		want      bool
	}{
		{tax, tax, true},
		{tax, root, true},
		{filepath.Join(tax, "..receipts"), tax, true},
		{tax + " 2026", tax, false},
		{root, tax, false},
	} {
		if got := Within(c.path, c.dir); got != c.want {
			t.Errorf("Within(%q, %q) = %v", c.path, c.dir, got)
		}
	}
}

func TestWindowsPathsThatOnlyLookRelative(t *testing.T) {
	for path, want := range map[string]string{
		`/c/Users/me`: `c:/Users/me`, `\Users\me`: `E:\Users\me`, `/tmp`: `E:/tmp`, `D:a`: `D:\a`, `e:..\a`: `.\..\a`,
		`a\b`: `a\b`, `D:\a`: `D:\a`, `\\host\share`: `\\host\share`,
	} {
		if got := withDrive(path, "E:"); got != want {
			t.Errorf("%s became %s, want %s", path, got, want)
		}
	}
}
