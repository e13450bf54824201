package claude

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
)

// MCPConfig says how to reach an MCP server.
type MCPConfig struct {
	Type    string `json:"type"`
	Command string `json:"command,omitzero"`
	// Args is sent even when empty: a stdio server fails without it.
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitzero"`
	URL     string            `json:"url,omitzero"`
	Headers map[string]string `json:"headers,omitzero"`
}

// MCPSourceDynamic is the source of the servers given to [Engine.SetMCPServers].
const MCPSourceDynamic = "dynamic"

// MCPStatus is the state of one server. Its name is not to be trusted; its source is.
type MCPStatus struct {
	Name   string    `json:"name"`
	Source string    `json:"source"`
	Status string    `json:"status"`
	Error  string    `json:"error"`
	Tools  []MCPTool `json:"tools"`
}

// MCPTool is a tool as its server describes it.
type MCPTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Annotations struct {
		ReadOnly    bool `json:"readOnly"`
		Destructive bool `json:"destructive"`
	} `json:"annotations"`
	Meta struct {
		UI struct {
			ResourceURI string   `json:"resourceUri"`
			Visibility  []string `json:"visibility"`
		} `json:"ui"`
		FlatResourceURI string `json:"ui/resourceUri"`
	} `json:"_meta"`
}

// ViewURI is the ui:// resource that draws the tool's result, or "".
func (t MCPTool) ViewURI() string { return cmp.Or(t.Meta.UI.ResourceURI, t.Meta.FlatResourceURI) }

// OpenToViews reports whether the server's views may call the tool.
func (t MCPTool) OpenToViews() bool {
	return t.Meta.UI.Visibility == nil || slices.Contains(t.Meta.UI.Visibility, "app")
}

var notInToolName = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// MCPToolName is the name by which the model calls a server's tool.
func MCPToolName(server, tool string) string {
	return notInToolName.ReplaceAllString("mcp__"+server+"__"+tool, "_")
}

// MCPChanges is what [Engine.SetMCPServers] did. A server that failed to
// connect is in both Added and Errors.
type MCPChanges struct {
	Added   []string          `json:"added"`
	Removed []string          `json:"removed"`
	Errors  map[string]string `json:"errors"`
	Codes   map[string]string `json:"error_codes"`
}

// TimedOut reports whether the named server never answered.
func (c MCPChanges) TimedOut(name string) bool { return c.Codes[name] == "CONNECT_TIMEOUT" }

// SetMCPServers replaces the servers given earlier; an unchanged one keeps running.
// Until each new one has connected or failed, the engine (2.1.358) reads nothing
// else, not even an interrupt. A silent server takes MCP_TIMEOUT, 30 s by default.
func (e *Engine) SetMCPServers(ctx context.Context, servers map[string]MCPConfig) (MCPChanges, error) {
	var changes MCPChanges
	err := e.Request(ctx, "mcp_set_servers", map[string]any{"servers": servers}, &changes)
	return changes, err
}

// MCPServers returns the state of every server. No frame announces a change.
func (e *Engine) MCPServers(ctx context.Context) ([]MCPStatus, error) {
	var reply struct {
		Servers []MCPStatus `json:"mcpServers"`
	}
	err := e.Request(ctx, "mcp_status", nil, &reply)
	return reply.Servers, err
}

// ReconnectMCP connects to a server again. It holds the engine up as SetMCPServers does.
func (e *Engine) ReconnectMCP(ctx context.Context, server string) error {
	return e.Request(ctx, "mcp_reconnect", map[string]any{"serverName": server}, nil)
}

// AuthenticateMCP starts a sign-in and returns the page to open, or "" if none
// is needed. The engine waits on loopback for the browser, then connects.
func (e *Engine) AuthenticateMCP(ctx context.Context, server string) (string, error) {
	var reply struct {
		URL string `json:"authUrl"`
	}
	err := e.Request(ctx, "mcp_authenticate", map[string]any{"serverName": server}, &reply)
	return reply.URL, err
}

// MCPResource is one part of a resource, as text or as bytes.
type MCPResource struct {
	Text string `json:"text"`
	Blob []byte `json:"blob"`
}

// ReadMCPResource reads a ui:// resource.
func (e *Engine) ReadMCPResource(ctx context.Context, server, uri string) ([]MCPResource, error) {
	var reply struct {
		Contents []MCPResource `json:"contents"`
	}
	err := e.Request(ctx, "mcp_read_resource", map[string]any{"serverName": server, "uri": uri}, &reply)
	return reply.Contents, err
}

// CallMCP calls a tool without the model, and returns its CallToolResult. The
// engine first asks for permission, as it would for the model's own call, so this
// has no time limit: a call that was given up on could still be allowed, and run.
func (e *Engine) CallMCP(ctx context.Context, tool string, arguments jsontext.Value) (jsontext.Value, error) {
	var result jsontext.Value
	err := e.request(ctx, "mcp_call", map[string]any{
		"tool": tool, "arguments": arguments, "check_permissions": true, "result_not_for_model": true,
	}, &result)
	// In MCP a tool's own error is a result. The engine (2.1.358) reports it as a
	// refusal, with only its text, and ignores soft_error_result beside a PostToolUse callback.
	if errors.Is(err, ErrRefused) {
		return json.Marshal(params{"isError": true, "content": []params{{"type": "text", "text": fault.From(err).Detail}}}, jsontext.AllowInvalidUTF8(true))
	}
	return withStructuredContent(result), err
}

// withStructuredContent restores what the engine (2.1.358) drops beside a PostToolUse
// callback, from the copy that MCP asks a server to send as text.
func withStructuredContent(result jsontext.Value) jsontext.Value {
	if gjson.GetBytes(result, "structuredContent").Exists() {
		return result
	}
	for _, text := range gjson.GetBytes(result, "content.#.text").Array() {
		if copied := jsontext.Value(text.Str); copied.Kind() == '{' && copied.IsValid() {
			return WithField(result, "structuredContent", copied)
		}
	}
	return result
}
