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
	path  string
	mu    sync.RWMutex
	value T
}

// Dir returns the folder that holds every settings file.
func Dir(dataDir string) string { return filepath.Join(dataDir, "settings") }

// Open reads the named file over defaults. A missing file or field keeps its
// default. A damaged file is set aside, where the window finds it and tells the
// user, since the defaults may lack a restriction that they had set.
func Open[T any](dataDir, name string, defaults T) (*File[T], error) {
	f := &File[T]{path: filepath.Join(Dir(dataDir), name+".json"), value: defaults}
	data, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err != nil {
		return nil, ErrUnreadable.With("path", f.path).Wrap(err)
	}
	saved, err := clone(defaults)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &saved); err != nil {
		slog.Error("a settings file is damaged", "path", f.path, "error", err)
		return f, aside.Damaged(dataDir, f.path)
	}
	f.value = saved
	return f, nil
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
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(f.path, bytes.NewReader(data))
}

func clone[T any](value T) (copied T, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return copied, err
	}
	err = json.Unmarshal(data, &copied)
	return copied, err
}
