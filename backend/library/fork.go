package library

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"path"
	"strings"

	"deskhand/backend/chat"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// setupKey is where package chat keeps a chat's mode, model and added folders.
const setupKey = "setup"

// Fork makes a new chat of everything before one of the user's messages, which
// becomes its draft. With no message, it copies the whole chat.
func (l *Library) Fork(ctx context.Context, id history.ChatID, before timeline.ItemID, title string) (history.Chat, error) {
	live, err := l.Chats.Open(ctx, id)
	if err != nil {
		return history.Chat{}, err
	}
	if err := errors.Join(live.Flush(ctx), l.Importer.CatchUp(ctx, id)); err != nil {
		return history.Chat{}, err
	}
	fork, err := l.Store.Fork(ctx, id, before, title, setupKey)
	if err != nil {
		return fork, err
	}
	if err := l.shareAttachments(ctx, id, fork.ID); err != nil || before == "" {
		return fork, err
	}
	message, err := l.Store.WholeItem(ctx, id, before)
	if err != nil {
		return fork, err
	}
	unsent := chat.Draft{Text: message.Text}
	for index, media := range message.Media {
		attachment, err := l.attach(ctx, fork.ID, id, message, index)
		if err != nil {
			// It stays in sight, and sending says what is wrong with it.
			attachment = files.Attachment{Path: media.Path, Name: cmp.Or(media.Name, media.MediaType), MediaType: media.MediaType}
		}
		unsent.Attachments = append(unsent.Attachments, attachment)
	}
	return fork, l.Drafts.Save(ctx, fork.ID, fork.Folder, unsent)
}

// shareAttachments lets a fork read the files that were attached before it, also once the original is deleted.
func (l *Library) shareAttachments(ctx context.Context, original, fork history.ChatID) error {
	shared, err := l.Attachments.Share(string(original), string(fork))
	if err != nil || !shared {
		return err
	}
	return l.Chats.Tell(ctx, fork, "Files attached earlier in this conversation are now under "+
		l.Attachments.Folder(string(fork))+", with the same last two path parts.")
}

// attach gives a fork its own copy of a message's attachment: the file if it
// is still there, or else what the model was shown.
func (l *Library) attach(ctx context.Context, fork, original history.ChatID, message timeline.Item, index int) (files.Attachment, error) {
	media := message.Media[index]
	if media.Path != "" {
		if attachment, err := l.Attachments.Import(string(fork), media.Path); err == nil || media.MediaType == "" {
			return attachment, err
		}
	}
	source, err := l.Store.Media(ctx, original, message.ID, index)
	if err != nil {
		return files.Attachment{}, err
	}
	name := cmp.Or(media.Name, path.Dir(media.MediaType)+"."+path.Base(media.MediaType))
	return l.Attachments.Add(string(fork), name, base64.NewDecoder(base64.StdEncoding, strings.NewReader(source.Base64)))
}
