// Package enginetest lets tests run the real, pinned engine, kept apart from
// the machine's own Claude Code, its settings and its credentials.
package enginetest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"deskhand/backend/host"
	"deskhand/backend/scripted"
)

// Key is the made-up ANTHROPIC_API_KEY in every [Host].
const Key = scripted.Key

// Root returns the repository's top folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("no go.mod above the working folder")
		}
		dir = filepath.Dir(dir)
	}
}

// Binary returns the path of the pinned engine. DESKHAND_TEST_CLI names
// another version to test instead.
func Binary(t testing.TB) string {
	t.Helper()
	path := os.Getenv("DESKHAND_TEST_CLI")
	if path == "" {
		platform, name := runtime.GOOS, "claude"
		if platform == "windows" {
			platform, name = "win32", "claude.exe"
		}
		arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
		path = filepath.Join(Root(t), "frontend", "node_modules", "@anthropic-ai", "claude-agent-sdk-"+platform+"-"+arch, name)
	}
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("the pinned engine is missing; `go run ./build test` installs it: %v", err)
	}
	return path
}

// Model starts a scripted model that lasts as long as the test.
func Model(t testing.TB) *scripted.Server {
	t.Helper()
	model, err := scripted.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(model.Close)
	return model
}

// Host returns a machine with an empty home folder and an environment built
// from nothing, on which the pinned engine talks to the model at modelURL.
func Host(t testing.TB, modelURL string) host.Host {
	t.Helper()
	root := scratch(t)
	home, tmp := filepath.Join(root, "home"), filepath.Join(root, "tmp")
	h := host.Host{
		Home:      home,
		DataDir:   filepath.Join(home, ".local", "share", "deskhand"),
		ClaudeDir: filepath.Join(home, ".claude"),
	}
	for _, dir := range []string{h.DataDir, h.ClaudeDir, tmp} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	h.Environ = []string{
		"HOME=" + home,
		"TMPDIR=" + tmp,
		"PATH=" + searchPath(),
		"SHELL=/bin/bash",
		"LANG=C.UTF-8",
		"DESKHAND_DATA_DIR=" + h.DataDir,
		"DESKHAND_CLI=" + Binary(t),
		"DESKHAND_SEARCH_PATH=" + filepath.Join(root, "no-engines"),
		"DESKHAND_RELEASES_URL=" + modelURL,
		"ANTHROPIC_API_KEY=" + Key,
		"ANTHROPIC_BASE_URL=" + modelURL,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
	return h
}

// Setenv returns h with the variable set, or removed if value is empty.
func Setenv(h host.Host, name, value string) host.Host {
	h.Environ = slices.DeleteFunc(slices.Clone(h.Environ), func(entry string) bool {
		return strings.HasPrefix(entry, name+"=")
	})
	if value != "" {
		h.Environ = append(h.Environ, name+"="+value)
	}
	return h
}

// searchPath has the system's tools and Node, which runs the test MCP servers.
func searchPath() string {
	dirs := []string{"/usr/bin", "/bin"}
	if node, err := exec.LookPath("node"); err == nil && !slices.Contains(dirs, filepath.Dir(node)) {
		dirs = append(dirs, filepath.Dir(node))
	}
	return strings.Join(dirs, string(os.PathListSeparator))
}

// scratch is t.TempDir with a short path: the sandbox keeps Unix sockets in
// TMPDIR, and their paths may not pass 108 bytes.
func scratch(t testing.TB) string {
	t.Helper()
	root, err := os.MkdirTemp("", "deskhand")
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// Tests leave read-only folders behind, which cannot be emptied.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
		if err := os.RemoveAll(root); err != nil {
			t.Errorf("a process may have outlived the test: %v", err)
		}
	})
	return root
}
