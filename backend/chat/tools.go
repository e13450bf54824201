package chat

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"deskhand/backend/approval"
	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/serial"
)

// Tool puts a call to the policy, and holds it until a checkpoint covers it.
// Like the other methods of claude.Handler, it does not run on the chat's queue.
func (l *link) Tool(ctx context.Context, call claude.ToolCall) claude.ToolVerdict {
	c := l.chat
	if !call.Event.Before() {
		c.do(func() { c.toolEnded(call.ID) })
		return claude.ToolVerdict{}
	}
	var askEachChange bool
	changes := approval.Changes(call.Name)
	if changes {
		var err error
		if askEachChange, err = c.m.deps.Checkpoints.Cover(ctx, c.id, c.Ask); err != nil {
			return refusal(err)
		}
	}
	scope, err := l.scope(ctx)
	if err != nil {
		return refusal(err)
	}
	scope.AskEachChange = askEachChange
	verdict := c.gate.BeforeTool(ctx, scope, call)
	if verdict.Behavior != claude.Deny {
		l.visit(scope.Folders[0], cmp.Or(call.Cwd, scope.Folders[0]))
	}
	switch {
	case verdict.Behavior == claude.Deny:
	case changes:
		if err := l.toolBegins(ctx, call.ID); err != nil {
			return refusal(err)
		}
		if call.Event == claude.PreSkillCommand {
			c.do(func() { l.inline = append(l.inline, call.ID) })
		}
	case call.Name == "Agent" || call.Name == "Task":
		// The engine starts subagents in the background by default, and reports no retries for them there.
		verdict.UpdatedInput = claude.WithField(call.Input, "run_in_background", false)
	}
	return verdict
}

func refusal(err error) claude.ToolVerdict {
	return claude.ToolVerdict{Behavior: claude.Deny, Reason: "Deskhand did not run this, as it could not have been undone: " + fault.From(err).Error()}
}

// Permit answers one of the engine's own permission requests. A changing tool
// is under way by now, since a hook of the user's can answer in our place.
func (l *link) Permit(ctx context.Context, request claude.PermissionRequest) claude.Permission {
	scope, err := l.scope(ctx)
	if err != nil {
		return claude.Permission{Behavior: claude.Deny, Message: err.Error()}
	}
	return l.chat.gate.Permit(ctx, scope, request)
}

// askAboutTool is how the gate asks. Nearly always the tool has not begun. If it
// has, it is set aside meanwhile: what changes while the user decides is not its work.
func (c *Chat) askAboutTool(ctx context.Context, request approval.Request) (approval.Answer, error) {
	toolUseID := string(request.Item)
	paused, err := serial.Call(ctx, &c.own, func() (*link, error) {
		if c.toolEnded(toolUseID) {
			return c.link, nil
		}
		return nil, nil
	})
	if err != nil {
		return approval.Answer{}, err
	}
	answer, err := c.Ask(ctx, request)
	if err == nil && paused != nil && answer.Choice != approval.ChoiceDeny {
		err = paused.toolBegins(ctx, toolUseID)
	}
	return answer, err
}

// Elicit puts an MCP server's question to the user.
func (l *link) Elicit(ctx context.Context, question claude.Elicitation) claude.ElicitationReply {
	answer, err := l.chat.Ask(ctx, approval.Request{
		Kind: approval.KindElicitation, Subject: question.Server,
		Choices:     []approval.Choice{approval.ChoiceAllow, approval.ChoiceDeny},
		Elicitation: &approval.Elicitation{Message: question.Message, URL: question.URL, Schema: string(question.Schema)},
	})
	switch form := jsontext.Value(answer.Form); {
	case err != nil:
		return claude.ElicitationReply{Action: "cancel"}
	case answer.Choice != approval.ChoiceAllow:
		return claude.ElicitationReply{Action: "decline"}
	case form.IsValid():
		return claude.ElicitationReply{Action: "accept", Content: form}
	default:
		return claude.ElicitationReply{Action: "accept"}
	}
}

func (l *link) scope(ctx context.Context) (approval.Scope, error) {
	c := l.chat
	return serial.Call(ctx, &c.own, func() (approval.Scope, error) {
		if c.link != l {
			return approval.Scope{}, ErrNoEngine
		}
		return approval.Scope{
			Folders: l.plan.scope.Folders, Readable: l.plan.scope.Readable,
			Session: c.session, Mode: cmp.Or(c.nextMode, c.state.Setup.Mode), Sandboxed: l.sandboxed(),
		}, nil
	})
}

func (l *link) toolBegins(ctx context.Context, toolUseID string) error {
	c := l.chat
	if err := c.m.deps.Checkpoints.BeforeTool(ctx, c.id, toolUseID); err != nil {
		return err
	}
	return c.call(ctx, func() error {
		if c.link != l || ctx.Err() != nil {
			c.m.deps.Checkpoints.AfterTool(c.id, toolUseID)
			return ErrNoEngine
		}
		l.changing[toolUseID] = true
		return nil
	})
}

// toolEnded reports whether the call was a changing one that was under way.
func (c *Chat) toolEnded(toolUseID string) bool {
	if c.link == nil || !c.link.changing[toolUseID] {
		return false
	}
	delete(c.link.changing, toolUseID)
	c.m.deps.Checkpoints.AfterTool(c.id, toolUseID)
	return true
}
