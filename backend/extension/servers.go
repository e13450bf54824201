package extension

import (
	"slices"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/extension/server"
	"deskhand/backend/fault"
)

// Status is the state of a server's connection.
type Status string

// The states, in the engine's words.
const (
	StatusConnected Status = "connected"
	StatusFailed    Status = "failed"
	StatusNeedsAuth Status = "needs-auth"
	StatusPending   Status = "pending"
	StatusDisabled  Status = "disabled"
)

// Server is a row of the list of MCP servers.
type Server struct {
	Name      string           `json:"name"`
	Title     string           `json:"title"`
	Origin    Origin           `json:"origin"`
	Transport server.Transport `json:"transport,omitzero"`
	// Target is its command line or address.
	Target string `json:"target,omitzero"`
	// Switch is empty for a server that we did not configure.
	Switch  Switch `json:"switch,omitzero"`
	Enabled bool   `json:"enabled"`
	// Form is set for a server that can be changed and removed.
	Form   *ServerForm `json:"form,omitzero"`
	Status Status      `json:"status"`
	// Error is the engine's or the server's own wording; Problem is ours.
	Error   string       `json:"error,omitzero"`
	Problem *fault.Error `json:"problem,omitzero"`
	Tools   []Tool       `json:"tools"`
}

// Tool is one of a server's tools. Its marks are the server's own claims.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
	ReadOnly    bool   `json:"readOnly,omitzero"`
	Destructive bool   `json:"destructive,omitzero"`
	// Allowed means that it runs without asking.
	Allowed bool `json:"allowed,omitzero"`
}

// ErrUntrusted is why a server from a folder's .mcp.json is held back.
var ErrUntrusted = fault.New("extensions:untrusted")

// configured is a server of ours as it applies in one scope.
type configured struct {
	storedServer
	enabled bool
	// untrusted means that it came from a folder whose trust has lapsed.
	untrusted bool
}

// servers lists the user's own servers and those of enabled plugins.
func (s *Service) servers(at scope) []configured {
	var all []storedServer
	for _, stored := range at.Servers {
		if at.covers(stored.Origin.Folder) {
			all = append(all, stored)
		}
	}
	for _, added := range s.enabledPlugins(at) {
		for _, config := range added.Contents.Servers {
			config = inPlugin(config, added.dir)
			config.Name = pluginServerName(added.Name, config.Name)
			all = append(all, storedServer{Config: config, Origin: added.partOrigin()})
		}
	}
	servers := make([]configured, len(all))
	for i, stored := range all {
		servers[i] = configured{stored, at.enabled(serverSwitch(stored.Name)), stored.Origin.Source == SourceProject && !at.trusted()}
	}
	return servers
}

// inPlugin resolves a plugin's references to its own folder. Its variables stand
// in its files, so the keychain has none of them.
func inPlugin(config server.Config, dir string) server.Config {
	root := strings.NewReplacer("${CLAUDE_PLUGIN_ROOT}", dir)
	config.Command = root.Replace(config.Command)
	config.Args, config.Variables = slices.Clone(config.Args), slices.Clone(config.Variables)
	for i, arg := range config.Args {
		config.Args[i] = root.Replace(arg)
	}
	for i, variable := range config.Variables {
		config.Variables[i] = server.Variable{Name: variable.Name, Value: root.Replace(variable.Value)}
	}
	return config
}

func (s *Service) listServers(at scope, report report) []Server {
	var rows []Server
	for _, ours := range s.servers(at) {
		row := Server{
			Name: ours.Name, Title: strings.TrimPrefix(ours.Name, pluginServerName(ours.Origin.Plugin, "")),
			Origin: ours.Origin, Transport: ours.Transport, Target: ours.Target(),
			Switch: serverSwitch(ours.Name), Enabled: ours.enabled, Status: StatusPending,
		}
		if ours.ID != "" {
			row.Form = new(formOf(ours.ID, ours.Config))
		}
		status, reported := report.servers[serverKey{claude.MCPSourceDynamic, ours.Name}]
		switch {
		case !ours.enabled:
			row.Status = StatusDisabled
		case ours.untrusted:
			row.Status, row.Problem = StatusDisabled, ErrUntrusted
		case report.withheld[ours.Name] != nil:
			row.Status, row.Problem = StatusFailed, report.withheld[ours.Name]
		case reported:
			s.fill(&row, status)
			if row.Status == StatusFailed {
				s.explain(&row, ours)
			}
		}
		rows = append(rows, row)
	}
	ours := len(rows)
	for key, status := range report.servers {
		// The source decides: another's server may bear the name of one of ours.
		if key.source != claude.MCPSourceDynamic {
			row := Server{Name: status.Name, Title: status.Name, Origin: Origin{Source: foreignSource(key.source)}, Enabled: true}
			s.fill(&row, status)
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows[ours:], func(a, b Server) int { return strings.Compare(a.Name, b.Name) })
	return rows
}

func (s *Service) fill(row *Server, status claude.MCPStatus) {
	row.Status, row.Error = Status(status.Status), s.vault.redact(status.Error)
	if !slices.Contains([]Status{StatusConnected, StatusFailed, StatusNeedsAuth, StatusDisabled}, row.Status) {
		row.Status = StatusPending
	}
	for _, tool := range status.Tools {
		row.Tools = append(row.Tools, Tool{
			Name: tool.Name, Description: tool.Description,
			ReadOnly: tool.Annotations.ReadOnly, Destructive: tool.Annotations.Destructive,
			Allowed: row.Switch != "" && s.guard.ToolAllowed(row.Name, claude.MCPToolName(row.Name, tool.Name)),
		})
	}
}

// foreignSource names the source of a server that we did not configure. The set
// is open, and one that we do not know is never taken to be in-process.
func foreignSource(source string) Source {
	switch source {
	case "sdk":
		return SourceInProcess
	case "claudeai":
		return SourceClaudeAI
	case "managed", "enterprise":
		return SourceManaged
	default:
		return SourceOther
	}
}

// AllowTool lets a tool of one of our servers run without asking, or ends that.
func (s *Service) AllowTool(server, tool string, allowed bool) error {
	defer s.publish(Changed{})
	return s.guard.AllowTool(server, claude.MCPToolName(server, tool), allowed)
}
