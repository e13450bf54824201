package core

import (
	"context"
	"path/filepath"
	"sync"

	"deskhand/backend/api"
	"deskhand/backend/history"
	"deskhand/backend/importer"
)

type historyParts struct {
	History  *history.Store
	Importer *importer.Importer
}

func (c *Core) openHistory() (err error) {
	if c.History, err = history.Open(filepath.Join(c.Host.DataDir, "history.db"), c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.History.Close)
	c.Importer = importer.New(c.History, c.Host, c.Bus.Publish)

	ctx, stop := context.WithCancel(c.ctx)
	var following sync.WaitGroup
	following.Go(func() { c.Importer.Run(ctx) })
	c.onClose(func() error { stop(); following.Wait(); return nil })
	return nil
}

func (c *Core) historyServices() []any {
	return []any{&api.History{Store: c.History, Importer: c.Importer}}
}
