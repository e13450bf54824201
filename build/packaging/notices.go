package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deskhand/build/release"
)

var noticeFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|unlicense)([.-].*)?$`)

// component is someone else's code or font in the app.
type component struct {
	dir string
	// declared is the licence that it names, for one that ships no text.
	declared string
}

// writeNotices gathers the licences of what goes into the app on any system.
func writeNotices(ctx context.Context, path string) error {
	components := map[string]component{}
	if err := addGoModules(ctx, components); err != nil {
		return err
	}
	if err := addNodePackages(components); err != nil {
		return err
	}
	var text strings.Builder
	text.WriteString("Deskhand includes the following software and fonts. Claude Code is not part of it.\n")
	for _, name := range slices.Sorted(maps.Keys(components)) {
		licence, err := components[name].licence()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&text, "\n%s\n%s\n\n%s", strings.Repeat("=", 72), name, licence)
	}
	return write(path, []byte(text.String()), fileMode)
}

func (c component) licence() (string, error) {
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, entry := range entries {
		if entry.Type().IsRegular() && noticeFile.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
			data, err := os.ReadFile(filepath.Join(c.dir, entry.Name()))
			if err != nil {
				return "", err
			}
			fmt.Fprintln(&text, strings.TrimSpace(string(data)))
		}
	}
	switch {
	case text.Len() > 0:
		return text.String(), nil
	case c.declared != "":
		return "Licence: " + c.declared + "\n", nil
	default:
		return "", fmt.Errorf("no licence in %s", c.dir)
	}
}

func addGoModules(ctx context.Context, components map[string]component) error {
	const format = `{{if .Standard}}Go{{"\t"}}{{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}{{"\t"}}{{.Module.Dir}}{{end}}`
	for _, system := range []string{"linux", "windows", "darwin"} {
		cmd := exec.CommandContext(ctx, "go", "list", "-deps", "-tags", release.Tags, "-f", format, ".")
		cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1"), os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return fmt.Errorf("list the modules for %s: %w", system, err)
		}
		for line := range strings.Lines(string(out)) {
			switch name, dir, ok := strings.Cut(strings.TrimSpace(line), "\t"); {
			case name == "Go" && ok: // some distributions move its licence file
				components[name] = component{dir: dir, declared: "BSD-3-Clause"}
			case ok:
				components[name] = component{dir: dir}
			}
		}
	}
	return nil
}

// addNodePackages leaves out tools, and optional native parts, which no page can load.
func addNodePackages(components map[string]component) error {
	lock, err := os.ReadFile("frontend/package-lock.json")
	for path, entry := range gjson.GetBytes(lock, "packages").Map() {
		name := strings.TrimPrefix(path, "node_modules/")
		tool := entry.Get("dev").Bool() || entry.Get("devOptional").Bool()
		// Tailwind is a tool whose base styles end up in the page.
		if path != "" && !entry.Get("optional").Bool() && (!tool || name == "tailwindcss") {
			components[name+" "+entry.Get("version").Str] = component{filepath.Join("frontend", path), entry.Get("license").Str}
		}
	}
	return err
}
