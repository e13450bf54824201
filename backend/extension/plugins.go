package extension

import (
	"errors"
	"maps"
	"os"
	"slices"

	"deskhand/backend/extension/plugin"
	"deskhand/backend/extension/server"
	"deskhand/backend/fault"
	"deskhand/backend/fspath"
)

// Plugin is a row of the list of plugins.
type Plugin struct {
	Name     string          `json:"name"`
	Origin   Origin          `json:"origin"`
	Contents plugin.Contents `json:"contents"`
	Servers  []PluginServer  `json:"servers"`
	// Switch is empty for a plugin that Claude Code manages.
	Switch  Switch       `json:"switch,omitzero"`
	Enabled bool         `json:"enabled"`
	Problem *fault.Error `json:"problem,omitzero"`

	dir string
}

// PluginServer is a server that a plugin brings.
type PluginServer struct {
	Name      string           `json:"name"`
	Transport server.Transport `json:"transport"`
	Target    string           `json:"target"`
}

func describePlugin(name, dir string, origin Origin) Plugin {
	contents, err := plugin.Read(dir)
	row := Plugin{Name: name, Origin: origin, Contents: contents, Problem: fault.From(err), dir: dir}
	for _, config := range contents.Servers {
		row.Servers = append(row.Servers, PluginServer{config.Name, config.Transport, config.Target()})
	}
	return row
}

func (p Plugin) partOrigin() Origin {
	return Origin{Source: SourcePlugin, Plugin: p.Name, Folder: p.Origin.Folder}
}

// addedPlugin reads our copy of a plugin once: it changes only by being replaced.
func (s *Service) addedPlugin(name string) Plugin {
	cached, _ := s.plugins.Load(name)
	row, ok := cached.(Plugin)
	if !ok {
		row = describePlugin(name, s.pluginDir(name), Origin{})
		s.plugins.Store(name, row)
	}
	return row
}

// addedPlugins lists the plugins that the user added for this scope.
func (s *Service) addedPlugins(at scope) []Plugin {
	var plugins []Plugin
	for _, name := range slices.Sorted(maps.Keys(at.Plugins)) {
		if folder := at.Plugins[name]; at.covers(folder) {
			row := s.addedPlugin(name)
			row.Origin, row.Switch = Origin{Source: SourceDeskhand, Folder: folder}, pluginSwitch(name)
			row.Enabled = at.enabled(row.Switch) && row.Problem == nil
			plugins = append(plugins, row)
		}
	}
	return plugins
}

func (s *Service) enabledPlugins(at scope) []Plugin {
	return slices.DeleteFunc(s.addedPlugins(at), func(row Plugin) bool { return !row.Enabled })
}

func (s *Service) listPlugins(at scope, report report) []Plugin {
	return append(s.addedPlugins(at), s.installedPlugins(report)...)
}

// installedPlugins lists those that the engine loads from Claude Code's settings.
func (s *Service) installedPlugins(report report) []Plugin {
	var plugins []Plugin
	for _, loaded := range report.plugins {
		if !fspath.Within(loaded.Path, Dir(s.host.DataDir)) {
			row := describePlugin(loaded.Name, loaded.Path, Origin{Source: SourceUser})
			row.Enabled = true
			plugins = append(plugins, row)
		}
	}
	return plugins
}

// RemovePlugin deletes our copy of a plugin.
func (s *Service) RemovePlugin(name string) error {
	return s.edit(func() error {
		if _, added := s.state.Get().Plugins[name]; !added {
			return ErrGone
		}
		var errs []error
		servers := s.addedPlugin(name).Servers
		for _, brought := range servers {
			errs = append(errs, s.guard.ForgetServer(pluginServerName(name, brought.Name)))
		}
		errs = append(errs, s.state.Update(func(st *state) {
			delete(st.Plugins, name)
			st.forget(pluginSwitch(name))
			for _, brought := range servers {
				st.forget(serverSwitch(pluginServerName(name, brought.Name)))
			}
		}))
		return errors.Join(append(errs, os.RemoveAll(s.pluginDir(name)))...)
	})
}

// pluginServerName is the engine's own form, which the plugin's skills rely on.
func pluginServerName(plugin, server string) string { return "plugin:" + plugin + ":" + server }
