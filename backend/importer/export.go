package importer

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"deskhand/backend/fault"
	"deskhand/backend/history"
)

// Errors that users see.
var (
	ErrNotSaved    = fault.New("history:notSaved")
	ErrNothingSaid = fault.New("history:nothingSaid")
)

var unsafeInName = regexp.MustCompile(`[\s\x00-\x1f<>:"/\\|?*.]+`)

// FileName suggests a name, valid on every system, for an export of a chat.
func FileName(chat history.Chat, extension string) string {
	const maxLetters = 60
	name := []rune(unsafeInName.ReplaceAllString(chat.Title, " "))
	return cmp.Or(strings.TrimSpace(string(name[:min(len(name), maxLetters)])), "chat") + extension
}

// ExportMarkdown saves a chat as a document.
func (im *Importer) ExportMarkdown(ctx context.Context, id history.ChatID, labels history.Labels, path string) error {
	if err := im.CatchUp(ctx, id); err != nil {
		return err
	}
	if err := writeFile(path, func(w io.Writer) error { return im.store.WriteMarkdown(ctx, id, labels, w) }); err != nil {
		return ErrNotSaved.With("path", path).Wrap(err)
	}
	return nil
}

// ExportTranscript saves a chat's current transcript as the engine wrote it.
// Those of its subagents and its earlier sessions go beside it, under the engine's names.
func (im *Importer) ExportTranscript(ctx context.Context, id history.ChatID, path string) error {
	if err := im.CatchUp(ctx, id); err != nil {
		return err
	}
	sessions, err := im.store.Sessions(ctx, id)
	if err != nil {
		return err
	}
	var saved bool
	for _, session := range sessions {
		transcripts, err := im.store.Transcripts(ctx, session)
		if err != nil {
			return err
		}
		dir := filepath.Join(filepath.Dir(path), filepath.Base(session))
		for _, t := range transcripts {
			target := dir + extension
			if t.Agent != "" {
				target = agentPath(dir, t.Agent)
			} else if !saved {
				target, saved = path, true
			}
			if err := im.copyOut(ctx, t, target); err != nil {
				return ErrNotSaved.With("path", target).Wrap(err)
			}
		}
	}
	if !saved {
		return ErrNothingSaid
	}
	return nil
}

// ResumeCommand puts a chat's transcript where the engine looks for it, and
// returns the command that goes on with it in a terminal.
func (im *Importer) ResumeCommand(ctx context.Context, id history.ChatID) (string, error) {
	chat, err := im.store.Chat(ctx, id)
	if err != nil {
		return "", err
	}
	path, err := im.restore(ctx, chat)
	if err != nil {
		return "", err
	}
	if path == "" {
		return "", ErrNothingSaid
	}
	configDir := ""
	if im.host.Getenv("CLAUDE_CONFIG_DIR") != "" {
		configDir = im.host.ClaudeDir
	}
	return resumeCommand(runtime.GOOS, chat, configDir), nil
}

var (
	// Outside its quotes a backslash means the same to sh and to fish, which reads one inside them too.
	shellQuotes = strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`)
	// PowerShell also ends a string at a typographic quote.
	powerShellQuotes = regexp.MustCompile(`['‘’‚‛]`)
)

func resumeCommand(system string, chat history.Chat, configDir string) string {
	resume := "claude --resume " + chat.Session
	if system == "windows" {
		quote := func(text string) string { return "'" + powerShellQuotes.ReplaceAllString(text, "$0$0") + "'" }
		if configDir != "" {
			resume = "$env:CLAUDE_CONFIG_DIR = " + quote(configDir) + "; " + resume
		}
		return "Set-Location -LiteralPath " + quote(chat.Folder) + "; if ($?) { " + resume + " }"
	}
	quote := func(text string) string { return "'" + shellQuotes.Replace(text) + "'" }
	if configDir != "" {
		resume = "CLAUDE_CONFIG_DIR=" + quote(configDir) + " " + resume
	}
	return "cd " + quote(chat.Folder) + " && " + resume
}
