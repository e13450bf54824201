// Package install finds the engine or downloads it, and works out the
// environment that it runs in.
package install

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"

	"deskhand/backend/event"
	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/network"
	"deskhand/backend/settings"
)

// Why there is no engine to run.
var (
	ErrMissing   = fault.New("setup:engineMissing")
	ErrTooOld    = fault.New("setup:engineTooOld")
	ErrNotEngine = fault.New("setup:notAnEngine")
)

// Engine is a Claude Code CLI that Deskhand can run.
type Engine struct {
	Path    string
	Version string
	// Environ is the host's, with the login shell's PATH, the proxy and the certificates.
	Environ []string
}

// Command prepares a short run of the engine.
func (e Engine) Command(ctx context.Context, args ...string) *exec.Cmd {
	return command(ctx, e.Environ, e.Path, args...)
}

// AtLeast reports whether the engine is that version, or a later one.
func (e Engine) AtLeast(version string) bool { return !older(e.Version, version) }

// Origin says how an engine came to be used.
type Origin string

// OriginVariable is DESKHAND_CLI, which nothing else overrides.
const (
	OriginVariable   Origin = "variable"
	OriginChosen     Origin = "chosen"
	OriginDownloaded Origin = "downloaded"
	OriginFound      Origin = "found"
)

// Status is what the window shows of the engine.
type Status struct {
	// Searching holds until the first search is over.
	Searching bool   `json:"searching"`
	Ready     bool   `json:"ready"`
	Path      string `json:"path,omitzero"`
	Version   string `json:"version,omitzero"`
	Origin    Origin `json:"origin,omitzero"`
	// Untested means that the engine is newer than the pinned one.
	Untested bool   `json:"untested"`
	Pinned   string `json:"pinned"`
	// Problem says why no engine is ready.
	Problem  *fault.Error `json:"problem,omitzero"`
	Download Download     `json:"download"`
}

// Changed carries a new [Status].
type Changed struct {
	Status Status `json:"status"`
}

// EventName implements event.Event.
func (Changed) EventName() string { return "install.changed" }

type preferences struct {
	Chosen string `json:"chosen"`
}

// Service provides the engine. It is safe for concurrent use.
type Service struct {
	host        host.Host
	network     *network.Settings
	publish     event.Publisher
	preferences *settings.File[preferences]
	release     release
	// login returns the host's environment, completed from the login shell.
	login func() []string

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	// searching is held for a whole search, and guards found.
	searching sync.Mutex
	found     candidate

	mu             sync.Mutex
	status         Status
	cancelDownload context.CancelFunc
}

// Open returns at once, and looks for the engine in the background.
func Open(h host.Host, network *network.Settings, publish event.Publisher) (*Service, error) {
	file, err := settings.Open(h.DataDir, "engine", preferences{})
	if err != nil {
		return nil, err
	}
	s := &Service{host: h, network: network, publish: publish, preferences: file}
	s.release = releases[runtime.GOOS+"/"+runtime.GOARCH]
	s.status = Status{Searching: true, Pinned: Pinned, Download: s.restingDownload(nil)}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.login = sync.OnceValue(func() []string { return loginEnviron(s.ctx, h, loginLimit) })
	s.tasks.Go(func() { s.login() })
	s.tasks.Go(func() {
		found, _ := s.current() // a failure is in the status
		s.renewOwnCopy(found)
	})
	return s, nil
}

// Close stops a download, which can be resumed later.
func (s *Service) Close() error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.tasks.Wait()
	return nil
}

// Status never waits for a search.
func (s *Service) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

// Engine returns the engine to run. It searches again only if there was none,
// or if the file has changed, as it does when Claude Code updates itself.
func (s *Service) Engine(ctx context.Context) (Engine, error) {
	found, err := s.current()
	if err != nil {
		return Engine{}, err
	}
	environ, err := s.Environ(ctx)
	return Engine{Path: found.path, Version: found.version, Environ: environ}, err
}

// Environ returns what [Engine.Environ] holds, whether or not there is an engine.
func (s *Service) Environ(ctx context.Context) ([]string, error) {
	return s.network.Apply(ctx, s.login())
}

// Choose makes the file at path the engine, if it is a supported one. An empty
// path goes back to the engine that a search finds.
func (s *Service) Choose(ctx context.Context, path string) error {
	if path != "" {
		chosen := s.probe(ctx, behindShim(runtime.GOOS, path), OriginChosen)
		if chosen.err != nil {
			return chosen.err
		}
		path = chosen.path
	}
	if err := s.preferences.Update(func(p *preferences) { p.Chosen = path }); err != nil {
		return err
	}
	if err := s.Search(); path != "" {
		return err
	}
	return nil
}

// Search looks for the engine afresh.
func (s *Service) Search() error {
	s.searching.Lock()
	defer s.searching.Unlock()
	return s.search()
}

func (s *Service) current() (candidate, error) {
	s.searching.Lock()
	defer s.searching.Unlock()
	if s.found.unchanged() {
		return s.found, nil
	}
	err := s.search()
	return s.found, err
}

func (s *Service) search() error {
	found := s.best(s.ctx)
	s.found = found
	s.update(func(status *Status) {
		status.Searching, status.Ready, status.Problem = false, found.err == nil, fault.From(found.err)
		status.Path, status.Version, status.Origin = found.path, found.version, found.origin
		status.Untested = older(Pinned, found.version)
	})
	return found.err
}

func (s *Service) update(change func(*Status)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.status
	change(&s.status)
	// Callers search again on this event, so a search that fails as before must stay quiet.
	if before.Problem != nil && s.status.Problem != nil && errors.Is(before.Problem, s.status.Problem) && before.Path == s.status.Path {
		s.status.Problem = before.Problem
	}
	if s.status != before {
		s.publish(Changed{s.status})
	}
}

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
