package core

type safetyParts struct{}

func (c *Core) openSafety() error { return nil }

func (c *Core) safetyServices() []any { return nil }
