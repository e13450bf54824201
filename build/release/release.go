// Package release holds the one way to compile the app, for the build tasks
// and for packaging. Every build shares its flags, and so Go's build cache.
package release

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Tags are the build tags of a release.
const Tags = "desktop,production,webkit2_41"

// Target is a system to compile for, in Go's names.
type Target struct{ OS, Arch string }

// Host is the system that this program runs on.
var Host = Target{runtime.GOOS, runtime.GOARCH}

// Executable returns name as the target spells a program's file.
func (t Target) Executable(name string) string {
	if t.OS == "windows" {
		return name + ".exe"
	}
	return name
}

// Version describes the checked-out commit by its nearest tag, or is "dev".
func Version(ctx context.Context) string {
	out, err := exec.CommandContext(ctx, "git", "describe", "--tags", "--match=v*", "--dirty").Output()
	if err != nil {
		return "dev"
	}
	return strings.TrimPrefix(strings.TrimSpace(string(out)), "v")
}

// Compile builds the Wails program in pkg ("." is the app) into the file out.
// It runs in the repository's top folder, after the frontend has been built.
func Compile(ctx context.Context, target Target, pkg, out string) error {
	ldflags := "-s -w -X main.version=" + Version(ctx)
	env := []string{"GOOS=" + target.OS, "GOARCH=" + target.Arch}
	switch target.OS {
	case "windows":
		ldflags += " -H windowsgui"
		env = append(env, "CGO_ENABLED=0")
	case "darwin":
		// As in Info.plist. Without it, the program needs a macOS as new as the one that built it.
		const oldest = " -mmacosx-version-min=13.0"
		env = append(env, "CGO_ENABLED=1", "CGO_CFLAGS=-O2 -g"+oldest, "CGO_LDFLAGS=-framework UniformTypeIdentifiers"+oldest)
	}
	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-tags", Tags, "-ldflags", ldflags, "-o", out, pkg)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("compile %s for %s/%s: %w", pkg, target.OS, target.Arch, err)
	}
	return nil
}
