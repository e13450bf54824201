package api

import (
	"context"

	"deskhand/backend/desktop"
	"deskhand/backend/history"
	"deskhand/backend/importer"
	"deskhand/backend/library"
	"deskhand/backend/settings"
	"deskhand/backend/timeline"
)

// Library serves the sidebar and a chat's menu: what is done to whole chats.
type Library struct {
	Desktop  desktop.Shell
	Store    *history.Store
	Importer *importer.Importer
	Library  *library.Library
	View     *settings.File[library.View]
}

// GetView returns how the list of chats is shown.
func (s *Library) GetView(context.Context) (library.View, error) { return s.View.Get(), nil }

// SetView saves how the list of chats is shown.
func (s *Library) SetView(_ context.Context, view library.View) error {
	return s.View.Update(func(saved *library.View) { *saved = view })
}

// RenameChat gives a chat a name that nothing else replaces.
func (s *Library) RenameChat(ctx context.Context, id history.ChatID, name string) error {
	return s.Store.Rename(ctx, id, name)
}

// PinChats keeps chats at the top of the list, or lets them go.
func (s *Library) PinChats(ctx context.Context, ids []history.ChatID, pinned bool) error {
	return s.Store.Pin(ctx, ids, pinned)
}

// ArchiveChats puts chats out of the way, or brings them back.
func (s *Library) ArchiveChats(ctx context.Context, ids []history.ChatID, archived bool) error {
	return s.Store.Archive(ctx, ids, archived)
}

// DeleteChats stops chats and hides them, until RestoreChats, PurgeChats or the next start.
func (s *Library) DeleteChats(ctx context.Context, ids []history.ChatID) error {
	return s.Library.Delete(ctx, ids)
}

// RestoreChats undoes DeleteChats.
func (s *Library) RestoreChats(ctx context.Context, ids []history.ChatID) error {
	return s.Store.Delete(ctx, ids, false)
}

// PurgeChats makes DeleteChats final.
func (s *Library) PurgeChats(ctx context.Context, ids []history.ChatID) error {
	return s.Importer.Purge(ctx, ids)
}

// ForkChat makes a new chat of all before one of the user's messages, or of the whole chat if before is "".
func (s *Library) ForkChat(ctx context.Context, id history.ChatID, before timeline.ItemID, words library.ForkWords) (history.Chat, error) {
	return s.Library.Fork(ctx, id, before, words)
}

// IsFolderMissing reports whether a chat's folder has been moved or deleted.
func (s *Library) IsFolderMissing(ctx context.Context, id history.ChatID) (bool, error) {
	return s.Store.FolderMissing(ctx, id)
}

// MoveChat says where the folder of a chat is now. The folder's other chats follow.
func (s *Library) MoveChat(ctx context.Context, id history.ChatID, folder string) error {
	return s.Library.Relocate(ctx, id, folder)
}

// ExportMarkdown asks where to save a chat as a document. It returns the path, or "" if the user cancelled.
func (s *Library) ExportMarkdown(ctx context.Context, id history.ChatID, title string, labels history.Labels) (string, error) {
	return s.export(ctx, id, title, ".md", func(path string) error { return s.Importer.ExportMarkdown(ctx, id, labels, path) })
}

// ExportTranscript is ExportMarkdown for the engine's own format.
func (s *Library) ExportTranscript(ctx context.Context, id history.ChatID, title string) (string, error) {
	return s.export(ctx, id, title, ".jsonl", func(path string) error { return s.Importer.ExportTranscript(ctx, id, path) })
}

func (s *Library) export(ctx context.Context, id history.ChatID, title, extension string, save func(path string) error) (string, error) {
	chat, err := s.Store.Chat(ctx, id)
	if err != nil {
		return "", err
	}
	path, err := s.Desktop.PickSavePath(title, importer.FileName(chat, extension))
	if err != nil || path == "" {
		return "", err
	}
	return path, save(path)
}

// CopyResumeCommand puts on the clipboard the command that goes on with a chat in a terminal.
func (s *Library) CopyResumeCommand(ctx context.Context, id history.ChatID) error {
	command, err := s.Library.ResumeCommand(ctx, id)
	if err != nil {
		return err
	}
	return s.Desktop.Copy(command)
}

// Rebuild makes the items and the search index afresh from the archive.
func (s *Library) Rebuild(ctx context.Context) error { return s.Importer.Rebuild(ctx) }
