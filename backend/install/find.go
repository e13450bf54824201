package install

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"deskhand/backend/host"
)

const probeLimit = 20 * time.Second

var versionLine = regexp.MustCompile(`(?m)^(\d+\.\d+\.\d+)\S* \(Claude Code\)`)

// candidate is a file that was tried as the engine.
type candidate struct {
	path    string
	origin  Origin
	version string
	info    fs.FileInfo
	// err is nil if the file is a supported engine.
	err error
}

func (c candidate) unchanged() bool {
	if c.err != nil || c.info == nil {
		return false
	}
	now, err := os.Stat(c.path)
	return err == nil && now.Size() == c.info.Size() && now.ModTime().Equal(c.info.ModTime())
}

// best picks the user's explicit choice, else the pinned engine, else the first
// supported one. It waits for the login shell only if the usual places lack the
// pinned engine.
func (s *Service) best(ctx context.Context) candidate {
	if path := s.host.Getenv("DESKHAND_CLI"); path != "" {
		return s.probe(ctx, behindShim(runtime.GOOS, path), OriginVariable)
	}
	if path := s.preferences.Get().Chosen; path != "" {
		if chosen := s.probe(ctx, path, OriginChosen); chosen.err == nil {
			return chosen
		}
	}
	best := candidate{err: ErrMissing}
	tried := map[string]bool{}
	try := func(origin Origin, paths []string) (pinned bool) {
		for _, path := range paths {
			if tried[path] || !exists(path) {
				continue
			}
			tried[path] = true
			switch next := s.probe(ctx, path, origin); {
			case next.err == nil && next.version == Pinned:
				best = next
				return true
			case next.err == nil && best.err != nil, errors.Is(next.err, ErrTooOld) && errors.Is(best.err, ErrMissing):
				best = next
			}
		}
		return false
	}
	if !try(OriginDownloaded, s.ownCopies()) && !try(OriginFound, enginesIn(runtime.GOOS, usualFolders(runtime.GOOS, s.host))) {
		try(OriginFound, enginesIn(runtime.GOOS, filepath.SplitList(host.Host{Environ: s.login()}.Getenv("PATH"))))
	}
	return best
}

// probe asks the file at path for its version.
func (s *Service) probe(ctx context.Context, path string, origin Origin) candidate {
	c := candidate{origin: origin}
	var err error
	if c.path, err = filepath.Abs(path); err == nil {
		c.info, err = os.Stat(c.path)
	}
	var out []byte
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, probeLimit)
		defer cancel()
		if out, err = command(ctx, s.host.Keyless(), c.path, "--version").Output(); err != nil {
			// A script may need an interpreter that only the login shell's PATH holds.
			out, err = command(ctx, host.Without(s.login(), host.KeyVariable), c.path, "--version").Output()
		}
	}
	match := versionLine.FindSubmatch(out)
	if match == nil {
		c.err = ErrNotEngine.With("path", path).Wrap(err)
		return c
	}
	if c.version = string(match[1]); older(c.version, Oldest) {
		c.err = ErrTooOld.With("path", path).With("version", c.version).With("oldest", Oldest)
	}
	return c
}

// usualFolders lists where installers put the engine. DESKHAND_SEARCH_PATH
// replaces those outside the home folder.
func usualFolders(goos string, h host.Host) []string {
	inHome := func(path string) string { return filepath.Join(h.Home, filepath.FromSlash(path)) }
	folders := []string{inHome(".local/bin"), filepath.Join(h.ClaudeDir, "local"), inHome(".bun/bin")}
	system := []string{"/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/home/linuxbrew/.linuxbrew/bin"}
	if goos == "windows" {
		folders = append(folders, filepath.Join(h.Getenv("APPDATA"), "npm"), filepath.Join(h.Getenv("LOCALAPPDATA"), "Microsoft", "WinGet", "Links"))
		system = nil
	} else {
		folders = append(folders, inHome(".npm-global/bin"), inHome(".volta/bin"))
		nvm := inHome(".nvm/versions/node")
		nodes, _ := os.ReadDir(nvm) // most people have none
		for _, node := range slices.Backward(nodes) {
			folders = append(folders, filepath.Join(nvm, node.Name(), "bin"))
		}
	}
	if list := h.Getenv("DESKHAND_SEARCH_PATH"); list != "" {
		system = filepath.SplitList(list)
	}
	return append(folders, system...)
}

// enginesIn names the engine that each folder may hold. Relative folders are
// left out: what they hold depends on where the app was started.
func enginesIn(goos string, folders []string) []string {
	var paths []string
	for _, folder := range folders {
		if !filepath.IsAbs(folder) {
			continue
		}
		paths = append(paths, filepath.Join(folder, binaryName(goos)))
		if shim := filepath.Join(folder, "claude.cmd"); goos == "windows" && exists(shim) {
			paths = append(paths, behindShim(goos, shim))
		}
	}
	return paths
}

// behindShim returns the program that npm's claude.cmd starts. The shim itself
// would open a console window and pass every argument through cmd.exe.
func behindShim(goos, path string) string {
	if goos != "windows" || !strings.EqualFold(filepath.Ext(path), ".cmd") {
		return path
	}
	return filepath.Join(filepath.Dir(path), "node_modules", "@anthropic-ai", "claude-code", "bin", "claude.exe")
}
