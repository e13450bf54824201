package chat

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"deskhand/backend/claude"
	"deskhand/backend/timeline"
)

// step is where a message is on its way from Send to the transcript.
type step int

const (
	stepSaving  step = iota // on its way to the database
	stepWaiting             // for an engine, or for the running turn to end
	stepHanded              // in the engine's queue
	stepStarted             // read by the engine
	stepUnsent              // until Retry
)

// message is an entry of a chat's outbox.
type message struct {
	Message

	step step
	// content is read from the attachments while the message is being saved.
	content []claude.Block
	// item is the prompt that will hold it: its own, or that of a later message that the engine merged it into.
	item timeline.ItemID
	// reminders went along with it, and are due until it is delivered.
	reminders []string
	// cancelled means that the engine has seen its ID, and would not run that again.
	cancelled bool
	// answered means that the model has got it as a prompt, so the transcript must hold it.
	answered bool
}

func unsent(saved Message) *message {
	m := &message{Message: saved, item: saved.ID}
	m.moveTo(stepUnsent)
	return m
}

func newMessage(draft Draft, delivery Delivery) *message {
	return unsent(Message{ID: newItemID(), Draft: draft, Delivery: delivery, AtMs: nowMs()})
}

func newItemID() timeline.ItemID { return timeline.ItemID(uuid.NewString()) }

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

// lifecycle follows a message through the engine. Ids that we never sent are ignored.
func (c *Chat) lifecycle(frame claude.Lifecycle) {
	m := c.message(timeline.ItemID(frame.Message))
	if m == nil {
		return
	}
	wasHanded := m.step == stepHanded
	switch frame.State {
	case "started":
		c.merge(m)
		m.moveTo(stepStarted)
		c.beginTurn(m.ID, &m.Message)
	case "completed":
		m.moveTo(stepStarted)
		if m.answered {
			c.expectWritten(m)
		} else { // A command, or a prompt that a hook blocked, can leave no entry of its own.
			c.afterWrites(func() { c.delivered([]timeline.ItemID{m.item}) })
		}
	case "cancelled":
		m.cancelled = true
		if wasHanded {
			m.moveTo(stepUnsent) // until Stop or Withdraw takes it
		} else {
			c.expectWritten(m)
		}
	}
	if wasHanded {
		c.settle()
	}
}

// expectWritten takes back a message that the engine is done with and did not
// write down: it was stopped too soon, or the disk is full, of which it says nothing.
func (c *Chat) expectWritten(m *message) {
	l := c.link
	c.afterWrites(func() {
		if c.message(m.ID) == m {
			m.cancelled, l.faulty = true, true
			m.moveTo(stepUnsent)
		}
	})
}

// responseStarted notes that the model has got the messages that the engine has read.
func (c *Chat) responseStarted() {
	for _, m := range c.messages(stepStarted) {
		m.answered = !strings.HasPrefix(m.Draft.Text, "/")
	}
}

// merge notes that messages that start a turn together become one prompt, under the last one's id.
func (c *Chat) merge(last *message) {
	if c.turn == nil || c.turn.opened {
		return
	}
	for _, m := range c.messages(stepStarted) {
		if m.item == c.turn.prompt {
			m.item = last.ID
		}
	}
}

// strand marks as unsent the messages at the given steps.
func (c *Chat) strand(steps ...step) {
	for _, m := range c.messages(steps...) {
		m.moveTo(stepUnsent)
	}
}

// delivered drops the messages that the given items hold.
func (c *Chat) delivered(items []timeline.ItemID) {
	for _, m := range slices.Clone(c.outbox) {
		if !slices.Contains(items, m.item) {
			continue
		}
		c.forget(m)
		if len(m.reminders) > 0 {
			c.reminders = slices.DeleteFunc(slices.Clone(c.reminders), func(text string) bool { return slices.Contains(m.reminders, text) })
			c.keep(keyReminders, c.reminders)
		}
	}
}

// forget takes a message out of the outbox.
func (c *Chat) forget(m *message) {
	c.outbox = slices.DeleteFunc(c.outbox, func(other *message) bool { return other == m })
	c.keep(keyOutbox, c.listOutbox())
}

func (c *Chat) listOutbox() []Message {
	var list []Message
	for _, m := range c.outbox {
		list = append(list, m.Message)
	}
	return list
}

func (c *Chat) message(id timeline.ItemID) *message {
	if i := slices.IndexFunc(c.outbox, func(m *message) bool { return m.ID == id }); i >= 0 {
		return c.outbox[i]
	}
	return nil
}

// messages lists the messages at the given steps.
func (c *Chat) messages(steps ...step) []*message {
	var found []*message
	for _, m := range c.outbox {
		if slices.Contains(steps, m.step) {
			found = append(found, m)
		}
	}
	return found
}

func (c *Chat) hasMessage(steps ...step) bool { return len(c.messages(steps...)) > 0 }

func itemsOf(messages []*message) []timeline.ItemID {
	items := make([]timeline.ItemID, len(messages))
	for i, m := range messages {
		items[i] = m.item
	}
	return items
}
