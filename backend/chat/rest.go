package chat

import (
	"slices"
	"time"
)

const (
	// restTimeout is how long an engine, at 150 MB or more, is kept with nothing to do.
	restTimeout = 10 * time.Minute
	// maxResting is how many such engines are kept.
	maxResting = 3
)

// spare reports whether the chat has an engine that nothing would miss.
func (c *Chat) spare() bool {
	return c.linked() && c.idle() && c.link.borrowers == 0
}

func (c *Chat) resting() bool {
	return c.spare() && c.status() == StatusIdle && len(c.approvals) == 0 && !c.preparation.underWay()
}

// followRest starts or stops the countdown to releasing the chat's engine.
func (c *Chat) followRest() {
	resting := c.resting()
	if resting == (c.rest != nil) {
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
	c.rest = c.after(restTimeout, c.dismiss)
	if m.resting = append(m.resting, c); len(m.resting) > maxResting {
		longest := m.resting[0]
		longest.do(longest.dismiss)
		m.resting = m.resting[1:]
	}
}

// dismiss releases the engine, unless it has found work.
func (c *Chat) dismiss() {
	if c.resting() {
		c.release()
	}
}
