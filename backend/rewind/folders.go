package rewind

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"deskhand/backend/checkpoint"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
)

// folder is one of a chat's folders. But for path, Recorder.mu guards it.
type folder struct {
	path string // with links resolved
	// former marks a folder that is only being looked at: no tool works there.
	former bool
	// actor has been at work since the last checkpoint.
	actor   checkpoint.Actor
	gaps    []checkpoint.Gap
	failure error // of the last capture
}

func (c *tracked) worksIn(f *folder) bool {
	return slices.ContainsFunc(c.folders, func(own *folder) bool { return fspath.Within(f.path, own.path) || fspath.Within(own.path, f.path) })
}

// holdsHome reports whether a folder is too wide to copy. A capture of the
// home folder would take in keys, mail and browser profiles.
func (r *Recorder) holdsHome(path string) bool {
	return fspath.Within(fspath.Resolve(r.host.Home), path)
}

// resolve turns a chat's folders, its working folder first, into those to capture.
func (r *Recorder) resolve(ctx context.Context, id history.ChatID, given []string) []string {
	var paths []string
	for i, path := range given {
		if path = fspath.Resolve(path); i == 0 {
			path = r.workingFolder(ctx, id, given[0])
		}
		if !slices.ContainsFunc(paths, func(outer string) bool { return outer == path || fspath.Within(path, outer) && !r.holdsHome(outer) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// workingFolder resolves a chat's own folder. When the user has pointed the
// chat at a new place, its checkpoints follow.
func (r *Recorder) workingFolder(ctx context.Context, id history.ChatID, given string) string {
	const key = "undoFolder"
	type place struct{ Given, Resolved string }
	var last place
	now := place{given, fspath.Resolve(given)}
	err := r.history.Recall(ctx, id, key, &last)
	if err == nil && last.Given != "" && last.Given != given {
		err = r.store.Relocate(ctx, string(id), last.Resolved, now.Resolved)
	}
	if err == nil && last != now {
		err = r.history.Keep(ctx, id, key, now)
	}
	if err != nil {
		slog.Warn("follow a chat's folder", "chat", id, "error", err)
	}
	return now.Resolved
}

// Follow moves the checkpoints of chats to their new folder now, and not at each
// one's next use, since a fork reads those of its parent.
func (r *Recorder) Follow(moved history.FolderMoved) {
	r.background("follow a moved folder", func(ctx context.Context) error {
		for _, id := range moved.Chats {
			r.workingFolder(ctx, id, moved.To)
		}
		return nil
	})
}

// use makes paths the chat's folders, keeping what is known of each.
func (r *Recorder) use(c *tracked, paths []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	folders := make([]*folder, len(paths))
	for i, path := range paths {
		folders[i] = &folder{path: path, actor: checkpoint.Other}
		if known := slices.IndexFunc(c.folders, func(f *folder) bool { return f.path == path }); known >= 0 {
			folders[i] = c.folders[known]
		}
		folders[i].former = false
	}
	c.folders = folders
}

type occasion bool

const (
	always         occasion = true
	ifActorChanged occasion = false
)

// settle takes a checkpoint of each of the chat's folders. It runs as a job of
// the chat. The actor is read before the capture starts and a tool waits for
// its end, so no tool's work can fall on the wrong side of a checkpoint.
func (r *Recorder) settle(c *tracked, when occasion, surveyed func()) {
	var surveys, captures sync.WaitGroup
	progress := &progress{}
	r.mu.Lock()
	turn, over, due, worked := c.turn, !c.inTurn && !c.restoring, false, false
	for _, f := range c.folders {
		actor := r.actorIn(c, f)
		if when == ifActorChanged && actor == f.actor && f.failure == nil {
			continue
		}
		due, worked = true, worked || f.actor == checkpoint.Own
		request := checkpoint.Request{
			Folder: f.path, Chat: string(c.id), Turn: turn, Busy: actor != checkpoint.Other, Progress: progress.part(),
		}
		// Both are what the stretch is stored as already. It may be one from
		// before a crash, which must stay unsure.
		if f.actor != checkpoint.Other && f.actor != checkpoint.Unsure {
			request.Ended = f.actor
		}
		for _, inner := range c.folders {
			if inner != f && !inner.former {
				request.Except = append(request.Except, inner.path)
			}
		}
		surveys.Add(1)
		captures.Go(func() { r.capture(f, request, actor, sync.OnceFunc(surveys.Done)) })
	}
	r.mu.Unlock()
	if !due {
		return
	}
	stop := r.report(c.id, progress)
	if surveys.Wait(); surveyed != nil {
		surveyed()
	}
	captures.Wait()
	stop()
	if over && turn != "" {
		r.summarise(c.id, turn)
	} else if worked {
		r.publish(Changed{Chat: c.id})
	}
}

func (r *Recorder) capture(f *folder, request checkpoint.Request, actor checkpoint.Actor, surveyed func()) {
	defer surveyed()
	request.Except = append(request.Except, fspath.Resolve(r.host.DataDir), fspath.Resolve(r.host.ClaudeDir))
	request.Surveyed = func(gaps []checkpoint.Gap) {
		r.mu.Lock()
		f.gaps = gaps
		r.mu.Unlock()
		surveyed()
	}
	gaps := []checkpoint.Gap{{Path: ".", Reason: checkpoint.HomeFolder, IsDir: true}}
	var err error
	if !r.holdsHome(f.path) {
		gaps, err = r.store.Capture(r.ctx, request)
	}
	if err != nil {
		slog.Warn("checkpoint failed", "error", err)
		// Two actors' work now runs together, so neither can be given it.
		gaps, actor = []checkpoint.Gap{{Path: ".", Reason: checkpoint.Failed, IsDir: true}}, checkpoint.Unsure
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	f.gaps, f.actor, f.failure = gaps, actor, err
}

// Capturing reports on a checkpoint that has taken more than a second.
type Capturing struct {
	Chat       history.ChatID `json:"chat"`
	DoneBytes  int64          `json:"doneBytes"`
	TotalBytes int64          `json:"totalBytes"`
	Finished   bool           `json:"finished"`
}

// EventName implements event.Event.
func (Capturing) EventName() string { return "undo.capturing" }

// progress adds up captures that run side by side.
type progress struct{ parts []*[2]atomic.Int64 }

func (p *progress) part() func(done, total int64) {
	part := new([2]atomic.Int64)
	p.parts = append(p.parts, part)
	return func(done, total int64) { part[0].Store(done); part[1].Store(total) }
}

// report publishes progress from one second on, until stop is called.
func (r *Recorder) report(id history.ChatID, p *progress) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait, shown := time.Second, false; ; wait, shown = 250*time.Millisecond, true {
			select {
			case <-stopping:
				if shown {
					r.publish(Capturing{Chat: id, Finished: true})
				}
				return
			case <-time.After(wait):
			}
			now := Capturing{Chat: id}
			for _, part := range p.parts {
				now.DoneBytes += part[0].Load()
				now.TotalBytes += part[1].Load()
			}
			r.publish(now)
		}
	}()
	return func() { close(stopping); <-stopped }
}
