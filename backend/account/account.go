// Package account keeps API keys and knows which credential is in use. A key's
// name and address are in a settings file; the key itself rests only in the keychain.
package account

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"deskhand/backend/event"
	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/install"
	"deskhand/backend/secret"
	"deskhand/backend/settings"
)

// Why there is no credential to use.
var (
	ErrNoCredential = fault.New("account:noCredential")
	ErrKeyGone      = fault.New("account:keyGone")
	ErrWrongSource  = fault.New("account:wrongSource")
)

// ID names a credential: a key, or one of the two below.
type ID = string

// The credentials that are not keys of ours.
const (
	Environment ID = "environment"
	ClaudeCode  ID = "claudeCode"
)

// Key describes an API key, and never holds it.
type Key struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	// Address is empty for the usual API.
	Address   string `json:"address"`
	UntilQuit bool   `json:"untilQuit,omitzero"`
}

// Overview is what there is to choose from.
type Overview struct {
	Keys           []Key `json:"keys"`
	HasEnvironment bool  `json:"hasEnvironment"`
	// Active is empty, and InUse absent, if there is no credential.
	Active ID     `json:"active"`
	InUse  *InUse `json:"inUse,omitzero"`
}

type preferences struct {
	Keys   []Key `json:"keys"`
	Active ID    `json:"active"`
}

// Service is safe for concurrent use. It holds no lock while the keychain waits
// for the user, so only the calls that need a key wait with it.
type Service struct {
	host    host.Host
	install *install.Service
	publish event.Publisher
	file    *settings.File[preferences]

	mu sync.Mutex
	// secrets holds the keys that have been read or entered since launch.
	secrets   map[ID]string
	untilQuit []Key
	// activeUntilQuit, if set, stands in for the saved choice.
	activeUntilQuit ID
}

// Open reads the list of keys, and leaves the keychain alone.
func Open(h host.Host, install *install.Service, publish event.Publisher) (*Service, error) {
	file, err := settings.Open(h.DataDir, "account", preferences{})
	return &Service{host: h, install: install, publish: publish, file: file, secrets: map[ID]string{}}, err
}

// Overview never waits for the keychain.
func (s *Service) Overview() Overview {
	s.mu.Lock()
	defer s.mu.Unlock()
	saved := s.file.Get()
	o := Overview{Keys: slices.Concat(saved.Keys, s.untilQuit), HasEnvironment: s.environmentKey() != ""}
	for _, id := range []ID{s.activeUntilQuit, saved.Active, Environment} {
		if credential, ok := o.describe(id); ok {
			o.Active, o.InUse = id, &InUse{Source: credential.Source, Name: credential.Name}
			break
		}
	}
	return o
}

// describe returns a credential without its key.
func (o Overview) describe(id ID) (Credential, bool) {
	switch id {
	case ClaudeCode:
		return Credential{Source: SourceClaudeCode}, true
	case Environment:
		return Credential{Source: SourceEnvironment}, o.HasEnvironment
	}
	key, ok := o.key(id)
	credential := Credential{Source: SourceKeychain, Name: key.Name, BaseURL: key.Address}
	if key.UntilQuit {
		credential.Source = SourceUntilQuit
	}
	return credential, ok
}

func (o Overview) key(id ID) (Key, bool) {
	if i := slices.IndexFunc(o.Keys, hasID(id)); i >= 0 {
		return o.Keys[i], true
	}
	return Key{}, false
}

func hasID(id ID) func(Key) bool { return func(key Key) bool { return key.ID == id } }

func (s *Service) environmentKey() string { return clean(s.host.Getenv(host.KeyVariable)) }

// Credential returns the one in use. Only the first call for a saved key reads the keychain.
func (s *Service) Credential(ctx context.Context) (Credential, error) {
	return s.credential(ctx, s.Overview().Active)
}

func (s *Service) credential(ctx context.Context, id ID) (Credential, error) {
	credential, ok := s.Overview().describe(id)
	if !ok {
		return Credential{}, ErrNoCredential
	}
	s.mu.Lock()
	credential.Key = s.secrets[id]
	s.mu.Unlock()
	switch {
	case id == Environment:
		credential.Key = s.environmentKey()
	case credential.Source == SourceKeychain && credential.Key == "":
		key, err := secret.Get(ctx, secretName(id))
		if errors.Is(err, secret.ErrNotFound) {
			err = ErrKeyGone.With("name", credential.Name)
		}
		if err != nil {
			return Credential{}, err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.secrets[id] = cmp.Or(s.secrets[id], key) // it may have been replaced meanwhile
		credential.Key = s.secrets[id]
	}
	return credential, nil
}

func secretName(id ID) string { return "api-key-" + id }

// Use switches every chat to a credential, from its next turn on.
func (s *Service) Use(id ID) error {
	credential, ok := s.Overview().describe(id)
	if !ok {
		return ErrNoCredential
	}
	return s.change(func(saved *preferences) { s.activate(saved, id, credential.Source == SourceUntilQuit) })
}

func (s *Service) activate(saved *preferences, id ID, untilQuit bool) {
	if untilQuit {
		s.activeUntilQuit = id
	} else {
		s.activeUntilQuit, saved.Active = "", id
	}
}

// change runs edit under the lock, saves and announces.
func (s *Service) change(edit func(saved *preferences)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.publish(Changed{})
	return s.file.Update(edit)
}
