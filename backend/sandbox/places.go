package sandbox

import (
	"path/filepath"
	"runtime"
	"slices"

	"deskhand/backend/fspath"
	"deskhand/backend/host"
)

// places are the parts of the computer that have a rule by default.
type places struct {
	// personal paths are hidden from commands; the file tools ask.
	personal []string
	// secret paths are hidden from both, even inside a chat's folder.
	secret []string
	// installed paths hold programs, and can be read.
	installed []string
	// tools is the folder that commands install their helpers into.
	tools string
	// seal is the folder of the scripts that run before each command.
	seal string
}

func defaultPlaces(h host.Host) places {
	p := places{tools: filepath.Join(h.DataDir, "tools"), seal: filepath.Join(h.DataDir, "seal"), personal: []string{h.Home}}
	switch runtime.GOOS {
	case "darwin":
		p.personal = append(p.personal, "/Users", "/Volumes")
		p.installed = []string{"/usr", "/opt", "/Applications"}
	case "linux":
		p.personal = append(p.personal, "/home", "/media", "/mnt", "/run/media")
		p.installed = []string{"/usr", "/opt", "/home/linuxbrew"}
	}

	p.secret = slices.Concat(
		[]string{h.DataDir, h.ClaudeDir},
		under(h.Home,
			".claude.json", ".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".netrc", ".npmrc", ".pypirc",
			".git-credentials", ".password-store", ".pki", ".config/gcloud", ".config/gh", ".config/git/credentials",
			".local/share/keyrings", ".local/share/kwalletd", ".mozilla", ".thunderbird", ".config/mozilla",
			".config/google-chrome", ".config/chromium", ".config/BraveSoftware", ".config/microsoft-edge",
			"snap/firefox", "snap/chromium", ".var/app",
			"Library/Keychains", "Library/Cookies", "Library/Safari", "Library/Mail", "Library/Messages",
			"Library/Application Support/Google/Chrome", "Library/Application Support/Firefox",
			"Library/Application Support/BraveSoftware", "Library/Application Support/Microsoft Edge",
			"AppData/Local/Google/Chrome", "AppData/Local/Microsoft/Edge", "AppData/Roaming/Mozilla",
			"AppData/Local/Microsoft/Credentials", "AppData/Roaming/Microsoft/Credentials"),
	)
	if dir := h.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		p.secret = append(p.secret, under(dir, "keyrings", "kwalletd")...)
	}

	p.installed = slices.Concat(p.installed,
		under(h.DataDir, "engine", "certificates.pem", "extensions", "seal"),
		// Every command starts by loading a snapshot of the user's shell.
		under(h.ClaudeDir, "skills", "plugins", "agents", "commands", "shell-snapshots", "session-env"),
		under(h.Home,
			"bin", ".local/bin", ".local/lib", ".local/pipx", ".local/share/claude", ".local/share/pipx",
			".local/share/uv/python", ".local/share/uv/tools", ".local/share/mise", ".local/share/fnm",
			".local/share/pnpm", ".local/share/fonts", ".fonts", ".nvm", ".npm-global", ".volta", ".bun", ".deno",
			".pyenv", ".rbenv", ".asdf", ".sdkman", ".rustup", ".cargo/bin", ".cargo/registry", ".nix-profile",
			"go/bin", "go/pkg", "miniconda3", "miniforge3", "anaconda3", ".gitconfig", ".config/git/config",
			".config/git/ignore", "Applications", "Library/Python", "Library/Fonts", "Library/pnpm"),
	)
	return p
}

// Programs returns the folders on an environment's PATH that the sandbox would
// hide with the rest of the home folder. One that is not plainly for programs stays hidden.
func (s *Service) Programs(environ []string) []string {
	var dirs []string
	for _, dir := range filepath.SplitList(host.Host{Environ: environ}.Getenv("PATH")) {
		if dir = filepath.Clean(dir); fspath.Within(dir, s.host.Home) && slices.Contains([]string{"bin", "shims"}, filepath.Base(dir)) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
