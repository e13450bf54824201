package api

import (
	"context"
	"encoding/base64"
	"strings"

	"deskhand/backend/chat"
	"deskhand/backend/draft"
	"deskhand/backend/files"
	"deskhand/backend/history"
)

// Composer serves the message box, up to the moment of sending.
type Composer struct {
	Drafts      *draft.Keeper
	Attachments *files.Store
	Index       *files.Index
}

// LoadDraft returns what was last written and not sent in a chat.
func (s *Composer) LoadDraft(ctx context.Context, id history.ChatID, folder string) (chat.Draft, error) {
	return s.Drafts.Load(ctx, id, folder)
}

// SaveDraft replaces a chat's draft.
func (s *Composer) SaveDraft(ctx context.Context, id history.ChatID, folder string, d chat.Draft) error {
	return s.Drafts.Save(ctx, id, folder, d)
}

// CheckAttachmentCount refuses too many attachments before any is copied.
func (s *Composer) CheckAttachmentCount(_ context.Context, count int) error {
	return files.CheckCount(count)
}

// AttachFile copies a file into a chat's attachments.
func (s *Composer) AttachFile(_ context.Context, id history.ChatID, path string) (files.Attachment, error) {
	return s.Attachments.Import(string(id), path)
}

// AttachData adds pasted content, in base64, to a chat's attachments.
func (s *Composer) AttachData(_ context.Context, id history.ChatID, name, data string) (files.Attachment, error) {
	return s.Attachments.Add(string(id), name, base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
}

// DiscardAttachment deletes the copy of an attachment that will not be sent.
func (s *Composer) DiscardAttachment(_ context.Context, id history.ChatID, a files.Attachment) error {
	return s.Attachments.Discard(string(id), a)
}

// LoadThumbnail returns a picture's thumbnail as a data URL.
func (s *Composer) LoadThumbnail(_ context.Context, a files.Attachment) (string, error) {
	return files.Thumbnail(a)
}

// FindFiles completes a name in a chat's folders, of which the first is its own.
func (s *Composer) FindFiles(ctx context.Context, folders []string, query string) ([]files.Mention, error) {
	return s.Index.Find(ctx, folders, query), nil
}

// ListStarters suggests first requests for a folder.
func (s *Composer) ListStarters(ctx context.Context, folder string) ([]files.Starter, error) {
	return files.Starters(ctx, folder), nil
}
