// Package library carries out what the user does to whole chats, where that
// takes both the stored history and the live chat: fork, delete, relocate, and
// hand over to a terminal.
package library

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"deskhand/backend/chat"
	"deskhand/backend/draft"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/importer"
)

// Library is safe for concurrent use.
type Library struct {
	Store       *history.Store
	Importer    *importer.Importer
	Chats       *chat.Manager
	Drafts      *draft.Keeper
	Attachments *files.Store
}

// Delete stops chats and hides them. They can be brought back until [importer.Importer.Purge].
func (l *Library) Delete(ctx context.Context, ids []history.ChatID) error {
	for _, id := range ids {
		if err := l.Chats.Halt(ctx, id); err != nil && !errors.Is(err, history.ErrNoChat) {
			return err
		}
	}
	return l.Store.Delete(ctx, ids, true)
}

// Relocate tells a chat, and the others of its folder, where that folder is now.
func (l *Library) Relocate(ctx context.Context, id history.ChatID, folder string) error {
	if err := l.Chats.Halt(ctx, id); err != nil {
		return err
	}
	return l.Store.Relocate(ctx, id, folder)
}

// ResumeCommand ends a chat's engine, and returns the command that goes on with it in a terminal.
func (l *Library) ResumeCommand(ctx context.Context, id history.ChatID) (string, error) {
	if err := l.Chats.Halt(ctx, id); err != nil {
		return "", err
	}
	return l.Importer.ResumeCommand(ctx, id)
}

// MakeWay ends the idle engine of a session that a terminal has opened. Kept
// running, it would answer the next message without knowing what was said there.
func (l *Library) MakeWay(ctx context.Context, session string) {
	stored, err := l.Store.ChatIn(ctx, session)
	if err == nil && !slices.ContainsFunc(l.Chats.Activity(), func(a chat.Activity) bool { return a.Chat == stored.ID }) {
		err = l.Chats.Halt(ctx, stored.ID)
	}
	if err != nil && !errors.Is(err, history.ErrNoChat) && ctx.Err() == nil {
		slog.Warn("make way for a terminal", "session", session, "error", err)
	}
}
