package chat

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"github.com/google/uuid"

	"deskhand/backend/fault"
	"deskhand/backend/sandbox"
)

// ErrUntrusted means that a folder's own settings still wait for the user's word.
var ErrUntrusted = fault.New("chat:untrusted")

// errReplan ends a round whose engine is gone, or has to go, and has another follow.
var errReplan = errors.New("the engine must be replaced")

// preparation brings a chat's engine in line with the settings of the moment.
// It runs before every message, one round at a time:
//
//	prepare -> planned -> [start -> started] -> update -> [updated] -> prepared
//
// Each slow step runs off the chat's queue and reports back to it. Any step can
// skip to prepared, which is the only way out of a round.
type preparation struct {
	// cancel is set while a round is under way.
	cancel context.CancelFunc
	// due means that another round is to follow.
	due bool
	// wanted means that an engine is to be started if there is none.
	wanted bool
	// noSandbox is what the engine said when it last could not sandbox.
	noSandbox *sandbox.State

	borrowers []chan<- loan
	// quiet holds work that waits until there is neither an engine nor a round.
	quiet []func()
}

func (p *preparation) underWay() bool { return p.cancel != nil }

// abandon gives up on the round under way, and on any to follow.
func (p *preparation) abandon() {
	p.due, p.wanted = false, false
	p.lend(loan{err: ErrNoEngine})
	if p.underWay() {
		p.cancel()
	}
}

// blocked reports whether the next round has to wait, for the last one or for an engine's exit.
func (c *Chat) blocked() bool { return c.preparation.underWay() || c.link != nil && c.link.closing }

// proceed does what had to wait for a round's end, an engine's exit or a folder's trust.
func (c *Chat) proceed() {
	if c.blocked() {
		return
	}
	p := &c.preparation
	if c.link == nil {
		for _, work := range p.quiet {
			work()
		}
		p.quiet = nil
	}
	if waiting := c.hasMessage(stepWaiting); p.due || waiting && c.link == nil && len(c.state.Trust) == 0 {
		c.prepare(waiting)
	}
}

func (c *Chat) whenQuiet(work func()) {
	c.preparation.quiet = append(c.preparation.quiet, work)
	c.proceed()
}

// refresh takes up changed settings in a chat that has an engine, or waits for
// one. Only the chat on screen gets a new engine in place of one that has to go.
func (c *Chat) refresh() {
	switch {
	case c.link != nil || c.preparation.wanted || c.preparation.underWay():
		c.prepare(c.watched && c.linked())
	case c.watched && c.state.Empty:
		c.state.Problem = nil
		c.prepare(true)
	case c.watched:
		c.checkTrust()
	}
}

// checkTrust asks about a chat's folders without starting an engine.
func (c *Chat) checkTrust() {
	folders := c.state.folders()
	c.disk.Do(func() {
		questions := c.m.deps.Sandbox.Untrusted(folders)
		c.do(func() {
			c.state.Trust = questions
			c.proceed()
		})
	})
}

// prepare begins a round, or has one follow the round under way. With start
// false, it only updates an engine that is running.
func (c *Chat) prepare(start bool) {
	p := &c.preparation
	if c.m.ctx.Err() != nil {
		p.abandon()
		return
	}
	p.wanted, p.due = p.wanted || start, c.blocked()
	if p.due || c.link == nil && !p.wanted {
		return
	}
	if c.link == nil && c.state.Empty {
		c.session = uuid.NewString() // an earlier engine may have used the last one
	}
	request := planRequest{
		record: c.record(), stored: !c.state.Empty, setup: c.state.Setup,
		noSandbox: p.noSandbox, spend: c.hasMessage(stepWaiting), spentUSD: c.spentUSD,
	}
	request.setup.Mode = cmp.Or(c.nextMode, request.setup.Mode)
	ctx, cancel := context.WithCancel(c.m.ctx)
	p.cancel = cancel
	// Planning can hang on a folder that does not answer. Halt does not wait for that.
	stillWanted := context.AfterFunc(ctx, func() { c.do(func() { c.prepared(ctx, nil) }) })
	// From the disk's queue, so that it reads what the chat has written.
	c.disk.Do(func() {
		go func() {
			next, err := c.m.plan(ctx, request)
			if stillWanted() {
				c.do(func() { c.planned(ctx, next, err) })
			}
		}()
	})
}

// planned decides what becomes of the chat's engine.
func (c *Chat) planned(ctx context.Context, next plan, err error) {
	if err != nil || ctx.Err() != nil {
		if !c.running() && !c.hasMessage(stepWaiting) {
			c.release() // it has a key, or a folder, that is no longer there
		}
		c.prepared(ctx, err)
		return
	}
	c.state.Folder, c.state.Trust = next.record.Folder, next.trust
	l, untrusted := c.link, len(next.trust) > 0
	unsafe := untrusted || l != nil && (l.session != next.record.Session || !reflect.DeepEqual(l.plan.bounds, next.bounds))
	switch {
	case l == nil && !untrusted:
		c.start(ctx, next)
	case l == nil:
		c.prepared(ctx, ErrUntrusted)
	case l.closing:
		c.prepared(ctx, errReplan)
	case unsafe && c.running():
		// Updating it would make it read the folder's changed settings.
		l.outdated = true
		c.prepared(ctx, ErrUntrusted)
	case unsafe || c.spare() && l.needsRestart(next, c.state.Empty):
		c.release()
		c.prepared(ctx, errReplan)
	default:
		l.outdated = l.needsRestart(next, false)
		c.update(ctx, next)
	}
}

// prepared ends a round. With no error, the engine is ready.
func (c *Chat) prepared(ctx context.Context, err error) {
	p := &c.preparation
	switch {
	case ctx.Err() != nil:
		c.release()
	case errors.Is(err, errReplan) || c.link != nil && c.link.closing:
		p.due = true
	case errors.Is(err, ErrUntrusted):
		p.lend(loan{err: err}) // messages wait for the user's answer, or for the turn's end
	case err != nil:
		p.wanted = false
		p.lend(loan{err: err})
		c.fail(err)
		c.strand(stepWaiting)
	default:
		// A message that came during the round gets a round of its own.
		if !p.due {
			p.wanted = false
			c.dispatch()
		}
		p.lend(loan{link: c.link})
	}
	p.cancel()
	p.cancel = nil
	c.proceed()
}
