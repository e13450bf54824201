package chat

import (
	"context"
	"errors"
	"reflect"

	"deskhand/backend/account"
	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/sandbox"
)

// started is a new engine, and what it said of itself.
type started struct {
	engine     *claude.Engine
	resumed    bool
	sandbox    sandbox.State
	credential account.InUse
}

func (c *Chat) start(ctx context.Context, p plan) {
	l := &link{chat: c, session: p.record.Session, plan: p, changing: map[string]bool{}}
	l.live = liveSettings{mode: p.live.mode, model: p.live.model, settings: p.settings}
	c.link, c.session = l, l.session
	// An engine counts only its own spending. With nothing left, it gets no message.
	if left := p.options.MaxBudgetUSD - c.spentUSD; left > 0 {
		p.options.MaxBudgetUSD = left
	}
	go func() {
		s, err := c.m.startEngine(ctx, p, l)
		c.do(func() { c.started(ctx, s, err) })
	}()
}

// startEngine returns an engine whose credential and sandbox are as planned, or none.
func (m *Manager) startEngine(ctx context.Context, p plan, handler claude.Handler) (s started, err error) {
	options := p.options
	options.Session, options.Settings = p.record.Session, p.settings
	options.Mode, options.Model = p.live.mode.Engine(), p.live.model
	if p.stored {
		if options.Resume, err = m.deps.Importer.Prepare(ctx, p.record.ID); err != nil {
			return s, err
		}
	}
	s.resumed = options.Resume != ""
	if p.noSandbox != nil {
		s.sandbox = *p.noSandbox
	}
	if s.engine, err = claude.Start(ctx, options, handler); err != nil {
		if errors.Is(err, claude.ErrNoSandbox) {
			s.sandbox = sandbox.Unavailable(fault.From(err).Detail)
		}
		return s, err
	}
	if s.credential, err = inUse(p.bounds.credential, s.engine.Info.Account); err == nil && p.scope.Available {
		if s.sandbox, err = m.deps.Sandbox.ReadState(ctx, s.engine); err == nil && s.sandbox.Status != sandbox.StatusOn {
			err = claude.ErrNoSandbox
		}
	}
	if err != nil {
		s.engine.Close()
	}
	return s, err
}

func inUse(credential account.Credential, reported claude.Account) (account.InUse, error) {
	use, err := credential.Verify(reported.APIKeySource)
	use.Email, use.Organization, use.Subscription = reported.Email, reported.Organization, reported.Subscription
	use.TokenSource, use.Provider = reported.TokenSource, reported.Provider
	return use, err
}

func (c *Chat) started(ctx context.Context, s started, err error) {
	l, p := c.link, &c.preparation
	if err != nil {
		c.unlink(nil)
		p.noSandbox = nil
		if errors.Is(err, claude.ErrNoSandbox) && l.plan.noSandbox == nil && ctx.Err() == nil {
			p.noSandbox, err = &s.sandbox, errReplan // with the profile in which every command asks
		}
		c.prepared(ctx, err)
		return
	}
	l.engine, l.sandbox, l.unnamed = s.engine, s.sandbox, !s.resumed
	p.noSandbox = l.plan.noSandbox
	c.state.Sandbox, c.state.Credential = l.sandbox, &s.credential
	c.setCatalog(catalogOf(s.engine.Info))
	go func() {
		<-s.engine.Done()
		c.do(func() {
			p.noSandbox = nil // the next engine tries the sandbox again
			c.unlink(s.engine.Err())
		})
	}()
	c.update(ctx, l.plan)
}

// needsRestart reports whether next differs in what a running engine cannot
// change. In an empty chat that includes the model, as changing it live starts a transcript.
func (l *link) needsRestart(next plan, empty bool) bool {
	return l.faulty || !reflect.DeepEqual(l.plan.options, next.options) || empty && l.live.model != next.live.model
}
