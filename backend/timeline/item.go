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
	// Description is the model's own account of the call.
	Description string `json:"description,omitzero"`
	// Input is the call's arguments, as JSON.
	Input  string `json:"input,omitzero"`
	Output string `json:"output,omitzero"`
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

// NoticeCode says what a notice is about.
type NoticeCode string

// Notices found in transcripts. Values are named beside each.
const (
	NoticeInterrupted   NoticeCode = "interrupted"
	NoticeCompacted     NoticeCode = "compacted" // trigger, before, after; Text is the summary
	NoticeCleared       NoticeCode = "cleared"
	NoticeBranched      NoticeCode = "branched" // a terminal went back to an earlier message and went on from there
	NoticeCommandOutput NoticeCode = "commandOutput"
	NoticeTaskEnded     NoticeCode = "taskEnded" // status; joined, unless the task's end started a turn
	NoticeAPIError      NoticeCode = "apiError"  // category, such as "rate_limit"
	NoticeInfo          NoticeCode = "info"      // level
	NoticeUnknown       NoticeCode = "unknown"   // type: an unfamiliar content block
)

// Notices that only a live engine reports; they are kept as notes.
const (
	NoticeFallback       NoticeCode = "fallback" // from, to, trigger
	NoticeRefusal        NoticeCode = "refusal"  // to, if another model took over
	NoticeRetracted      NoticeCode = "retracted"
	NoticeHook           NoticeCode = "hook" // name, outcome ("running" until it ends)
	NoticeToolSummary    NoticeCode = "toolSummary"
	NoticeRateLimit      NoticeCode = "rateLimit"      // status, resetsAtMs, utilization, errorCode
	NoticeSignIn         NoticeCode = "signIn"         // state: "working", "done" or "failed"
	NoticeFilesPersisted NoticeCode = "filesPersisted" // saved, failed
	NoticeWritesLost     NoticeCode = "writesLost"
	NoticeMemory         NoticeCode = "memory" // count
	NoticeDenied         NoticeCode = "denied" // tool: refused by the engine's own rules
	NoticeLimit          NoticeCode = "limit"  // which: "turns" or "budget"
	NoticeLinks          NoticeCode = "links"  // Links: files from a tool that ended in the background
)

// Notice is something that neither the user nor the model said.
type Notice struct {
	Code   NoticeCode        `json:"code"`
	Values map[string]string `json:"values,omitzero"`
	// Text is the engine's or a program's own wording.
	Text  string `json:"text,omitzero"`
	Links []Link `json:"links,omitzero"`
}

// NoteKind says which of a note's fields is set.
type NoteKind string

// The kinds of note.
const (
	NoteTurn     NoteKind = "turn"
	NoteDecision NoteKind = "decision"
	NoteNotice   NoteKind = "notice"
)

// Note is something that only the app knows, shown after the item it is anchored to.
type Note struct {
	ID       string    `json:"id"`
	Anchor   ItemID    `json:"anchor"`
	Kind     NoteKind  `json:"kind"`
	AtMs     int64     `json:"atMs"`
	Turn     *Turn     `json:"turn,omitzero"`
	Decision *Decision `json:"decision,omitzero"`
	Notice   *Notice   `json:"notice,omitzero"`
}

// Turn sums up a turn that has ended.
type Turn struct {
	// Prompt is the message that began it, or a made-up id if a task's end did.
	Prompt     ItemID  `json:"prompt"`
	DurationMs int64   `json:"durationMs"`
	CostUSD    float64 `json:"costUsd"`
	// CostUnknown means that a model had no price, so CostUSD is not to be shown.
	CostUnknown bool `json:"costUnknown,omitzero"`
	// OutputTokens includes the tokens spent on thinking.
	OutputTokens int64 `json:"outputTokens"`
}

// Decision records how the user answered an approval, in package approval's words.
type Decision struct {
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Choice  string `json:"choice"`
	Note    string `json:"note,omitzero"`
	Agent   string `json:"agent,omitzero"`
}
