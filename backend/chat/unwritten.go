package chat

import (
	"context"
	"slices"
	"time"

	"deskhand/backend/timeline"
)

// rescueInterval is how often a full disk is tried again.
const rescueInterval = 10 * time.Second

// unwritten holds the end of the main thread, as far as the engine has reported
// it and not yet written it down. It usually empties within a moment. An engine
// drops what it cannot write, so on a full disk this is the only copy.
type unwritten struct {
	session string
	lines   []timeline.Reported
	retry   *time.Timer
}

// expectLine notes a line that the transcript is due to get. A prompt has no frame.
func (c *Chat) expectLine(uuid, frame string) {
	u := &c.unwritten
	if u.session != c.session {
		u.session, u.lines = c.session, nil
	}
	u.lines = append(u.lines, timeline.Reported{UUID: uuid, Frame: frame, AtMs: nowMs()})
}

// confirm forgets the given lines and all before them, since only the end of a transcript can be added to.
func (u *unwritten) confirm(uuids ...string) {
	for i, line := range slices.Backward(u.lines) {
		if slices.Contains(uuids, line.UUID) {
			u.lines = slices.Delete(u.lines, 0, i+1)
			return
		}
	}
}

// rescue writes, between turns, what the engine did not. Until that has worked,
// messages are held back: the transcript would go on without the answer.
func (c *Chat) rescue() {
	u := &c.unwritten
	if c.turn != nil || c.state.Empty {
		return
	}
	if !slices.ContainsFunc(u.lines, func(line timeline.Reported) bool { return line.Frame != "" }) {
		u.lines = nil
		return
	}
	session, folder, lines := u.session, c.state.Folder, slices.Clone(u.lines)
	var added bool
	c.store(func(ctx context.Context) (err error) {
		added, err = c.m.deps.Importer.Complete(ctx, session, folder, lines)
		return err
	}, func(err error) {
		if u.retry != nil {
			u.retry.Stop()
		}
		if added && c.link != nil {
			c.link.faulty = true // it may have started without these lines
		}
		if err == nil {
			u.confirm(lines[len(lines)-1].UUID)
			c.streams.drop(func(s *stream) bool {
				return slices.ContainsFunc(lines, func(line timeline.Reported) bool { return line.UUID == string(s.Item) })
			})
			return
		}
		c.fail(err)
		c.strand(stepSaving, stepWaiting)
		u.retry = c.after(rescueInterval, func() {
			if c.m.ctx.Err() == nil {
				c.rescue()
			}
		})
	})
}
