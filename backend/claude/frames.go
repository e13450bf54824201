package claude

// Frame is something that an engine reports: one of the types in this file.
// Frames carry only what a live chat needs; the transcript has the rest.
type Frame any

// Init opens every turn.
type Init struct {
	Session string `json:"session_id"`
	Model   string `json:"model"`
	Mode    string `json:"permissionMode"`
}

// Status reports compaction, or a change of mode.
type Status struct {
	// Status is "compacting", "requesting" or empty.
	Status string `json:"status"`
	Mode   string `json:"permissionMode"`
}

// Lifecycle follows a message: "queued", "started", then "completed" or "cancelled".
type Lifecycle struct {
	Message string `json:"command_uuid"`
	State   string `json:"state"`
}

// ResponseStarted means that the model has begun to answer the main thread.
type ResponseStarted struct{}

// BlockStarted begins a block of text, or of thinking, on the main thread.
type BlockStarted struct{ Thinking bool }

// BlockDelta adds to the block that started last.
type BlockDelta struct{ Text string }

// ThinkingTokens estimates the size of the thinking block so far.
type ThinkingTokens struct {
	Tokens int `json:"estimated_tokens"`
}

// Assistant is one finished block of the model's answer.
type Assistant struct {
	UUID string
	// Parent is the subagent's tool call, or empty on the main thread.
	Parent string
	// Block is "text", "thinking", "tool_use" or something newer.
	Block     string
	ToolUseID string
	Aborted   bool
	// Error is set, to a category such as "rate_limit", when the request failed for good.
	Error string
	// ContextTokens is the size of the request that this answers.
	ContextTokens int64
	// Supersedes lists earlier blocks that are taken back.
	Supersedes []string
	// Frame is the whole frame, if the block is the model's own and on the main thread.
	Frame string
}

// User is a tool's result, or text that the engine adds in the user's name.
type User struct {
	UUID   string
	Parent string
	// Results lists the tool calls that it answers.
	Results []string
	// Interrupted marks the note that follows a stopped turn.
	Interrupted bool
	// Frame is the whole frame, if it holds results on the main thread.
	Frame string
}

// Result ends a turn. Tasks can still be running.
type Result struct {
	UUID    string `json:"uuid"`
	Subtype string `json:"subtype"`
	// TerminalReason, not Subtype, tells a failure ("api_error") from a stop ("aborted_…").
	TerminalReason string   `json:"terminal_reason"`
	IsError        bool     `json:"is_error"`
	Text           string   `json:"result"`
	Errors         []string `json:"errors"`
	StartupFailure string   `json:"startup_failure_reason"`
	// Steps is 0 for a note or a local command.
	Steps      int   `json:"num_turns"`
	DurationMs int64 `json:"duration_ms"`
	// Usage is this turn's alone, by model; the published totals carry over into resumes and forks.
	Usage map[string]ModelUsage `json:"model_usage_since_last_result"`
}

// ModelUsage is what one model used. OutputTokens includes thinking.
type ModelUsage struct {
	InputTokens      int64   `json:"inputTokens"`
	OutputTokens     int64   `json:"outputTokens"`
	CacheReadTokens  int64   `json:"cacheReadInputTokens"`
	CacheWriteTokens int64   `json:"cacheCreationInputTokens"`
	WebSearches      int64   `json:"webSearchRequests"`
	CostUSD          float64 `json:"costUSD"`
	// CostBasis is "unknown" for a model with no price.
	CostBasis string `json:"costBasis"`
}

// Written reports entries that are now in a transcript file, a subagent's included.
type Written struct {
	Path string
	// UUIDs are the entries' own, and those of messages that joined a running turn.
	UUIDs []string
}

// Retry is a failed request to the model that will be made again.
type Retry struct {
	// Parent is the subagent's tool call, or empty on the main thread.
	Parent     string
	Attempt    int
	MaxRetries int
	DelayMs    int64
	Category   string
}

// Progress means that a tool call is getting on, so its retries are over. Heartbeats are not reported.
type Progress struct{ Parent string }

// Task is news of a command, monitor or subagent. Absent fields are unchanged.
type Task struct {
	ID        string `json:"task_id"`
	ToolUseID string `json:"tool_use_id"`
	// Type is "local_bash", "local_agent", "remote_agent" or something newer.
	Type        string `json:"task_type"`
	AgentType   string `json:"subagent_type"`
	Description string `json:"description"`
	// Status is "pending", "running", "completed", "failed", "killed" or "stopped".
	Status     string `json:"status"`
	Summary    string `json:"summary"`
	Error      string `json:"error"`
	Background *bool  `json:"is_backgrounded"`
	Ambient    *bool  `json:"ambient"`
	Usage      struct {
		Tokens   int64 `json:"total_tokens"`
		ToolUses int   `json:"tool_uses"`
	} `json:"usage"`
	// Links are the files from an MCP call that ended in the background.
	Links []struct {
		URI  string `json:"uri"`
		Name string `json:"name"`
	} `json:"resource_links"`
}

// BackgroundTasks is the whole set of tasks that run in the background.
type BackgroundTasks struct {
	Tasks []Task `json:"tasks"`
}

// Suggestion is a guess at the user's next message.
type Suggestion struct {
	Text string `json:"suggestion"`
}

// Commands replaces the list of slash commands.
type Commands struct {
	Commands []Command `json:"commands"`
}

// Reset means that the conversation was cleared. The next [Init] has the new session's id.
type Reset struct{}

// Compacted means that the conversation was replaced by a summary.
type Compacted struct {
	Metadata struct {
		Tokens int64 `json:"post_tokens"`
	} `json:"compact_metadata"`
}

// Hook follows one of the user's own hooks. Outcome is empty while it runs.
type Hook struct {
	ID      string `json:"hook_id"`
	Name    string `json:"hook_name"`
	Output  string `json:"output"`
	Outcome string `json:"outcome"`
}

// Fallback means that another model has taken over the turn.
type Fallback struct {
	From    string `json:"original_model"`
	To      string `json:"fallback_model"`
	Trigger string `json:"trigger"`
}

// Refusal means that the model declined to go on. To is set if another took over.
type Refusal struct {
	To        string   `json:"fallback_model"`
	Text      string   `json:"content"`
	Retracted []string `json:"retracted_message_uuids"`
}

// ToolSummary sums up a run of tool calls.
type ToolSummary struct {
	Text       string   `json:"summary"`
	ToolUseIDs []string `json:"preceding_tool_use_ids"`
}

// RateLimit reports on a subscription's limits.
type RateLimit struct {
	Info struct {
		// Status is "allowed", "allowed_warning" or "rejected".
		Status          string   `json:"status"`
		Kind            string   `json:"rateLimitType"`
		ResetsAtSeconds int64    `json:"resetsAt"`
		Utilization     *float64 `json:"utilization"`
		ErrorCode       string   `json:"errorCode"`
	} `json:"rate_limit_info"`
}

// AuthStatus follows a sign-in, such as a cloud provider's refresh.
type AuthStatus struct {
	Working bool     `json:"isAuthenticating"`
	Output  []string `json:"output"`
	Error   string   `json:"error"`
}

// FilesPersisted reports files that the engine saved for later.
type FilesPersisted struct {
	Saved  []struct{} `json:"files"`
	Failed []struct{} `json:"failed"`
}

// WritesLost means that the disk is full, and the transcript is not being saved.
type WritesLost struct{}

// MemoryRecall reports memories that were added to the context.
type MemoryRecall struct {
	Memories []struct{} `json:"memories"`
}

// Denied is a tool call that the engine's own rules refused.
type Denied struct {
	Tool      string `json:"tool_name"`
	ToolUseID string `json:"tool_use_id"`
}

// Remark is a line of the engine's own, outside the transcript.
type Remark struct{ Text, Level string }

// CommandOutput is what a local command printed.
type CommandOutput struct {
	Text string `json:"content"`
}
