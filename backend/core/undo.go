package core

import (
	"log/slog"
	"path/filepath"

	"deskhand/backend/api"
	"deskhand/backend/checkpoint"
	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/rewind"
)

type undoParts struct {
	Checkpoints *rewind.Recorder
	Rewind      *rewind.Service
}

func (c *Core) openUndo() error {
	store, err := checkpoint.Open(c.ctx, filepath.Join(c.Host.DataDir, "checkpoints.db"), checkpoint.DefaultLimits)
	if err != nil {
		return err
	}
	c.onClose(store.Close)
	if c.Checkpoints, err = rewind.NewRecorder(c.Host, store, c.History, c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.Checkpoints.Close)
	// A folder on an unplugged disk must not keep the app from starting.
	if err := c.Checkpoints.Recover(c.ctx); err != nil {
		slog.Error("recover an interrupted rewind", "error", err)
	}
	c.Bus.Subscribe(func(e event.Event) {
		switch e := e.(type) {
		case history.ChatsDeleted:
			c.Checkpoints.ForgetDeleted()
		case history.FolderMoved:
			c.Checkpoints.Follow(e)
		}
	})
	c.Checkpoints.ForgetDeleted() // the app may have quit before it got to them
	return nil
}

func (c *Core) undoServices() []any {
	c.Rewind = rewind.NewService(c.Checkpoints, c.Chats)
	return []any{&api.Undo{Rewind: c.Rewind}, &api.Previews{Folders: c.Chats.Folders, Desktop: c.Desktop}}
}
