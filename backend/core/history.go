package core

import (
	"context"
	"path/filepath"
	"sync"

	"deskhand/backend/api"
	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/importer"
	"deskhand/backend/library"
	"deskhand/backend/settings"
)

type historyParts struct {
	History  *history.Store
	Importer *importer.Importer
	Library  *library.Library

	view *settings.File[library.View]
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

	c.view, err = settings.Open(c.Host.DataDir, "sidebar", library.View{Grouping: library.ByDate})
	return err
}

func (c *Core) historyServices() []any {
	c.Library = &library.Library{Store: c.History, Importer: c.Importer, Chats: c.Chats, Drafts: c.Drafts, Attachments: c.Attachments}
	unsubscribe := c.Bus.Subscribe(func(e event.Event) {
		if opened, ok := e.(importer.TerminalOpened); ok {
			go c.Library.MakeWay(c.ctx, opened.Session)
		}
	})
	c.onClose(func() error { unsubscribe(); return nil })
	return []any{
		&api.History{Store: c.History, Importer: c.Importer},
		&api.Library{Desktop: c.Desktop, Store: c.History, Importer: c.Importer, Library: c.Library, View: c.view},
	}
}
