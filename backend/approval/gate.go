package approval

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"

	"deskhand/backend/claude"
	"deskhand/backend/command"
	"deskhand/backend/sandbox"
	"deskhand/backend/timeline"
)

// Gate applies the policy to one chat. Its methods run on a goroutine for each
// of the engine's requests, and block while the user is asked.
//
// The user is asked inside the PreToolUse callback, not at the engine's own
// permission prompt, because an allow rule can skip that prompt and a
// PermissionRequest hook can answer it. Neither can release a held callback.
type Gate struct {
	policy *Policy
	ask    Asker

	mu sync.Mutex
	// answered holds what the user allowed, by tool call, until the engine's prompt collects it.
	answered map[string]answered
	// hosts were allowed for this chat.
	hosts map[string]bool
}

type answered struct {
	kind    Kind
	subject string
	choice  Choice
	// flagHeld means that the escape flag was taken off the call, and Permit puts it back.
	flagHeld bool
}

// NewGate returns the gate of one chat.
func (p *Policy) NewGate(ask Asker) *Gate {
	return &Gate{policy: p, ask: ask, answered: map[string]answered{}, hosts: map[string]bool{}}
}

// BeforeTool answers the engine's callback before a tool, or before a command in a skill's text.
func (g *Gate) BeforeTool(ctx context.Context, scope Scope, tool claude.ToolCall) claude.ToolVerdict {
	c := call{name: tool.Name, input: tool.Input, cwd: tool.Cwd, server: tool.Server}
	ruling := g.judge(scope, c)
	if ruling.refusal != "" {
		return claude.ToolVerdict{Behavior: claude.Deny, Reason: ruling.refusal}
	}
	if !ruling.ask {
		return claude.ToolVerdict{Behavior: claude.Allow, Context: ruling.warning}
	}

	item, inSkill := tool.ID, tool.Event == claude.PreSkillCommand
	if inSkill {
		item = ""
	}
	answer, denial := g.put(ctx, scope, c, ruling.request, item, tool.AgentID)
	if denial != "" {
		return claude.ToolVerdict{Behavior: claude.Deny, Reason: denial}
	}
	if inSkill { // no hook can change it
		return claude.ToolVerdict{Behavior: claude.Allow}
	}
	if ruling.request.Kind == KindQuestion {
		return claude.ToolVerdict{Behavior: claude.Allow, UpdatedInput: claude.WithField(c.input, "answers", answer.Answers)}
	}
	// With such hooks the engine denies the flag, except in our answer to its prompt.
	hold := answer.Choice == ChoiceAllow && c.field(escapeFlag).Bool() && g.policy.sandbox.HooksCanEscape(scope.Folders, scope.Readable)
	g.mu.Lock()
	g.answered[tool.ID] = answered{ruling.request.Kind, ruling.request.Subject, answer.Choice, hold}
	g.mu.Unlock()
	// Ask sends the call on to Permit, which sees it as other hooks have left it.
	verdict := claude.ToolVerdict{Behavior: claude.Ask, Context: ruling.warning}
	if hold || answer.Choice == ChoiceSandbox {
		verdict.UpdatedInput = claude.WithField(c.input, escapeFlag, false)
	}
	if answer.Choice == ChoiceSandbox {
		verdict.Context = "The user chose to run this command inside the sandbox instead, so nothing it wrote outside the chat's folders is kept."
	}
	return verdict
}

// Permit answers the engine's permission prompt.
func (g *Gate) Permit(ctx context.Context, scope Scope, prompt claude.PermissionRequest) claude.Permission {
	c := call{name: prompt.Name, input: prompt.Input, server: prompt.Server}
	g.mu.Lock()
	earlier, seen := g.answered[prompt.ToolUseID]
	delete(g.answered, prompt.ToolUseID)
	g.mu.Unlock()
	if earlier.flagHeld {
		c.input = claude.WithField(c.input, escapeFlag, true)
	}
	ruling := g.judge(scope, c)
	request := ruling.request

	switch {
	case ruling.refusal != "":
		return claude.Permission{Behavior: claude.Deny, Message: ruling.refusal}
	case seen && earlier.covers(request):
		return permission(c, request.Kind, Answer{Choice: earlier.choice})
	case request.Kind == KindEscape && earlier.kind != KindEscape && c.field(escapeFlag).Bool():
		// A question here could be answered by a PermissionRequest hook.
		return claude.Permission{Behavior: claude.Deny, Message: "A hook changed this command to run outside the sandbox, which only the user may allow."}
	case !ruling.ask && request.Kind == KindHost:
		return claude.Permission{Behavior: claude.Allow}
	case !ruling.ask:
		request.Cautions = append(request.Cautions, CautionEngine)
	}

	item := prompt.ToolUseID
	if request.Kind == KindHost {
		item = ""
	}
	answer, denial := g.put(ctx, scope, c, request, item, prompt.AgentID)
	if denial != "" {
		return claude.Permission{Behavior: claude.Deny, Message: denial}
	}
	return permission(c, request.Kind, answer)
}

// covers reports whether request is the one that was answered, or asks for less.
func (a answered) covers(request Request) bool {
	return a.subject == request.Subject && (a.kind == request.Kind || a.kind == KindEscape)
}

func (g *Gate) judge(scope Scope, c call) ruling {
	ruling := g.policy.judge(scope, c)
	g.mu.Lock()
	defer g.mu.Unlock()
	ruling.ask = ruling.ask && !g.hosts[ruling.request.Host]
	return ruling
}

// put asks the user, and keeps an answer that is meant to last. Unless the
// call was allowed, it returns what to tell the model.
func (g *Gate) put(ctx context.Context, scope Scope, c call, request Request, item, agent string) (answer Answer, denial string) {
	request.Item, request.AgentID, request.Folder = timeline.ItemID(item), agent, cmp.Or(request.Folder, scope.Folders[0])
	answer, err := g.ask(ctx, forShow(request, c))
	if errors.Is(err, context.Canceled) {
		return answer, "The request ended before the user answered it."
	} else if err != nil {
		return answer, "Deskhand did not run this: " + err.Error()
	}
	switch answer.Choice {
	case ChoiceAllow, ChoiceSandbox, ChoiceAskEach:
	case ChoiceAllowChat:
		g.mu.Lock()
		g.hosts[request.Host] = true
		g.mu.Unlock()
	case ChoiceAllowFolder:
		err = g.policy.sandbox.AddRules(scope.Folders[0], sandbox.Rules{AllowedDomains: []string{request.Host}})
	case ChoiceAllowAlways:
		err = g.policy.sandbox.AllowTool(grantFor(request))
	default:
		return answer, denialOf(request.Kind, answer.Note)
	}
	if err != nil {
		// This call is still allowed, and the next one asks again.
		slog.WarnContext(ctx, "could not save an approval", "error", err)
	}
	return answer, ""
}

// forShow adds what only a request that the user sees needs, and leaves no
// character in the model's words or file names that could disguise the rest.
func forShow(request Request, c call) Request {
	request.Description = sandbox.Visible(request.Description)
	if request.Kind == KindEdit {
		request.Change = changeOf(c, request.Subject)
	}
	account := request.Account
	if account == nil {
		request.Shown = command.Reveal(request.Subject)
		return request
	}
	for i, effect := range account.Effects {
		account.Effects[i].Target = sandbox.Visible(effect.Target)
	}
	for i, gap := range account.Gaps {
		account.Gaps[i].Subject = sandbox.Visible(gap.Subject)
	}
	return request
}

func denialOf(kind Kind, note string) string {
	message := cmp.Or(map[Kind]string{
		KindPlan:     "The user wants the plan revised. Stay in plan mode.",
		KindQuestion: "The user chose not to answer.",
	}[kind], "The user denied this. Do not try to do the same thing another way.")
	if note = strings.TrimSpace(note); note != "" {
		message += " They said: " + note
	}
	return message
}

// permission tells the engine to go ahead in the way that the user chose.
func permission(c call, kind Kind, answer Answer) claude.Permission {
	allow := claude.Permission{Behavior: claude.Allow}
	switch {
	case answer.Choice == ChoiceSandbox:
		allow.UpdatedInput = claude.WithField(c.input, escapeFlag, false)
	case kind == KindEscape:
		allow.UpdatedInput = c.input
	case kind == KindQuestion:
		allow.UpdatedInput = claude.WithField(c.input, "answers", answer.Answers)
	case kind == KindPlan:
		mode := ModeWork
		if answer.Choice == ChoiceAskEach {
			mode = ModeAsk
		}
		allow.Updates = []map[string]any{{"type": "setMode", "mode": mode.Engine(), "destination": "session"}}
	}
	return allow
}
