package extension

import (
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
)

// ErrHiddenTwin is why a skill that is on is hidden all the same.
var ErrHiddenTwin = fault.New("extensions:hiddenTwin")

// hiddenSkills maps each name that must stay out of the filter to the switched-off
// skill behind that. To the engine "pdf" also matches "docs:pdf", so while that
// is off, a skill that is called plain "pdf" has to be hidden with it.
func (at scope) hiddenSkills() map[string]string {
	hidden := map[string]string{}
	for _, folder := range at.reach() {
		for which := range at.Folders[folder] {
			if name, isSkill := strings.CutPrefix(string(which), skillSwitches); isSkill && !at.enabled(which) {
				hidden[name], hidden[withoutPrefix(name)] = name, name
			}
		}
	}
	return hidden
}

func (at scope) hidesSkills() bool { return len(at.hiddenSkills()) > 0 }

// skillFilter returns the skills to keep, or nil while none is switched off.
func (s *Service) skillFilter(at scope) []string {
	hidden := at.hiddenSkills()
	if len(hidden) == 0 {
		return nil
	}
	names := s.skillNames(at)
	maps.Copy(names, at.Reported)
	keep := make([]string, 0, len(names))
	for name := range names {
		if hidden[name] == "" {
			keep = append(keep, name)
		}
	}
	slices.Sort(keep)
	return keep
}

// skillNames lists what may be a skill here. It is on the way to every turn, so it
// opens no skill and does not ask about trust: a name too many matches nothing.
func (s *Service) skillNames(at scope) map[string]bool {
	at.trusted = func() bool { return at.folder != "" }
	names := map[string]bool{}
	for _, shelf := range s.shelves(at) {
		entries, _ := os.ReadDir(filepath.Join(shelf.dir, "skills")) // most shelves do not exist
		for _, entry := range entries {
			if !entry.Type().IsRegular() {
				names[shelf.prefix+entry.Name()] = true
			}
		}
	}
	for _, added := range s.enabledPlugins(at) {
		for _, part := range added.Contents.Skills {
			names[added.Name+":"+part.Name] = true
		}
	}
	return names
}

// learnSkills remembers the skills that only an engine could tell us of, and
// has the filter widened to them.
func (s *Service) learnSkills(at scope, reported []claude.Skill) error {
	onDisk := s.skillNames(at)
	fresh := map[string]bool{}
	for _, found := range reported {
		if !onDisk[found.Name] && !at.Reported[found.Name] && !at.isStale(found.Name) {
			fresh[found.Name] = true
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	err := s.state.Update(func(st *state) { maps.Copy(st.Reported, fresh) })
	if err == nil && at.hidesSkills() {
		s.Engines.Refresh()
	}
	return err
}

// Recheck takes up, in the background, a change of trust or the skills that a turn
// has come across: the screen lists those, and a filter must not go on hiding them.
func (s *Service) Recheck() {
	chats := s.chatLinks("", nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watch.nudge()
	for _, chat := range chats {
		if s.ctx.Err() != nil || !s.scopeOf(chat.folder).hidesSkills() {
			continue
		}
		s.workers.Go(func() {
			if err := s.learnSkills(s.scopeOf(chat.folder), ask(s.ctx, chat.engine.AddedSkills)); err != nil {
				slog.Warn("remember discovered skills", "error", err)
			}
		})
	}
}
