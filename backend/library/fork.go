package library

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"deskhand/backend/chat"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// ForkWords are what a fork's title is made of, in the user's language.
type ForkWords struct {
	// Pattern is such as "Fork of {{title}}".
	Pattern  string `json:"pattern"`
	Untitled string `json:"untitled"`
}

var titleNumber = regexp.MustCompile(` \(\d+\)$`)

// title names a fork of original. A fork of "Fork of Taxes (2)" is one more "Fork of Taxes".
func (w ForkWords) title(original history.Chat) string {
	prefix, suffix, _ := strings.Cut(w.Pattern, "{{title}}")
	unnumbered := titleNumber.ReplaceAllString(original.Title, "")
	if original.ForkedFrom != "" && strings.HasPrefix(unnumbered, prefix) && strings.HasSuffix(unnumbered, suffix) {
		return unnumbered
	}
	return prefix + cmp.Or(original.Title, w.Untitled) + suffix
}

// Fork makes a new chat of everything before one of the user's messages, which
// becomes its draft. With no message, it copies the whole chat.
func (l *Library) Fork(ctx context.Context, id history.ChatID, before timeline.ItemID, words ForkWords) (history.Chat, error) {
	live, err := l.Chats.Open(ctx, id)
	if err != nil {
		return history.Chat{}, err
	}
	if err := errors.Join(live.Flush(ctx), l.Importer.CatchUp(ctx, id)); err != nil {
		return history.Chat{}, err
	}
	original, err := l.Store.Chat(ctx, id)
	if err != nil {
		return history.Chat{}, err
	}
	fork, err := l.Store.Fork(ctx, id, before, words.title(original), chat.KeySetup)
	if err != nil {
		return fork, err
	}
	if err := l.shareAttachments(ctx, id, fork.ID); err != nil || before == "" {
		return fork, err
	}
	unsent, err := l.Drafts.FromMessage(ctx, id, before, fork.ID)
	if err != nil {
		return fork, err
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
