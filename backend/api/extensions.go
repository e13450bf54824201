package api

import (
	"context"

	"deskhand/backend/claude"
	"deskhand/backend/desktop"
	"deskhand/backend/extension"
	"deskhand/backend/extension/agent"
	"deskhand/backend/extension/skill"
	"deskhand/backend/history"
)

// Extensions serves the Extensions screen, and the parts of a chat that belong
// to skills and MCP servers. An empty folder means every folder.
type Extensions struct {
	Service *extension.Service
	Desktop desktop.Shell
	// WithEngine lends a chat's engine, starting it if need be.
	WithEngine func(context.Context, history.ChatID, func(*claude.Engine) error) error
}

// List returns at once, with whatever engines have reported so far.
func (s *Extensions) List(_ context.Context, folder string) (extension.Overview, error) {
	return s.Service.List(folder), nil
}

// Watch keeps an engine reporting on folder for the next half minute.
func (s *Extensions) Watch(_ context.Context, folder string) error {
	s.Service.Watch(folder)
	return nil
}

// SetEnabled switches a skill, server or plugin on or off.
func (s *Extensions) SetEnabled(_ context.Context, folder string, which extension.Switch, enabled bool) error {
	return s.Service.SetEnabled(folder, which, enabled)
}

// LoadSkill reads a skill into the form.
func (s *Extensions) LoadSkill(_ context.Context, folder, path string) (skill.Form, error) {
	return s.Service.LoadSkill(folder, path)
}

// SaveSkill creates a skill or, given its path, changes one.
func (s *Extensions) SaveSkill(_ context.Context, folder, path string, form skill.Form) error {
	return s.Service.SaveSkill(folder, path, form)
}

// RemoveSkill deletes a skill that was made or imported here.
func (s *Extensions) RemoveSkill(_ context.Context, folder, path string) error {
	return s.Service.RemoveSkill(folder, path)
}

// RevealSkill shows a skill's file in the file manager.
func (s *Extensions) RevealSkill(_ context.Context, folder, path string) error {
	file, err := s.Service.SkillFile(folder, path)
	if err != nil {
		return err
	}
	return s.Desktop.Reveal(file)
}

// DraftSkill has Claude write a skill from a chat. Nothing is saved.
func (s *Extensions) DraftSkill(ctx context.Context, id history.ChatID) (form skill.Form, err error) {
	err = s.WithEngine(ctx, id, func(engine *claude.Engine) error {
		form, err = extension.DraftSkill(ctx, engine)
		return err
	})
	return form, err
}

// ReviewSkills lists the skills in a folder, a zip or a SKILL.md.
func (s *Extensions) ReviewSkills(_ context.Context, source string) ([]skill.Arrival, error) {
	return s.Service.ReviewSkills(source)
}

// InstallSkills adds the skills last reviewed.
func (s *Extensions) InstallSkills(_ context.Context, folder string) error {
	return s.Service.InstallSkills(folder)
}

// ReviewPlugin lists what the plugin in a folder or a zip holds.
func (s *Extensions) ReviewPlugin(_ context.Context, source string) (extension.Plugin, error) {
	return s.Service.ReviewPlugin(source)
}

// InstallPlugin adds and enables the plugin last reviewed.
func (s *Extensions) InstallPlugin(_ context.Context, folder string) error {
	return s.Service.InstallPlugin(folder)
}

// RemovePlugin deletes Deskhand's copy of a plugin.
func (s *Extensions) RemovePlugin(_ context.Context, name string) error {
	return s.Service.RemovePlugin(name)
}

// SaveAgent creates an agent or, given the name it had, changes one.
func (s *Extensions) SaveAgent(_ context.Context, folder, was string, form agent.Form) error {
	return s.Service.SaveAgent(folder, was, form)
}

// RemoveAgent deletes an agent that was made here.
func (s *Extensions) RemoveAgent(_ context.Context, folder, name string) error {
	return s.Service.RemoveAgent(folder, name)
}

// ParseServers fills in a form for each server in pasted text.
func (s *Extensions) ParseServers(_ context.Context, text string) ([]extension.ServerForm, error) {
	return extension.ParseServers(text)
}

// SaveServer adds or changes a server, and starts it.
func (s *Extensions) SaveServer(ctx context.Context, folder string, form extension.ServerForm) error {
	return s.Service.SaveServer(ctx, folder, form)
}

// AcceptOffer copies a server from another program's configuration, and starts it.
func (s *Extensions) AcceptOffer(ctx context.Context, folder, id, name string) error {
	return s.Service.AcceptOffer(ctx, folder, id, name)
}

// RemoveServer deletes a server and its secrets.
func (s *Extensions) RemoveServer(ctx context.Context, id string) error {
	return s.Service.RemoveServer(ctx, id)
}

// Reconnect connects to a server again, in every chat.
func (s *Extensions) Reconnect(ctx context.Context, folder, server string) error {
	return s.Service.Reconnect(ctx, folder, server)
}

// SignIn opens a server's sign-in page in the browser.
func (s *Extensions) SignIn(ctx context.Context, folder, server string) error {
	address, err := s.Service.SignIn(ctx, folder, server)
	if address == "" {
		return err
	}
	return (&Shell{Desktop: s.Desktop}).OpenLink(ctx, address)
}

// AllowTool lets a server's tool run without asking, or ends that.
func (s *Extensions) AllowTool(_ context.Context, server, tool string, allowed bool) error {
	return s.Service.AllowTool(server, tool, allowed)
}

// HasView reports whether a tool's server can draw its result.
func (s *Extensions) HasView(_ context.Context, tool string) (bool, error) {
	return s.Service.HasView(tool), nil
}

// ReadView returns the HTML of a tool's view.
func (s *Extensions) ReadView(ctx context.Context, id history.ChatID, tool string) (html string, err error) {
	err = s.WithEngine(ctx, id, func(engine *claude.Engine) error {
		html, err = extension.ReadView(ctx, engine, tool)
		return err
	})
	return html, err
}

// CallFromView makes a call for the view of tool, once the user has approved it.
// Its arguments and result are JSON.
func (s *Extensions) CallFromView(ctx context.Context, id history.ChatID, tool, name, arguments string) (result string, err error) {
	err = s.WithEngine(ctx, id, func(engine *claude.Engine) error {
		result, err = extension.CallFromView(ctx, engine, tool, name, arguments)
		return err
	})
	return result, err
}
