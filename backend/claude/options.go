package claude

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"deskhand/backend/host"
)

// Options is what an engine is started with.
type Options struct {
	// Command is the CLI's path, after any launcher and its arguments.
	Command []string
	Dir     string
	Environ []string
	// APIKey, if set, is the only credential that the engine may use. It is
	// kept out of the argument list and out of commands' environments.
	APIKey string

	// Session is the id of a new session. Resume, the path of a transcript, replaces it.
	Session string
	Resume  string

	Mode           string
	Model          string
	FallbackModels []string
	MaxTurns       int
	MaxBudgetUSD   float64
	// Settings take precedence over the user's and the project's.
	Settings map[string]any
	// SystemPrompt is appended to the engine's own.
	SystemPrompt string
	Extensions   Extensions
	Suggestions  bool
	Debug        bool
	Args         []string

	// managedServers means that an organisation's policy decides which servers run.
	managedServers bool
}

const (
	onlyOurServers = "--strict-mcp-config"
	// keepTranscriptsDays stops the sweep that every engine otherwise makes of
	// all projects' transcripts within seconds of its start.
	keepTranscriptsDays = 36_500
	// hookTimeoutSeconds is 23 days, about the longest that a JavaScript timer
	// holds. A callback can be waiting for the user.
	hookTimeoutSeconds = 2_000_000
	configCallback     = "config"
	compactCallback    = "compact"
)

func (o *Options) args() ([]string, error) {
	settings := map[string]any{"cleanupPeriodDays": keepTranscriptsDays}
	maps.Copy(settings, o.Settings)
	encoded, err := json.Marshal(settings, json.Deterministic(true))
	if err != nil {
		return nil, fmt.Errorf("encode settings: %w", err)
	}
	args := slices.Concat(o.Command[1:], []string{
		"--output-format=stream-json", "--input-format=stream-json", "--verbose", "--permission-prompt-tool=stdio",
		"--include-partial-messages", "--include-hook-events", "--session-mirror",
		"--settings=" + string(encoded),
	})
	if !o.managedServers {
		args = append(args, onlyOurServers)
	}
	// The "=" form keeps a value that starts with a dash from being read as a flag.
	add := func(flag, value string) {
		if value != "" && value != "0" {
			args = append(args, flag+"="+value)
		}
	}
	if o.Resume != "" {
		add("--resume", o.Resume)
	} else {
		add("--session-id", o.Session)
	}
	add("--permission-mode", o.Mode)
	add("--model", o.Model)
	add("--fallback-model", strings.Join(o.FallbackModels, ","))
	add("--max-turns", strconv.Itoa(o.MaxTurns))
	add("--max-budget-usd", strconv.FormatFloat(o.MaxBudgetUSD, 'f', -1, 64))
	for _, plugin := range o.Extensions.Plugins {
		add("--plugin-dir-no-mcp", plugin)
	}
	if o.Debug {
		args = append(args, "--debug-to-stderr")
	}
	return append(args, o.Args...), nil
}

func (o *Options) environ() []string {
	environ := append(
		host.Without(o.Environ, "ANTHROPIC_API_KEY", "CLAUDECODE", "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST"),
		"CLAUDE_CODE_ENTRYPOINT=sdk-ts",
		"CLAUDE_CODE_EMIT_TOOL_USE_SUMMARIES=1",
		"CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING=true",
		"CLAUDE_CODE_MCP_APPS_HOST=1", // servers offer their views only to a host that says so
		"CLAUDE_CODE_ENABLE_TODO_TOOLS=1",
		"DISABLE_AUTOUPDATER=1",
	)
	if o.APIKey == "" {
		return environ
	}
	environ = host.Without(environ, "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN",
		"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY")
	// With this set, no settings file can swap the key or redirect it.
	return append(environ, "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST=1")
}

func (o *Options) handshake() map[string]any {
	// "block" makes a callback that fails deny its tool, instead of letting it run.
	guard := []map[string]any{{"hookCallbackIds": []string{"tool"}, "timeout": hookTimeoutSeconds, "onFailure": "block"}}
	report := []map[string]any{{"hookCallbackIds": []string{"tool"}}}
	request := map[string]any{
		"hooks": map[HookEvent]any{
			PreToolUse: guard, PreSkillCommand: guard, PostToolUse: report, PostToolUseFailure: report,
			"ConfigChange": []map[string]any{{"hookCallbackIds": []string{configCallback}}},
			"PreCompact":   []map[string]any{{"hookCallbackIds": []string{compactCallback}, "onFailure": "block"}},
		},
		"appendSystemPrompt": o.SystemPrompt,
		// Otherwise a resumed session keeps its first prompt, which may describe a sandbox that is gone.
		"systemPromptSnapshot":   false,
		"promptSuggestions":      o.Suggestions,
		"agentProgressSummaries": true,
		"forwardSubagentText":    true,
		// Without this, Stop also ends the subagents that were sent to the background.
		"perTaskStopAffordance": true,
	}
	if o.Extensions.Skills != nil {
		request["skills"] = o.Extensions.Skills
	}
	return request
}
