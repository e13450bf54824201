package rewind

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"deskhand/backend/checkpoint"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
)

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
