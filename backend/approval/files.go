package approval

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"deskhand/backend/fspath"
	"deskhand/backend/sandbox"
)

// paths returns the file that a call names, as written and where it really leads.
func (p *Policy) paths(c call) (written, resolved string) {
	named := cmp.Or(c.field("file_path").Str, c.field("notebook_path").Str, c.field("filePath").Str, c.field("path").Str)
	written = fspath.Expand(strings.TrimSpace(named), p.host.Home, c.cwd)
	if c.name == "Glob" {
		// A pattern can start anywhere, and can climb after a wildcard.
		pattern := c.field("pattern").Str
		start := pattern[:strings.IndexAny(pattern+"*", "*?[{")]
		climb := strings.Repeat("/..", strings.Count(pattern[len(start):], ".."))
		written = fspath.Expand(start+climb, p.host.Home, written)
	}
	return written, fspath.Resolve(written)
}

func (p *Policy) judgeRead(scope Scope, bounds sandbox.Bounds, c call) ruling {
	written, path := p.paths(c)
	if link := bounds.LinkedInstructions(written); link != "" {
		return refuseLink(link)
	}
	request := Request{Kind: KindRead, Subject: path, Choices: once}
	access := bounds.Access(path)
	switch {
	case access == sandbox.Elsewhere && fspath.Remote(path):
		return refuseRemote(path)
	case access != sandbox.Hidden && p.keptForChat(scope, path):
		return run(request)
	case access.Closed():
		return refuse("%s is hidden by the user's sandbox settings.", path)
	case c.name != "Read" && bounds.HoldsClosed(path):
		return refuse("%s holds hidden files. Search a narrower folder, or use a command.", path)
	case access == sandbox.Elsewhere || access == sandbox.Personal:
		return ask(request, CautionElsewhere)
	}
	return run(request)
}

func (p *Policy) judgeEdit(scope Scope, bounds sandbox.Bounds, c call) ruling {
	written, path := p.paths(c)
	if link := bounds.LinkedInstructions(written); link != "" {
		return refuseLink(link)
	}
	request := Request{Kind: KindEdit, Subject: path, Choices: once}
	access := bounds.Access(path)
	switch {
	case access == sandbox.Elsewhere && fspath.Remote(path):
		return refuseRemote(path)
	case p.isPlan(path), p.isScratch(scope, path):
		return run(request)
	case scope.Mode == ModePlan:
		return refuse("The chat is in Plan only, so files cannot be changed. Write the plan, then call ExitPlanMode.")
	case p.isMemory(scope, path):
	case access.Closed():
		return refuse("%s is hidden by the user's sandbox settings.", path)
	case access == sandbox.ReadOnly:
		return refuse("%s is read-only in the user's sandbox settings.", path)
	}
	if access != sandbox.Writable {
		request.Cautions = append(request.Cautions, CautionElsewhere)
	} else if scope.AskEachChange {
		request.Cautions = append(request.Cautions, CautionNoUndo)
	}
	if runsLater(scope, written) || runsLater(scope, path) || bounds.IsScript(path) {
		request.Cautions = append(request.Cautions, CautionRunsLater)
	}
	if scope.Mode == ModeAsk || len(request.Cautions) > 0 {
		return ask(request)
	}
	return run(request)
}

// refuseRemote spares such a path the look that a card would need. It can also be another name for a hidden file.
func refuseRemote(path string) ruling {
	return refuse("%s is a network or device path. The user can add its folder to the chat.", path)
}

func refuseLink(link string) ruling {
	return refuse("Using this file would also load %s, a link to a file that the chat may not read. Use a command instead.", link)
}

// obeyed are the files and folders that other programs run or take orders
// from. They include all that the engine asks about by itself, since a
// PermissionRequest hook can answer the engine's questions but not ours.
var obeyed = []string{
	".claude", ".claude.json", ".mcp.json", ".git", ".gitconfig", ".gitmodules", ".husky", ".githooks", ".vscode", ".idea",
	".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".profile", ".zshrc", ".zshenv", ".zprofile",
	".zlogin", ".zlogout", "config.fish", "microsoft.powershell_profile.ps1", ".envrc", ".ripgreprc", ".ssh",
	"autostart", "launchagents",
}

// runsLater looks at the part of path below the chat's folder, which may itself lie in such a place.
func runsLater(scope Scope, path string) bool {
	if folder := fspath.Resolve(scope.Folders[0]); fspath.Within(path, folder) {
		if rel, err := filepath.Rel(filepath.Dir(folder), path); err == nil {
			path = rel
		}
	}
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool {
		// Windows ignores a name's trailing dots and spaces, and a stream after a colon.
		name, _, _ = strings.Cut(name, ":")
		return slices.Contains(obeyed, strings.ToLower(strings.TrimRight(name, ". ")))
	})
}

// keptForChat reports whether the engine keeps a file for this chat: its plan,
// its memory, or the output of its tools and tasks.
func (p *Policy) keptForChat(scope Scope, path string) bool {
	parts := p.inClaudeDir(path)
	results := len(parts) > 4 && parts[0] == "projects" && parts[2] == scope.Session && parts[3] == "tool-results"
	return results || p.isPlan(path) || p.isMemory(scope, path) || p.inEngineTemp(path)
}

func (p *Policy) inClaudeDir(path string) []string {
	rel, err := filepath.Rel(fspath.Resolve(p.host.ClaudeDir), path)
	if err != nil {
		return nil
	}
	return strings.Split(filepath.ToSlash(rel), "/")
}

func (p *Policy) isPlan(path string) bool {
	parts := p.inClaudeDir(path)
	return len(parts) == 2 && parts[0] == "plans" && filepath.Ext(path) == ".md"
}

var notInSlug = regexp.MustCompile(`[^a-zA-Z0-9]`)

// isMemory matches the engine's notes on the working folder, or on the repository around it.
func (p *Policy) isMemory(scope Scope, path string) bool {
	parts := p.inClaudeDir(path)
	slug := notInSlug.ReplaceAllString(fspath.Resolve(scope.Folders[0]), "-")
	return len(parts) > 3 && parts[0] == "projects" && strings.HasPrefix(slug+"-", parts[1]+"-") && parts[2] == "memory"
}

var engineTemp = regexp.MustCompile(`^claude(-\d+)?$`)

// inEngineTemp matches the $TMPDIR of sandboxed commands.
func (p *Policy) inEngineTemp(path string) bool {
	return slices.ContainsFunc([]string{p.host.Getenv("CLAUDE_CODE_TMPDIR"), p.host.Getenv("TMPDIR"), p.host.Getenv("TEMP"), "/tmp"}, func(temp string) bool {
		if !filepath.IsAbs(temp) {
			return false
		}
		rel, err := filepath.Rel(fspath.Resolve(temp), path)
		first, _, _ := strings.Cut(filepath.ToSlash(rel), "/")
		return err == nil && engineTemp.MatchString(first)
	})
}

// isScratch matches the session's own part of the engine's temporary folder.
func (p *Policy) isScratch(scope Scope, path string) bool {
	return scope.Session != "" && p.inEngineTemp(path) && strings.Contains(filepath.ToSlash(path), "/"+scope.Session+"/scratchpad/")
}
