package files

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

const (
	// Folders are listed from the top down, so these limits cost only the deepest files.
	maxEntries  = 250_000
	maxListTime = 3 * time.Second
	maxMentions = 30
	// A listing is used again while the user keeps typing, and dropped this long after they stop.
	listingLife = 5 * time.Second
)

// Mention is a file or folder that a message can name.
type Mention struct {
	// Path uses slashes and ends in one for a folder. It is relative to the
	// chat's own folder, and absolute in an added one.
	Path string `json:"path"`
}

// Index finds files by name. Its zero value is ready to use.
type Index struct {
	mu      sync.Mutex
	folders []string
	entries []entry
	expiry  *time.Timer
}

type entry struct {
	path   string
	folded string // the part of the path inside its folder, in the form it is matched in
	name   int    // where the last part of folded starts
}

// Find returns the best matches for query in folders, of which the first is the chat's own.
func (x *Index) Find(ctx context.Context, folders []string, query string) []Mention {
	query = fold(filepath.ToSlash(query))
	var ranked [worstRank + 1][]Mention
	for _, e := range x.listing(ctx, folders) {
		if rank, ok := e.rank(query); ok && len(ranked[rank]) < maxMentions {
			ranked[rank] = append(ranked[rank], Mention{Path: e.path})
		}
		if len(ranked[0]) == maxMentions {
			break
		}
	}
	found := slices.Concat(ranked[:]...)
	return found[:min(len(found), maxMentions)]
}

const worstRank = 3

func (e entry) rank(query string) (int, bool) {
	name := e.folded[e.name:]
	switch {
	case strings.HasPrefix(name, query):
		return 0, true
	case strings.Contains(name, query):
		return 1, true
	case strings.Contains(e.folded, query):
		return 2, true
	}
	rest, found := e.folded, true
	for _, letter := range query {
		if _, rest, found = strings.Cut(rest, string(letter)); !found {
			break
		}
	}
	return worstRank, found
}

// fold makes names compare alike whatever their case, and however macOS stored their accents.
func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }

func (x *Index) listing(ctx context.Context, folders []string) []entry {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.expiry != nil {
		x.expiry.Stop()
	}
	if !slices.Equal(x.folders, folders) {
		x.folders, x.entries = folders, list(ctx, folders, maxEntries)
	}
	x.expiry = time.AfterFunc(listingLife, func() {
		x.mu.Lock()
		defer x.mu.Unlock()
		x.folders, x.entries = nil, nil
	})
	return x.entries
}

// generated are the names of folders that hold a tool's files and not the user's.
var generated = []string{"node_modules", "__pycache__", "venv"}

// list returns up to limit entries, shallowest first. It leaves out hidden and
// generated ones, and folders that cannot be read, and follows no links.
func list(ctx context.Context, folders []string, limit int) []entry {
	ctx, cancel := context.WithTimeout(ctx, maxListTime)
	defer cancel()
	type pending struct{ root, prefix, inside string }
	var queue []pending
	for i, folder := range folders {
		queue = append(queue, pending{root: folder})
		if i > 0 {
			queue[i].prefix = filepath.ToSlash(folder) + "/"
		}
	}
	var entries []entry
	for ; len(queue) > 0 && len(entries) < limit && ctx.Err() == nil; queue = queue[1:] {
		dir := queue[0]
		children, _ := os.ReadDir(filepath.Join(dir.root, dir.inside))
		nameStart := len(fold(dir.inside))
		for _, child := range children {
			name := child.Name()
			if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || slices.Contains(generated, name) {
				continue
			}
			inside := dir.inside + name
			if child.IsDir() {
				inside += "/"
				queue = append(queue, pending{dir.root, dir.prefix, inside})
			}
			entries = append(entries, entry{path: dir.prefix + inside, folded: fold(inside), name: nameStart})
		}
	}
	return entries[:min(len(entries), limit)]
}
