package sandbox

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"deskhand/backend/fspath"
)

// The engine reads a folder's instructions and skills itself, outside the
// sandbox and with no tool call. It follows links, and in a skill it attaches
// each file named after an "@". Either could send a hidden file to the model.

// instructionFiles hold a folder's instructions, the most specific first.
var instructionFiles = []string{"CLAUDE.local.md", ".claude/CLAUDE.md", "CLAUDE.md", "AGENTS.md"}

// linkOut lists a file of owner's that really lies elsewhere.
func (v *surveyor) linkOut(owner, path string) {
	if target := fspath.Resolve(path); !fspath.Within(target, owner) {
		v.add(Finding{Kind: FindingReads, Subject: target}, path, "")
	}
}

var mention = regexp.MustCompile(`(?:^|[^\w])@(?:"([^"]+)"|([^\s#]+))`)

// mentionsOut lists the files outside owner that a skill's text would attach.
func (v *surveyor) mentionsOut(owner, path string, text []byte) {
	for _, match := range mention.FindAllSubmatch(text, -1) {
		name := string(match[1]) + strings.TrimRight(string(match[2]), ".,;:!?)`'\"")
		target := fspath.Resolve(fspath.Expand(name, v.service.host.Home, v.folder))
		if strings.Contains(name, "$") {
			// The model completes this name through the skill's arguments, so it could be any file.
			v.add(Finding{Kind: FindingReads, Subject: name}, path, "")
		} else if !fspath.Within(target, owner) && (fspath.Remote(target) || fspath.Exists(target)) {
			v.add(Finding{Kind: FindingReads, Subject: target}, path, "")
		}
	}
}

// LinkedInstructions returns a subfolder's instructions that the engine would
// load along with path and that lead to a file the chat may not read, or "".
// A command can make such a link at any time, so trust cannot cover it.
func (b Bounds) LinkedInstructions(path string) string {
	below := func(dir string) bool {
		return slices.ContainsFunc(b.configured, func(folder string) bool { return fspath.Within(filepath.Dir(dir), folder) })
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir) && below(dir); dir = filepath.Dir(dir) {
		for _, file := range under(dir, instructionFiles...) {
			if access := b.Access(fspath.Resolve(file)); fspath.Exists(file) && (access.Masked() || access == Elsewhere) {
				return file
			}
		}
	}
	return ""
}
