package core

type composerParts struct{}

func (c *Core) openComposer() error { return nil }

func (c *Core) composerServices() []any { return nil }
