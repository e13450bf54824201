package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"deskhand/build/release"
)

const (
	nodeModules = "frontend/node_modules"
	linter      = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint"
	lintVersion = "v2.15.0"
)

// Debian's packages, by what they are for.
var (
	debianCompile = []string{"gcc", "libc6-dev", "pkg-config", "libgtk-3-dev", "libwebkit2gtk-4.1-dev"}
	debianSandbox = []string{"bubblewrap", "socat"}
	debianTests   = []string{"dbus", "gnome-keyring", "libfaketime", "git", "ripgrep", "desktop-file-utils"}
	debianWindow  = []string{"webkit2gtk-driver", "xvfb", "openbox", "xdotool", "imagemagick", "dunst", "fonts-noto-cjk"}
)

// needDebian installs the packages that are missing: at once as root, and
// otherwise after asking. Other systems are left to their users.
func needDebian(ctx context.Context, lists ...[]string) error {
	if runtime.GOOS != "linux" {
		return nil
	}
	wanted := slices.Concat(lists...)
	if _, err := exec.LookPath("apt-get"); err != nil {
		fmt.Println("This needs your distribution's equivalents of:", strings.Join(wanted, " "))
		return nil
	}
	listing, err := exec.CommandContext(ctx, "dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n").Output()
	if err != nil {
		return fmt.Errorf("list the installed packages: %w", err)
	}
	missing := missingPackages(wanted, string(listing))
	if len(missing) == 0 {
		return nil
	}
	var sudo []string
	if os.Geteuid() != 0 {
		fmt.Printf("Install %s with sudo apt-get? [y/N] ", strings.Join(missing, " "))
		var answer string
		if _, err := fmt.Scanln(&answer); err != nil || !strings.HasPrefix(strings.ToLower(answer), "y") {
			return fmt.Errorf("first run: sudo apt-get install %s", strings.Join(missing, " "))
		}
		sudo = []string{"sudo"}
	}
	for _, args := range [][]string{{"update"}, append([]string{"install", "--yes", "--no-install-recommends"}, missing...)} {
		line := slices.Concat(sudo, []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"}, args)
		if err := program(ctx, line[0], line[1:]...).run(); err != nil {
			return fmt.Errorf("install Debian packages: %w", err)
		}
	}
	return nil
}

// missingPackages reads lines of a status, a package and the names it provides.
func missingPackages(wanted []string, listing string) []string {
	present := map[string]bool{}
	for line := range strings.Lines(listing) {
		if names, ok := strings.CutPrefix(line, "installed "); ok {
			for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", " ")) {
				present[name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return present[name] })
}

// needNodeModules installs the npm packages, the pinned engine among them,
// unless those installed match the lock file. A linked folder is left alone,
// since npm would empty the folder that it points to.
func needNodeModules(ctx context.Context) error {
	if info, err := os.Lstat(nodeModules); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return nil
	}
	locked, err := readLock("frontend/package-lock.json")
	if err != nil {
		return err
	}
	if installed, err := readLock(nodeModules + "/.package-lock.json"); err == nil && locked.metBy(installed) {
		return nil
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return errors.New("npm is missing: install Node.js 20.19 or later")
	}
	return program(ctx, "npm", "ci", "--no-audit", "--no-fund").in("frontend").run()
}

// npmLock is a lock file, or npm's record of what it installed.
type npmLock struct {
	Packages map[string]struct {
		Version  string `json:"version"`
		Optional bool   `json:"optional"`
	} `json:"packages"`
}

func readLock(path string) (npmLock, error) {
	var lock npmLock
	data, err := os.ReadFile(path)
	if err != nil {
		return lock, err
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return lock, fmt.Errorf("read %s: %w", path, err)
	}
	return lock, nil
}

func (l npmLock) metBy(installed npmLock) bool {
	for path, want := range l.Packages {
		got, present := installed.Packages[path]
		if got.Version != want.Version && (present || !want.Optional) {
			return false
		}
	}
	return true
}

// needLinter returns the pinned golangci-lint, which it builds once per machine.
func needLinter(ctx context.Context) (string, error) {
	if path, err := exec.LookPath("golangci-lint"); err == nil {
		version, err := exec.CommandContext(ctx, path, "version", "--short").Output()
		if err == nil && "v"+strings.TrimSpace(string(version)) == lintVersion {
			return path, nil
		}
	}
	dir, err := filepath.Abs(filepath.Join("build", "bin", "golangci-lint-"+lintVersion))
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, release.Host.Executable("golangci-lint"))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, program(ctx, "go", "install", "-ldflags=-s -w", linter+"@"+lintVersion).with("GOBIN=" + dir).run()
}
