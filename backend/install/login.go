package install

import (
	"context"
	"log/slog"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"deskhand/backend/host"
	"deskhand/backend/network"
)

const (
	loginLimit = 3 * time.Second
	// loginMark sets the environment apart from whatever a profile prints.
	loginMark = "_DESKHAND_ENVIRONMENT_"
)

// loginEnviron adds what a program started from an icon lacks: the login shell's
// PATH, and its network variables where the host has none. Nothing else is
// taken, as profiles also hold other programs' secrets.
func loginEnviron(ctx context.Context, h host.Host, limit time.Duration) []string {
	shell := h.Getenv("SHELL")
	if shell == "" || runtime.GOOS == "windows" {
		return h.Environ
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	// Interactive, because nvm and its like are set up in .bashrc or .zshrc.
	script := "/bin/echo " + loginMark + "; /usr/bin/env; /bin/echo " + loginMark
	cmd := command(ctx, h.Keyless(), shell, "-i", "-l", "-c", script)
	cmd.Dir = h.Home
	out, err := cmd.Output()
	parts := strings.Split(string(out), loginMark+"\n")
	if len(parts) < 3 {
		slog.Warn("the login shell gave no environment", "shell", shell, "error", err)
		return h.Environ
	}
	login := host.Host{Environ: strings.Split(parts[len(parts)-2], "\n")}

	environ := append(host.Without(h.Environ, "PATH"), "PATH="+joinPaths(login.Getenv("PATH"), h.Getenv("PATH")))
	for _, name := range network.Variables {
		if value := login.Getenv(name); value != "" && h.Getenv(name) == "" {
			environ = append(environ, name+"="+value)
		}
	}
	return environ
}

// joinPaths keeps each absolute folder once. A relative one would let a chat's
// folder supply the programs that the engine runs outside the sandbox.
func joinPaths(lists ...string) string {
	var folders []string
	for _, list := range lists {
		for _, folder := range filepath.SplitList(list) {
			if filepath.IsAbs(folder) && !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return strings.Join(folders, string(filepath.ListSeparator))
}
