package chat

import (
	"context"

	"github.com/google/uuid"

	"deskhand/backend/claude"
	"deskhand/backend/history"
)

// With opens a chat and calls use with it.
func With[T any](ctx context.Context, m *Manager, id history.ChatID, use func(*Chat, context.Context) (T, error)) (T, error) {
	c, err := m.Open(ctx, id)
	if err != nil {
		var none T
		return none, err
	}
	return use(c, ctx)
}

// Do opens a chat and calls use with it.
func (m *Manager) Do(ctx context.Context, id history.ChatID, use func(*Chat) error) error {
	c, err := m.Open(ctx, id)
	if err != nil {
		return err
	}
	return use(c)
}

// State returns a chat's state.
func (m *Manager) State(ctx context.Context, id history.ChatID) (State, error) {
	return With(ctx, m, id, (*Chat).State)
}

// Folders returns a chat's working folder, then those added to it.
func (m *Manager) Folders(ctx context.Context, id history.ChatID) ([]string, error) {
	state, err := m.State(ctx, id)
	return state.folders(), err
}

// Halt is [Chat.Halt].
func (m *Manager) Halt(ctx context.Context, id history.ChatID) error {
	return m.Do(ctx, id, func(c *Chat) error { return c.Halt(ctx) })
}

// Tell is [Chat.Tell].
func (m *Manager) Tell(ctx context.Context, id history.ChatID, text string) error {
	return m.Do(ctx, id, func(c *Chat) error { return c.Tell(ctx, text) })
}

// WithEngine is [Chat.WithEngine].
func (m *Manager) WithEngine(ctx context.Context, id history.ChatID, use func(*claude.Engine) error) error {
	return m.Do(ctx, id, func(c *Chat) error { return c.WithEngine(ctx, use) })
}

// Inspect lends an engine that belongs to no chat, to ask what a folder offers;
// "" is no folder. The engine gets no message, and none of an untrusted folder's settings.
func (m *Manager) Inspect(ctx context.Context, folder string, use func(*claude.Engine) error) error {
	request := planRequest{record: history.Chat{Folder: folder, Session: uuid.NewString()}, inspect: true}
	p, err := m.plan(ctx, request)
	if err != nil {
		return err
	}
	options := p.options
	options.Session, options.Settings = request.record.Session, p.settings
	engine, err := claude.Start(ctx, options, bystander{})
	if err != nil {
		return err
	}
	defer engine.Close()
	return use(engine)
}

// bystander handles an engine that has no user to ask.
type bystander struct{}

func (bystander) Frame(claude.Frame) {}

func (bystander) Tool(context.Context, claude.ToolCall) claude.ToolVerdict {
	return claude.ToolVerdict{Behavior: claude.Deny}
}

func (bystander) Permit(context.Context, claude.PermissionRequest) claude.Permission {
	return claude.Permission{Behavior: claude.Deny, Message: "Nobody is there to ask."}
}

func (bystander) Elicit(context.Context, claude.Elicitation) claude.ElicitationReply {
	return claude.ElicitationReply{Action: "cancel"}
}

func (bystander) MayCompact(context.Context) bool { return false }
