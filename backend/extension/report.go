package extension

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
)

// report is what engines last said about a folder. It is replaced, never changed.
type report struct {
	skills map[string]claude.Skill
	// discovered maps the skills that only a chat has come across to its folder.
	discovered map[string]string
	listing    claude.SkillListing
	agents     []claude.Agent
	plugins    []claude.Plugin
	servers    map[serverKey]claude.MCPStatus
	withheld   map[string]*fault.Error
	problem    *fault.Error
}

type serverKey struct{ source, name string }

func (s *Service) report(folder string) report {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watch == nil || s.watch.folder != folder {
		return report{}
	}
	return s.watch.report
}

// setReport announces a report that differs from the last.
func (s *Service) setReport(w *watch, next report) {
	s.mu.Lock()
	same := reflect.DeepEqual(w.report, next)
	w.report = next
	s.mu.Unlock()
	if !same {
		s.publish(Changed{})
	}
}

// survey asks for everything but the servers, which may take long to connect.
func (s *Service) survey(ctx context.Context, w *watch, engine *claude.Engine) error {
	next := s.report(w.folder)
	var err error
	if next.plugins, next.agents, err = engine.ReloadPlugins(ctx); err != nil {
		return err
	}
	skills, err := engine.ReloadSkills(ctx)
	if err != nil {
		return err
	}
	if next.listing, err = engine.SkillListing(ctx); err != nil {
		return err
	}
	next.skills, next.discovered = map[string]claude.Skill{}, map[string]string{}
	for _, found := range skills {
		next.skills[found.Name] = found
	}
	for _, chat := range s.chatLinks(w.folder, engine) {
		if chat.folder != w.folder {
			continue
		}
		for _, found := range ask(ctx, chat.engine.AddedSkills) {
			if _, known := next.skills[found.Name]; !known && found.Source == string(SourceProject) {
				next.skills[found.Name], next.discovered[found.Name] = found, chat.folder
				skills = append(skills, found)
			}
		}
	}
	// Learnt before they are shown, or switching one off would hide the rest.
	if err := s.learnSkills(s.scopeOf(w.folder), skills); err != nil {
		return err
	}
	s.setReport(w, next)
	return nil
}

// poll asks for the servers' status. Each chat runs its own copy of a server, and
// one that has failed in any of them shows as failed.
func (s *Service) poll(ctx context.Context, w *watch, engine *claude.Engine) error {
	statuses, err := engine.MCPServers(ctx)
	if err != nil {
		return err
	}
	next := s.report(w.folder)
	next.servers = map[serverKey]claude.MCPStatus{}
	for _, status := range statuses {
		next.servers[serverKey{status.Source, status.Name}] = status
	}
	for _, chat := range s.chatLinks(w.folder, engine) {
		for _, theirs := range ask(ctx, chat.engine.MCPServers) {
			key := serverKey{theirs.Source, theirs.Name}
			if Status(next.servers[key].Status) != StatusConnected {
				continue
			}
			if Status(theirs.Status) == StatusNeedsAuth { // signed in since the chat connected
				s.reconnectQuietly(ctx, chat.engine, theirs.Name)
			} else if Status(theirs.Status) == StatusFailed {
				next.servers[key] = theirs
			}
		}
	}
	l, _, _ := s.linkTo(engine, w.folder)
	l.mu.Lock()
	next.withheld = l.withheld
	l.mu.Unlock()
	s.setReport(w, next)
	return s.learnViews(statuses)
}

// chatLinks lists the running engines that a watch of folder speaks for.
func (s *Service) chatLinks(folder string, except *claude.Engine) []*link {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(s.links)), func(l *link) bool {
		return l.engine == except || ended(l.engine) || folder != "" && l.folder != folder
	})
}

// ask puts a question to a chat's engine, and goes without if that is busy or gone.
func ask[T any](ctx context.Context, question func(context.Context) ([]T, error)) []T {
	ctx, cancel := context.WithTimeout(ctx, chatPatience)
	defer cancel()
	answer, _ := question(ctx)
	return answer
}
