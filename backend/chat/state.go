package chat

import (
	"deskhand/backend/account"
	"deskhand/backend/approval"
	"deskhand/backend/fault"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/sandbox"
	"deskhand/backend/timeline"
)

// State is everything about a chat that is not among its stored items.
type State struct {
	ID     history.ChatID `json:"id"`
	Folder string         `json:"folder"`
	// Empty means that nothing has been sent yet, and the chat is not stored.
	Empty    bool          `json:"empty"`
	Practice bool          `json:"practice"`
	Status   Status        `json:"status"`
	Setup    Setup         `json:"setup"`
	Sandbox  sandbox.State `json:"sandbox"`
	// Credential is set once an engine has confirmed it.
	Credential *account.InUse `json:"credential,omitzero"`
	// Trust holds the folders that must be trusted, or not, before an engine starts.
	Trust []sandbox.TrustQuestion `json:"trust"`
	// Approvals wait in the order in which they came.
	Approvals []approval.Request `json:"approvals"`
	// Outbox holds messages that are not stored as items yet.
	Outbox []Message `json:"outbox"`
	// Streams follow the stored items and the outbox's sent messages.
	Streams []Stream `json:"streams"`
	Retries []Retry  `json:"retries"`
	Tasks   []Task   `json:"tasks"`
	// Notices have no item to follow, such as a hook that runs at start-up.
	Notices    []timeline.Note `json:"notices"`
	Suggestion string          `json:"suggestion,omitzero"`
	Context    Context         `json:"context"`
	// Problem is why the chat cannot go on. Retry clears it and tries again.
	Problem *fault.Error `json:"problem,omitzero"`
}

// Status says what a chat's main thread is doing.
type Status string

// A chat is StatusStarting while a message waits for its engine, and
// StatusConnecting once an extension, such as an MCP server, holds that up.
const (
	StatusIdle       Status = "idle"
	StatusStarting   Status = "starting"
	StatusConnecting Status = "connecting"
	StatusWorking    Status = "working"
	StatusCompacting Status = "compacting"
	StatusStopping   Status = "stopping"
)

// Setup is what the user has picked for a chat. Empty values are the engine's defaults.
type Setup struct {
	// Mode follows what the engine reports.
	Mode     approval.Mode `json:"mode"`
	Model    string        `json:"model"`
	Effort   string        `json:"effort"`
	Thinking Thinking      `json:"thinking"`
	Fast     bool          `json:"fast"`
	// Folders are those added to the chat's own.
	Folders []string `json:"folders"`
}

// Thinking says how the model reasons before it answers.
type Thinking struct {
	Kind ThinkingKind `json:"kind"`
	// BudgetTokens applies to ThinkingBudget.
	BudgetTokens int `json:"budgetTokens"`
	// Omitted leaves the summary of the reasoning out.
	Omitted bool `json:"omitted"`
}

// ThinkingKind says who decides how much the model thinks.
type ThinkingKind string

// The kinds of thinking.
const (
	ThinkingAdaptive ThinkingKind = "adaptive"
	ThinkingBudget   ThinkingKind = "budget"
	ThinkingOff      ThinkingKind = "off"
)

// Delivery says when a message is read, if a turn is running.
type Delivery string

// DeliverNote adds context without starting a turn.
const (
	DeliverJoin      Delivery = "join"
	DeliverNext      Delivery = "next"
	DeliverInterrupt Delivery = "interrupt"
	DeliverNote      Delivery = "note"
)

// Draft is a message as the user wrote it.
type Draft struct {
	Text        string             `json:"text"`
	Attachments []files.Attachment `json:"attachments"`
}

// Message is a draft that the chat has accepted. Its ID becomes its item's.
type Message struct {
	ID       timeline.ItemID `json:"id"`
	Draft    Draft           `json:"draft"`
	Delivery Delivery        `json:"delivery"`
	Stage    Stage           `json:"stage"`
	AtMs     int64           `json:"atMs"`
}

// Stage says how far a message has got.
type Stage string

// A StageSent message is shown in the conversation. The other two are shown
// at the composer and can be withdrawn; StageUnsent ones wait for Retry.
const (
	StageQueued Stage = "queued"
	StageSent   Stage = "sent"
	StageUnsent Stage = "unsent"
)

// Stream is an answer or a thought that is being written. Its text comes in [Delta] events.
type Stream struct {
	ID   int           `json:"id"`
	Kind timeline.Kind `json:"kind"`
	// Item is set once the block is complete; when that item is stored, it replaces the stream.
	Item    timeline.ItemID `json:"item,omitzero"`
	Aborted bool            `json:"aborted,omitzero"`
}

// Retry is a request to the model that failed and will be made again.
type Retry struct {
	// Parent is the subagent's tool call, or empty for the main thread.
	Parent timeline.ItemID `json:"parent,omitzero"`
	// Attempt can pass MaxRetries.
	Attempt    int           `json:"attempt"`
	MaxRetries int           `json:"maxRetries"`
	AtMs       int64         `json:"atMs"` // when the next attempt is due
	Category   RetryCategory `json:"category"`
}

// RetryCategory says why a request failed.
type RetryCategory string

// Any other word from the engine is RetryUnknown.
const (
	RetryRateLimit       RetryCategory = "rate_limit"
	RetryOverloaded      RetryCategory = "overloaded"
	RetryAuthentication  RetryCategory = "authentication_failed"
	RetryServerError     RetryCategory = "server_error"
	RetryCloudCredential RetryCategory = "cloud_credential_error"
	RetryUnknown         RetryCategory = "unknown"
)

// Task is a command, monitor or subagent of the current engine.
type Task struct {
	ID string `json:"id"`
	// Item is the tool call that started it.
	Item        timeline.ItemID `json:"item,omitzero"`
	Kind        TaskKind        `json:"kind"`
	Status      TaskStatus      `json:"status"`
	Description string          `json:"description"`
	AgentType   string          `json:"agentType,omitzero"`
	// Summary is the latest progress, or the outcome.
	Summary    string `json:"summary,omitzero"`
	Error      string `json:"error,omitzero"`
	Background bool   `json:"background"`
	// Ambient tasks are not the chat's work, and stay out of busy signs.
	Ambient     bool  `json:"ambient"`
	StartedAtMs int64 `json:"startedAtMs"`
	EndedAtMs   int64 `json:"endedAtMs,omitzero"`
	Tokens      int64 `json:"tokens"`
	ToolUses    int   `json:"toolUses"`
}

// TaskKind says what a task runs.
type TaskKind string

// A monitor is a TaskCommand.
const (
	TaskCommand TaskKind = "command"
	TaskAgent   TaskKind = "agent"
	TaskOther   TaskKind = "other"
)

// TaskStatus says whether a task runs, or how it ended.
type TaskStatus string

// The states of a task.
const (
	TaskRunning   TaskStatus = "running"
	TaskCompleted TaskStatus = "completed"
	TaskFailed    TaskStatus = "failed"
	TaskStopped   TaskStatus = "stopped"
)

// Context is how full the model's context is now. MaxTokens is 0 until it is known.
type Context struct {
	UsedTokens int64 `json:"usedTokens"`
	MaxTokens  int64 `json:"maxTokens"`
}

// Activity is what the sidebar shows of a chat that is not at rest.
type Activity struct {
	Chat history.ChatID `json:"chat"`
	// Busy means that a turn or a task is running.
	Busy      bool `json:"busy"`
	Approvals int  `json:"approvals"`
}
