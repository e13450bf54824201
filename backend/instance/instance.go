// Package instance keeps one Deskhand per data folder. A later launch leaves its
// request as a file for the first to pick up, which needs no port, no session
// bus and no socket path, and works alike on every system.
package instance

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"deskhand/backend/fault"
	"deskhand/backend/window"
)

// Why this launch is not to open a window.
var (
	ErrHandedOver   = errors.New("the running Deskhand took the request")
	ErrNotAnswering = fault.New("desktop:notAnswering")
)

const (
	// Folder, inside the data folder, holds the lock and waiting requests.
	Folder = "instance"

	requestSuffix = ".request"
	answerLimit   = 20 * time.Second
	pollInterval  = 20 * time.Millisecond
)

// Instance is the right to use a data folder. The system takes it back if the process dies.
type Instance struct {
	dir     string
	lock    *flock.Flock
	watcher *fsnotify.Watcher
	done    chan struct{}
}

// Claim takes the data folder, or hands request to the Deskhand that has it.
// If that one is quitting, Claim waits and takes its place.
func Claim(dataDir string, request window.Request) (*Instance, error) {
	dir := filepath.Join(dataDir, Folder)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	in := &Instance{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	if locked, err := in.lock.TryLock(); locked || err != nil {
		return in, err
	}

	data, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, rand.Text()+requestSuffix)
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return nil, fmt.Errorf("leave a request for the running Deskhand: %w", err)
	}
	defer func() { _ = os.Remove(path) }() // gone already if it was taken
	for deadline := time.Now().Add(answerLimit); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return nil, ErrHandedOver
		}
		if locked, err := in.lock.TryLock(); locked || err != nil {
			return in, err
		}
	}
	return nil, ErrNotAnswering
}

// Serve calls receive, on a goroutine of its own, for each later launch.
func (in *Instance) Serve(receive func(window.Request)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watch for later launches: %w", err)
	}
	if err := watcher.Add(in.dir); err != nil {
		return errors.Join(fmt.Errorf("watch for later launches: %w", err), watcher.Close())
	}
	in.watcher, in.done = watcher, make(chan struct{})
	go func() {
		defer close(in.done)
		for open := true; open; {
			in.collect(receive)
			select {
			case _, open = <-watcher.Events:
			case _, open = <-watcher.Errors:
			}
		}
	}()
	return nil
}

func (in *Instance) collect(receive func(window.Request)) {
	entries, _ := os.ReadDir(in.dir) // a launch that gets no answer says so itself
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != requestSuffix {
			continue
		}
		path := filepath.Join(in.dir, entry.Name())
		var request window.Request
		data, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(data, &request), os.Remove(path)); err != nil {
			slog.Warn("read a later launch's request", "error", err)
			continue
		}
		receive(request)
	}
}

// StopServing leaves later launches to wait for Release.
func (in *Instance) StopServing() {
	if in.watcher != nil {
		_ = in.watcher.Close()
		<-in.done
	}
}

// Release gives the data folder up.
func (in *Instance) Release() error {
	in.StopServing()
	return in.lock.Close()
}
