package extension

import (
	"strings"
	"sync"

	"deskhand/backend/extension/server"
)

// state is what is saved beside the skills, agents and plugins themselves.
type state struct {
	Servers []storedServer `json:"servers"`
	// Plugins maps each added plugin to its folder.
	Plugins map[string]string `json:"plugins"`
	// Folders holds what has been switched on or off in each folder.
	Folders map[string]map[Switch]bool `json:"folders"`
	// Reported are the skills that only an engine knows of. The filter names
	// what to keep, so it needs them all.
	Reported map[string]bool `json:"reported"`
	// Views are the tools last known to have a view, so that an old chat can
	// offer it without starting an engine.
	Views map[string]bool `json:"views"`
}

type storedServer struct {
	server.Config
	// ID names the server's secrets in the keychain.
	ID     string `json:"id"`
	Origin Origin `json:"origin"`
}

// Switch names something that can be switched on and off.
type Switch string

const skillSwitches = "skill/"

func skillSwitch(name string) Switch  { return Switch(skillSwitches + name) }
func serverSwitch(name string) Switch { return Switch("server/" + name) }
func pluginSwitch(name string) Switch { return Switch("plugin/" + name) }

// SetEnabled switches an entry on or off in folder. Doing so for every folder
// also ends the exceptions made for single ones.
func (s *Service) SetEnabled(folder string, which Switch, enabled bool) error {
	return s.edit(func() error {
		return s.state.Update(func(st *state) {
			if folder == "" {
				st.forget(which)
			}
			st.set(folder, which, enabled)
		})
	})
}

func (st *state) set(folder string, which Switch, enabled bool) {
	st.note(folder)
	st.Folders[folder][which] = enabled
}

// note records that folder has something of its own.
func (st *state) note(folder string) {
	if st.Folders[folder] == nil {
		st.Folders[folder] = map[Switch]bool{}
	}
}

func (st *state) forget(which Switch) {
	for _, switches := range st.Folders {
		delete(switches, which)
	}
}

func (st *state) rename(from, to Switch) {
	for _, switches := range st.Folders {
		if enabled, ok := switches[from]; ok {
			delete(switches, from)
			switches[to] = enabled
		}
	}
}

// scope is the state as it applies in one folder.
type scope struct {
	state
	folder string
	// trusted walks the folder, so it is asked only when it matters.
	trusted func() bool
}

func (s *Service) scopeOf(folder string) scope {
	return scope{state: s.state.Get(), folder: folder, trusted: sync.OnceValue(func() bool {
		return folder != "" && s.guard.Trusted(folder)
	})}
}

// covers reports whether an entry made for folder applies here.
func (at scope) covers(folder string) bool { return folder == "" || folder == at.folder }

// reach lists the folders whose entries apply here.
func (at scope) reach() []string {
	if at.folder == "" {
		return []string{""}
	}
	return []string{"", at.folder}
}

// enabled is true of anything but a plugin until it is switched off.
func (at scope) enabled(which Switch) bool {
	for _, folder := range []string{at.folder, ""} {
		if enabled, ok := at.Folders[folder][which]; ok {
			return enabled
		}
	}
	return !strings.HasPrefix(string(which), string(pluginSwitch("")))
}
