package chat

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"deskhand/backend/claude"
	"deskhand/backend/serial"
	"deskhand/backend/timeline"
)

// stopPatience is how long an engine may ignore Stop before it is ended.
const stopPatience = 3 * time.Second

// Stop ends the running turn, and hands back the messages that the engine had
// not read. Tasks in the background go on.
func (c *Chat) Stop(ctx context.Context) ([]Draft, error) {
	var taken []*message
	engine, err := serial.Call(ctx, &c.own, func() (*claude.Engine, error) {
		for _, m := range c.outbox {
			if m.step != stepStarted && m.step != stepUnsent {
				taken = append(taken, m)
			}
		}
		c.strand(stepSaving, stepWaiting)
		if !c.running() {
			return nil, nil
		}
		if l := c.link; l.stopping == nil {
			l.stopping = time.AfterFunc(stopPatience, l.engine.Kill)
		}
		return c.link.engine, nil
	})
	if err != nil {
		return nil, err
	}
	var cancelled []string
	if engine != nil {
		if cancelled, err = engine.Interrupt(ctx); err != nil {
			slog.Warn("engine ignored Stop", "chat", c.id, "error", err)
		}
	}
	return serial.Call(ctx, &c.own, func() (drafts []Draft, _ error) {
		for _, m := range taken {
			if c.message(m.ID) != nil && (m.step == stepUnsent || slices.Contains(cancelled, string(m.ID))) {
				drafts = append(drafts, m.Draft)
				c.forget([]timeline.ItemID{m.ID})
			}
		}
		c.settle()
		return drafts, nil
	})
}

// Halt ends the chat's engine with all its tasks, and returns once what it
// wrote is stored. Messages on their way are left unsent. The next message
// starts an engine on whatever session the chat has by then.
func (c *Chat) Halt(ctx context.Context) error {
	err := c.await(ctx, func(done func()) {
		c.strand(stepSaving, stepWaiting)
		c.preparation.abandon()
		c.release()
		c.whenQuiet(func() {
			c.streams.drop(func(*stream) bool { return true })
			c.state.Suggestion, c.anchor = "", ""
			done()
		})
	})
	if err != nil {
		return err
	}
	return c.Flush(ctx)
}
