// Package draft keeps what the user has written and not yet sent.
package draft

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"deskhand/backend/chat"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/settings"
)

// key is where a stored chat keeps its draft. A fork starts with one there.
const key = "draft"

// Keeper saves one draft per chat. A chat that has sent nothing is not stored
// and does not outlive the app, so its draft waits for the next new chat in
// the same folder.
type Keeper struct {
	history     *history.Store
	attachments *files.Store
	byFolder    *settings.File[map[string]waiting]

	mu sync.Mutex // orders a save against the handing over of a folder's draft
}

// waiting is the draft of a chat that is not stored.
type waiting struct {
	Chat  history.ChatID `json:"chat"`
	Draft chat.Draft     `json:"draft"`
}

// Open reads the drafts that wait in the app's data folder.
func Open(dataDir string, store *history.Store, attachments *files.Store) (*Keeper, error) {
	byFolder, err := settings.Open(dataDir, "drafts", map[string]waiting{})
	if err != nil {
		return nil, err
	}
	return &Keeper{history: store, attachments: attachments, byFolder: byFolder}, nil
}

// Load returns the draft of the chat in folder, with attachments that are the chat's own.
func (k *Keeper) Load(ctx context.Context, id history.ChatID, folder string) (chat.Draft, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	stored, err := k.stored(ctx, id)
	if err != nil {
		return chat.Draft{}, err
	}
	found := k.byFolder.Get()[folder]
	if stored {
		found = waiting{Chat: id}
		if err := k.history.Recall(ctx, id, key, &found.Draft); err != nil {
			return chat.Draft{}, fmt.Errorf("load a draft: %w", err)
		}
	}
	if found.Chat == "" || stored && len(found.Draft.Attachments) == 0 {
		return found.Draft, nil
	}
	draft := chat.Draft{Text: found.Draft.Text}
	abandoned := found.Chat != id
	for _, a := range found.Draft.Attachments {
		own, err := k.attachments.Adopt(string(id), a)
		if err != nil {
			own, abandoned = a, false // Sending it will say what is wrong.
		}
		draft.Attachments = append(draft.Attachments, own)
	}
	if err := k.save(ctx, id, folder, draft); err != nil {
		return chat.Draft{}, err
	}
	if abandoned {
		k.forgetAbandoned(ctx, found.Chat)
	}
	return draft, nil
}

// Save replaces the draft of the chat in folder.
func (k *Keeper) Save(ctx context.Context, id history.ChatID, folder string, draft chat.Draft) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.save(ctx, id, folder, draft)
}

func (k *Keeper) save(ctx context.Context, id history.ChatID, folder string, draft chat.Draft) error {
	stored, err := k.stored(ctx, id)
	if err != nil {
		return err
	}
	if stored {
		if err := k.history.Keep(ctx, id, key, draft); err != nil {
			return fmt.Errorf("save a draft: %w", err)
		}
		if k.byFolder.Get()[folder].Chat != id {
			return nil
		}
	}
	return k.byFolder.Update(func(drafts *map[string]waiting) {
		(*drafts)[folder] = waiting{Chat: id, Draft: draft}
		if stored || draft.Text == "" && len(draft.Attachments) == 0 {
			delete(*drafts, folder)
		}
	})
}

func (k *Keeper) stored(ctx context.Context, id history.ChatID) (bool, error) {
	_, err := k.history.Chat(ctx, id)
	if errors.Is(err, history.ErrNoChat) {
		return false, nil
	}
	return err == nil, err
}

// forgetAbandoned deletes the attachments of a chat that never sent anything.
func (k *Keeper) forgetAbandoned(ctx context.Context, id history.ChatID) {
	stored, err := k.stored(ctx, id)
	if err == nil && !stored {
		err = k.attachments.Forget(string(id))
	}
	if err != nil {
		slog.Warn("delete an abandoned chat's attachments", "chat", id, "error", err)
	}
}
