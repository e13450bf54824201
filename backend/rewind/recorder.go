// Package rewind tells a chat's changes to its folders from everybody else's,
// and takes them back.
//
// A [Recorder] takes a checkpoint whenever it changes who may be at work in a
// folder, so each stretch between two checkpoints has one actor. A [Service]
// replays those stretches to show changes, and to plan and carry out rewinds.
package rewind

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"deskhand/backend/checkpoint"
	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/settings"
	"deskhand/backend/timeline"
)

// History is what undo needs of the store of chats.
type History interface {
	Chat(ctx context.Context, id history.ChatID) (history.Chat, error)
	Deleted(ctx context.Context) ([]history.ChatID, error)
	Prompts(ctx context.Context, id history.ChatID) ([]timeline.Item, error)
	Branch(ctx context.Context, id history.ChatID, before timeline.ItemID) (previousSession string, err error)
	SwitchSession(ctx context.Context, id history.ChatID, session string) error
	Keep(ctx context.Context, id history.ChatID, key string, value any) error
	Recall(ctx context.Context, id history.ChatID, key string, into any) error
}

// Recorder takes the checkpoints of live chats. It implements chat.Checkpoints.
type Recorder struct {
	host    host.Host
	store   *checkpoint.Store
	history History
	publish event.Publisher
	prefs   *settings.File[preferences]

	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
	trimming sync.Mutex

	mu       sync.Mutex
	chats    map[history.ChatID]*tracked
	lastTurn string // the turn that ended last, which no budget may drop

	closed bool
}

// tracked is one chat's part of a Recorder.
type tracked struct {
	id     history.ChatID
	asking chan struct{} // held while the user is asked about gaps

	// Guarded by Recorder.mu.
	tail       <-chan struct{} // closed when the last job queued is done
	surveyed   <-chan struct{} // closed once this turn's gaps are roughly known
	tools      map[string]bool
	background bool
	restoring  bool
	turn       string
	inTurn     bool
	folders    []*folder
	consent    consent
}

// NewRecorder returns a recorder that keeps its checkpoints in store.
func NewRecorder(h host.Host, store *checkpoint.Store, chats History, publish event.Publisher) (*Recorder, error) {
	prefs, err := settings.Open(h.DataDir, "undo", preferences{BudgetBytes: DefaultBudgetBytes})
	if err != nil {
		return nil, err
	}
	r := &Recorder{host: h, store: store, history: chats, publish: publish, prefs: prefs, chats: map[history.ChatID]*tracked{}}
	r.ctx, r.stop = context.WithCancel(context.Background())
	return r, nil
}

// Close gives the last captures a moment to finish, since a tool's changes are
// known to be its own only once the capture after it is stored.
func (r *Recorder) Close() error {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	defer time.AfterFunc(2*time.Second, r.stop).Stop()
	r.running.Wait()
	r.stop()
	return nil
}

var alreadyDone = func() <-chan struct{} { c := make(chan struct{}); close(c); return c }()

// track returns a chat's state. The caller holds r.mu.
func (r *Recorder) track(id history.ChatID) *tracked {
	if r.chats[id] == nil {
		r.chats[id] = &tracked{id: id, asking: make(chan struct{}, 1), tail: alreadyDone, surveyed: alreadyDone, tools: map[string]bool{}}
	}
	return r.chats[id]
}

// enqueue runs job after the chat's earlier jobs. The caller holds r.mu.
func (r *Recorder) enqueue(c *tracked, job func()) <-chan struct{} {
	if r.closed {
		return c.tail
	}
	previous, done := c.tail, make(chan struct{})
	c.tail = done
	r.running.Go(func() {
		defer close(done)
		<-previous
		job()
	})
	return done
}

func (r *Recorder) await(ctx context.Context, events ...<-chan struct{}) error {
	for _, done := range events {
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		case <-r.ctx.Done():
		}
	}
	return r.ctx.Err()
}

// change alters what a chat is doing, and queues the checkpoints that this
// calls for: its own, and those of chats at work in the same place.
func (r *Recorder) change(id history.ChatID, alter func(*tracked)) (done []<-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.track(id)
	alter(c)
	for _, other := range r.chats {
		if other == c || len(other.tools) > 0 && slices.ContainsFunc(other.folders, c.worksIn) {
			done = append(done, r.enqueue(other, func() { r.settle(other, ifActorChanged, nil) }))
		}
	}
	return done
}

// actorIn says who may be changing a chat's folder now. The caller holds r.mu.
func (r *Recorder) actorIn(c *tracked, f *folder) checkpoint.Actor {
	switch {
	case c.restoring:
		return checkpoint.Restore
	case f.former:
		return checkpoint.Other
	case len(c.tools) > 0:
		for _, other := range r.chats {
			if other != c && (len(other.tools) > 0 || other.restoring) && other.worksIn(f) {
				return checkpoint.Unsure
			}
		}
		return checkpoint.Own
	case c.background:
		return checkpoint.Unsure
	default:
		return checkpoint.Other
	}
}

// BeginTurn starts the turn's first checkpoint, and returns at once.
func (r *Recorder) BeginTurn(id history.ChatID, prompt timeline.ItemID, folders []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c, surveyed, folders := r.track(id), make(chan struct{}), slices.Clone(folders)
	c.surveyed = surveyed
	r.enqueue(c, func() {
		announce := sync.OnceFunc(func() { close(surveyed) })
		defer announce()
		r.use(c, r.resolve(r.ctx, id, folders))
		r.mu.Lock()
		previous, joined := c.turn, c.inTurn
		c.turn, c.inTurn = string(prompt), true
		r.mu.Unlock()
		r.settle(c, always, announce)
		if joined {
			r.summarise(id, previous)
		}
	})
}

// AfterTool notes that a changing tool has stopped.
func (r *Recorder) AfterTool(id history.ChatID, toolUseID string) {
	r.change(id, func(c *tracked) { delete(c.tools, toolUseID) })
}

// SetBackground notes whether the chat has tasks running.
func (r *Recorder) SetBackground(id history.ChatID, running bool) {
	r.change(id, func(c *tracked) { c.background = running })
}

// EndTurn takes the turn's last checkpoint and sums the turn up.
func (r *Recorder) EndTurn(id history.ChatID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.track(id)
	r.enqueue(c, func() {
		r.mu.Lock()
		c.inTurn, r.lastTurn = false, c.turn
		r.mu.Unlock()
		r.settle(c, always, nil)
		r.trimSoon()
	})
}

// look takes a checkpoint of the given folders and the chat's current ones,
// and returns why any of them failed.
func (r *Recorder) look(ctx context.Context, id history.ChatID, paths []string, alter func(*tracked)) (map[string]error, error) {
	failures := map[string]error{}
	r.mu.Lock()
	c := r.track(id)
	done := r.enqueue(c, func() {
		r.mu.Lock()
		for _, path := range paths {
			if !slices.ContainsFunc(c.folders, func(f *folder) bool { return f.path == path }) {
				c.folders = append(c.folders, &folder{path: path, former: true, actor: checkpoint.Other})
			}
		}
		alter(c)
		r.mu.Unlock()
		r.settle(c, always, nil)
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, f := range c.folders {
			failures[f.path] = f.failure
		}
	})
	r.mu.Unlock()
	if err := r.await(ctx, done); err != nil {
		return nil, err
	}
	return failures, nil
}

// drained waits for the checkpoints that are already queued for a chat.
func (r *Recorder) drained(ctx context.Context, id history.ChatID) error {
	r.mu.Lock()
	tail := r.track(id).tail
	r.mu.Unlock()
	return r.await(ctx, tail)
}

// background runs work that Close waits for.
func (r *Recorder) background(name string, work func(context.Context) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	r.running.Go(func() {
		if err := work(r.ctx); err != nil && r.ctx.Err() == nil {
			slog.Warn(name, "error", err)
		}
	})
}
