package api

import (
	"context"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// Chats is the live side of the chat screen.
type Chats struct {
	Manager *chat.Manager
}

// NewChat opens an empty chat in a folder.
func (s *Chats) NewChat(ctx context.Context, folder string) (history.ChatID, error) {
	return s.Manager.NewChat(ctx, folder)
}

// WatchChat makes id, or none if it is "", the chat whose state and deltas are published, beginning with all of them.
func (s *Chats) WatchChat(ctx context.Context, id history.ChatID) error {
	return s.Manager.Watch(ctx, id)
}

// Warm starts a chat's engine ahead of a message.
func (s *Chats) Warm(ctx context.Context, id history.ChatID) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { c.Warm(); return nil })
}

// Send returns once the message is saved.
func (s *Chats) Send(ctx context.Context, id history.ChatID, draft chat.Draft, delivery chat.Delivery) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { return c.Send(ctx, draft, delivery) })
}

// Compact has the conversation replaced by a summary, after the running turn.
func (s *Chats) Compact(ctx context.Context, id history.ChatID) error {
	return s.Send(ctx, id, chat.Draft{Text: "/compact"}, chat.DeliverNext)
}

// Withdraw takes back a queued or unsent message.
func (s *Chats) Withdraw(ctx context.Context, id history.ChatID, message timeline.ItemID) (chat.Draft, error) {
	return chat.With(ctx, s.Manager, id, func(c *chat.Chat, ctx context.Context) (chat.Draft, error) { return c.Withdraw(ctx, message) })
}

// Stop ends the running turn and hands back the queued messages.
func (s *Chats) Stop(ctx context.Context, id history.ChatID) ([]chat.Draft, error) {
	return chat.With(ctx, s.Manager, id, (*chat.Chat).Stop)
}

// Retry clears a chat's problem and sends its unsent messages again.
func (s *Chats) Retry(ctx context.Context, id history.ChatID) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { return c.Retry(ctx) })
}

// Answer settles an approval, once.
func (s *Chats) Answer(ctx context.Context, id history.ChatID, request approval.ID, answer approval.Answer) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { return c.Answer(ctx, request, answer) })
}

// SetSetup changes a chat's mode, model, effort, thinking or added folders.
func (s *Chats) SetSetup(ctx context.Context, id history.ChatID, setup chat.Setup) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { return c.SetSetup(ctx, setup) })
}

// StopTask ends one task.
func (s *Chats) StopTask(ctx context.Context, id history.ChatID, task string) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { return c.StopTask(ctx, task) })
}

// Background sends a tool call to the background, or all of them if item is "".
func (s *Chats) Background(ctx context.Context, id history.ChatID, item timeline.ItemID) error {
	return s.Manager.Do(ctx, id, func(c *chat.Chat) error { return c.Background(ctx, item) })
}

// TaskOutput returns what a task has printed.
func (s *Chats) TaskOutput(ctx context.Context, id history.ChatID, task string) (claude.TaskOutput, error) {
	return chat.With(ctx, s.Manager, id, func(c *chat.Chat, ctx context.Context) (claude.TaskOutput, error) { return c.TaskOutput(ctx, task) })
}

// GetCatalog returns the commands, models and agents that a chat can use.
func (s *Chats) GetCatalog(ctx context.Context, id history.ChatID) (chat.Catalog, error) {
	return chat.With(ctx, s.Manager, id, (*chat.Chat).Catalog)
}

// GetActivity lists the chats that are not at rest.
func (s *Chats) GetActivity(context.Context) ([]chat.Activity, error) {
	return s.Manager.Activity(), nil
}

// GetPreferences returns the preferences of every chat.
func (s *Chats) GetPreferences(context.Context) (chat.Preferences, error) {
	return s.Manager.Preferences(), nil
}

// SetPreferences checks and saves the preferences of every chat.
func (s *Chats) SetPreferences(_ context.Context, preferences chat.Preferences) error {
	return s.Manager.SetPreferences(preferences)
}
