package chat

import (
	"context"
	"errors"
	"slices"
	"strings"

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

// Send accepts a message, and returns once it is saved. From then on it is
// never lost: it reaches the transcript, or stays in the outbox.
func (c *Chat) Send(ctx context.Context, draft Draft, delivery Delivery) error {
	switch {
	case strings.TrimSpace(draft.Text) == "" && len(draft.Attachments) == 0:
		return ErrEmptyMessage
	case len(draft.Text) > maxMessageBytes:
		return ErrLongMessage
	}
	if err := files.CheckCount(len(draft.Attachments)); err != nil {
		return err
	}
	m := newMessage(draft, delivery)
	return c.await(ctx, func(done func(error)) {
		c.outbox = append(c.outbox, m)
		c.submit(m, func(err error) {
			if err != nil {
				c.forget(m) // the composer still has it
			}
			done(err)
		})
	})
}

// submit saves an unsent message that is in the outbox, and sends it on its way.
func (c *Chat) submit(m *message, saved func(error)) {
	if m.cancelled {
		m.ID, m.cancelled = newItemID(), false
	}
	m.Stage = StageSent
	if c.status() != StatusIdle {
		m.Stage = StageQueued
	}
	m.step, m.item = stepSaving, m.ID
	c.state.Problem, c.state.Suggestion, c.state.Empty = nil, "", false

	c.rescue()
	draft, save := m.Draft, c.saveOutbox()
	c.disk.Do(func() {
		content, err := contentOf(draft)
		if err == nil {
			err = c.write(save)
		}
		c.do(func() {
			c.stored = c.stored || err == nil
			if err != nil {
				m.moveTo(stepUnsent)
				c.state.Empty = !c.stored && !c.hasMessage(stepSaving)
			} else if m.step == stepSaving {
				m.content = content
				m.moveTo(stepWaiting)
				c.prepare(true)
			}
			saved(err)
		})
	})
}

// saveOutbox returns a write of the outbox as it is now, and of the chat itself if that is new.
func (c *Chat) saveOutbox() func(context.Context) error {
	store, stored := c.m.deps.History, c.stored
	record, setup, outbox := c.record(), c.state.Setup, c.listOutbox()
	record.UpdatedAtMs = nowMs()
	return func(ctx context.Context) error {
		if !stored {
			if err := errors.Join(store.CreateChat(ctx, record), store.Keep(ctx, c.id, KeySetup, setup)); err != nil {
				return err
			}
		}
		return store.Keep(ctx, c.id, keyOutbox, outbox)
	}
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
		content = append(content, claude.Text(timeline.EngineText(draft.Text)))
	}
	return content, nil
}

// dispatch hands the engine the messages that are due. Those for the next turn
// are held here, where the engine would merge them into one.
func (c *Chat) dispatch() {
	for _, m := range c.messages(stepWaiting) {
		running := c.running()
		if c.link.stopping != nil || running && m.Delivery == DeliverNext {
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
			out.Content, m.reminders = slices.Insert(out.Content, 0, reminder), c.reminders
		}
		m.content = nil
		m.moveTo(stepHanded)
		c.link.engine.Send(out)
	}
}

// Withdraw takes back a message that the engine has not read.
func (c *Chat) Withdraw(ctx context.Context, id timeline.ItemID) (Draft, error) {
	engine, err := serial.Call(ctx, &c.own, func() (*claude.Engine, error) {
		switch m := c.message(id); {
		case m == nil || m.step == stepStarted:
			return nil, ErrAlreadySent
		case m.step == stepHanded:
			return c.link.engine, nil
		default:
			m.moveTo(stepUnsent)
			return nil, nil
		}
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
		if m == nil || m.step != stepUnsent && !cancelled {
			return Draft{}, ErrAlreadySent
		}
		c.forget(m)
		c.settle()
		return m.Draft, nil
	})
}

// Retry clears the chat's problem and sends its unsent messages again.
func (c *Chat) Retry(ctx context.Context) error {
	// A write that failed half-way may have left one in the transcript, unreported.
	// While that cannot be ruled out, as on a disk that is still full, none is sent.
	var unknown error
	if err := c.await(ctx, func(done func(error)) {
		if unsent := c.messages(stepUnsent); c.stored && len(unsent) > 0 {
			c.forgetStored(unsent, func(err error) { unknown = err })
		}
		c.afterWrites(func() { done(nil) })
	}); err != nil {
		return err
	}
	return c.call(ctx, func() error {
		if unknown != nil {
			c.fail(unknown)
			return nil
		}
		c.rescue()
		if c.brokeOff() {
			c.outbox = slices.Insert(c.outbox, 0, newMessage(Draft{Text: continueText}, DeliverNext))
		}
		c.state.Problem = nil
		if c.spare() && c.link.ready && !c.link.sandboxed() {
			c.release() // the sandbox may work by now
		}
		for _, m := range c.messages(stepUnsent) {
			c.submit(m, func(err error) {
				if err != nil {
					c.fail(err)
				}
			})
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
