// Package settings keeps preferences, one small JSON file per owner.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/natefinch/atomic"

	"deskhand/backend/aside"
	"deskhand/backend/fault"
)

// ErrUnreadable means that the system would not let a file be read.
var ErrUnreadable = fault.New("storage:settingsUnreadable")

// File holds one value of type T. It is safe for concurrent use.
type File[T any] struct {
	path, sparePath string

	mu    sync.RWMutex
	value T
}

// Dir returns the folder that holds every settings file.
func Dir(dataDir string) string { return filepath.Join(dataDir, "settings") }

// Open reads the named file over defaults. A missing field keeps its default.
//
// The defaults may lack a restriction that the user has set, so each file has a
// spare copy, which stands in when the file is damaged or gone. A damaged file
// is set aside, where the window finds it and tells the user.
func Open[T any](dataDir, name string, defaults T) (*File[T], error) {
	dir := Dir(dataDir)
	f := &File[T]{path: filepath.Join(dir, name+".json"), sparePath: filepath.Join(dir, "spare", name+".json"), value: defaults}
	data, err := os.ReadFile(f.path)
	present := err == nil
	if !present && !errors.Is(err, fs.ErrNotExist) {
		return nil, ErrUnreadable.With("path", f.path).Wrap(err)
	}
	spare, _ := os.ReadFile(f.sparePath) // one that cannot be read is no use

	var stale string
	switch {
	case present && f.decode(data):
		if !bytes.Equal(data, spare) { // it was restored from a backup, or edited by hand
			stale = f.sparePath
		}
	case f.decode(spare):
		stale, data = f.path, spare
		if present {
			if err := aside.Replaced(dataDir, f.path); err != nil {
				return nil, err
			}
		}
	case present:
		return f, aside.Damaged(dataDir, f.path)
	}
	if stale != "" {
		if err := write(stale, data); err != nil { // a full disk must not keep the app from starting
			slog.Warn("a settings file has only one copy", "path", stale, "error", err)
		}
	}
	return f, nil
}

// decode reads data over the current value, unless it is damaged.
func (f *File[T]) decode(data []byte) bool {
	if len(data) == 0 {
		return false
	}
	saved, err := clone(f.value)
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &saved)
	}
	if err != nil {
		slog.Error("a settings file is damaged", "path", f.path, "error", err)
		return false
	}
	f.value = saved
	return true
}

// Get returns the current value. Its maps and slices are shared: read them only.
func (f *File[T]) Get() T {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.value
}

// Update applies change to a deep copy, saves it, and only then makes it current.
func (f *File[T]) Update(change func(*T)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	next, err := clone(f.value)
	if err == nil {
		change(&next)
		err = f.save(next)
	}
	if err != nil {
		return fmt.Errorf("save %s: %w", f.path, err)
	}
	f.value = next
	return nil
}

func (f *File[T]) save(value T) error {
	data, err := json.Marshal(value, jsontext.Multiline(true), json.Deterministic(true))
	if err != nil {
		return err
	}
	// The spare goes first, so that it is never older than the file.
	if err := write(f.sparePath, data); err != nil {
		return err
	}
	return write(f.path, data)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

func clone[T any](value T) (copied T, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return copied, err
	}
	err = json.Unmarshal(data, &copied)
	return copied, err
}
