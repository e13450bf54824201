package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"deskhand/backend/fault"
	"deskhand/backend/secret"
)

// Why a key was not saved.
var (
	ErrNameTaken = fault.New("account:nameTaken")
	// ErrKeyNeeded guards a saved key from being pointed at another server
	// by anyone who does not know it.
	ErrKeyNeeded = fault.New("account:keyNeededForAddress")
)

const maxNameRunes = 60

// Entry is a key as the user typed it.
type Entry struct {
	// Replaces names the key to change. With no Secret, it is only renamed.
	Replaces ID     `json:"replaces"`
	Name     string `json:"name"`
	Secret   string `json:"secret"`
	Address  string `json:"address"`
	// UntilQuit keeps the key in memory, for a computer whose keychain cannot be used.
	UntilQuit bool `json:"untilQuit"`
}

// Save checks a key with the API and keeps it. A new key becomes the one in use.
func (s *Service) Save(ctx context.Context, entry Entry) error {
	overview := s.Overview()
	old, replacing := overview.key(entry.Replaces)
	key := Key{ID: cmp.Or(old.ID, rand.Text()), UntilQuit: entry.UntilQuit}
	if key.UntilQuit && !old.UntilQuit {
		// The saved key stays for the day that the keychain opens again.
		key.ID, replacing = rand.Text(), false
	}
	var err error
	if key.Name, err = overview.name(entry); err != nil {
		return err
	}
	if key.Address, err = parseAddress(entry.Address); err != nil {
		return err
	}
	var value string
	switch renaming := replacing && clean(entry.Secret) == ""; {
	case renaming && key.Address != old.Address:
		return ErrKeyNeeded
	case renaming:
		key.UntilQuit = old.UntilQuit
	default:
		if value, err = s.admit(ctx, key, entry.Secret); err != nil {
			return err
		}
	}
	return s.change(func(saved *preferences) {
		if value != "" {
			s.secrets[key.ID] = value
		}
		s.untilQuit = slices.DeleteFunc(s.untilQuit, hasID(key.ID))
		switch i := slices.IndexFunc(saved.Keys, hasID(key.ID)); {
		case key.UntilQuit:
			s.untilQuit = append(s.untilQuit, key)
		case i >= 0:
			saved.Keys[i] = key
		default:
			saved.Keys = append(saved.Keys, key)
		}
		if !replacing || overview.Active == key.ID {
			s.activate(saved, key.ID, key.UntilQuit)
		}
	})
}

// admit checks a typed key and puts it in the keychain.
func (s *Service) admit(ctx context.Context, key Key, typed string) (string, error) {
	value, err := parseKey(typed)
	if err == nil {
		err = s.check(ctx, Credential{Key: value, BaseURL: key.Address})
	}
	if err == nil && !key.UntilQuit {
		err = secret.Set(ctx, secretName(key.ID), value)
	}
	return value, err
}

// name tidies an entry's name, or makes one up.
func (o Overview) name(entry Entry) (string, error) {
	taken := func(name string) bool {
		return slices.ContainsFunc(o.Keys, func(key Key) bool {
			return key.ID != entry.Replaces && strings.EqualFold(key.Name, name)
		})
	}
	runes := []rune(strings.Join(strings.Fields(entry.Name), " "))
	name := string(runes[:min(len(runes), maxNameRunes)])
	switch {
	case strings.Contains(name, keyPrefix):
		return "", ErrKeyAsName // names are written to a file
	case taken(name):
		return "", ErrNameTaken.With("name", name)
	case name != "":
		return name, nil
	}
	name = "Anthropic"
	for n := 2; taken(name); n++ {
		name = fmt.Sprint("Anthropic ", n)
	}
	return name, nil
}

// Remove forgets a key. If it was in use, none of the other keys takes its
// place unasked: they may bill someone else.
func (s *Service) Remove(ctx context.Context, id ID) error {
	if key, ok := s.Overview().key(id); ok && !key.UntilQuit {
		if err := secret.Delete(ctx, secretName(id)); err != nil {
			return err
		}
	}
	return s.change(func(saved *preferences) {
		saved.Keys = slices.DeleteFunc(saved.Keys, hasID(id))
		s.untilQuit = slices.DeleteFunc(s.untilQuit, hasID(id))
		delete(s.secrets, id)
	})
}

// RemoveAll forgets every key.
func (s *Service) RemoveAll(ctx context.Context) error {
	var errs []error
	for _, key := range s.Overview().Keys {
		errs = append(errs, s.Remove(ctx, key.ID))
	}
	return errors.Join(errs...)
}
