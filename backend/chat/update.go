package chat

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"reflect"
	"time"

	"deskhand/backend/approval"
	"deskhand/backend/claude"
)

const (
	// changePatience is how long an engine that has been ready may take over new
	// settings. Replacing one that has fallen silent is quicker than waiting on.
	changePatience = 10 * time.Second
	// connectingDelay keeps StatusConnecting from flashing by when extensions are quick.
	connectingDelay = time.Second
)

// update tells the chat's engine what has changed, and ends the round.
func (c *Chat) update(ctx context.Context, next plan) {
	l, from, to := c.link, c.link.live, next.live
	// Not the plan's mode: the user, or the engine, may have changed it since.
	to.mode = cmp.Or(c.nextMode, from.mode)
	fresh, extend := !l.ready, !l.extended
	l.extended, l.plan.scope = true, next.scope
	if !extend && reflect.DeepEqual(from, to) {
		c.followMode(to.mode.Engine())
		c.prepared(ctx, nil)
		return
	}
	patience := changePatience
	if fresh {
		patience = claude.DefaultTimeout
	}
	go func() {
		err := from.change(ctx, l.engine, to, patience)
		if err == nil && extend {
			l.extend(ctx, next.record.Folder, !fresh)
		}
		c.do(func() {
			if err != nil && extend {
				l.extended = false
			}
			c.prepared(ctx, c.updated(l, from, to, err))
		})
	}()
}

// updated takes in the outcome of an update, and returns that of its round.
func (c *Chat) updated(l *link, from, to liveSettings, err error) error {
	switch {
	case c.link != l:
		return cmp.Or(l.engine.Err(), errReplan)
	case errors.Is(err, claude.ErrNoAnswer) && l.ready && c.spare():
		l.kill()
		return errReplan
	case err != nil:
		c.nextMode, l.faulty = "", true
		return err
	}
	if from.mode == to.mode {
		to.mode = l.live.mode // the engine may have left plan mode meanwhile
	}
	l.ready, l.live = true, to
	l.measured = l.measured && from.model == to.model
	c.followMode(to.mode.Engine())
	return nil
}

// extend brings the engine's extensions up to date, off the chat's queue. A
// broken one does not fail the chat: the Extensions screen shows it.
func (l *link) extend(ctx context.Context, folder string, describe bool) {
	c := l.chat
	c.do(func() { l.extending = c.after(connectingDelay, func() { l.connecting = l.extending != nil }) })
	defer c.do(func() {
		l.extending.Stop()
		l.extending, l.connecting = nil, false
	})
	if err := c.m.deps.Extensions.Apply(ctx, folder, l.engine); err != nil {
		slog.Warn("apply extensions", "error", err)
	}
	if !describe {
		return
	}
	if info, err := l.engine.Describe(ctx); err == nil {
		c.do(func() { c.setCatalog(catalogOf(info)) })
	}
}

// liveSettings is what a running engine can be told to change.
type liveSettings struct {
	mode     approval.Mode
	model    string
	thinking Thinking
	settings map[string]any
}

func (from liveSettings) change(ctx context.Context, engine *claude.Engine, to liveSettings, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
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
