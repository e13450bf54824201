package chat

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"deskhand/backend/claude"
	"deskhand/backend/serial"
)

// stopPatience is how long an engine may ignore Stop before it is ended.
const stopPatience = 3 * time.Second

// Stop ends the running turn, and hands back the messages that the engine had
// not read. Tasks in the background go on.
//
// If the engine ends without answering, the messages stay in the outbox as
// unsent: by then the page that asked may be gone, and the app with it.
func (c *Chat) Stop(ctx context.Context) ([]Draft, error) {
	var held []*message
	engine, err := serial.Call(ctx, &c.own, func() (*claude.Engine, error) {
		held = c.messages(stepSaving, stepWaiting)
		c.strand(stepSaving, stepWaiting)
		return c.beginStop(), nil
	})
	if err != nil {
		return nil, err
	}
	var cancelled []string
	if engine != nil {
		if cancelled, err = engine.Interrupt(ctx); err != nil {
			slog.Warn("engine ignored Stop", "chat", c.id, "error", err)
			return nil, nil
		}
	}
	return serial.Call(ctx, &c.own, func() (drafts []Draft, _ error) {
		for _, m := range slices.Clone(c.outbox) {
			if m.step == stepUnsent && slices.Contains(held, m) || slices.Contains(cancelled, string(m.ID)) {
				drafts = append(drafts, m.Draft)
				c.forget(m)
			}
		}
		c.settle()
		return drafts, nil
	})
}

// beginStop returns the engine that is to be interrupted, if any, and has it killed unless its turn ends in time.
func (c *Chat) beginStop() *claude.Engine {
	if !c.running() {
		return nil
	}
	l := c.link
	if l.engine == nil {
		c.release() // it began a turn of its own as it started
	} else if l.stopping == nil {
		var timer *time.Timer
		timer = c.after(stopPatience, func() {
			if l.stopping == timer {
				l.kill()
			}
		})
		l.stopping = timer
	}
	return l.engine
}

// keepAnswer stops an answer that is being written, and waits a while for it to be stored: an engine
// that is told to exit drops it. It does nothing if stopping would cancel messages that the engine holds.
func (c *Chat) keepAnswer() {
	ctx, cancel := context.WithTimeout(context.Background(), stopPatience)
	defer cancel()
	err := c.await(ctx, func(done func(error)) {
		if !c.linked() || c.link.engine == nil || c.turn == nil || c.streams.open() == nil || c.hasMessage(stepHanded) {
			done(nil)
			return
		}
		c.strand(stepSaving, stepWaiting)
		c.onKept = func() { done(nil) }
		go c.beginStop().Interrupt(ctx) //nolint:errcheck // an engine that does not stop is killed
	})
	if err != nil {
		slog.Warn("unfinished answer not stored", "chat", c.id, "error", err)
	}
}

func (c *Chat) followKeeping() {
	if c.onKept != nil && (c.link == nil || c.turn == nil && len(c.streams.list) == 0) {
		c.onKept()
		c.onKept = nil
	}
}

// Halt ends the chat's engine with all its tasks, and returns once what it
// wrote is stored. Messages on their way are left unsent. The next message
// starts an engine on whatever session the chat has by then.
func (c *Chat) Halt(ctx context.Context) error {
	err := c.await(ctx, func(done func(error)) {
		c.strand(stepSaving, stepWaiting)
		c.preparation.abandon()
		c.release()
		c.whenQuiet(func() {
			c.rescue()
			c.streams.drop(func(*stream) bool { return true })
			c.state.Suggestion, c.anchor = "", ""
			done(nil)
		})
	})
	if err != nil {
		return err
	}
	return c.Flush(ctx)
}
