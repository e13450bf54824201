package extension

import (
	"context"
	"maps"
	"math"
	"reflect"
	"slices"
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

// report is what engines last said about a folder. It is replaced, never changed.
type report struct {
	skills map[string]claude.Skill
	// discovered maps the skills that only a chat has come across to its folder.
	discovered map[string]string
	listing    claude.SkillListing
	agents     []claude.Agent
	plugins    []claude.Plugin
	servers    map[serverKey]claude.MCPStatus
	withheld   map[string]*fault.Error
	problem    *fault.Error
}

type serverKey struct{ source, name string }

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

func (s *Service) report(folder string) report {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watch == nil || s.watch.folder != folder {
		return report{}
	}
	return s.watch.report
}

// setReport announces a report that differs from the last.
func (s *Service) setReport(w *watch, next report) {
	s.mu.Lock()
	same := reflect.DeepEqual(w.report, next)
	w.report = next
	s.mu.Unlock()
	if !same {
		s.publish(Changed{})
	}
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

// survey asks for everything but the servers, which may take long to connect.
func (s *Service) survey(ctx context.Context, w *watch, engine *claude.Engine) error {
	next := s.report(w.folder)
	var err error
	if next.plugins, next.agents, err = engine.ReloadPlugins(ctx); err != nil {
		return err
	}
	skills, err := engine.ReloadSkills(ctx)
	if err != nil {
		return err
	}
	if next.listing, err = engine.SkillListing(ctx); err != nil {
		return err
	}
	next.skills, next.discovered = map[string]claude.Skill{}, map[string]string{}
	for _, found := range skills {
		next.skills[found.Name] = found
	}
	for _, chat := range s.chatLinks(w.folder, engine) {
		if chat.folder != w.folder {
			continue
		}
		for _, found := range ask(ctx, chat.engine.AddedSkills) {
			if _, known := next.skills[found.Name]; !known && found.Source == string(SourceProject) {
				next.skills[found.Name], next.discovered[found.Name] = found, chat.folder
				skills = append(skills, found)
			}
		}
	}
	// Learnt before they are shown, or switching one off would hide the rest.
	if err := s.learnSkills(s.scopeOf(w.folder), skills); err != nil {
		return err
	}
	s.setReport(w, next)
	return nil
}

// poll asks for the servers' status. Each chat runs its own copy of a server, and
// one that has failed in any of them shows as failed.
func (s *Service) poll(ctx context.Context, w *watch, engine *claude.Engine) error {
	statuses, err := engine.MCPServers(ctx)
	if err != nil {
		return err
	}
	next := s.report(w.folder)
	next.servers = map[serverKey]claude.MCPStatus{}
	for _, status := range statuses {
		next.servers[serverKey{status.Source, status.Name}] = status
	}
	for _, chat := range s.chatLinks(w.folder, engine) {
		for _, theirs := range ask(ctx, chat.engine.MCPServers) {
			key := serverKey{theirs.Source, theirs.Name}
			if Status(next.servers[key].Status) != StatusConnected {
				continue
			}
			if Status(theirs.Status) == StatusNeedsAuth { // signed in since the chat connected
				s.reconnectQuietly(ctx, chat.engine, theirs.Name)
			} else if Status(theirs.Status) == StatusFailed {
				next.servers[key] = theirs
			}
		}
	}
	l, _, _ := s.linkTo(engine, w.folder)
	l.mu.Lock()
	next.withheld = l.withheld
	l.mu.Unlock()
	s.setReport(w, next)
	return s.learnViews(statuses)
}

// chatLinks lists the running engines that a watch of folder speaks for.
func (s *Service) chatLinks(folder string, except *claude.Engine) []*link {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(s.links)), func(l *link) bool {
		return l.engine == except || ended(l.engine) || folder != "" && l.folder != folder
	})
}

// ask puts a question to a chat's engine, and goes without if that is busy or gone.
func ask[T any](ctx context.Context, question func(context.Context) ([]T, error)) []T {
	ctx, cancel := context.WithTimeout(ctx, chatPatience)
	defer cancel()
	answer, _ := question(ctx)
	return answer
}
