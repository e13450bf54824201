package extension

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"deskhand/backend/extension/server"
	"deskhand/backend/extension/skill"
)

// ServerForm is what the user fills in.
type ServerForm struct {
	// ID is empty for a new server.
	ID        string           `json:"id"`
	Name      string           `json:"name"`
	Transport server.Transport `json:"transport"`
	// Target is the command line or the address.
	Target    string            `json:"target"`
	Variables []server.Variable `json:"variables"`
}

func formOf(id string, config server.Config) ServerForm {
	return ServerForm{ID: id, Name: config.Name, Transport: config.Transport, Target: config.Target(), Variables: config.Variables}
}

// ParseServers fills in a form for each server in pasted text.
func ParseServers(text string) ([]ServerForm, error) {
	configs, err := server.Parse(text)
	forms := make([]ServerForm, len(configs))
	for i, config := range configs {
		forms[i] = formOf("", config)
	}
	return forms, err
}

// SaveServer adds a server for folder, or changes the one that the form names.
// The server starts at once: the form is where the user sees its command.
func (s *Service) SaveServer(ctx context.Context, folder string, form ServerForm) error {
	config := server.Config{Name: form.Name, Transport: form.Transport, URL: form.Target, Variables: form.Variables}
	if form.Transport == server.Stdio && !config.SetCommandLine(form.Target) {
		return server.ErrOpenQuote
	}
	return s.saveServer(ctx, form.ID, config, Origin{Source: SourceDeskhand, Folder: folder})
}

func (s *Service) saveServer(ctx context.Context, id string, config server.Config, origin Origin) error {
	config, err := config.Tidy()
	if err != nil {
		return err
	}
	return s.editOnTrial(func() error {
		all := s.state.Get().Servers
		was := storedServer{ID: rand.Text(), Origin: origin}
		i := slices.IndexFunc(all, func(other storedServer) bool { return other.ID == id })
		if i >= 0 {
			was = all[i]
		} else if id != "" {
			return ErrGone
		}
		// Names are unique over all folders, since a standing exception goes by name.
		if slices.ContainsFunc(all, func(other storedServer) bool { return other.ID != id && other.Name == config.Name }) {
			return skill.ErrNameTaken.With("name", config.Name)
		}
		if config.Variables, err = s.vault.conceal(ctx, was, config.Variables); err != nil {
			return err
		}
		if was.Name != config.Name || was.Target() != config.Target() {
			if err := errors.Join(s.guard.ForgetServer(was.Name), s.guard.ForgetServer(config.Name)); err != nil {
				return err
			}
		}
		err := s.state.Update(func(st *state) {
			saved := storedServer{Config: config, ID: was.ID, Origin: was.Origin}
			if i >= 0 {
				st.Servers[i] = saved
				st.rename(serverSwitch(was.Name), serverSwitch(saved.Name))
			} else {
				st.Servers = append(st.Servers, saved)
				st.note(origin.Folder)
			}
		})
		if err != nil {
			return err
		}
		s.giveAnotherChance(config.Name)
		return s.vault.discard(ctx, was, config.Variables)
	})
}

// RemoveServer deletes a server, its secrets and its standing exceptions.
func (s *Service) RemoveServer(ctx context.Context, id string) error {
	return s.edit(func() error {
		all := s.state.Get().Servers
		i := slices.IndexFunc(all, func(stored storedServer) bool { return stored.ID == id })
		if i < 0 {
			return ErrGone
		}
		if err := errors.Join(s.vault.discard(ctx, all[i], nil), s.guard.ForgetServer(all[i].Name)); err != nil {
			return err
		}
		return s.state.Update(func(st *state) {
			st.Servers = slices.Delete(st.Servers, i, i+1)
			st.forget(serverSwitch(all[i].Name))
		})
	})
}
