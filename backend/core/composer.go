package core

import (
	"log/slog"
	"sync"

	"deskhand/backend/api"
	"deskhand/backend/draft"
	"deskhand/backend/event"
	"deskhand/backend/files"
	"deskhand/backend/history"
)

type composerParts struct {
	Attachments *files.Store
	Drafts      *draft.Keeper
}

func (c *Core) openComposer() (err error) {
	c.Attachments = files.NewStore(c.Host.DataDir)
	var deleting sync.WaitGroup
	cancel := c.Bus.Subscribe(func(e event.Event) {
		if deleted, ok := e.(history.ChatsDeleted); ok {
			deleting.Go(func() { c.forgetAttachments(deleted.IDs) })
		}
	})
	c.onClose(func() error { cancel(); deleting.Wait(); return nil })
	c.Drafts, err = draft.Open(c.Host.DataDir, c.History, c.Attachments)
	return err
}

func (c *Core) forgetAttachments(ids []history.ChatID) {
	for _, id := range ids {
		if err := c.Attachments.Forget(string(id)); err != nil {
			slog.Warn("delete a chat's attachments", "chat", id, "error", err)
		}
	}
}

func (c *Core) composerServices() []any {
	return []any{&api.Composer{Desktop: c.Desktop, Drafts: c.Drafts, Attachments: c.Attachments, Index: &files.Index{}}}
}
