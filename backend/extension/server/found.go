package server

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"runtime"

	"github.com/tidwall/gjson"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/host"
)

// maxConfigBytes allows for Claude Code's file, which grows with every project.
const maxConfigBytes = 64 << 20

// InClaudeCode lists Claude Code's servers for every folder, and for folder alone.
func InClaudeCode(h host.Host, folder string) (everywhere, here []Config) {
	file := read(filepath.Join(cmp.Or(h.Getenv("CLAUDE_CONFIG_DIR"), h.Home), ".claude.json"))
	project := file.Get("projects." + gjson.Escape(filepath.ToSlash(folder)))
	return FromTable(file.Get("mcpServers")), FromTable(project.Get("mcpServers"))
}

// InClaudeDesktop lists Claude Desktop's servers.
func InClaudeDesktop(h host.Host) []Config {
	var dir string
	switch runtime.GOOS {
	case "darwin":
		dir = filepath.Join(h.Home, "Library", "Application Support")
	case "windows":
		dir = cmp.Or(h.Getenv("APPDATA"), filepath.Join(h.Home, "AppData", "Roaming"))
	default:
		dir = cmp.Or(h.Getenv("XDG_CONFIG_HOME"), filepath.Join(h.Home, ".config"))
	}
	return FromTable(read(filepath.Join(dir, "Claude", "claude_desktop_config.json")).Get("mcpServers"))
}

// InFolder lists the servers of a folder's .mcp.json.
func InFolder(folder string) []Config {
	return FromJSON(read(filepath.Join(folder, ".mcp.json")))
}

// read treats another program's broken file as one with nothing to offer.
func read(path string) gjson.Result {
	value, err := manifest.ReadJSON(path, maxConfigBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("skip an unreadable MCP configuration", "path", path)
	}
	return value
}
