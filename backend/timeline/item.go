package timeline

// ItemID names an item: a tool call by its tool_use id, anything else by its
// transcript entry's uuid, with ":N" added for block N > 0. Forks share ids.
type ItemID string

// Kind says which of an item's fields matter.
type Kind string

// The kinds of item.
const (
	KindPrompt   Kind = "prompt"
	KindAnswer   Kind = "answer"
	KindThinking Kind = "thinking"
	KindTool     Kind = "tool"
	KindNotice   Kind = "notice"
)

// Item is one thing said or done in a chat.
type Item struct {
	ID ItemID `json:"id"`
	// Seq is the item's place among its siblings, from 0 and without gaps.
	Seq int `json:"seq"`
	// Parent is the tool call of the subagent that the item belongs to.
	Parent ItemID `json:"parent,omitzero"`
	Kind   Kind   `json:"kind"`
	AtMs   int64  `json:"atMs"`
	Text   string `json:"text,omitzero"`
	// Truncated means that some of the item's text is cut; the whole is fetched on demand.
	Truncated bool `json:"truncated,omitzero"`
	// Aborted means that the answer was stopped before its end.
	Aborted bool    `json:"aborted,omitzero"`
	Media   []Media `json:"media,omitzero"`
	Tool    *Tool   `json:"tool,omitzero"`
	Notice  *Notice `json:"notice,omitzero"`
	Notes   []Note  `json:"notes,omitzero"`
}

// Media is an image, sound or document. Its bytes are fetched on demand, by index.
type Media struct {
	MediaType string `json:"mediaType"`
	Name      string `json:"name,omitzero"`
	// Path is set for a file that the user attached. With no MediaType, the
	// model was only told where the file is, and there are no bytes to fetch.
	Path string `json:"path,omitzero"`
}

// Action is what a tool call does, whatever the tool is called.
type Action string

// The actions. An unfamiliar tool is ActionOther.
const (
	ActionCommand   Action = "command"
	ActionRead      Action = "read"
	ActionEdit      Action = "edit"
	ActionWrite     Action = "write"
	ActionSearch    Action = "search"
	ActionFetch     Action = "fetch"
	ActionWebSearch Action = "webSearch"
	ActionAgent     Action = "agent"
	ActionTodo      Action = "todo"
	ActionPlan      Action = "plan"
	ActionQuestion  Action = "question"
	ActionSkill     Action = "skill"
	ActionMCP       Action = "mcp"
	ActionOther     Action = "other"
)

// ToolStatus says how a tool call ended.
type ToolStatus string

// A call is ToolPending until its result is known; in a chat at rest, it never finished.
const (
	ToolPending ToolStatus = "pending"
	ToolDone    ToolStatus = "done"
	ToolFailed  ToolStatus = "failed"
)

// Tool is a tool call together with its result.
type Tool struct {
	// Name is the engine's name for the tool.
	Name   string     `json:"name"`
	Action Action     `json:"action"`
	Status ToolStatus `json:"status"`
	// Subject is what it acts on: a command, path, pattern, address, skill, subagent type or MCP tool.
	Subject string `json:"subject,omitzero"`
	// PlanFile means that the subject is where the engine keeps a plan, under a made-up name.
	PlanFile bool `json:"planFile,omitzero"`
	// Description is the model's own account of the call.
	Description string `json:"description,omitzero"`
	// Input is the call's arguments, as JSON.
	Input  string `json:"input,omitzero"`
	Output string `json:"output,omitzero"`
	// ShowsRefusal means that the sandbox may have blocked part of a command.
	ShowsRefusal bool `json:"showsRefusal,omitzero"`
	// Structured is an MCP tool's structured content, as JSON.
	Structured string `json:"structured,omitzero"`
	// Server is the MCP server's name.
	Server string `json:"server,omitzero"`
	Diff   *Diff  `json:"diff,omitzero"`
	Todos  []Todo `json:"todos,omitzero"`
	Links  []Link `json:"links,omitzero"`
}

// Todo is a step of the model's to-do list. Status is "pending", "in_progress" or "completed".
type Todo struct {
	Text   string `json:"text"`
	Status string `json:"status"`
}

// Link is a web result or an MCP resource.
type Link struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}
