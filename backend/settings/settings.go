// Package settings keeps preferences, one small JSON file per owner.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/natefinch/atomic"

	"deskhand/backend/fault"
)

// ErrDamaged means that a file could not be read. It is left as it is, since
// falling back to defaults could drop a restriction that the user had set.
var ErrDamaged = fault.New("app:settingsDamaged")

// File holds one value of type T. It is safe for concurrent use.
type File[T any] struct {
	path  string
	mu    sync.RWMutex
	value T
}

// Dir returns the folder that holds every settings file.
func Dir(dataDir string) string { return filepath.Join(dataDir, "settings") }

// Open reads the named file over defaults. A missing file or field keeps its default.
func Open[T any](dataDir, name string, defaults T) (*File[T], error) {
	f := &File[T]{path: filepath.Join(Dir(dataDir), name+".json"), value: defaults}
	data, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &f.value)
	}
	if err != nil {
		return nil, ErrDamaged.With("path", f.path).Wrap(err)
	}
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
