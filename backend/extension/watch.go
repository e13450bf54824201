package extension

import (
	"context"
	"math"
	"reflect"
	"time"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
)

const (
	// WatchLease is how long a watch outlives the last call to Watch.
	WatchLease = 30 * time.Second
	// signInLease leaves time to find a password.
	signInLease = 10 * time.Minute
	// pollInterval paces the questions about status, which no frame announces.
	pollInterval = time.Second
	// chatPatience is how long a poll waits for a chat's engine, which may be busy.
	chatPatience = 2 * time.Second
)

// watch keeps an engine that belongs to no chat, and reports on one folder.
type watch struct {
	folder string
	cancel context.CancelFunc
	wake   chan struct{}
	// jobs run on the watch's engine, between polls.
	jobs chan func(context.Context, *claude.Engine)
	done chan struct{}

	// These are guarded by Service.mu.
	until  time.Time
	report report
	// onTrial is the last revision that the chats have yet to be told of, or 0.
	onTrial int
}

func (w *watch) nudge() {
	if w == nil {
		return
	}
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Watch has an engine report on folder, in place of any other, for WatchLease.
// This starts the folder's enabled servers. What it finds shows in List.
func (s *Service) Watch(folder string) { s.keepWatch(folder, WatchLease) }

func (s *Service) keepWatch(folder string, lease time.Duration) *watch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if w := s.watch; w == nil || w.folder != folder || w.cancel == nil {
		ctx, cancel := context.WithCancel(s.ctx)
		next := &watch{
			folder: folder, cancel: cancel,
			wake: make(chan struct{}, 1), jobs: make(chan func(context.Context, *claude.Engine)), done: make(chan struct{}),
		}
		if w != nil && w.cancel != nil {
			w.cancel()
		}
		s.watch = next
		if ctx.Err() != nil {
			close(next.done)
			return next
		}
		s.workers.Go(func() {
			defer cancel()
			s.runWatch(ctx, next)
		})
	}
	if until := time.Now().Add(lease); until.After(s.watch.until) {
		s.watch.until = until
	}
	return s.watch
}

// expired ends the watch once its lease has run out.
func (s *Service) expired(w *watch) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().After(w.until) {
		w.cancel = nil
	}
	return w.cancel == nil
}

func (s *Service) runWatch(ctx context.Context, w *watch) {
	defer close(w.done)
	var err error
	for err == nil && !s.expired(w) {
		outdated := s.outdates(w.folder)
		err = s.Engines.Inspect(ctx, w.folder, func(engine *claude.Engine) error {
			return s.follow(ctx, w, engine, outdated)
		})
	}
	s.mu.Lock()
	w.cancel = nil
	last := w.report
	s.mu.Unlock()
	s.endTrial(w, math.MaxInt)
	if last.servers = nil; ctx.Err() == nil {
		last.problem = fault.From(err)
		s.setReport(w, last)
	}
}

// endTrial tells the chats of the changes on trial, if none is later than tried.
func (s *Service) endTrial(w *watch, tried int) {
	s.mu.Lock()
	over := w.onTrial != 0 && w.onTrial <= tried
	if over {
		w.onTrial = 0
	}
	s.mu.Unlock()
	if over {
		s.Engines.Refresh()
	}
}

// outdates returns a test of whether an engine launched now has become out of date.
func (s *Service) outdates(folder string) func() bool {
	type conditions struct {
		launch  claude.Extensions
		trusted bool
	}
	current := func() conditions {
		launch, _, _ := s.Launch(folder) // Inspect reports a launch that fails
		return conditions{launch, s.scopeOf(folder).trusted()}
	}
	first := current()
	return func() bool { return !reflect.DeepEqual(first, current()) }
}

// follow polls until the lease ends or the engine has to be replaced.
func (s *Service) follow(ctx context.Context, w *watch, engine *claude.Engine, outdated func() bool) error {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for changed := true; !s.expired(w); {
		if changed {
			if err := s.survey(ctx, w, engine); err != nil || outdated() {
				return err
			}
			_, revision, _ := s.linkTo(engine, w.folder)
			if err := s.Apply(ctx, w.folder, engine); err != nil {
				return err
			}
			s.endTrial(w, revision)
		}
		if err := s.poll(ctx, w, engine); err != nil {
			return err
		}
		changed = false
		select {
		case <-ctx.Done():
			return ctx.Err()
		case job := <-w.jobs:
			job(ctx, engine)
		case <-w.wake:
			changed = true
		case <-ticker.C:
		}
	}
	return nil
}
