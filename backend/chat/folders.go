package chat

import (
	"context"
	"slices"
)

// MayCompact keeps a compaction from loading instructions that nobody has trusted.
func (l *link) MayCompact(context.Context) bool {
	return !slices.ContainsFunc(l.plan.bounds.loaded, func(folder string) bool { return !l.chat.m.deps.Sandbox.Trusted(folder) })
}

// visit has the folders in which a tool runs tidied afterwards. It does not run on the chat's queue.
func (l *link) visit(folders ...string) {
	c := l.chat
	leave := c.m.deps.Sandbox.Visit(folders...)
	c.do(func() {
		if c.link == l {
			l.visits = append(l.visits, leave)
		} else {
			go leave()
		}
	})
}

func (c *Chat) leaveFolders() {
	visits := c.link.visits
	if c.link.visits = nil; len(visits) == 0 {
		return
	}
	c.store(func(context.Context) error {
		for _, leave := range visits {
			leave()
		}
		return nil
	}, nil)
}

// inlineEnded ends the claim that a skill's commands have on changes.
func (c *Chat) inlineEnded() {
	for _, id := range c.link.inline {
		c.toolEnded(id)
	}
	c.link.inline = nil
}
