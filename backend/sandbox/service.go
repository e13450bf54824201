// Package sandbox decides the bounds of a chat: which paths and hosts it can
// reach, whose settings count, and how the engine is launched to keep to them.
package sandbox

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"deskhand/backend/event"
	"deskhand/backend/fspath"
	"deskhand/backend/host"
	"deskhand/backend/settings"
)

// Changed reports that sandbox settings or folder trust have changed.
type Changed struct{}

// EventName implements event.Event.
func (Changed) EventName() string { return "sandbox.changed" }

// Service keeps the user's sandbox settings and decisions about trust.
// It is safe for concurrent use.
type Service struct {
	host    host.Host
	publish event.Publisher
	file    *settings.File[stored]
	places  places
	// managedDir holds the policy of the computer's administrator.
	managedDir string
	// started is set once bubblewrap has been seen to work.
	started atomic.Bool
	// sealed is set once the scripts of seal.go are on disk.
	sealed   atomic.Bool
	listings listings
	visits   visits

	mu           sync.Mutex
	surveys      map[string]survey
	contributors []func() []Exception
}

type stored struct {
	Rules   Rules               `json:"rules"`
	Folders map[string]Rules    `json:"folders"`
	Trust   map[string]decision `json:"trust"`
	Tools   []Grant             `json:"tools"`
}

// Open reads the saved settings.
func Open(h host.Host, publish event.Publisher) (*Service, error) {
	file, err := settings.Open(h.DataDir, "sandbox", stored{})
	if err != nil {
		return nil, err
	}
	s := &Service{
		host: h, publish: publish, file: file, places: defaultPlaces(h),
		managedDir: managedDir(), surveys: map[string]survey{},
	}
	if err := os.MkdirAll(s.places.tools, 0o700); err != nil {
		return nil, fmt.Errorf("create the tools folder: %w", err)
	}
	return s, nil
}

func (s *Service) update(change func(*stored)) error {
	if err := s.file.Update(change); err != nil {
		return err
	}
	s.publish(Changed{})
	return nil
}

// SetRules replaces the rules of a folder or, if folder is "", of every chat.
func (s *Service) SetRules(folder string, rules Rules) error {
	rules, err := rules.tidy(s.host.Home, folder)
	if err != nil {
		return err
	}
	return s.changeRules(folder, func(r *Rules) { *r = rules })
}

// AddRules adds to the rules of a folder or, if folder is "", of every chat.
func (s *Service) AddRules(folder string, more Rules) error {
	more, err := more.tidy(s.host.Home, folder)
	if err != nil {
		return err
	}
	return s.changeRules(folder, func(r *Rules) { *r = r.plus(more) })
}

func (s *Service) changeRules(folder string, change func(*Rules)) error {
	return s.update(func(all *stored) {
		if folder == "" {
			change(&all.Rules)
			return
		}
		folder = fspath.Resolve(folder)
		rules := all.Folders[folder]
		change(&rules)
		all.Folders[folder] = rules
	})
}

// Grant lets one tool of one MCP server run without a card.
type Grant struct {
	Source string `json:"source"`
	Server string `json:"server"`
	// Tool is the engine's whole name for it, "mcp__server__tool".
	Tool string `json:"tool"`
}

// AllowedTools returns every grant.
func (s *Service) AllowedTools() []Grant { return slices.Clone(s.file.Get().Tools) }

// AllowTool adds a grant. A repeat changes nothing.
func (s *Service) AllowTool(grant Grant) error {
	return s.update(func(all *stored) {
		if !slices.Contains(all.Tools, grant) {
			all.Tools = append(all.Tools, grant)
		}
	})
}

// ForgetTool removes a grant.
func (s *Service) ForgetTool(grant Grant) error {
	return s.forgetTools(func(g Grant) bool { return g == grant })
}

// ForgetServer removes the grants of every server with that name.
func (s *Service) ForgetServer(name string) error {
	return s.forgetTools(func(g Grant) bool { return g.Server == name })
}

func (s *Service) forgetTools(match func(Grant) bool) error {
	return s.update(func(all *stored) { all.Tools = slices.DeleteFunc(all.Tools, match) })
}
