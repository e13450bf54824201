package extension

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/extension/launcher"
	"deskhand/backend/extension/server"
	"deskhand/backend/fault"
)

// ErrNoProgram means that a server's command is not installed.
var ErrNoProgram = fault.New("extensions:noProgram")

// engineConfig turns a server, its secrets revealed, into what the engine takes.
func (s *Service) engineConfig(at scope, ours configured) (claude.MCPConfig, error) {
	config := ours.Expand(s.host.Home, func(name string) string {
		switch upper := strings.ToUpper(name); {
		case name == "CLAUDE_PROJECT_DIR":
			return at.folder
		case strings.HasPrefix(upper, "ANTHROPIC_"), strings.HasPrefix(upper, "CLAUDE_CODE_"):
			return "" // the model's credentials go to no server
		default:
			return s.host.Getenv(name)
		}
	}).Whole()
	variables := map[string]string{}
	for _, variable := range config.Variables {
		variables[variable.Name] = variable.Value
	}
	if config.Transport != server.Stdio {
		return claude.MCPConfig{Type: string(config.Transport), URL: config.URL, Headers: variables}, nil
	}
	dir := s.serverDir(ours.Name)
	startIn := dir
	if ours.Origin.Source == SourceProject {
		startIn = at.folder // trusted, and its .mcp.json expects no other
	}
	prefix, err := launcher.Prefix(startIn, filepath.Join(dir, complaintsFile))
	if err != nil {
		return claude.MCPConfig{}, err
	}
	stdio := claude.MCPConfig{Type: string(server.Stdio), Command: prefix[0], Args: prefix[1:], Env: variables}
	for _, word := range append([]string{config.Command}, config.Args...) {
		if at.folder != "" && word == "." || ours.Origin.Folder != "" && strings.HasPrefix(filepath.ToSlash(word), "./") {
			word = filepath.Join(at.folder, word)
		}
		stdio.Args = append(stdio.Args, word)
	}
	return stdio, os.MkdirAll(dir, 0o700)
}

const complaintsFile = "stderr.txt"

// serverDir is a server's own folder. It is outside [Dir], which chats may read.
func (s *Service) serverDir(name string) string {
	return filepath.Join(s.host.DataDir, "servers", shortHash(name))
}

// explain adds to a failed server's row what the server itself had to say.
func (s *Service) explain(row *Server, ours configured) {
	if words := s.lastWords(ours); words == launcher.NoProgram {
		row.Error, row.Problem = "", ErrNoProgram.With("name", ours.Command)
	} else {
		row.Error = strings.TrimSpace(row.Error + "\n" + words)
	}
}

// lastWords returns the end of what a server wrote to its error output.
func (s *Service) lastWords(ours configured) string {
	const tailBytes = 2000
	if ours.Transport != server.Stdio {
		return ""
	}
	file, err := os.Open(filepath.Join(s.serverDir(ours.Name), complaintsFile))
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-tailBytes, io.SeekEnd) // fails, in place, on a shorter file
	tail, _ := io.ReadAll(io.LimitReader(file, tailBytes))
	return s.vault.redact(strings.ToValidUTF8(strings.ReplaceAll(string(tail), "\x00", ""), ""))
}
