package claude

import (
	"context"
	"strings"
)

type params = map[string]any

// Interrupt stops the running turn and drops the queue. It returns the uuids
// of the dropped messages, which can include some that the host never sent.
func (e *Engine) Interrupt(ctx context.Context) (cancelled []string, err error) {
	var receipt struct {
		Cancelled []string `json:"cancelled"`
	}
	err = e.Request(ctx, "interrupt", params{"cancel_queued": true}, &receipt)
	return receipt.Cancelled, err
}

// CancelMessage takes a message out of the queue. It reports false if it is too late.
func (e *Engine) CancelMessage(ctx context.Context, uuid string) (bool, error) {
	var reply struct {
		Cancelled bool `json:"cancelled"`
	}
	err := e.Request(ctx, "cancel_async_message", params{"message_uuid": uuid}, &reply)
	return reply.Cancelled, err
}

// Describe repeats the handshake, to learn of commands and agents added since.
func (e *Engine) Describe(ctx context.Context) (Info, error) {
	var info Info
	err := e.Request(ctx, "initialize", nil, &info)
	return info, err
}

// SetMode changes the permission mode.
func (e *Engine) SetMode(ctx context.Context, mode string) error {
	return e.Request(ctx, "set_permission_mode", params{"mode": mode}, nil)
}

// SetModel changes the model; "" is the default.
func (e *Engine) SetModel(ctx context.Context, model string) error {
	request := params{}
	if model != "" {
		request["model"] = model
	}
	return e.Request(ctx, "set_model", request, nil)
}

// SetThinking sets the thinking budget: nil leaves it to the model, and 0 turns thinking off.
func (e *Engine) SetThinking(ctx context.Context, budgetTokens *int, summarized bool) error {
	display := "omitted"
	if summarized {
		display = "summarized"
	}
	return e.Request(ctx, "set_max_thinking_tokens", params{"max_thinking_tokens": budgetTokens, "thinking_display": display}, nil)
}

// ApplySettings replaces each of the given top-level keys whole. A nil value removes its key.
func (e *Engine) ApplySettings(ctx context.Context, settings map[string]any) error {
	return e.Request(ctx, "apply_flag_settings", params{"settings": settings}, nil)
}

// StopTask ends a task. An unknown id is not an error.
func (e *Engine) StopTask(ctx context.Context, taskID string) error {
	return e.Request(ctx, "stop_task", params{"task_id": taskID}, nil)
}

// Background lets the turn go on without waiting for a tool call, or for any if toolUseID is "".
func (e *Engine) Background(ctx context.Context, toolUseID string) error {
	request := params{}
	if toolUseID != "" {
		request["tool_use_id"] = toolUseID
	}
	return e.Request(ctx, "background_tasks", request, nil)
}

// TaskOutput is the end of what a task has printed.
type TaskOutput struct {
	Output    string `json:"output"`
	Truncated bool   `json:"truncated"`
}

// TaskOutput returns what a task has printed so far.
func (e *Engine) TaskOutput(ctx context.Context, taskID string) (TaskOutput, error) {
	var output TaskOutput
	err := e.Request(ctx, "get_task_output", params{"task_id": taskID}, &output)
	return output, err
}

// ContextWindow returns how many tokens the context may hold.
func (e *Engine) ContextWindow(ctx context.Context) (int64, error) {
	var usage struct {
		MaxTokens int64 `json:"maxTokens"`
	}
	err := e.Request(ctx, "get_context_usage", params{"detail": "summary"}, &usage)
	return usage.MaxTokens, err
}

// GenerateTitle has the model name the session after a message, and saves the
// name in the transcript. The request is not in the SDK's published types.
func (e *Engine) GenerateTitle(ctx context.Context, message string) (string, error) {
	var reply struct {
		Title string `json:"title"`
	}
	err := e.Request(ctx, "generate_session_title", params{"description": message, "persist": true}, &reply)
	return strings.TrimSpace(reply.Title), err
}

// Rewound is the outcome of [Engine.RewindFiles]. Only a dry run lists files.
type Rewound struct {
	CanRewind    bool     `json:"canRewind"`
	FilesChanged []string `json:"filesChanged"`
	Insertions   int      `json:"insertions"`
	Deletions    int      `json:"deletions"`
	SkippedLinks int      `json:"skippedLinks"`
}

// RewindFiles puts back, as they were before a message, the files that the main
// thread's edit tools changed. It misses what commands and subagents did.
func (e *Engine) RewindFiles(ctx context.Context, userMessageID string, dryRun bool) (Rewound, error) {
	var rewound Rewound
	err := e.Request(ctx, "rewind_files", params{"user_message_id": userMessageID, "dry_run": dryRun}, &rewound)
	return rewound, err
}
