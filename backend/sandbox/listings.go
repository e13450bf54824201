package sandbox

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"deskhand/backend/fspath"
)

// listings remembers what folders hold, so that searching a tree before each
// turn costs one stat for each folder in it. The zero value is ready to use.
type listings struct {
	mu    sync.Mutex
	known map[string]listing
}

type listing struct {
	modified   time.Time
	subfolders []string
	// configured is true if the folder has a ".claude".
	configured bool
}

// settleTime is the coarsest clock that a disk keeps. A folder changed more
// recently could change again and keep its time, so it is not remembered.
const settleTime = 2 * time.Second

func (l *listings) of(dir string) listing {
	info, err := os.Stat(dir)
	if err != nil {
		return listing{}
	}
	l.mu.Lock()
	found, ok := l.known[dir]
	l.mu.Unlock()
	if ok && found.modified.Equal(info.ModTime()) {
		return found
	}

	found = listing{modified: info.ModTime()}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := fspath.Fold(entry.Name()); name == ".claude" {
			found.configured = true
		} else if entry.IsDir() && name != ".git" {
			found.subfolders = append(found.subfolders, filepath.Join(dir, entry.Name()))
		}
	}
	if err == nil && time.Since(found.modified) > settleTime {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.known == nil || len(l.known) > maxSurveyed {
			l.known = map[string]listing{}
		}
		l.known[dir] = found
	}
	return found
}
