package chat

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"reflect"

	"deskhand/backend/account"
	"deskhand/backend/approval"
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
	c.link, c.session, c.extensionsStale = l, l.session, true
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
		if errors.Is(err, claude.ErrNoSandbox) && p.noSandbox == nil && ctx.Err() == nil {
			p.noSandbox, p.due = &s.sandbox, true // again, with the profile in which every command asks
			c.endRound()
			return
		}
		p.noSandbox = nil
		c.prepared(ctx, err)
		return
	}
	l.engine, l.sandbox, l.unnamed = s.engine, s.sandbox, !s.resumed
	if p.noSandbox != nil {
		l.sandbox = *p.noSandbox
	}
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
	return !reflect.DeepEqual(l.plan.options, next.options) || empty && l.live.model != next.live.model
}

// update tells the chat's engine what has changed, and ends the round.
func (c *Chat) update(ctx context.Context, next plan) {
	l, from, to := c.link, c.link.live, next.live
	// Not the plan's mode: the user, or the engine, may have changed it since.
	to.mode = cmp.Or(c.nextMode, from.mode)
	extend := c.extensionsStale
	c.extensionsStale = false
	l.plan.scope = next.scope
	if !extend && reflect.DeepEqual(from, to) {
		c.followMode(to.mode.Engine())
		c.prepared(ctx, nil)
		return
	}
	go func() {
		err := from.change(ctx, l.engine, to)
		var catalog *Catalog
		if err == nil && extend {
			catalog = c.m.extend(ctx, next.record.Folder, l.engine, from.thinking != Thinking{})
		}
		c.do(func() {
			switch {
			case c.link != l && l.engine.Err() != nil:
				err = l.engine.Err()
			case c.link != l:
				err = ErrNoEngine
			case err != nil:
				c.nextMode, l.outdated = "", true
				c.extensionsStale = c.extensionsStale || extend
			default:
				c.updated(from, to, catalog)
			}
			c.prepared(ctx, err)
		})
	}()
}

func (c *Chat) updated(from, to liveSettings, catalog *Catalog) {
	l := c.link
	l.measured = l.measured && from.model == to.model
	reported := l.live.mode
	if l.live = to; from.mode == to.mode {
		l.live.mode = reported // the engine may have left plan mode meanwhile
	}
	c.followMode(l.live.mode.Engine())
	if catalog != nil {
		c.setCatalog(*catalog)
	}
}

// extend brings an engine's extensions up to date. A broken one does not hold
// up the chat: the Extensions screen shows it. After a change, it returns the new catalog.
func (m *Manager) extend(ctx context.Context, folder string, engine *claude.Engine, changed bool) *Catalog {
	if err := m.deps.Extensions.Apply(ctx, folder, engine); err != nil {
		slog.Warn("apply extensions", "error", err)
	}
	if !changed {
		return nil
	}
	info, err := engine.Describe(ctx)
	if err != nil {
		return nil
	}
	return new(catalogOf(info))
}

// liveSettings is what a running engine can be told to change.
type liveSettings struct {
	mode     approval.Mode
	model    string
	thinking Thinking
	settings map[string]any
}

func (from liveSettings) change(ctx context.Context, engine *claude.Engine, to liveSettings) error {
	var errs []error
	// The model comes first: fast mode is dropped if the current one lacks it.
	if from.model != to.model {
		errs = append(errs, engine.SetModel(ctx, to.model))
	}
	changed := map[string]any{}
	for key := range from.settings {
		changed[key] = nil
	}
	maps.Copy(changed, to.settings)
	maps.DeleteFunc(changed, func(key string, value any) bool { return reflect.DeepEqual(value, from.settings[key]) })
	if len(changed) > 0 {
		errs = append(errs, engine.ApplySettings(ctx, changed))
	}
	if from.mode != to.mode {
		errs = append(errs, engine.SetMode(ctx, to.mode.Engine()))
	}
	if from.thinking != to.thinking {
		errs = append(errs, engine.SetThinking(ctx, to.thinking.budget(), !to.thinking.Omitted))
	}
	return errors.Join(errs...)
}
