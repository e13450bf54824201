package extension

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/extension/agent"
	"deskhand/backend/fault"
)

// Agent is a row of the list of agents.
type Agent struct {
	// Name is the one that the model calls it by; Title lacks the prefix.
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Model       string `json:"model,omitzero"`
	Origin      Origin `json:"origin"`
	// Form is set for an agent that was made here, and can be changed.
	Form    *agent.Form  `json:"form,omitzero"`
	Problem *fault.Error `json:"problem,omitzero"`
}

func (s *Service) listAgents(at scope, report report) []Agent {
	var agents []Agent
	for _, shelf := range s.shelves(at) {
		for _, info := range agent.Scan(filepath.Join(shelf.dir, "agents")) {
			row := Agent{Name: shelf.prefix + info.Name, Title: info.Name, Description: info.Description, Model: info.Model, Origin: shelf.origin}
			if info.Problem != nil {
				row.Problem = fault.From(info.Problem).With("file", filepath.Base(info.Path))
			}
			if shelf.origin.Source == SourceDeskhand {
				row.Form = &info.Form
			}
			agents = append(agents, row)
		}
	}
	for _, found := range report.agents {
		if at.isStale(found.Name) || slices.ContainsFunc(agents, func(row Agent) bool { return row.Name == found.Name }) {
			continue
		}
		row := Agent{Name: found.Name, Title: withoutPrefix(found.Name), Description: found.Description, Origin: Origin{Source: SourceBuiltin}}
		if name, _, ok := strings.Cut(found.Name, ":"); ok {
			row.Origin = Origin{Source: SourcePlugin, Plugin: name}
		}
		if found.Model != agent.Inherit {
			row.Model = found.Model
		}
		agents = append(agents, row)
	}
	return agents
}

// SaveAgent creates an agent for folder or, given the name it had, changes one.
func (s *Service) SaveAgent(folder, was string, form agent.Form) error {
	return s.edit(func() error {
		dir, err := s.makeOwnPlugin(folder)
		if err != nil {
			return err
		}
		if was != filepath.Base(was) && was != "" {
			return ErrGone
		}
		return agent.Save(filepath.Join(dir, "agents"), was, form)
	})
}

// RemoveAgent deletes an agent that was made for folder.
func (s *Service) RemoveAgent(folder, name string) error {
	return s.edit(func() error {
		if name != filepath.Base(name) {
			return ErrGone
		}
		_, dir := s.ownPlugin(folder)
		return os.Remove(agent.Path(filepath.Join(dir, "agents"), name))
	})
}
