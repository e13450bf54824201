package core

import (
	"log/slog"

	"deskhand/backend/chat"
	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/importer"
	"deskhand/backend/network"
	"deskhand/backend/sandbox"
	"deskhand/backend/usage"
	"deskhand/backend/window"
)

// react is what one part does about another's news. It runs on the bus, so slow work goes to the background.
func (c *Core) react(e event.Event) {
	c.Chats.Notice(e)
	switch e := e.(type) {
	case chat.LimitReported:
		c.Meter.ReportPlanLimit(usage.PlanLimit(e))
	case chat.ApprovalRequested:
		c.notify(e.Chat, window.NewsApproval)
	case chat.TurnEnded:
		c.Extensions.Recheck()
		if e.Failed {
			c.notify(e.Chat, window.NewsFailed)
		} else if !e.Stopped {
			c.notify(e.Chat, window.NewsDone)
		}
	case sandbox.Changed:
		c.Extensions.Recheck()
	case network.Changed:
		c.Chats.Refresh()
	case importer.TerminalOpened:
		c.background.Go(func() { c.Library.MakeWay(c.ctx, e.Session) })
	case history.FolderMoved:
		c.Checkpoints.Follow(e)
	case history.ChatsDeleted:
		c.Checkpoints.ForgetDeleted()
		c.background.Go(func() { c.forgetAttachments(e.IDs) })
	}
}

func (c *Core) notify(id history.ChatID, news window.News) {
	onScreen := c.Chats.Watched() == id
	c.background.Go(func() {
		if stored, err := c.History.Chat(c.ctx, id); err == nil { // or else it is not in the list to be opened
			c.Window.Notify(window.Notification{Chat: string(id), Title: stored.Title, News: news}, onScreen)
		}
	})
}

func (c *Core) forgetAttachments(ids []history.ChatID) {
	for _, id := range ids {
		if err := c.Attachments.Forget(string(id)); err != nil {
			slog.Warn("delete a chat's attachments", "chat", id, "error", err)
		}
	}
}
