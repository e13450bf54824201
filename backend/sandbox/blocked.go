package sandbox

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"deskhand/backend/command"
	"deskhand/backend/fspath"
)

// Block is something that the sandbox kept a command from doing.
type Block struct {
	Kind BlockKind `json:"kind"`
	// Target is the host, or the path that a rule would have to name.
	Target string `json:"target"`
	// Allowable means that a click may lift it: no rule of the user's forbids
	// it, and it would not open the whole home folder or a secret.
	Allowable bool `json:"allowable"`
	// Allowed means that it has been lifted since.
	Allowed bool `json:"allowed"`
}

// BlockKind says what a Block prevented.
type BlockKind string

// The kinds of block.
const (
	BlockWrite BlockKind = "write"
	BlockRead  BlockKind = "read"
	BlockHost  BlockKind = "host"
)

const maxBlocks = 3

var (
	deniedHost  = regexp.MustCompile(`deny(?:\(\d+\))? network-outbound (\S+:\d+)`)
	deniedWrite = regexp.MustCompile(`(?im)deny(?:\(\d+\))? file-write\S* (/.+)$|` +
		`(?:['‘"](/[^'’"\n]+)['’"]|(?:^|: )(/[^:\n]+)): Read-only file system|Read-only file system(?::|, \w+) '(/[^'\n]+)'`)
)

// Blocks tells from a sandboxed command and its output what was blocked.
func (s *Service) Blocks(folders []string, line, output string) []Block {
	if !command.ShowsRefusal(output) {
		return nil
	}
	bounds := s.Bounds(folders, nil)
	var blocks []Block
	add := func(block Block) {
		if !slices.Contains(blocks, block) && len(blocks) < maxBlocks {
			blocks = append(blocks, block)
		}
	}
	for _, match := range deniedHost.FindAllStringSubmatch(output, maxBlocks) {
		if name, ok := HostOf("https://" + match[1]); ok {
			add(Block{BlockHost, name, !matchesDomain(bounds.DeniedDomains, name), bounds.AllowsHost(name)})
		}
	}
	for _, match := range deniedWrite.FindAllStringSubmatch(output, maxBlocks) {
		add(s.writeBlock(bounds, fspath.Resolve(filepath.Clean(strings.Join(match[1:], "")))))
	}
	// A hidden path only looks missing, so the output alone cannot tell.
	for _, effect := range command.Explain(line, command.Bash, folders[0]).Effects {
		path := fspath.Resolve(fspath.Expand(effect.Target, s.host.Home, folders[0]))
		if strings.Contains(filepath.Base(path), "*") {
			path = filepath.Dir(path)
		}
		access := bounds.Access(path)
		switch {
		case !strings.Contains(output, filepath.Base(path)):
		case effect.Kind == command.Reads && access.Masked() && fspath.Exists(path):
			add(Block{BlockRead, path, s.openable(bounds, path), false})
		case effect.Kind == command.Reads && access == ReadOnly && effect.Outside && fspath.Exists(path):
			add(Block{BlockRead, path, true, true})
		case (effect.Kind == command.Changes || effect.Kind == command.Deletes) && effect.Outside && fspath.Exists(filepath.Dir(path)):
			if access.Masked() || slices.Contains(bounds.Writable, filepath.Dir(path)) {
				add(s.writeBlock(bounds, path))
			}
		}
	}
	return blocks
}

// writeBlock names the nearest folder that exists, since a rule for any other does nothing.
func (s *Service) writeBlock(bounds Bounds, path string) Block {
	for info, err := os.Stat(path); (err != nil || !info.IsDir()) && path != filepath.Dir(path); info, err = os.Stat(path) {
		path = filepath.Dir(path)
	}
	access := bounds.Access(path)
	// What the sandbox blocks inside the chat's own folders, it protects on purpose.
	allowed := access == Writable && slices.ContainsFunc(bounds.Writable, func(dir string) bool { return fspath.Within(path, dir) })
	return Block{BlockWrite, path, s.openable(bounds, path), allowed}
}

func (s *Service) openable(bounds Bounds, path string) bool {
	access := bounds.Access(path)
	dotted := strings.Contains(path, separator+".")
	return (access == Elsewhere || access == Personal) && !dotted && !bounds.HoldsClosed(path) && !fspath.Within(fspath.Resolve(s.host.Home), path)
}

// Allow lifts a block for chats in a folder.
func (s *Service) Allow(folder string, block Block) error {
	target := []string{block.Target}
	return s.AddRules(folder, map[BlockKind]Rules{
		BlockWrite: {Writable: target}, BlockRead: {ReadOnly: target}, BlockHost: {AllowedDomains: target},
	}[block.Kind])
}
