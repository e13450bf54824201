package core

type extensionsParts struct{}

func (c *Core) openExtensions() error { return nil }

func (c *Core) extensionsServices() []any { return nil }
