package api

import (
	"context"

	"deskhand/backend/fspath"
	"deskhand/backend/history"
	"deskhand/backend/sandbox"
	"deskhand/backend/timeline"
)

// Safety serves the sandbox's badge and settings, folder trust and the Activity
// list. Where a method takes folders they are a chat's own, the working
// folder first.
type Safety struct {
	Sandbox *sandbox.Service
	History *history.Store
}

// ListDecisions returns a chat's decisions that mention text, newest first.
func (s *Safety) ListDecisions(ctx context.Context, chat history.ChatID, text string) ([]timeline.Note, error) {
	return s.History.Notes(ctx, history.NoteQuery{Chat: chat, Kind: timeline.NoteDecision, Text: text})
}

// GetOverview returns every rule, exception and decision about trust.
func (s *Safety) GetOverview(context.Context) (sandbox.Overview, error) {
	return s.Sandbox.Overview(), nil
}

// GetSummary returns what the sandbox permits in a chat.
func (s *Safety) GetSummary(_ context.Context, folders []string) (sandbox.Summary, error) {
	return s.Sandbox.Summary(folders), nil
}

// SetRules replaces a folder's rules or, for "", the general ones.
func (s *Safety) SetRules(_ context.Context, folder string, rules sandbox.Rules) error {
	return s.Sandbox.SetRules(folder, rules)
}

// RemoveException ends a standing exception.
func (s *Safety) RemoveException(_ context.Context, exception sandbox.Exception) error {
	return s.Sandbox.Remove(exception)
}

// DecideTrust answers "Trust this folder?".
func (s *Safety) DecideTrust(_ context.Context, folder, fingerprint string, trusted bool) error {
	return s.Sandbox.Decide(folder, fingerprint, trusted)
}

// ForgetTrust withdraws that answer.
func (s *Safety) ForgetTrust(_ context.Context, folder string) error {
	return s.Sandbox.Forget(folder)
}

// ListBlocks tells what the sandbox kept a command from doing.
func (s *Safety) ListBlocks(_ context.Context, folders []string, command, output string) ([]sandbox.Block, error) {
	return s.Sandbox.Blocks(folders, command, output), nil
}

// AllowBlock lifts a block for chats in a folder.
func (s *Safety) AllowBlock(_ context.Context, folder string, block sandbox.Block) error {
	return s.Sandbox.Allow(folder, block)
}

// GetFix tells how to get the sandbox to start.
func (s *Safety) GetFix(_ context.Context, cause sandbox.Cause) (sandbox.Fix, error) {
	return s.Sandbox.FixFor(cause), nil
}

// Repair runs that fix.
func (s *Safety) Repair(ctx context.Context, cause sandbox.Cause) error {
	return s.Sandbox.Repair(ctx, cause)
}

// AddFolder gives a folder rules of its own, and returns the name they are listed under.
func (s *Safety) AddFolder(_ context.Context, folder string) (string, error) {
	return fspath.Resolve(folder), s.Sandbox.AddRules(folder, sandbox.Rules{})
}
