package core

type setupParts struct{}

func (c *Core) openSetup() error { return nil }

func (c *Core) setupServices() []any { return nil }
