package sandbox

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"deskhand/backend/fspath"
)

// A survey is what the engine would load from a folder.
type survey struct {
	folder string
	// configured is true if there is anything to load, harmless or not.
	configured bool
	findings   []Finding
	sources    []source
	// scripts are files in the folder that a finding runs.
	scripts []string
}

func (v survey) digests() []string {
	digests := make([]string, len(v.findings))
	for i, finding := range v.findings {
		digests[i] = finding.digest
	}
	return digests
}

func (v survey) fingerprint() string { return digest(v.digests()...) }

func digest(parts ...string) string {
	sum := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

const (
	// maxSurveyed bounds the folders and skill files looked at before a turn. Past it, the
	// user is asked about what could not be checked.
	maxSurveyed = 50_000
	// maxSkillDepth bounds how deep skills and commands nest, links included.
	maxSkillDepth = 8
)

type surveyor struct {
	survey
	service *Service
	left    int
}

// survey looks where the engine does: in the folder, above it, and below it.
func (s *Service) survey(folder string) survey {
	v := &surveyor{survey: survey{folder: folder}, service: s, left: maxSurveyed}
	home, own := fspath.Resolve(s.host.Home), fspath.Resolve(s.host.ClaudeDir)
	for dir := folder; ; dir = filepath.Dir(dir) {
		config := filepath.Join(dir, ".claude")
		v.servers(filepath.Join(dir, ".mcp.json"))
		if dir == folder || dir != home {
			v.settings(dir, filepath.Join(config, "settings.local.json"))
			if fspath.Resolve(config) != own {
				v.settings(dir, filepath.Join(config, "settings.json"))
				v.extensions(config)
			}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if v.configured {
		// The engine reads these only along with the folder's settings.
		for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			for _, path := range under(dir, instructionFiles...) {
				if (dir == folder || fspath.Exists(path)) && fspath.Resolve(filepath.Dir(path)) != own {
					v.linkOut(dir, path)
				}
			}
		}
		v.subfolders(own)
	}
	if v.left < 0 {
		v.add(Finding{Kind: FindingUnchecked}, folder, "")
	}
	return v.survey
}

// subfolders finds the skills that the engine picks up when it works in a
// subfolder.
func (v *surveyor) subfolders(own string) {
	for pending := []string{v.folder}; len(pending) > 0; {
		if v.left--; v.left < 0 {
			return
		}
		dir := pending[len(pending)-1]
		found := v.service.listings.of(dir)
		pending = append(pending[:len(pending)-1], found.subfolders...)
		if config := filepath.Join(dir, ".claude"); found.configured && dir != v.folder && fspath.Resolve(config) != own {
			v.extensions(config)
		}
	}
}

func (v *surveyor) extensions(config string) {
	for _, dir := range under(config, "skills", "agents", "commands", "output-styles", "rules") {
		v.extensionsIn(filepath.Dir(config), dir, 0)
	}
}

// extensionsIn follows links, as the engine does. Owner is the folder that dir belongs to.
func (v *surveyor) extensionsIn(owner, dir string, depth int) {
	entries, _ := os.ReadDir(dir)
	if len(entries) > 0 && depth > maxSkillDepth {
		v.left = -1
	}
	for _, entry := range entries {
		if v.left--; v.left < 0 {
			return
		}
		v.configured = true
		path, name := filepath.Join(dir, entry.Name()), strings.ToLower(entry.Name())
		switch {
		case name == "node_modules" && depth > 0:
		case slices.Contains([]string{"plugin.json", "hooks.json", ".mcp.json", ".lsp.json"}, name):
			v.add(Finding{Kind: FindingPlugin, Subject: v.relative(dir)}, path, string(readSettings(path)))
		case strings.HasSuffix(name, ".md") && !entry.IsDir():
			text := readSettings(path)
			v.linkOut(owner, path)
			v.mentionsOut(owner, path, text)
			if actsByItself(text) {
				if name == "skill.md" {
					name = filepath.Base(dir)
				}
				v.add(Finding{Kind: FindingSkill, Subject: strings.TrimSuffix(name, ".md")}, path, string(text))
			}
			fallthrough
		case !entry.Type().IsRegular():
			v.extensionsIn(owner, path, depth+1)
		}
	}
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*---(.*?)\n\s*---`)
	inlineShell = regexp.MustCompile("(^|\\s)!`|```!")
	activeKeys  = regexp.MustCompile(`(?i)hooks|mcp-?servers|allowed-?tools|permission-?mode`)
)

// actsByItself reports whether a skill, agent or command is more than text for the model.
func actsByItself(text []byte) bool {
	if len(text) > maxSettingsBytes || inlineShell.Match(text) {
		return true
	}
	match := frontMatter.FindSubmatch(text)
	if match == nil {
		return false
	}
	var fields map[string]any
	if yaml.Unmarshal(match[1], &fields) != nil {
		// The engine repairs some broken YAML, and an escape could spell any key.
		return activeKeys.Match(match[1]) || bytes.ContainsRune(match[1], '\\')
	}
	for key := range fields {
		if activeKeys.MatchString(key) && !strings.HasPrefix(key, "dis") {
			return true
		}
	}
	return false
}

var wordBreaks = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s"';&|()<>=]+`)

// add lists a finding from file. Its digest covers the setting itself and any
// script in the folder that it names, so that changing either lapses trust.
func (v *surveyor) add(finding Finding, file, value string) {
	parts := []string{string(finding.Kind), file, finding.Subject, value}
	for _, word := range wordBreaks.FindAllString(finding.Detail, -1) {
		word = projectDir.Replace(strings.Trim(word, `"'`))
		for _, path := range union(under(v.folder, word), []string{fspath.Expand(word, v.service.host.Home, v.folder)}) {
			if script := fspath.Resolve(path); fspath.Within(script, v.folder) && isProgram(script) {
				parts = append(parts, string(readSettings(script)))
				v.scripts = append(v.scripts, script)
			}
		}
	}
	finding.File, finding.digest = v.relative(file), digest(parts...)
	finding.Subject, finding.Detail = Visible(finding.Subject), Visible(finding.Detail)
	v.findings = append(v.findings, finding)
}

var projectDir = strings.NewReplacer("${CLAUDE_PROJECT_DIR}", ".", "$CLAUDE_PROJECT_DIR", ".")

// isProgram tells a hook's script from a file that it only reads or logs to.
func isProgram(path string) bool {
	info, err := os.Stat(path)
	extensions := []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".ps1", ".bat", ".cmd", ".exe", ".jar"}
	return err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || slices.Contains(extensions, filepath.Ext(path)))
}

func (v *surveyor) relative(path string) string {
	if rel, err := filepath.Rel(v.folder, path); err == nil && fspath.Within(path, v.folder) {
		return rel
	}
	return path
}
