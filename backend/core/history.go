package core

type historyParts struct{}

func (c *Core) openHistory() error { return nil }

func (c *Core) historyServices() []any { return nil }
