package chat

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// Ways in which a turn fails.
var (
	ErrKeyRefused = fault.New("chat:keyRefused")
	ErrNoCredit   = fault.New("chat:noCredit")
	ErrTurnFailed = fault.New("chat:turnFailed")
)

const (
	// continueText is what Retry sends after a turn that broke off part-way.
	continueText = "Please continue."
	// maxTitleSourceBytes is as much of a first message as its title is made from.
	maxTitleSourceBytes = 2000
)

// brokeOff reports whether the chat's problem cut a turn short, which no unsent message starts again.
func (c *Chat) brokeOff() bool {
	switch problem := c.state.Problem; {
	case problem == nil || c.anchor == "":
		return false
	case problem.Is(ErrTurnFailed):
		return true
	default:
		return !c.hasMessage(stepUnsent) && slices.ContainsFunc([]error{ErrKeyRefused, ErrNoCredit, claude.ErrExited}, problem.Is)
	}
}

type turn struct {
	prompt timeline.ItemID
	// message is nil for a turn that a task's end started.
	message *Message
	// opened is set once the engine has taken all the messages that start the turn.
	opened     bool
	compacting bool
	// answered is set once the model has said or done anything.
	answered bool
	// failure is the category of the request that failed for good, if one did.
	failure string
}

// beginTurn opens a turn, or marks the place where a message joined the open one.
func (c *Chat) beginTurn(prompt timeline.ItemID, m *Message) {
	if c.turn == nil {
		c.turn = &turn{}
		c.state.Suggestion, c.state.Notices = "", nil
		c.streams.drop(func(s *stream) bool { return s.Item == "" })
		// A block that an engine did not live to write would follow this turn's items.
		last := c.streams.lastID
		c.afterWrites(func() { c.streams.drop(func(s *stream) bool { return s.ID <= last }) })
	}
	c.turn.prompt, c.turn.message = prompt, m
	if m != nil {
		c.anchor = prompt
		c.expectLine(string(prompt), "")
	}
	c.m.deps.Checkpoints.BeginTurn(c.id, prompt, c.state.folders())
}

// init opens the turns that no message of ours began, and follows /clear to its new session.
func (c *Chat) init(frame claude.Init) {
	if c.turn == nil {
		c.beginTurn(newItemID(), nil)
	}
	c.turn.opened = true
	c.followMode(frame.Mode)
	if session := frame.Session; session != c.session && session != "" {
		c.session, c.link.session = session, session
		c.store(func(ctx context.Context) error { return c.m.deps.History.AddSession(ctx, c.id, session) }, nil)
	}
}

func (c *Chat) assistant(frame claude.Assistant) {
	c.clearRetry(frame.Parent)
	c.retract(frame.Supersedes)
	if frame.Parent != "" {
		return
	}
	if frame.Frame != "" {
		c.expectLine(frame.UUID, frame.Frame)
	}
	id := timeline.ItemID(frame.UUID)
	switch frame.Block {
	case "thinking": // may be empty, and then it is no item
		c.finishStream(timeline.KindThinking, id, frame.Aborted)
	case "text":
		c.finishStream(timeline.KindAnswer, id, frame.Aborted)
		c.anchor = id
	case "tool_use":
		c.anchor = timeline.ItemID(frame.ToolUseID)
	}
	if frame.ContextTokens > 0 {
		c.state.Context.UsedTokens = frame.ContextTokens
	}
	if c.turn != nil {
		c.turn.failure = frame.Error
		c.turn.answered = c.turn.answered || frame.Error == ""
	}
}

func (c *Chat) user(frame claude.User) {
	for _, toolUseID := range frame.Results {
		c.clearRetry(toolUseID)
		c.toolEnded(toolUseID)
	}
	if frame.Frame != "" {
		c.expectLine(frame.UUID, frame.Frame)
	}
	if frame.Interrupted && frame.Parent == "" {
		c.anchor = timeline.ItemID(frame.UUID)
	}
}

func (c *Chat) result(result claude.Result) {
	ended := c.turn
	if ended == nil {
		return
	}
	c.streams.drop(func(s *stream) bool { return s.Item == "" })
	stopped := strings.HasPrefix(result.TerminalReason, "aborted")
	switch {
	case result.Subtype == "error_max_turns":
		c.notice("", timeline.Notice{Code: timeline.NoticeLimit, Values: map[string]string{"which": "turns"}})
	case result.Subtype == "error_max_budget_usd":
		c.notice("", timeline.Notice{Code: timeline.NoticeLimit, Values: map[string]string{"which": "budget"}})
	case result.IsError && !stopped:
		c.turnFailed(ended, result)
	}
	c.account(ended, result)
	if result.Steps > 0 && !result.IsError && c.link.ready {
		c.learnAbout(ended)
	}
	c.endTurn()
	if result.Steps > 0 {
		c.setUnread(!c.watched)
		c.afterWrites(func() { c.m.deps.Publish(TurnEnded{Chat: c.id, Failed: result.IsError && !stopped, Stopped: stopped}) })
	}
	c.settle()
}

// turnFailed holds back the messages that would fail the same way. The prompt
// is in the transcript, and Retry goes on from there. Only one that the account
// could not pay for is also handed back, as mending that can take a restart.
func (c *Chat) turnFailed(failed *turn, result claude.Result) {
	problem := ErrTurnFailed.With("category", cmp.Or(failed.failure, string(RetryUnknown)))
	switch failed.failure {
	case "authentication_failed":
		problem = ErrKeyRefused
	case "billing_error":
		problem = ErrNoCredit
	}
	c.fail(problem.Wrap(errors.New(cmp.Or(result.Text, strings.Join(result.Errors, "\n")))))
	c.strand(stepSaving, stepWaiting)
	if !problem.Is(ErrTurnFailed) && !failed.answered && failed.message != nil {
		c.outbox = slices.Insert(c.outbox, 0, newMessage(failed.message.Draft, DeliverNext))
		c.keep(keyOutbox, c.listOutbox())
	}
}

func (c *Chat) endTurn() {
	if c.turn != nil {
		c.turn = nil
		c.inlineEnded()
		c.clearRetry("")
		c.m.deps.Checkpoints.EndTurn(c.id)
		c.keep(keyContext, c.state.Context)
		c.rescue()
	}
}

// settle moves on once nothing is running: to the next message, or to a restart that had to wait.
func (c *Chat) settle() {
	if !c.linked() || c.running() {
		return
	}
	c.link.stopped()
	if c.idle() {
		c.leaveFolders()
	}
	if waiting := c.hasMessage(stepWaiting); waiting || c.link.outdated {
		c.prepare(waiting || c.watched)
	}
}

// account records a turn's time and cost. A practice turn has no cost.
func (c *Chat) account(ended *turn, result claude.Result) {
	summary := timeline.Turn{Prompt: ended.prompt, DurationMs: result.DurationMs, CostUnknown: c.state.Practice}
	var usage []history.Usage
	for model, used := range result.Usage {
		unpriced := used.CostBasis == "unknown"
		summary.CostUSD += used.CostUSD
		summary.OutputTokens += used.OutputTokens
		summary.CostUnknown = summary.CostUnknown || unpriced
		usage = append(usage, history.Usage{
			TurnID: result.UUID, Chat: c.id, AtMs: nowMs(), Model: model,
			InputTokens: used.InputTokens, OutputTokens: used.OutputTokens,
			CacheReadTokens: used.CacheReadTokens, CacheWriteTokens: used.CacheWriteTokens,
			WebSearches: used.WebSearches, CostUSD: used.CostUSD, CostUnknown: unpriced,
		})
	}
	if len(usage) > 0 && !c.state.Practice {
		c.spentUSD += summary.CostUSD
		c.keep(keySpent, c.spentUSD)
		c.store(func(ctx context.Context) error { return c.m.deps.History.AddUsage(ctx, usage) }, nil)
	}
	if result.Steps > 0 {
		c.addNote(timeline.Note{ID: result.UUID, Kind: timeline.NoteTurn, Turn: &summary})
	}
}

// learnAbout asks the engine, after a turn, for what is still unknown: the
// context's size and a new session's title. A chat does well without either.
func (c *Chat) learnAbout(ended *turn) {
	l := c.link
	measure, name := !l.measured, l.unnamed && ended.message != nil
	l.measured, l.unnamed = true, l.unnamed && !name
	if measure {
		go func() {
			if size, err := l.engine.ContextWindow(c.m.ctx); err == nil {
				c.do(func() {
					c.state.Context.MaxTokens = size
					c.keep(keyContext, c.state.Context)
				})
			}
		}()
	}
	if name {
		text := ended.message.Draft.Text
		go func() {
			title, err := l.engine.GenerateTitle(c.m.ctx, text[:min(len(text), maxTitleSourceBytes)])
			if err != nil || title == "" {
				slog.Info("no title generated", "chat", c.id, "error", err)
				return
			}
			c.store(func(ctx context.Context) error { return c.m.deps.History.SuggestTitle(ctx, c.id, title) }, nil)
		}()
	}
}
