package importer

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf16"

	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// The engine keeps transcripts at these paths, under projects/<folder's name>/:
//
//	<session>.jsonl
//	<session>/subagents/[…/]agent-<agent>.jsonl, beside agent-<agent>.meta.json
//	agent-<agent>.jsonl, before version 2.1
const (
	extension    = ".jsonl"
	agentPrefix  = "agent-"
	resultsDir   = "tool-results"
	subagentsDir = "subagents"
)

// A session's id becomes a path and an argument, so only the engine's own form is taken.
var sessionID = regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

func isTranscript(path string) bool {
	name, ok := strings.CutSuffix(filepath.Base(path), extension)
	return ok && (strings.HasPrefix(name, agentPrefix) || sessionID.MatchString(name))
}

// identify says which transcript a file holds.
func identify(path string) (id history.TranscriptID, ok bool) {
	if !isTranscript(path) {
		return id, false
	}
	name := strings.TrimSuffix(filepath.Base(path), extension)
	agent, isAgent := strings.CutPrefix(name, agentPrefix)
	if !isAgent {
		return history.TranscriptID{Session: name}, true
	}
	id.Agent = agent
	if at := strings.LastIndex(filepath.ToSlash(path), "/"+subagentsDir+"/"); at >= 0 {
		id.Session = filepath.Base(path[:at])
	}
	if !sessionID.MatchString(id.Session) {
		id.Session = namedSession(path)
	}
	return id, agent != "" && sessionID.MatchString(id.Session)
}

// namedSession returns the session that a subagent's lines say they belong to.
func namedSession(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	reader := timeline.Reader{Subagent: true}
	lines := scanLines(io.LimitReader(f, maxLineBytes))
	for lines.Scan() {
		if session := reader.Read(lines.Text()).Session; session != "" {
			return strings.Clone(session)
		}
	}
	return ""
}

func sessionDir(mainPath string) string { return strings.TrimSuffix(mainPath, extension) }

func agentPath(dir, agent string) string {
	return filepath.Join(dir, subagentsDir, filepath.Base(agentPrefix+agent+extension))
}

func metaPath(path string) string {
	return strings.TrimSuffix(path, extension) + ".meta.json"
}

// projectName spells a folder as the engine does. Different folders can get the same name.
func projectName(folder string) string {
	const maxBytes = 200
	var name []byte
	for _, unit := range utf16.Encode([]rune(folder)) {
		if 'a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	return string(name[:min(len(name), maxBytes)])
}

// file is a transcript's file as a scan saw it.
type file struct {
	path  string
	size  int64
	atMs  int64
	stamp string
}

func describe(path string, info fs.FileInfo) file {
	return file{path, info.Size(), info.ModTime().UnixMilli(), fmt.Sprint(info.Size(), info.ModTime().UnixNano())}
}

// findFiles returns the transcripts under dir, and tells enter of each folder
// before it looks inside. It passes over what it cannot read.
func findFiles(dir string, enter func(dir string)) []file {
	const maxDepth = 6
	var files []file
	var walk func(dir string, depth int)
	walk = func(dir string, depth int) {
		if enter != nil {
			enter(dir)
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			switch {
			case isTranscript(path):
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					files = append(files, describe(path, info))
				}
			case depth < maxDepth && entry.Name() != resultsDir && (entry.IsDir() || entry.Type() == fs.ModeSymlink):
				walk(path, depth+1)
			}
		}
	}
	walk(dir, 0)
	return files
}

// copyKey is the same for copies of a transcript in different projects' folders.
func copyKey(path string) string {
	if dir := filepath.Dir(path); filepath.Base(dir) == subagentsDir {
		return filepath.Base(filepath.Dir(dir)) + "/" + filepath.Base(path)
	}
	return filepath.Base(path)
}
