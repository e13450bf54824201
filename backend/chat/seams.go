package chat

import (
	"context"

	"deskhand/backend/approval"
	"deskhand/backend/claude"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// Checkpoints records what chats do to their folders. Only the two methods
// that take a context may block; the rest are called on a chat's own goroutine.
type Checkpoints interface {
	// BeginTurn starts a capture beside the model's request. It is also called
	// for a message that joins a running turn, which ends the part before it.
	BeginTurn(chat history.ChatID, prompt timeline.ItemID, folders []string)
	// Cover is called before a changing tool is put to the policy. It waits for
	// the turn's capture, asks about files that it could not cover, and reports
	// whether the user wants to approve each change. An error denies the tool.
	Cover(ctx context.Context, chat history.ChatID, ask approval.Asker) (askEachChange bool, err error)
	// BeforeTool is called once a changing tool is allowed, just before it
	// runs. An error denies the tool.
	BeforeTool(ctx context.Context, chat history.ChatID, toolUseID string) error
	// AfterTool follows every BeforeTool, however the tool ended. A tool has
	// one such pair, unless the user is asked about it once it is under way.
	AfterTool(chat history.ChatID, toolUseID string)
	// SetBackground says whether the chat has tasks running in the background.
	SetBackground(chat history.ChatID, running bool)
	// EndTurn follows BeginTurn, also when the engine dies. A background
	// subagent's tools can still come after it.
	EndTurn(chat history.ChatID)
}

// Extensions brings skills, plugins, agents and MCP servers to engines. Both
// methods are called before an engine's first turn, and again after
// [Manager.Refresh].
type Extensions interface {
	// Launch returns what an engine in folder must start with, and the paths
	// that it may read. An engine whose launch has changed restarts once idle.
	Launch(folder string) (launch claude.Extensions, readable []string, err error)
	// Apply brings a running engine up to date. The first message waits for it.
	// Per-engine state can be dropped once engine.Done() is closed.
	Apply(ctx context.Context, folder string, engine *claude.Engine) error
}
