package core

import (
	"deskhand/backend/api"
	"deskhand/backend/practice"
)

type practiceParts struct {
	Practice *practice.Practice
}

func (c *Core) openPractice() error {
	c.Practice = practice.New(c.Host)
	c.onClose(func() error { c.Practice.Close(); return nil })
	return nil
}

func (c *Core) practiceServices() []any {
	return []any{&api.Practice{Samples: c.Practice, Chats: c.Chats}}
}
