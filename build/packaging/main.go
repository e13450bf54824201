// Command packaging makes installers, or installs the app for the current user.
// `go run ./build package` and `go run ./build install` run it on a fresh build.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"

	"deskhand/build/release"
)

const (
	distDir     = "build/dist"
	templateDir = "build/packaging"
	iconPath    = "build/icon/icon.png"
	noticesName = "THIRD-PARTY-NOTICES.txt"
)

// formats make one kind of package each.
var formats = map[string]func(*job, context.Context) error{
	"deb":     func(j *job, ctx context.Context) error { return j.linuxPackage(ctx, "deb") },
	"rpm":     func(j *job, ctx context.Context) error { return j.linuxPackage(ctx, "rpm") },
	"tar":     (*job).tarball,
	"windows": (*job).windowsInstaller,
	"dmg":     (*job).diskImage,
}

// usualFormats are those that each system can make.
var usualFormats = map[string][]string{
	"linux":   {"deb", "rpm", "tar", "windows"},
	"windows": {"windows"},
	"darwin":  {"dmg"},
}

var installers = map[string]func(j *job, ctx context.Context, home string) error{
	"linux":   (*job).installLinux,
	"windows": (*job).installWindows,
	"darwin":  (*job).installMac,
}

// job is one run. Its exported fields are for the templates.
type job struct {
	// Version is a semantic version, and Number its three numbers alone.
	Version, Number string
	// Arch is Go's name for this processor.
	Arch string
	// Work is a scratch folder.
	Work string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := start(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func start(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] != "package" && args[0] != "install" {
		return errors.New("usage: packaging package [deb rpm tar windows dmg] | packaging install")
	}
	work, err := os.MkdirTemp("", "deskhand-package")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	j := &job{Arch: runtime.GOARCH, Work: work}
	j.Version, j.Number = versions(release.Version(ctx))
	if err := writeNotices(ctx, j.path(noticesName)); err != nil {
		return fmt.Errorf("collect the third-party notices: %w", err)
	}
	if args[0] == "package" {
		return j.makePackages(ctx, args[1:])
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	install, ok := installers[runtime.GOOS]
	if !ok {
		return fmt.Errorf("there is no installation for %s", runtime.GOOS)
	}
	return install(j, ctx, home)
}

func (j *job) makePackages(ctx context.Context, names []string) error {
	if len(names) == 0 {
		names = usualFormats[runtime.GOOS]
	}
	if err := os.MkdirAll(distDir, folderMode); err != nil {
		return err
	}
	for _, name := range names {
		build, ok := formats[name]
		if !ok {
			return fmt.Errorf("%q is not one of deb, rpm, tar, windows and dmg", name)
		}
		if err := build(j, ctx); err != nil {
			return fmt.Errorf("make the %s package: %w", name, err)
		}
	}
	fmt.Println("The packages are in", distDir)
	return nil
}

// path names a file in the scratch folder.
func (j *job) path(parts ...string) string {
	return filepath.Join(append([]string{j.Work}, parts...)...)
}

var threeNumbers = regexp.MustCompile(`^\d+\.\d+\.\d+`)

// versions puts 0.0.0 before an untagged build's name, as package managers need numbers.
func versions(described string) (version, number string) {
	if number = threeNumbers.FindString(described); number != "" {
		return described, number
	}
	return "0.0.0-" + described, "0.0.0"
}
