package importer

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"deskhand/backend/fault"
	"deskhand/backend/history"
)

// ErrNotRemoved names a file of a deleted chat that is still there. It is tried again at the next start.
var ErrNotRemoved = fault.New("history:notRemoved")

// Purge removes for good those of the chats that are deleted, with the files
// of the sessions that Deskhand started. A terminal's files stay.
func (im *Importer) Purge(ctx context.Context, ids []history.ChatID) error {
	sessions, err := im.store.DeletedSessions(ctx, ids)
	if err != nil {
		return err
	}
	// The files go first: until the chat is purged, history remembers that they must.
	projects, _ := os.ReadDir(im.projects())
	for _, session := range sessions {
		if !sessionID.MatchString(session) {
			continue
		}
		paths := []string{filepath.Join(im.host.ClaudeDir, "file-history", session)}
		for _, project := range projects {
			if dir := filepath.Join(im.projects(), project.Name(), session); !project.Type().IsRegular() {
				paths = append(paths, dir+extension, dir)
			}
		}
		for _, path := range paths {
			if err := os.RemoveAll(path); err != nil {
				return ErrNotRemoved.With("path", path).Wrap(err)
			}
		}
	}
	return im.store.Purge(ctx, ids)
}

// finishDeletes purges the chats whose undo was still on offer when the app last quit.
func (im *Importer) finishDeletes(ctx context.Context) {
	ids, err := im.store.Deleted(ctx)
	if err == nil && len(ids) > 0 {
		err = im.Purge(ctx, ids)
	}
	if err != nil && ctx.Err() == nil {
		slog.Warn("deleted chats not removed", "error", err)
	}
}
