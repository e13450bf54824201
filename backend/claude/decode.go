package claude

import (
	"cmp"
	"log/slog"
	"strings"

	"github.com/tidwall/gjson"
)

// decoders holds a reader for each frame that matters, by type or by system
// subtype. A reader returns nil for a frame that says nothing new.
var decoders = map[string]func(line []byte) (Frame, error){
	"stream_event":              pick(streamEvent),
	"assistant":                 pick(assistant),
	"user":                      pick(user),
	"transcript_mirror":         pick(written),
	"tool_progress":             pick(toolProgress),
	"api_retry":                 pick(func(f gjson.Result) Frame { return retry("", f, "error") }),
	"informational":             pick(remark),
	"notification":              pick(remark),
	"task_updated":              taskPatch,
	"task_started":              taskStarted,
	"task_progress":             taskProgress,
	"task_notification":         as[Task],
	"background_tasks_changed":  as[BackgroundTasks],
	"result":                    as[Result],
	"init":                      as[Init],
	"status":                    as[Status],
	"command_lifecycle":         as[Lifecycle],
	"thinking_tokens":           as[ThinkingTokens],
	"prompt_suggestion":         as[Suggestion],
	"commands_changed":          as[Commands],
	"conversation_reset":        as[Reset],
	"compact_boundary":          as[Compacted],
	"hook_started":              as[Hook],
	"hook_progress":             as[Hook],
	"hook_response":             as[Hook],
	"model_fallback":            as[Fallback],
	"model_refusal_fallback":    as[Refusal],
	"model_refusal_no_fallback": as[Refusal],
	"tool_use_summary":          as[ToolSummary],
	"rate_limit_event":          as[RateLimit],
	"auth_status":               as[AuthStatus],
	"files_persisted":           as[FilesPersisted],
	"session_writes_lost":       as[WritesLost],
	"memory_recall":             as[MemoryRecall],
	"permission_denied":         as[Denied],
	"local_command_output":      as[CommandOutput],
}

// decodeFrame returns nil for a frame that is unknown or of no use. If a field
// has an unexpected type, it returns the error and what it had read until then.
func decodeFrame(kind string, line []byte) (Frame, error) {
	if kind == "system" {
		kind = gjson.GetBytes(line, "subtype").Str
	}
	decode, known := decoders[kind]
	if !known {
		slog.Debug("engine frame ignored", "type", kind)
		return nil, nil
	}
	return decode(line)
}

func as[T any](line []byte) (Frame, error) {
	var frame T
	err := unmarshal(line, &frame)
	return frame, err
}

// pick adapts a reader that takes a few fields out of a large or loosely typed frame.
func pick(read func(gjson.Result) Frame) func([]byte) (Frame, error) {
	return func(line []byte) (Frame, error) { return read(gjson.ParseBytes(line)), nil }
}

// text copies a string out of a frame, so that keeping it does not keep the frame.
func text(f gjson.Result, path string) string { return strings.Clone(f.Get(path).Str) }

func texts(f gjson.Result, path string) []string {
	var all []string
	for _, value := range f.Get(path).Array() {
		all = append(all, strings.Clone(value.Str))
	}
	return all
}

func streamEvent(f gjson.Result) Frame {
	if f.Get("parent_tool_use_id").Str != "" {
		return nil
	}
	switch event := f.Get("event"); event.Get("type").Str {
	case "content_block_delta":
		if added := cmp.Or(event.Get("delta.text").Str, event.Get("delta.thinking").Str); added != "" {
			return BlockDelta{added}
		}
	case "content_block_start":
		if block := event.Get("content_block.type").Str; block == "text" || block == "thinking" {
			return BlockStarted{Thinking: block == "thinking"}
		}
	case "message_start":
		return ResponseStarted{}
	}
	return nil
}

func assistant(f gjson.Result) Frame {
	block, usage := f.Get("message.content.0"), f.Get("message.usage")
	return Assistant{
		UUID:       text(f, "uuid"),
		Parent:     text(f, "parent_tool_use_id"),
		Block:      text(block, "type"),
		ToolUseID:  text(block, "id"),
		Aborted:    f.Get("aborted").Bool(),
		Error:      text(f, "error"),
		Supersedes: texts(f, "supersedes"),
		ContextTokens: usage.Get("input_tokens").Int() + usage.Get("cache_read_input_tokens").Int() +
			usage.Get("cache_creation_input_tokens").Int(),
		Frame: whole(f, f.Get("message.model").Str != "<synthetic>"),
	}
}

// whole returns a frame of the main thread, if it is wanted.
func whole(f gjson.Result, wanted bool) string {
	if !wanted || f.Get("parent_tool_use_id").Str != "" {
		return ""
	}
	return f.Raw
}

func user(f gjson.Result) Frame {
	results := texts(f, "message.content.#.tool_use_id")
	return User{
		UUID:        text(f, "uuid"),
		Parent:      text(f, "parent_tool_use_id"),
		Results:     results,
		Frame:       whole(f, len(results) > 0),
		Interrupted: strings.HasPrefix(f.Get("message.content.0.text").Str, "[Request interrupted by user"),
	}
}

func written(f gjson.Result) Frame {
	return Written{
		Path:  text(f, "filePath"),
		UUIDs: append(texts(f, "entries.#.uuid"), texts(f, "entries.#.attachment.source_uuid")...),
	}
}

// toolProgress goes by parent_tool_use_id, as parallel subagents share a tool_use_id.
func toolProgress(f gjson.Result) Frame {
	parent := text(f, "parent_tool_use_id")
	switch failed := f.Get("subagent_retry"); {
	case parent == "" || f.Get("heartbeat").Bool():
		return nil
	case failed.IsObject():
		return retry(parent, failed, "error_category")
	default:
		return Progress{parent}
	}
}

func retry(parent string, f gjson.Result, categoryField string) Retry {
	return Retry{
		Parent:     parent,
		Attempt:    int(f.Get("attempt").Int()),
		MaxRetries: int(f.Get("max_retries").Int()),
		DelayMs:    f.Get("retry_delay_ms").Int(),
		Category:   text(f, categoryField),
	}
}

func remark(f gjson.Result) Frame {
	return Remark{Text: cmp.Or(text(f, "content"), text(f, "text")), Level: cmp.Or(text(f, "level"), "info")}
}

// taskStarted sets the status, since a subagent that had ended can be resumed.
func taskStarted(line []byte) (Frame, error) {
	task := Task{Status: "running"}
	err := unmarshal(line, &task)
	return task, err
}

// taskProgress describes the current step, not the task, so that goes in the summary.
func taskProgress(line []byte) (Frame, error) {
	var task Task
	err := unmarshal(line, &task)
	task.Summary, task.Description = cmp.Or(task.Summary, task.Description), ""
	return task, err
}

func taskPatch(line []byte) (Frame, error) {
	task := Task{ID: gjson.GetBytes(line, "task_id").Str}
	err := unmarshal([]byte(gjson.GetBytes(line, "patch").Raw), &task)
	return task, err
}
