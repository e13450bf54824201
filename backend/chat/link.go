package chat

import (
	"cmp"
	"time"

	"deskhand/backend/claude"
	"deskhand/backend/sandbox"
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

	// ready is set by the first update, and extended while its extensions are current.
	ready, extended bool
	// extending runs while they are applied, and sets connecting if that is slow.
	extending  *time.Timer
	connecting bool
	// outdated means that the engine is to be replaced once it is idle, and so
	// is a faulty one, which failed to take a setting or remembers more than it wrote.
	outdated, faulty bool
	// closing means that the engine has been told to exit, and gets nothing more.
	closing bool
	// stopping runs from Stop until the turn ends, and kills an engine that ignores it.
	stopping  *time.Timer
	borrowers int
	// changing holds the tool calls that a checkpoint is waiting on.
	changing map[string]bool
	// inline are those of them that stand in a skill's text. The engine reports no end for these.
	inline []string
	// visits are left once no tool of the engine's can be running.
	visits []func()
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

// kill ends an engine that does not answer. It does not wait.
func (l *link) kill() {
	l.closing = true
	go l.engine.Kill()
}

// linked reports whether the chat has an engine, or is starting one, that is to stay.
func (c *Chat) linked() bool { return c.link != nil && !c.link.closing }

// Warm starts the chat's engine, so that the next message need not wait for one.
func (c *Chat) Warm() { c.do(c.warm) }

func (c *Chat) warm() {
	if !c.linked() && !c.preparation.wanted && c.state.Problem == nil {
		c.prepare(true)
	}
}

// release ends the chat's engine, if it has one. It does not wait.
func (c *Chat) release() {
	switch l := c.link; {
	case !c.linked():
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
	c.leaveFolders()
	l.stopped()
	c.link, c.tasks, c.state.Retries = nil, tasks{}, nil
	c.m.deps.Checkpoints.SetBackground(c.id, false)
	c.showMode(cmp.Or(c.nextMode, c.state.Setup.Mode))

	given := c.messages(stepHanded, stepStarted)
	c.strand(stepHanded, stepStarted)
	if !c.state.Empty && l.engine != nil {
		c.forgetStored(given, func(error) {}) // Retry looks again
	}
	c.proceed()
}
