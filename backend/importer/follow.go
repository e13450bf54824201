package importer

import (
	"context"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime gathers a burst of writes into one import.
	settleTime = 100 * time.Millisecond
	// rescanTime is how soon a change is found if the system does not report it.
	rescanTime = time.Minute
	// pollTime is how often an open terminal is checked, as a crash changes no file.
	pollTime = 2 * time.Second
)

// Run imports the engine's folder and then follows it, until ctx ends.
func (im *Importer) Run(ctx context.Context) {
	f := &follower{Importer: im, dirty: map[string]bool{}}
	var events <-chan fsnotify.Event
	var failures <-chan error
	if watcher, err := fsnotify.NewWatcher(); err != nil {
		slog.Warn("transcripts are polled, not watched", "error", err)
	} else {
		defer watcher.Close()
		f.watcher, events, failures = watcher, watcher.Events, watcher.Errors
	}
	f.finishDeletes(ctx)
	f.rescan(ctx)

	rescans := time.NewTicker(rescanTime)
	defer rescans.Stop()
	var settled, polled <-chan time.Time
	for {
		if polled == nil && len(im.Status().Terminals) > 0 {
			polled = time.After(pollTime)
		}
		select {
		case <-ctx.Done():
			return
		case e := <-events:
			if f.note(e) && settled == nil {
				settled = time.After(settleTime)
			}
		case <-settled:
			settled = nil
			f.flush(ctx)
		case <-polled:
			polled = nil
			f.flush(ctx)
		case err := <-failures:
			slog.Warn("changes to transcripts were missed", "error", err)
			f.rescan(ctx)
		case <-rescans.C:
			f.rescan(ctx)
		}
	}
}

// follower is Run's state.
type follower struct {
	*Importer
	watcher *fsnotify.Watcher
	// dirty holds the files and folders that have changed.
	dirty map[string]bool
}

// macOS needs a descriptor for every file in a watched folder, and would run
// out. There, only the list of running engines is watched, and theirs are the
// transcripts that are polled.
const watchesTranscripts = runtime.GOOS != "darwin"

func (f *follower) watch(dir string) {
	if f.watcher != nil && (watchesTranscripts || dir == f.registry()) {
		_ = f.watcher.Add(dir) // a rescan covers a folder that cannot be watched
	}
}

// watchRecent spares the system a watch on the folders of every old session.
func (f *follower) watchRecent(dir string) {
	if dir != f.projects() && filepath.Dir(dir) != f.projects() {
		if info, err := os.Stat(dir); err != nil || time.Since(info.ModTime()) > 24*time.Hour {
			return
		}
	}
	f.watch(dir)
}

func (f *follower) rescan(ctx context.Context) {
	for _, dir := range []string{f.projects(), f.registry()} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			slog.Warn("the engine's folder cannot be followed", "error", err)
		}
	}
	f.watch(f.registry())
	f.checkTerminals()
	if err := f.scan(ctx, f.watchRecent); err != nil && ctx.Err() == nil {
		slog.Warn("import incomplete", "error", err)
	}
}

// note reports whether an event calls for a flush.
func (f *follower) note(e fsnotify.Event) bool {
	if filepath.Dir(e.Name) == f.registry() {
		return true
	}
	if e.Has(fsnotify.Create) || e.Has(fsnotify.Write) && isTranscript(e.Name) {
		f.dirty[e.Name] = true
		return true
	}
	return false
}

func (f *follower) flush(ctx context.Context) {
	for _, terminal := range f.checkTerminals() {
		if path := f.findMain(terminal.Session); path != "" {
			f.dirty[path], f.dirty[sessionDir(path)] = true, true
		}
	}
	for path := range f.dirty {
		files := []file{{path: path}}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			files = findFiles(path, f.watch)
		}
		for _, found := range files {
			if err := f.sync(ctx, found.path); err != nil && ctx.Err() == nil {
				slog.Warn("transcript not imported", "error", err)
			}
		}
	}
	clear(f.dirty)
}

// checkTerminals updates the status. It returns the terminals that are open or have just closed.
func (f *follower) checkTerminals() (recent []Terminal) {
	open := slices.SortedFunc(maps.Values(f.openElsewhere()), func(a, b Terminal) int { return strings.Compare(a.Session, b.Session) })
	f.update(func(s *Status) {
		for _, terminal := range open {
			if f.held[terminal.Session] && !slices.ContainsFunc(s.Terminals, func(t Terminal) bool { return t.Session == terminal.Session }) {
				f.publish(TerminalOpened{Session: terminal.Session})
			}
		}
		recent, s.Terminals = slices.Concat(s.Terminals, open), open
	})
	return recent
}
