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

// preparation brings a chat's engine in line with the settings of the moment.
// It runs before every message, one round at a time:
//
//	plan -> [release the engine] -> [start one] -> update it -> dispatch
//
// Each slow step runs off the chat's queue and reports back to it.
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

func (p *preparation) lend(l loan) {
	for _, borrower := range p.borrowers {
		if l.link != nil {
			l.link.borrowers++
		}
		borrower <- l
	}
	p.borrowers = nil
}

// changed moves on after a round has ended or an engine has exited.
func (p *preparation) changed(c *Chat) {
	if p.underWay() || c.link != nil && c.link.closing {
		return
	}
	if c.link == nil {
		for _, work := range p.quiet {
			work()
		}
		p.quiet = nil
	}
	if p.due || c.link == nil && c.hasMessage(stepWaiting) && len(c.state.Trust) == 0 {
		c.prepare(c.hasMessage(stepWaiting))
	}
}

func (c *Chat) whenQuiet(work func()) {
	c.preparation.quiet = append(c.preparation.quiet, work)
	c.preparation.changed(c)
}

// refresh takes up changed settings in a chat that has an engine, or waits for one.
func (c *Chat) refresh() {
	switch {
	case c.link != nil || c.preparation.wanted || c.preparation.underWay():
		c.prepare(c.link != nil && c.watched)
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
		if questions, err := c.m.deps.Sandbox.Untrusted(folders); err == nil {
			c.do(func() { c.state.Trust = questions })
		}
	})
}

// prepare begins a round, or has one follow the round under way. With start
// false, it only updates an engine that is running.
func (c *Chat) prepare(start bool) {
	p := &c.preparation
	p.wanted = p.wanted || start
	if c.m.ctx.Err() != nil {
		p.abandon()
		return
	}
	if p.due = p.underWay() || c.link != nil && c.link.closing; p.due || c.link == nil && !p.wanted {
		return
	}
	if c.link == nil && c.state.Empty {
		c.session = uuid.NewString() // an earlier engine may have used the last one
	}
	request := planRequest{
		record: c.record(), stored: !c.state.Empty, setup: c.state.Setup,
		sandbox: p.noSandbox == nil, spend: c.hasMessage(stepWaiting),
	}
	request.setup.Mode = cmp.Or(c.nextMode, request.setup.Mode)
	ctx, cancel := context.WithCancel(c.m.ctx)
	p.cancel = cancel
	// On the disk's queue, so that it reads what the chat has written.
	c.disk.Do(func() {
		go func() {
			next, err := c.m.plan(ctx, request)
			c.do(func() { c.planned(ctx, next, err) })
		}()
	})
}

func (c *Chat) planned(ctx context.Context, next plan, err error) {
	if err = cmp.Or(ctx.Err(), err); err != nil {
		if c.link != nil && !c.running() && !c.hasMessage(stepWaiting) && ctx.Err() == nil {
			c.release() // it has a key, or a folder, that is no longer there
		}
		c.prepared(ctx, err)
		return
	}
	c.state.Folder, c.state.Trust = next.record.Folder, next.trust
	l := c.link
	unsafe := len(next.trust) > 0 || l != nil && (l.session != next.record.Session || !reflect.DeepEqual(l.plan.bounds, next.bounds))
	switch {
	case l == nil && len(next.trust) > 0:
		c.preparation.lend(loan{err: ErrUntrusted})
		c.endRound() // wanted stays set until the user has answered
	case l == nil:
		c.start(ctx, next)
	case l.closing:
		c.preparation.due = true
		c.endRound()
	case unsafe && c.running():
		// Updating it would make it read the folder's changed settings.
		l.outdated = true
		c.preparation.lend(loan{err: ErrUntrusted})
		c.endRound()
	case unsafe || c.idle() && l.borrowers == 0 && l.needsRestart(next, c.state.Empty):
		c.release()
		c.preparation.due = true
		c.endRound()
	default:
		l.outdated = l.needsRestart(next, false)
		c.update(ctx, next)
	}
}

// prepared ends a round that leaves the engine ready, or failed.
func (c *Chat) prepared(ctx context.Context, err error) {
	p := &c.preparation
	switch {
	case ctx.Err() != nil:
		c.release()
	case c.link != nil && c.link.closing || errors.Is(err, ErrNoEngine):
		p.due = true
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
	c.endRound()
}

func (c *Chat) endRound() {
	c.preparation.cancel()
	c.preparation.cancel = nil
	c.preparation.changed(c)
}
