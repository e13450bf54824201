package core

type practiceParts struct{}

func (c *Core) openPractice() error { return nil }

func (c *Core) practiceServices() []any { return nil }
