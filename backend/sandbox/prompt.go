package sandbox

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/fspath"
)

const toolsPrompt = `Install helper tools under $DESKHAND_TOOLS (%s), never into the user's folders or the system: for example ` +
	`python3 -m venv "$DESKHAND_TOOLS/python", or npm install --prefix "$DESKHAND_TOOLS/node" --cache "$DESKHAND_TOOLS/npm-cache".`

const sandboxedPrompt = `Commands run in a sandbox. It hides the user's other personal folders: there they look missing or empty, ` +
	`and cannot be written to. To use a file elsewhere, use Read or Write, which ask the user. ` +
	`Set dangerouslyDisableSandbox only when nothing else works.`

const unsandboxedPrompt = `There is no sandbox on this computer, so the user must approve every command. ` +
	`Prefer the file tools, and keep commands few and simple.`

// maxInstructionBytes bounds one CLAUDE.md in the prompt.
const maxInstructionBytes = 200 << 10

func (s *Service) systemPrompt(scope Scope, loaded loading) string {
	parts := []string{fmt.Sprintf(toolsPrompt, s.places.tools), unsandboxedPrompt}
	if scope.Available {
		parts[1] = sandboxedPrompt
	}
	if len(loaded.folders) == 0 {
		parts = append(parts, s.instructions(fspath.Resolve(scope.Folders[0]))...)
	}
	return strings.Join(parts, "\n\n")
}

// instructions returns the files that the engine skips along with a
// folder's settings, outermost first.
func (s *Service) instructions(folder string) []string {
	var found []string
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, path := range under(dir, instructionFiles...) {
			text := readSettings(path)
			// A link could name any of the user's files.
			if len(text) == 0 || !fspath.Within(fspath.Resolve(path), dir) || filepath.Dir(path) == fspath.Resolve(s.host.ClaudeDir) {
				continue
			}
			text = text[:min(len(text), maxInstructionBytes)]
			found = append(found, fmt.Sprintf("Instructions for this folder, from %s:\n\n%s", path, strings.ToValidUTF8(string(text), "")))
		}
	}
	slices.Reverse(found)
	return found
}
