// Package importer follows the engine's transcript files into history, for
// chats held here and in a terminal alike. It only reads those files, except
// to put back one that a chat needs and to delete those of a deleted chat.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/host"
)

// Importer is safe for concurrent use.
type Importer struct {
	store   *history.Store
	host    host.Host
	publish event.Publisher

	// restoring keeps two callers from writing one file.
	restoring sync.Mutex

	mu     sync.Mutex
	status Status
	// held lists the sessions that this app's engines have had.
	held map[string]bool
}

// New returns an importer. It does nothing until it is asked to, or [Importer.Run] is called.
func New(store *history.Store, h host.Host, publish event.Publisher) *Importer {
	return &Importer{store: store, host: h, publish: publish, held: map[string]bool{}, status: Status{Listing: true}}
}

func (im *Importer) projects() string { return filepath.Join(im.host.ClaudeDir, "projects") }

// Sync stores what one of the app's engines has added to a transcript, a main
// one or a subagent's, and returns once that is committed. A file that does
// not exist yet is no error.
func (im *Importer) Sync(ctx context.Context, path string) error {
	if id, ok := identify(path); ok {
		im.hold(id.Session)
	}
	return im.sync(ctx, path)
}

func (im *Importer) sync(ctx context.Context, path string) error {
	for {
		err := im.read(ctx, path, func(b *history.Batch) error { return im.store.Append(ctx, b) })
		switch {
		case errors.Is(err, history.ErrOvertaken):
		case err == nil || errors.Is(err, fs.ErrNotExist):
			return nil
		default:
			return fmt.Errorf("import %s: %w", path, err)
		}
	}
}

// SyncChat is Sync for a chat's current session, subagents included. It changes no file.
func (im *Importer) SyncChat(ctx context.Context, id history.ChatID) error {
	chat, err := im.store.Chat(ctx, id)
	if err == nil {
		_, err = im.syncCurrent(ctx, chat)
	}
	return err
}

// syncCurrent also returns where the session's main transcript is, or else where it belongs.
func (im *Importer) syncCurrent(ctx context.Context, chat history.Chat) (path string, err error) {
	main, err := im.store.Cursor(ctx, history.TranscriptID{Session: chat.Session})
	if err != nil {
		return "", err
	}
	path = im.mainPath(chat, main.File.Path)
	return path, im.syncSession(ctx, path)
}

// CatchUp imports a chat now, if the first import has not come to it yet.
func (im *Importer) CatchUp(ctx context.Context, id history.ChatID) error {
	cursor, err := im.store.Cursor(ctx, history.TranscriptID{Session: string(id)})
	if err != nil || cursor.File.Path == "" || cursor.File.Stamp != "" {
		return err
	}
	if err = im.syncSession(ctx, cursor.File.Path); err != nil && cursor.Size > 0 {
		return nil // what is archived can be shown, and the status names the file
	}
	return err
}

// syncSession imports a main transcript, and the subagents in its folder.
func (im *Importer) syncSession(ctx context.Context, path string) error {
	errs := []error{im.sync(ctx, path)}
	for _, f := range findFiles(sessionDir(path), nil) {
		errs = append(errs, im.sync(ctx, f.path))
	}
	return errors.Join(errs...)
}
