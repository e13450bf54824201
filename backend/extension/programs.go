package extension

import (
	"maps"
	"slices"

	"deskhand/backend/extension/plugin"
	"deskhand/backend/extension/server"
)

// Program is something that an enabled extension runs outside the sandbox.
type Program struct {
	Command  string
	IsServer bool
	// Folder is set if it runs only there.
	Folder string
}

// Programs lists them all, for the standing exceptions.
func (s *Service) Programs() []Program {
	all := s.programsIn(s.scopeOf(""))
	everywhere := slices.Clone(all)
	for _, folder := range slices.Sorted(maps.Keys(s.state.Get().Folders)) {
		for _, program := range s.programsIn(s.scopeOf(folder)) {
			if !slices.Contains(everywhere, program) {
				program.Folder = folder
				all = append(all, program)
			}
		}
	}
	return all
}

func (s *Service) programsIn(at scope) []Program {
	var programs []Program
	for _, ours := range s.servers(at) {
		if ours.enabled && ours.Transport == server.Stdio {
			programs = append(programs, Program{Command: ours.Target(), IsServer: true})
		}
	}
	// An imported skill can have hooks of its own, and our plugins hold those.
	_, dir := s.ownPlugin(at.folder)
	own, _ := plugin.Read(dir) // a broken skill shows in its own row
	sets := []plugin.Contents{own}
	for _, added := range s.enabledPlugins(at) {
		sets = append(sets, added.Contents)
	}
	for _, contents := range sets {
		for _, hook := range contents.Hooks {
			if hook.Outside {
				programs = append(programs, Program{Command: hook.Action})
			}
		}
		for _, command := range contents.Programs {
			programs = append(programs, Program{Command: command})
		}
	}
	return programs
}
