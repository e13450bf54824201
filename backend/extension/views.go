package extension

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
)

// Why a view cannot be drawn, or its call made.
var (
	ErrNoView       = fault.New("extensions:noView")
	ErrClosedToView = fault.New("extensions:closedToView")
)

// HasView reports whether a tool, named as the model calls it, has a view.
func (s *Service) HasView(tool string) bool { return s.state.Get().Views[tool] }

func (s *Service) learnViews(statuses []claude.MCPStatus) error {
	known := s.state.Get().Views
	views := maps.Clone(known)
	for _, status := range statuses {
		for _, tool := range status.Tools {
			name := claude.MCPToolName(status.Name, tool.Name)
			if delete(views, name); tool.ViewURI() != "" {
				views[name] = true
			}
		}
	}
	if maps.Equal(views, known) {
		return nil
	}
	return s.state.Update(func(st *state) { st.Views = views })
}

// viewOwner returns the server and the resource of a tool's view.
func viewOwner(ctx context.Context, engine *claude.Engine, tool string) (claude.MCPStatus, string, error) {
	statuses, err := engine.MCPServers(ctx)
	if err != nil {
		return claude.MCPStatus{}, "", err
	}
	for _, status := range statuses {
		for _, candidate := range status.Tools {
			if claude.MCPToolName(status.Name, candidate.Name) == tool && candidate.ViewURI() != "" {
				return status, candidate.ViewURI(), nil
			}
		}
	}
	return claude.MCPStatus{}, "", ErrNoView
}

// ReadView returns the HTML of a tool's view. It is a stranger's code, and
// belongs only in the frame of package view.
func ReadView(ctx context.Context, engine *claude.Engine, tool string) (string, error) {
	owner, uri, err := viewOwner(ctx, engine, tool)
	if err != nil {
		return "", err
	}
	contents, err := engine.ReadMCPResource(ctx, owner.Name, uri)
	if err != nil || len(contents) == 0 {
		return "", ErrNoView.Wrap(err)
	}
	return cmp.Or(contents[0].Text, string(contents[0].Blob)), nil
}

// CallFromView makes a call for the view of tool, and returns the result as JSON.
// It reaches only that view's own server, and goes through approvals.
func CallFromView(ctx context.Context, engine *claude.Engine, tool, name, arguments string) (string, error) {
	owner, _, err := viewOwner(ctx, engine, tool)
	if err != nil {
		return "", err
	}
	input := jsontext.Value(arguments)
	open := slices.ContainsFunc(owner.Tools, func(t claude.MCPTool) bool { return t.Name == name && t.OpenToViews() })
	if !open || !input.IsValid() || input.Kind() != '{' {
		return "", ErrClosedToView.With("name", name)
	}
	result, err := engine.CallMCP(ctx, claude.MCPToolName(owner.Name, name), input)
	return string(result), err
}
