package chat

import (
	"context"
	"slices"
	"time"

	"deskhand/backend/claude"
	"deskhand/backend/sandbox"
	"deskhand/backend/timeline"
)

const (
	// restTimeout is how long an engine, at 150 MB or more, is kept with nothing to do.
	restTimeout = 10 * time.Minute
	// maxResting is how many such engines are kept.
	maxResting = 3
)

// link ties a chat to one run of an engine, and is that engine's claude.Handler.
// A chat has one at a time, from before the engine starts until it has exited.
// Its fields belong to the chat's queue.
type link struct {
	chat *Chat
	// engine is nil until the handshake is over.
	engine  *claude.Engine
	session string
	// plan is what the engine was started with, and live what it has been told since.
	plan    plan
	live    liveSettings
	sandbox sandbox.State

	// outdated means that the engine is to be replaced once it is idle.
	outdated bool
	closing  bool
	// stopping runs from Stop until the turn ends, and kills an engine that ignores it.
	stopping  *time.Timer
	borrowers int
	// changing holds the tool calls that a checkpoint is waiting on.
	changing map[string]bool
	// unnamed and measured say what is left to ask after a turn.
	unnamed, measured bool
}

// Frame implements claude.Handler.
func (l *link) Frame(frame claude.Frame) {
	l.chat.do(func() {
		if l.chat.link == l {
			l.chat.frame(frame)
		}
	})
}

func (l *link) sandboxed() bool { return l.sandbox.Status == sandbox.StatusOn }

func (l *link) stopped() {
	if l.stopping != nil {
		l.stopping.Stop()
		l.stopping = nil
	}
}

// release ends the chat's engine, if it has one. It does not wait.
func (c *Chat) release() {
	switch l := c.link; {
	case l == nil || l.closing:
	case l.engine == nil:
		c.preparation.abandon()
	default:
		l.closing = true
		go l.engine.Close()
	}
}

// unlink clears away all that belonged to an engine that has exited. What it
// was given and did not write down is left unsent.
func (c *Chat) unlink(cause error) {
	l := c.link
	if open := c.streams.open(); open != nil {
		open.Aborted = true
	}
	if cause != nil && !c.idle() {
		c.fail(cause)
		c.strand(stepSaving, stepWaiting)
	}
	for toolUseID := range l.changing {
		c.toolEnded(toolUseID)
	}
	c.endTurn()
	l.stopped()
	c.link, c.tasks, c.state.Retries = nil, tasks{}, nil
	c.m.deps.Checkpoints.SetBackground(c.id, false)

	given := c.messageIDs(stepHanded, stepStarted)
	c.strand(stepHanded, stepStarted)
	if !c.state.Empty && l.engine != nil {
		var stored []timeline.ItemID
		c.store(func(ctx context.Context) (err error) {
			stored, err = c.m.storedMessages(ctx, c.id, given)
			return err
		}, func(error) { c.forget(stored) })
	}
	c.preparation.changed(c)
}

// setResting starts or stops the countdown to releasing the chat's engine.
func (c *Chat) setResting(resting bool) {
	if resting = resting && c.idle() && !c.link.closing; resting == (c.rest != nil) {
		return
	}
	m := c.m
	m.mu.Lock()
	defer m.mu.Unlock()
	if !resting {
		c.rest.Stop()
		c.rest = nil
		m.resting = slices.DeleteFunc(m.resting, func(other *Chat) bool { return other == c })
		return
	}
	c.rest = time.AfterFunc(restTimeout, c.dismiss)
	if m.resting = append(m.resting, c); len(m.resting) > maxResting {
		m.resting[0].dismiss()
		m.resting = m.resting[1:]
	}
}

// dismiss ends a rest by releasing the engine. It can be called from anywhere.
func (c *Chat) dismiss() {
	c.do(func() {
		if c.rest != nil && c.idle() && !c.preparation.underWay() {
			c.release()
		}
	})
}

// Warm starts the chat's engine, so that the next message need not wait for one.
func (c *Chat) Warm() {
	c.do(func() {
		if (c.link == nil || c.link.closing) && !c.preparation.underWay() && c.state.Problem == nil {
			c.prepare(true)
		}
	})
}

// WithEngine lends the chat's engine, starting it if need be.
func (c *Chat) WithEngine(ctx context.Context, use func(*claude.Engine) error) error {
	lent := make(chan loan, 1)
	c.do(func() {
		c.preparation.borrowers = append(c.preparation.borrowers, lent)
		c.prepare(true)
	})
	giveBack := func(l loan) {
		if l.link != nil {
			c.do(func() { l.link.borrowers-- })
		}
	}
	select {
	case l := <-lent:
		if l.err != nil {
			return l.err
		}
		defer giveBack(l)
		return use(l.link.engine)
	case <-ctx.Done():
		go func() { giveBack(<-lent) }()
		return ctx.Err()
	}
}

type loan struct {
	link *link
	err  error
}
