package core

type undoParts struct{}

func (c *Core) openUndo() error { return nil }

func (c *Core) undoServices() []any { return nil }
