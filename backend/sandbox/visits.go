package sandbox

import (
	"os"
	"path/filepath"
	"sync"
)

// visits are the folders in which engines have run tools. A sandboxing engine
// makes an empty .claude/.cc-writes in each whenever it needs one, and leaves it.
type visits struct {
	mu      sync.Mutex
	open    int
	folders map[string]bool
}

// Visit notes that a tool is about to run in these folders. Once every visit
// has been left, so that no sandbox stands on them, what engines left is removed.
func (s *Service) Visit(folders ...string) (leave func()) {
	v := &s.visits
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.open++; v.open == 1 {
		v.folders = map[string]bool{}
	}
	for _, folder := range folders {
		v.folders[folder] = true
	}
	return func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		if v.open--; v.open == 0 {
			for folder := range v.folders {
				removeTraces(filepath.Join(folder, ".claude"))
			}
		}
	}
}

// removeTraces removes only empty folders, and none from a .claude that holds anything else.
func removeTraces(config string) {
	info, err := os.Lstat(config)
	if err != nil || !info.IsDir() {
		return
	}
	if entries, _ := os.ReadDir(config); len(entries) == 1 && entries[0].Name() == ".cc-writes" && entries[0].IsDir() {
		_ = os.Remove(filepath.Join(config, ".cc-writes"))
		_ = os.Remove(config)
	}
}
