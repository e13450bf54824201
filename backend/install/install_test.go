package install

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"deskhand/backend/enginetest"
	"deskhand/backend/event"
	"deskhand/backend/foldertest"
	"deskhand/backend/host"
	"deskhand/backend/network"
)

// bareHost is a computer with no engine, on which only the home folder and an
// empty PATH are searched.
func bareHost(t *testing.T) host.Host {
	t.Helper()
	h := enginetest.Host(t, "http://127.0.0.1:9")
	for name, value := range map[string]string{"DESKHAND_CLI": "", "SHELL": "", "PATH": filepath.Join(h.Home, "empty")} {
		h = enginetest.Setenv(h, name, value)
	}
	return h
}

func open(t *testing.T, h host.Host) *Service {
	t.Helper()
	unheard := func(event.Event) {}
	settings, err := network.Open(h, unheard)
	must(t, err)
	s, err := Open(h, settings, unheard)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

var must = foldertest.Must

func script(t *testing.T, path, body string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	// Written by a child: a file that this process holds open while another test forks cannot be run.
	must(t, command(t.Context(), nil, "/bin/sh", "-c", `printf '#!/bin/sh\n%s\n' "$2" > "$1" && /bin/chmod 700 "$1"`, "sh", path, body).Run())
	return path
}

// standIn plays an engine of a version that the pinned package cannot show.
func standIn(t *testing.T, path, version string) string {
	t.Helper()
	return script(t, path, "echo '"+version+" (Claude Code)'")
}

func realEngineAt(t *testing.T, path string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.Symlink(enginetest.Binary(t), path))
	return path
}

func TestChecksumsAreThoseOfThePinnedPackage(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(filepath.Join(enginetest.Root(t), "frontend/node_modules/@anthropic-ai/claude-agent-sdk/manifest.json"))
	must(t, err)
	if got := gjson.GetBytes(data, "version").Str; got != Pinned {
		t.Fatalf("the package brings %s, and Pinned is %s", got, Pinned)
	}
	for _, ours := range releases {
		entry := gjson.GetBytes(data, "platforms."+ours.platform)
		if want := (release{ours.platform, entry.Get("size").Int(), entry.Get("checksum").Str}); ours != want {
			t.Errorf("got %v, want %v", ours, want)
		}
	}
}

func TestEngineIsFoundWhenLaunchedFromAnIcon(t *testing.T) {
	t.Parallel()
	for _, place := range []string{".local/bin", ".nvm/versions/node/v22.1.0/bin", "only on the login PATH"} {
		t.Run(place, func(t *testing.T) {
			t.Parallel()
			h := bareHost(t)
			want := realEngineAt(t, filepath.Join(h.Home, place, "claude"))
			tools := filepath.Join(h.Home, "only on the login PATH")
			// The last line keeps the system's own folders, and any engine in them, out of the search.
			profile := "echo Welcome; printf PATH=/wrong\nexport https_proxy=http://127.0.0.1:9 OTHER_TOKEN=private\nexport PATH='" + tools + ":.'\n"
			must(t, os.WriteFile(filepath.Join(h.Home, ".bash_profile"), []byte(profile), 0o600))

			engine, err := open(t, enginetest.Setenv(h, "SHELL", "/bin/bash")).Engine(t.Context())
			must(t, err)
			if engine.Path != want || engine.Version != Pinned {
				t.Errorf("found %s %s, want %s", engine.Path, engine.Version, want)
			}
			given := host.Host{Environ: engine.Environ}
			got := []string{given.Getenv("PATH"), given.Getenv("https_proxy"), given.Getenv("OTHER_TOKEN")}
			if want := []string{tools + ":" + h.Getenv("PATH"), "http://127.0.0.1:9", ""}; !slices.Equal(got, want) {
				t.Errorf("the engine gets %q, want %q", got, want)
			}
		})
	}
}

func TestProfileThatHangsIsGivenUpOn(t *testing.T) {
	t.Parallel()
	h := enginetest.Setenv(bareHost(t), "SHELL", "/bin/bash")
	must(t, os.WriteFile(filepath.Join(h.Home, ".bash_profile"), []byte("/bin/sleep 600\n"), 0o600))
	if got := loginEnviron(t.Context(), h, 300*time.Millisecond); !slices.Equal(got, h.Environ) {
		t.Errorf("got %q, want the host's own environment", got)
	}
}

func TestWhichEngineIsUsed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		first, second, want string
		untested            bool
		err                 error
	}{
		"the pinned one first":      {first: "2.2.0", second: Pinned, want: Pinned},
		"a supported one over none": {first: "2.1.99", second: Oldest, want: Oldest},
		"a newer one is named":      {first: "2.1.1000", want: "2.1.1000", untested: true},
		"an old one is refused":     {first: "1.0.24", want: "1.0.24", err: ErrTooOld},
		"another program":           {first: "no version", err: ErrMissing},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bareHost(t)
			standIn(t, filepath.Join(h.Home, ".local/bin/claude"), c.first)
			standIn(t, filepath.Join(h.Home, ".bun/bin/claude"), c.second)
			s := open(t, h)
			_, err := s.Engine(t.Context())
			if status := s.Status(); !errors.Is(err, c.err) || status.Version != c.want || status.Untested != c.untested || status.Ready != (err == nil) {
				t.Errorf("got %+v, %v", status, err)
			}
		})
	}
}

func TestChosenFileIsCheckedAndRemembered(t *testing.T) {
	t.Parallel()
	h := bareHost(t)
	s := open(t, h)
	if err := s.Choose(t.Context(), script(t, filepath.Join(h.Home, "other"), "echo 9.9.9")); !errors.Is(err, ErrNotEngine) {
		t.Errorf("another program: %v", err)
	}
	path := realEngineAt(t, filepath.Join(h.Home, "My Tools", "claude"))
	must(t, s.Choose(t.Context(), path))
	s = open(t, h)
	if engine, err := s.Engine(t.Context()); engine.Path != path {
		t.Errorf("after a restart: %+v, %v", engine, err)
	}
	must(t, os.Remove(path))
	if _, err := s.Engine(t.Context()); !errors.Is(err, ErrMissing) {
		t.Errorf("once it is gone: %v", err)
	}
}

func TestVariableIsNeverPassedOver(t *testing.T) {
	t.Parallel()
	h := bareHost(t)
	realEngineAt(t, filepath.Join(h.Home, ".local/bin/claude"))
	if _, err := open(t, enginetest.Setenv(h, "DESKHAND_CLI", filepath.Join(h.Home, "typo"))).Engine(t.Context()); !errors.Is(err, ErrNotEngine) {
		t.Errorf("got %v", err)
	}
}

func TestWindowsShimLeadsToTheRealProgram(t *testing.T) {
	t.Parallel()
	npm := t.TempDir()
	must(t, os.WriteFile(filepath.Join(npm, "claude.cmd"), nil, 0o600))
	want := []string{filepath.Join(npm, "claude.exe"), filepath.Join(npm, "node_modules/@anthropic-ai/claude-code/bin/claude.exe")}
	if got := enginesIn("windows", []string{".", npm}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
