package chat

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/serial"
	"deskhand/backend/timeline"
)

// Ways in which a message is refused.
var (
	ErrEmptyMessage = fault.New("chat:emptyMessage")
	ErrLongMessage  = fault.New("chat:longMessage").With("limitMb", "4")
	ErrAlreadySent  = fault.New("chat:alreadySent")
)

// maxMessageBytes is about a million tokens, more than any model reads.
const maxMessageBytes = 4 << 20

// step is where a message is on its way from Send to the transcript.
type step int

const (
	stepSaving  step = iota // on its way to the database
	stepWaiting             // for an engine, or for the running turn to end
	stepHanded              // in the engine's queue
	stepStarted             // read by the engine
	stepUnsent              // until Retry
)

type message struct {
	Message

	step step
	// content is read from the attachments while the message is being saved.
	content []claude.Block
}

func (m *message) moveTo(next step) {
	m.step = next
	switch next {
	case stepStarted:
		m.Stage = StageSent
	case stepUnsent:
		m.Stage = StageUnsent
	case stepSaving, stepWaiting, stepHanded:
	}
}

// Send accepts a message, and returns once it is saved. From then on it is
// never lost: it reaches the transcript, or stays in the outbox.
func (c *Chat) Send(ctx context.Context, draft Draft, delivery Delivery) error {
	switch {
	case strings.TrimSpace(draft.Text) == "" && len(draft.Attachments) == 0:
		return ErrEmptyMessage
	case len(draft.Text) > maxMessageBytes:
		return ErrLongMessage
	case len(draft.Attachments) > files.MaxPerMessage:
		return files.ErrTooMany
	}
	m := &message{Message: Message{ID: newItemID(), Draft: draft, Delivery: delivery, AtMs: nowMs()}}
	saved := make(chan error, 1)
	c.do(func() {
		c.outbox = append(c.outbox, m)
		c.submit(m, func(err error) {
			if err != nil {
				c.forget([]timeline.ItemID{m.ID}) // the composer still has it
			}
			saved <- err
		})
	})
	select {
	case err := <-saved:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// submit saves a message that is in the outbox, and sends it on its way.
func (c *Chat) submit(m *message, saved func(error)) {
	m.step, m.Stage = stepUnsent, StageSent
	if c.status() != StatusIdle {
		m.Stage = StageQueued
	}
	m.step = stepSaving
	c.state.Problem, c.state.Suggestion = nil, ""

	store, first := c.m.deps.History, c.state.Empty
	record, setup, outbox, draft := c.record(), c.state.Setup, c.snapshot().Outbox, m.Draft
	record.UpdatedAtMs = nowMs()
	c.state.Empty = false
	var content []claude.Block
	c.store(func(ctx context.Context) (err error) {
		if content, err = contentOf(draft); err != nil {
			return err
		}
		if first {
			if err := errors.Join(store.CreateChat(ctx, record), store.Keep(ctx, c.id, keySetup, setup)); err != nil {
				return err
			}
		}
		return store.Keep(ctx, c.id, keyOutbox, outbox)
	}, func(err error) {
		switch {
		case err != nil:
			c.state.Empty = first
			m.moveTo(stepUnsent)
		case m.step == stepSaving:
			m.content = content
			m.moveTo(stepWaiting)
			c.prepare(true)
		}
		saved(err)
	})
}

func (c *Chat) record() history.Chat {
	return history.Chat{ID: c.id, Folder: c.state.Folder, Session: c.session, Practice: c.state.Practice}
}

// contentOf puts the text last, where the engine looks for a slash command.
func contentOf(draft Draft) ([]claude.Block, error) {
	var content []claude.Block
	for _, attachment := range draft.Attachments {
		blocks, err := files.Content(attachment)
		if err != nil {
			return nil, err
		}
		content = append(content, blocks...)
	}
	if strings.TrimSpace(draft.Text) != "" {
		content = append(content, claude.Text(draft.Text))
	}
	return content, nil
}

// dispatch hands the engine the messages that are due. Those for the next turn
// are held here, where the engine would merge them into one.
func (c *Chat) dispatch() {
	for _, m := range c.outbox {
		running := c.running()
		if m.step != stepWaiting || c.link.stopping != nil || running && m.Delivery == DeliverNext {
			continue
		}
		out := claude.Message{UUID: string(m.ID), Content: m.content, Quiet: m.Delivery == DeliverNote}
		if !running {
			m.Stage = StageSent
		} else if m.Delivery == DeliverInterrupt {
			out.Priority = claude.PriorityNow
		}
		if len(c.reminders) > 0 && !strings.HasPrefix(m.Draft.Text, "/") {
			reminder := claude.Text("<system-reminder>\n" + strings.Join(c.reminders, "\n\n") + "\n</system-reminder>")
			out.Content, c.reminders = append([]claude.Block{reminder}, out.Content...), nil
			c.keep(keyReminders, c.reminders)
		}
		m.content = nil
		m.moveTo(stepHanded)
		c.link.engine.Send(out)
	}
}

// lifecycle follows a message through the engine. Ids that we never sent are ignored.
func (c *Chat) lifecycle(frame claude.Lifecycle) {
	id := timeline.ItemID(frame.Message)
	m := c.message(id)
	switch {
	case m == nil:
	case frame.State == "started":
		m.moveTo(stepStarted)
		c.beginTurn(id, &m.Message)
	case frame.State == "completed" || frame.State == "cancelled" && m.step == stepStarted:
		// Merged into another, or a command that leaves no entry of its own.
		m.moveTo(stepStarted)
		c.afterWrites(func() { c.forget([]timeline.ItemID{id}) })
	case frame.State == "cancelled":
		m.moveTo(stepUnsent) // until Stop or Withdraw takes it
		c.settle()
	}
}

// Withdraw takes back a message that the engine has not read.
func (c *Chat) Withdraw(ctx context.Context, id timeline.ItemID) (Draft, error) {
	engine, err := serial.Call(ctx, &c.own, func() (*claude.Engine, error) {
		if m := c.message(id); m != nil && m.step == stepHanded {
			return c.link.engine, nil
		}
		return nil, nil
	})
	if err != nil {
		return Draft{}, err
	}
	var cancelled bool
	if engine != nil {
		if cancelled, err = engine.CancelMessage(ctx, string(id)); err != nil {
			return Draft{}, err
		}
	}
	return serial.Call(ctx, &c.own, func() (Draft, error) {
		m := c.message(id)
		if m == nil || m.step == stepStarted || m.step == stepHanded && !cancelled {
			return Draft{}, ErrAlreadySent
		}
		c.forget([]timeline.ItemID{id})
		c.settle()
		return m.Draft, nil
	})
}

// Retry clears the chat's problem and sends its unsent messages again.
func (c *Chat) Retry(ctx context.Context) error {
	return c.call(ctx, func() error {
		if resumable(c.state.Problem) && !c.hasMessage(stepUnsent) && c.anchor != "" {
			c.outbox = append(c.outbox, unsent(Draft{Text: continueText}))
		}
		c.state.Problem = nil
		if c.link != nil && !c.link.sandboxed() && c.idle() {
			c.release() // the sandbox may work by now
		}
		for _, m := range c.outbox {
			if m.step == stepUnsent {
				c.submit(m, func(err error) {
					if err != nil {
						c.fail(err)
					}
				})
			}
		}
		c.prepare(true)
		return nil
	})
}

// Tell has the model learn something with the next message, unseen in the conversation.
func (c *Chat) Tell(ctx context.Context, text string) error {
	return c.call(ctx, func() error {
		c.reminders = append(slices.Clone(c.reminders), text)
		c.keep(keyReminders, c.reminders)
		return nil
	})
}

func unsent(draft Draft) *message {
	return &message{step: stepUnsent, Message: Message{
		ID: newItemID(), Draft: draft, Delivery: DeliverNext, Stage: StageUnsent, AtMs: nowMs(),
	}}
}

// strand marks as unsent the messages at the given steps.
func (c *Chat) strand(steps ...step) {
	for _, m := range c.outbox {
		if slices.Contains(steps, m.step) {
			m.moveTo(stepUnsent)
		}
	}
}

// forget takes messages out of the outbox.
func (c *Chat) forget(ids []timeline.ItemID) {
	before := len(c.outbox)
	c.outbox = slices.DeleteFunc(c.outbox, func(m *message) bool { return slices.Contains(ids, m.ID) })
	if len(c.outbox) != before {
		c.keep(keyOutbox, c.snapshot().Outbox)
	}
}

func (c *Chat) message(id timeline.ItemID) *message {
	if i := slices.IndexFunc(c.outbox, func(m *message) bool { return m.ID == id }); i >= 0 {
		return c.outbox[i]
	}
	return nil
}

// messageIDs lists the messages at the given steps, or all of them.
func (c *Chat) messageIDs(steps ...step) []timeline.ItemID {
	var ids []timeline.ItemID
	for _, m := range c.outbox {
		if len(steps) == 0 || slices.Contains(steps, m.step) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

func (c *Chat) hasMessage(steps ...step) bool { return len(c.messageIDs(steps...)) > 0 }

func newItemID() timeline.ItemID { return timeline.ItemID(uuid.NewString()) }
