package backup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/aside"
	"deskhand/backend/event"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/importer"
)

// ErrNotErased means that something is left. Erase can be called again.
var ErrNotErased = fault.New("settings:notErased")

// ours names what Deskhand keeps in its data folder. The folder is not simply
// emptied, because DESKHAND_DATA_DIR may name one that holds other things too.
var ours = []string{
	"attachments", "certificates.pem", "engine", "extensions", "logs", "nowhere", "seal", "servers", "settings", "tools",
	scratchName, aside.Folder,
}

// isOurs also knows what goes by a database's name: its log, and a repair that was cut off.
func isOurs(name string) bool {
	return slices.Contains(ours, name) || strings.HasPrefix(name, historyName) || strings.HasPrefix(name, "checkpoints.db")
}

// Erase removes the keys, the transcripts of the sessions that Deskhand
// started, and its data. Each goes before the record of where to find it.
func (s *Service) Erase(ctx context.Context) error {
	s.busy.Lock()
	defer s.busy.Unlock()
	for _, forget := range s.Secrets {
		if err := forget(ctx); err != nil {
			return err
		}
	}
	// No engine is left by then to write a transcript again.
	return s.Restart(func() error {
		if err := s.removeTranscripts(ctx); err != nil {
			return ErrNotErased.Wrap(err)
		}
		entries, err := os.ReadDir(s.Host.DataDir)
		errs := []error{err}
		for _, entry := range entries {
			if isOurs(entry.Name()) {
				errs = append(errs, os.RemoveAll(filepath.Join(s.Host.DataDir, entry.Name())))
			}
		}
		if err := errors.Join(errs...); err != nil {
			return ErrNotErased.Wrap(err)
		}
		return nil
	})
}

func (s *Service) removeTranscripts(ctx context.Context) error {
	unheard := func(event.Event) {}
	store, err := history.Open(filepath.Join(s.Host.DataDir, historyName), unheard)
	if err != nil {
		return err
	}
	ids, err := store.StartedHere(ctx)
	if err == nil {
		err = store.Delete(ctx, ids, true)
	}
	if err == nil {
		err = importer.New(store, s.Host, unheard).Purge(ctx, ids)
	}
	return errors.Join(err, store.Close())
}
