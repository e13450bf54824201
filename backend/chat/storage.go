package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// ErrNotSaved means that something could not be written to the database.
var ErrNotSaved = fault.New("chat:notSaved")

// The keys under which a chat keeps its own data in history.
const (
	// KeySetup is the only one that a fork inherits.
	KeySetup     = "setup"
	keyOutbox    = "outbox"
	keyContext   = "context"
	keyReminders = "reminders"
	keySpent     = "spentUsd"
)

// load builds a stored chat. Messages that never reached its transcript come back unsent.
func (m *Manager) load(ctx context.Context, id history.ChatID) (*Chat, error) {
	store := m.deps.History
	record, err := store.Chat(ctx, id)
	if err != nil {
		return nil, err
	}
	c := newChat(m, record)
	c.stored = true
	var outbox []Message
	err = errors.Join(
		store.Recall(ctx, id, KeySetup, &c.state.Setup),
		store.Recall(ctx, id, keyContext, &c.state.Context),
		store.Recall(ctx, id, keyReminders, &c.reminders),
		store.Recall(ctx, id, keySpent, &c.spentUSD),
		store.Recall(ctx, id, keyOutbox, &outbox),
	)
	if err != nil || len(outbox) == 0 {
		return c, err
	}
	for _, saved := range outbox {
		c.outbox = append(c.outbox, unsent(saved))
	}
	_ = m.deps.Importer.SyncChat(ctx, id) // Retry looks again before it sends anything
	stored, err := store.Stored(ctx, id, itemsOf(c.outbox))
	c.delivered(stored)
	return c, err
}

// forgetStored takes out of the outbox those messages that reached the
// transcript. If done gets an error, more of them may be there.
func (c *Chat) forgetStored(messages []*message, done func(error)) {
	ids := itemsOf(messages)
	var unknown error
	c.store(func(ctx context.Context) (err error) {
		unknown = c.m.deps.Importer.SyncChat(ctx, c.id)
		ids, err = c.m.deps.History.Stored(ctx, c.id, ids)
		return err
	}, func(err error) {
		c.delivered(ids)
		done(cmp.Or(err, unknown))
	})
}

// store queues a write. Writes keep their order and outlast Close; done, if
// not nil, then runs on the chat's own queue.
func (c *Chat) store(write func(context.Context) error, done func(error)) {
	c.disk.Do(func() {
		switch err := c.write(write); {
		case done != nil:
			c.do(func() { done(err) })
		case err != nil:
			c.do(func() { c.fail(err) })
		}
	})
}

// write runs on the disk's queue.
func (c *Chat) write(write func(context.Context) error) error {
	if err := write(context.WithoutCancel(c.m.ctx)); err != nil {
		return ErrNotSaved.Wrap(fmt.Errorf("chat %s: %w", c.id, err))
	}
	return nil
}

// afterWrites runs work on the chat's own queue once the writes queued so far are done.
func (c *Chat) afterWrites(work func()) {
	c.disk.Do(func() { c.do(work) })
}

// Flush returns once all that the chat knows so far is stored.
func (c *Chat) Flush(ctx context.Context) error {
	// Twice, as a write that ends can lead to another.
	return c.await(ctx, func(done func(error)) {
		c.afterWrites(func() { c.afterWrites(func() { done(nil) }) })
	})
}

// keep saves a value that the chat will not change. An empty chat is saved whole with its first message.
func (c *Chat) keep(key string, value any) {
	if !c.state.Empty {
		c.store(func(ctx context.Context) error { return c.m.deps.History.Keep(ctx, c.id, key, value) }, nil)
	}
}

func (c *Chat) setUnread(unread bool) {
	if unread != c.unread {
		c.unread = unread
		c.store(func(ctx context.Context) error { return c.m.deps.History.MarkUnread(ctx, c.id, unread) }, nil)
	}
}

// written stores what the engine has added to a transcript, and then drops
// the messages and streams that stood in for it.
func (c *Chat) written(frame claude.Written) {
	c.unwritten.confirm(frame.UUIDs...)
	if c.state.Empty {
		return
	}
	c.store(func(ctx context.Context) error { return c.m.deps.Importer.Sync(ctx, frame.Path) }, func(err error) {
		ids := make([]timeline.ItemID, len(frame.UUIDs))
		for i, id := range frame.UUIDs {
			ids[i] = timeline.ItemID(id)
		}
		c.delivered(ids) // even if they are not stored yet: the file has them, and must not get them again
		if err != nil {
			c.fail(err)
			return
		}
		c.streams.drop(func(s *stream) bool { return slices.Contains(ids, s.Item) })
	})
}

// addNote stores a note. Without an anchor it follows the latest item; with
// no item yet, it is shown until the next turn.
func (c *Chat) addNote(note timeline.Note) {
	note.AtMs = nowMs()
	if note.Anchor == "" {
		note.Anchor = c.anchor
	}
	if note.Anchor == "" || c.state.Empty {
		c.state.Notices = append(slices.DeleteFunc(c.state.Notices, func(n timeline.Note) bool { return n.ID == note.ID }), note)
		return
	}
	c.store(func(ctx context.Context) error { return c.m.deps.History.AddNote(ctx, c.id, note) }, nil)
}

// followMove takes up the folder that "Locate folder" gave the chat. In mid-turn, that is left to the next plan.
func (c *Chat) followMove(folder string) {
	if !c.running() {
		c.state.Folder, c.state.Problem = folder, nil
		c.refresh()
	}
}
