package history

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"deskhand/backend/fault"
)

// ErrNotAFolder refuses a new place for chats that is not a folder.
var ErrNotAFolder = fault.New("history:notAFolder")

// FolderMoved reports that the user has said where a missing folder is now.
type FolderMoved struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	Chats []ChatID `json:"chats"`
}

// EventName implements event.Event.
func (FolderMoved) EventName() string { return "folder.moved" }

// FolderMissing reports whether a chat's folder is no longer where it was.
func (s *Store) FolderMissing(ctx context.Context, id ChatID) (bool, error) {
	chat, err := s.Chat(ctx, id)
	if err != nil {
		return false, err
	}
	info, err := os.Stat(chat.Folder)
	return errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir(), nil
}

// Relocate moves a chat, and every other chat of its folder, to the folder's new place.
func (s *Store) Relocate(ctx context.Context, id ChatID, folder string) error {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
		return ErrNotAFolder.With("path", folder).Wrap(err)
	}
	return s.write(ctx, func(t *tx) {
		moved := FolderMoved{From: t.chat(id).Folder, To: filepath.Clean(folder)}
		moved.Chats = column[ChatID](t, `UPDATE chats SET folder = ? WHERE id = ? OR folder = nullif(?, '') RETURNING id`, moved.To, id, moved.From)
		t.chats = append(t.chats, moved.Chats...)
		t.events = append(t.events, moved)
	})
}
