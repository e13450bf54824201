package claude

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// ToolCall is what the engine tells a PreToolUse or PostToolUse callback.
type ToolCall struct {
	Event     HookEvent      `json:"hook_event_name"`
	ID        string         `json:"tool_use_id"`
	Name      string         `json:"tool_name"`
	Input     jsontext.Value `json:"tool_input"`
	Cwd       string         `json:"cwd"`
	Mode      string         `json:"permission_mode"`
	AgentID   string         `json:"agent_id"`
	AgentType string         `json:"agent_type"`
	Server    *Provenance    `json:"mcp_server"`
}

// HookEvent names a point at which the engine calls back.
type HookEvent string

// The callbacks that surround a tool call.
const (
	PreToolUse         HookEvent = "PreToolUse"
	PostToolUse        HookEvent = "PostToolUse"
	PostToolUseFailure HookEvent = "PostToolUseFailure"
)

// PreSkillCommand comes before a command that stands in a skill's text. Its ID
// names no tool call, nothing follows it, and only [Allow] lets it run.
const PreSkillCommand HookEvent = "PreSkillShellCommand"

// SkillCommandsSince is the oldest engine known to send [PreSkillCommand].
const SkillCommandsSince = "2.1.358"

// Before reports whether the engine waits for a verdict.
func (e HookEvent) Before() bool { return e == PreToolUse || e == PreSkillCommand }

// Provenance says where an MCP server's definition comes from. Trust follows
// Source, whose values are an open set; Name is untrusted text.
type Provenance struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

// Behavior is the engine's word for a decision about a tool call.
type Behavior string

// Ask is valid only in a [ToolVerdict].
const (
	Allow Behavior = "allow"
	Deny  Behavior = "deny"
	Ask   Behavior = "ask"
)

// ToolVerdict answers a PreToolUse callback. The zero value leaves the
// decision to the engine's own rules.
type ToolVerdict struct {
	Behavior Behavior `json:"permissionDecision,omitzero"`
	// Reason is what the model is told about a denial.
	Reason       string         `json:"permissionDecisionReason,omitzero"`
	UpdatedInput jsontext.Value `json:"updatedInput,omitzero"`
	// Context is extra text for the model.
	Context string `json:"additionalContext,omitzero"`
}

// WithField returns a tool's input with one field set, for an UpdatedInput. If the
// input cannot be read, only that field is left, and the engine rejects the call.
func WithField(input jsontext.Value, name string, value any) jsontext.Value {
	fields := map[string]any{}
	for key, raw := range gjson.ParseBytes(input).Map() {
		fields[key] = jsontext.Value(raw.Raw) // as it is, or a large number would be rounded
	}
	fields[name] = value
	changed, _ := json.Marshal(fields, jsontext.AllowInvalidUTF8(true))
	return changed
}

// PermissionRequest is the engine's can_use_tool request.
type PermissionRequest struct {
	// ToolUseID matches no tool call when Name is "SandboxNetworkAccess".
	ToolUseID   string         `json:"tool_use_id"`
	Name        string         `json:"tool_name"`
	DisplayName string         `json:"display_name"`
	Input       jsontext.Value `json:"input"`
	Description string         `json:"description"`
	AgentID     string         `json:"agent_id"`
	Reason      string         `json:"decision_reason"`
	Server      *Provenance    `json:"mcp_server"`
}

// Permission answers a [PermissionRequest].
type Permission struct {
	Behavior Behavior `json:"behavior"`
	// Message is what the model is told about a denial.
	Message      string         `json:"message,omitzero"`
	Interrupt    bool           `json:"interrupt,omitzero"`
	UpdatedInput jsontext.Value `json:"updatedInput,omitzero"`
	// Updates holds PermissionUpdate objects, such as a change of mode.
	Updates []map[string]any `json:"updatedPermissions,omitzero"`
}

// Elicitation is an MCP server's question to the user.
type Elicitation struct {
	Server  string `json:"mcp_server_name"`
	Message string `json:"message"`
	// Mode is "form" or "url".
	Mode   string         `json:"mode"`
	URL    string         `json:"url"`
	ID     string         `json:"elicitation_id"`
	Schema jsontext.Value `json:"requested_schema"`
}

// ElicitationReply answers an [Elicitation].
type ElicitationReply struct {
	// Action is "accept", "decline" or "cancel".
	Action  string         `json:"action"`
	Content jsontext.Value `json:"content,omitzero"`
}
