package chat

import (
	"slices"

	"deskhand/backend/claude"
	"deskhand/backend/timeline"
)

// frame takes in what the chat's engine reports.
func (c *Chat) frame(frame claude.Frame) {
	switch frame := frame.(type) {
	case claude.BlockDelta:
		c.streams.add(frame.Text)
	case claude.BlockStarted:
		c.streams.start(frame.Thinking)
	case claude.ThinkingTokens:
		c.streams.count(frame.Tokens)
	case claude.ResponseStarted:
		// What is still open belongs to an attempt that broke off.
		c.streams.drop(func(s *stream) bool { return s.Item == "" })
		c.clearRetry("")
		c.responseStarted()
	case claude.Lifecycle:
		c.lifecycle(frame)
	case claude.Init:
		c.init(frame)
	case claude.Status:
		c.followMode(frame.Mode)
		if frame.Status == "requesting" {
			c.inlineEnded()
		}
		if c.turn != nil {
			c.turn.compacting = frame.Status == "compacting"
		}
	case claude.Assistant:
		c.assistant(frame)
	case claude.User:
		c.user(frame)
	case claude.Result:
		c.result(frame)
	case claude.Written:
		c.written(frame)
	case claude.Retry:
		c.retry(frame)
	case claude.Progress:
		c.clearRetry(frame.Parent)
	case claude.Task:
		c.task(frame)
	case claude.BackgroundTasks:
		c.tasks.replaceBackground(frame.Tasks)
		c.tasksChanged()
	case claude.Suggestion:
		// It names no turn, so it is stale if another has begun.
		if c.status() == StatusIdle && c.m.Preferences().Suggestions {
			c.state.Suggestion = frame.Text
		}
	case claude.Commands:
		catalog := c.knownCatalog()
		catalog.Commands = frame.Commands
		c.setCatalog(catalog)
	case claude.Reset:
		c.state.Context.UsedTokens, c.anchor, c.link.unnamed = 0, "", true
	case claude.Compacted:
		c.state.Context.UsedTokens = frame.Metadata.Tokens
	default:
		c.remark(frame)
	}
}

func (c *Chat) retry(frame claude.Retry) {
	category := RetryCategory(frame.Category)
	known := []RetryCategory{RetryRateLimit, RetryOverloaded, RetryAuthentication, RetryServerError, RetryCloudCredential}
	if !slices.Contains(known, category) {
		category = RetryUnknown
	}
	c.clearRetry(frame.Parent)
	c.state.Retries = append(c.state.Retries, Retry{
		Parent: timeline.ItemID(frame.Parent), Attempt: frame.Attempt, MaxRetries: frame.MaxRetries,
		AtMs: nowMs() + frame.DelayMs, Category: category,
	})
}

func (c *Chat) clearRetry(parent string) {
	c.state.Retries = slices.DeleteFunc(c.state.Retries, func(r Retry) bool { return string(r.Parent) == parent })
}
