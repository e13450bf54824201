package draft

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"path"
	"strings"

	"deskhand/backend/chat"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// FromMessage turns a message that was sent in one chat back into a draft for
// that chat or another. Its attachments are copies, so removing one from the
// draft takes nothing from the message.
func (k *Keeper) FromMessage(ctx context.Context, from history.ChatID, prompt timeline.ItemID, into history.ChatID) (chat.Draft, error) {
	message, err := k.history.WholeItem(ctx, from, prompt)
	if err != nil {
		return chat.Draft{}, err
	}
	draft := chat.Draft{Text: message.Text}
	for index, media := range message.Media {
		attachment, err := k.copyAttachment(ctx, from, message, index, into)
		if err != nil {
			// It stays in sight, and sending says what is wrong with it.
			attachment = files.Attachment{Path: media.Path, Name: cmp.Or(media.Name, media.MediaType), MediaType: media.MediaType}
		}
		attachment.Origin = fmt.Sprint(prompt, "/", index)
		draft.Attachments = append(draft.Attachments, attachment)
	}
	return draft, nil
}

// copyAttachment copies the file if it is still there, or else what the model was shown.
func (k *Keeper) copyAttachment(ctx context.Context, from history.ChatID, message timeline.Item, index int, into history.ChatID) (files.Attachment, error) {
	media := message.Media[index]
	if media.Path != "" {
		if attachment, err := k.attachments.Import(string(into), media.Path); err == nil || media.MediaType == "" {
			return attachment, err
		}
	}
	source, err := k.history.Media(ctx, from, message.ID, index)
	if err != nil {
		return files.Attachment{}, err
	}
	name := cmp.Or(media.Name, path.Dir(media.MediaType)+"."+path.Base(media.MediaType))
	return k.attachments.Add(string(into), name, base64.NewDecoder(base64.StdEncoding, strings.NewReader(source.Base64)))
}
