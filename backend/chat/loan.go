package chat

import (
	"context"

	"deskhand/backend/claude"
)

// loan is a ready engine, which is not restarted or released for idleness until it is given back.
type loan struct {
	link *link
	err  error
}

// lend answers everyone who waits for an engine.
func (p *preparation) lend(l loan) {
	for _, borrower := range p.borrowers {
		if l.link != nil {
			l.link.borrowers++
		}
		borrower <- l
	}
	p.borrowers = nil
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
