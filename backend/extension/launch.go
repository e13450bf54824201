package extension

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"

	"deskhand/backend/claude"
	"deskhand/backend/extension/server"
	"deskhand/backend/fault"
	"deskhand/backend/fspath"
	"deskhand/backend/secret"
)

// ErrStalled is why a server that never answered is kept from further engines,
// each of which it would hold up for as long again.
var ErrStalled = fault.New("extensions:stalled")

// link is what one running engine has been given.
type link struct {
	engine *claude.Engine
	folder string

	// mu is held for the whole of an Apply.
	mu       sync.Mutex
	revision int
	servers  map[string]claude.MCPConfig
	// withheld says why an enabled server was not handed over.
	withheld map[string]*fault.Error
}

// Launch returns what an engine in folder must start with, and may read.
func (s *Service) Launch(folder string) (launch claude.Extensions, readable []string, err error) {
	at := s.scopeOf(folder)
	// Always loaded, so that a first skill reaches a running chat without a restart.
	everywhere, err := s.makeOwnPlugin("")
	if err != nil {
		return launch, nil, err
	}
	launch.Plugins = []string{everywhere}
	if _, dir := s.ownPlugin(folder); folder != "" && fspath.Exists(dir) {
		launch.Plugins = append(launch.Plugins, dir)
	}
	for _, added := range s.enabledPlugins(at) {
		launch.Plugins = append(launch.Plugins, added.dir)
	}
	launch.Skills = s.skillFilter(at)
	return launch, launch.Plugins, nil
}

// Apply brings a running engine up to date. A server that fails is no error.
func (s *Service) Apply(ctx context.Context, folder string, engine *claude.Engine) error {
	l, revision, fresh := s.linkTo(engine, folder)
	l.mu.Lock()
	defer l.mu.Unlock()
	at := s.scopeOf(folder)
	if l.revision != revision {
		if _, _, err := engine.ReloadPlugins(ctx); err != nil {
			return err
		}
	}
	if l.revision != revision || fresh && at.hidesSkills() {
		skills, err := engine.ReloadSkills(ctx)
		if err != nil {
			return err
		}
		if err := s.learnSkills(at, skills); err != nil {
			return err
		}
	}
	l.revision = revision
	return s.applyServers(ctx, at, l)
}

func (s *Service) linkTo(engine *claude.Engine, folder string) (l *link, revision int, fresh bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.links, func(other *claude.Engine, _ *link) bool { return ended(other) })
	l, known := s.links[engine]
	if !known {
		l = &link{engine: engine, folder: folder, servers: map[string]claude.MCPConfig{}}
		s.links[engine] = l
	}
	return l, s.revision, !known
}

func ended(engine *claude.Engine) bool {
	select {
	case <-engine.Done():
		return true
	default:
		return false
	}
}

// applyServers never uses mcp_toggle, which would write to ~/.claude.json.
func (s *Service) applyServers(ctx context.Context, at scope, l *link) error {
	s.mu.Lock()
	stalled := maps.Clone(s.stalled)
	s.mu.Unlock()
	wanted := map[string]claude.MCPConfig{}
	l.withheld = map[string]*fault.Error{}
	var locked error
	for _, ours := range s.servers(at) {
		if !ours.enabled || ours.untrusted {
			continue
		}
		var err error
		switch reason, isStalled := stalled[ours.Name]; {
		case l.engine.ManagedServers:
			err = ErrManaged
		case isStalled:
			err = ErrStalled.Wrap(errors.New(reason))
		case locked != nil && ours.hasSecrets():
			err = locked // one unanswered prompt is enough
		default:
			ours.Variables, err = s.vault.reveal(ctx, ours.storedServer)
		}
		if errors.Is(err, secret.ErrLocked) {
			locked = err
		}
		if err == nil {
			wanted[ours.Name], err = s.engineConfig(at, ours)
		}
		if err != nil {
			delete(wanted, ours.Name)
			l.withheld[ours.Name] = fault.From(err)
		}
	}
	if reflect.DeepEqual(wanted, l.servers) {
		return nil
	}
	changes, err := l.engine.SetMCPServers(ctx, wanted)
	if err != nil {
		return err
	}
	l.servers = wanted
	for name, reason := range changes.Errors {
		if changes.TimedOut(name) {
			s.mu.Lock()
			s.stalled[name] = reason
			s.mu.Unlock()
			l.withheld[name] = ErrStalled.Wrap(errors.New(reason))
		} else if !slices.Contains(changes.Added, name) { // refused outright, so no status will tell of it
			l.withheld[name] = ErrRefused.Wrap(errors.New(reason))
			delete(l.servers, name)
		}
	}
	statuses, err := l.engine.MCPServers(ctx)
	if err != nil {
		return err
	}
	return s.learnViews(statuses)
}

// ErrManaged means that the organisation allows only its own servers.
var ErrManaged = fault.New("extensions:managed")

// ErrRefused means that the engine would not take a server, as a managed policy can demand.
var ErrRefused = fault.New("extensions:refused")

func (c configured) hasSecrets() bool {
	return slices.ContainsFunc(c.Variables, func(v server.Variable) bool { return v.Secret })
}

func (s *Service) giveAnotherChance(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.stalled, name)
}
