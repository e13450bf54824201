// Package host describes the computer that Deskhand runs on. Everything else
// is handed a Host instead of reading the process's environment, so that
// several apps with different homes can run inside one test.
package host

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Host is the user's environment and the folders that follow from it.
type Host struct {
	// Environ holds "NAME=value" entries; the last one for a name wins.
	Environ []string
	Home    string
	// DataDir holds Deskhand's databases, settings and logs.
	DataDir string
	// ClaudeDir is Claude Code's own folder, which Deskhand shares.
	ClaudeDir string
}

// Current describes this process.
func Current() (Host, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Host{}, fmt.Errorf("find the home folder: %w", err)
	}
	h := New(home, os.Environ())
	// Engines run in other folders, where a relative path would mean something else.
	for _, dir := range []*string{&h.DataDir, &h.ClaudeDir} {
		if *dir, err = filepath.Abs(*dir); err != nil {
			return Host{}, fmt.Errorf("resolve a data folder: %w", err)
		}
	}
	return h, nil
}

// New describes a user with the given home and environment.
func New(home string, environ []string) Host {
	h := Host{Environ: environ, Home: home}
	h.DataDir = cmp.Or(h.Getenv("DESKHAND_DATA_DIR"), h.defaultDataDir())
	h.ClaudeDir = cmp.Or(h.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	return h
}

func (h Host) defaultDataDir() string {
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(h.Home, "Library", "Application Support", "Deskhand")
	case "windows":
		return filepath.Join(cmp.Or(h.Getenv("LOCALAPPDATA"), filepath.Join(h.Home, "AppData", "Local")), "Deskhand")
	default:
		return filepath.Join(cmp.Or(h.Getenv("XDG_DATA_HOME"), filepath.Join(h.Home, ".local", "share")), "deskhand")
	}
}

// Getenv returns a variable's value, or "" if it is not set.
func (h Host) Getenv(name string) string {
	for _, entry := range slices.Backward(h.Environ) {
		if key, value, _ := strings.Cut(entry, "="); sameName(key, name) {
			return value
		}
	}
	return ""
}

// KeyVariable may hold the user's API key.
const KeyVariable = "ANTHROPIC_API_KEY"

// Keyless returns the environment for a program that has no use for the API key.
func (h Host) Keyless() []string { return Without(h.Environ, KeyVariable) }

// Without returns a copy of environ that lacks the named variables.
func Without(environ []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		key, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(names, func(name string) bool { return sameName(key, name) })
	})
}

func sameName(a, b string) bool {
	return a == b || runtime.GOOS == "windows" && strings.EqualFold(a, b)
}
