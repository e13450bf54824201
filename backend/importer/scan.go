package importer

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"deskhand/backend/fault"
	"deskhand/backend/history"
)

// Status is how the import stands.
type Status struct {
	// Listing means that the first look at the engine's folder is not over, so more chats may appear.
	Listing bool `json:"listing,omitzero"`
	// Done and Total measure an import or a rebuild that is under way, and are 0 otherwise.
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
	// Problem is why the last import was not complete. It is tried again.
	Problem   *fault.Error `json:"problem,omitzero"`
	Terminals []Terminal   `json:"terminals"`
}

// EventName implements event.Event.
func (Status) EventName() string { return "import.changed" }

// ErrUnreadable names a transcript that could not be imported.
var ErrUnreadable = fault.New("history:unreadable")

// Status returns how the import stands.
func (im *Importer) Status() Status {
	im.mu.Lock()
	defer im.mu.Unlock()
	return im.status
}

// update changes the status, and publishes it if the change can be seen.
func (im *Importer) update(change func(*Status)) {
	im.mu.Lock()
	defer im.mu.Unlock()
	old := im.status
	change(&im.status)
	now := im.status
	percent := func(s Status) int64 { return 100 * s.Done / max(s.Total, 1) }
	if now.Listing != old.Listing || now.Total != old.Total || percent(now) != percent(old) ||
		now.Problem != old.Problem || !slices.Equal(now.Terminals, old.Terminals) {
		im.publish(now)
	}
}

// Scan imports whatever is new in the engine's folder: every title first, then
// the conversations, newest first. A file that cannot be read does not stop the others.
func (im *Importer) Scan(ctx context.Context) error { return im.scan(ctx, nil) }

func (im *Importer) scan(ctx context.Context, enter func(dir string)) (err error) {
	defer func() {
		im.update(func(s *Status) { s.Listing, s.Done, s.Total, s.Problem = false, 0, 0, fault.From(err) })
	}()
	stamps, deleted, err := im.store.Stamps(ctx)
	if err != nil {
		return err
	}
	files := findFiles(im.projects(), enter)
	slices.SortFunc(files, func(a, b file) int { return cmp.Compare(b.atMs, a.atMs) })
	files = changedFiles(files, stamps, deleted)
	if err := im.list(ctx, files, stamps); err != nil {
		return err
	}
	var total int64
	for _, f := range files {
		total += f.size
	}
	im.update(func(s *Status) { s.Listing, s.Done, s.Total = false, 0, total })
	if len(files) == 0 {
		return nil
	}
	return errors.Join(im.importAll(ctx, files), im.store.ApplySummaries(ctx))
}

// changedFiles leaves out what is imported or deleted, and older copies of a transcript that is known.
func changedFiles(newestFirst []file, stamps map[string]string, deleted map[string]bool) []file {
	current := map[string]bool{}
	return slices.DeleteFunc(newestFirst, func(f file) bool {
		if stamps[f.path] == f.stamp {
			current[copyKey(f.path)] = true
			return true
		}
		id, ok := identify(f.path)
		return !ok || deleted[id.Session] || current[copyKey(f.path)]
	})
}

func (im *Importer) list(ctx context.Context, files []file, stamps map[string]string) error {
	// The first chats fill the window at once; later ones come in fewer, larger steps.
	step := 50
	var sightings []history.Sighting
	for i, f := range files {
		if _, known := stamps[f.path]; !known {
			if seen, listable := glance(f); listable {
				sightings = append(sightings, seen)
			}
		}
		if len(sightings) == step || len(sightings) > 0 && i == len(files)-1 {
			if err := im.store.List(ctx, sightings); err != nil {
				return err
			}
			sightings, step = nil, 1000
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// importAll translates on one goroutine while another writes. The short queue
// between them is all that is held in memory.
func (im *Importer) importAll(ctx context.Context, files []file) error {
	started := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan *history.Batch, 16)
	group.Go(func() error { return im.store.AppendAll(ctx, batches) })
	var unreadable error
	group.Go(func() error {
		defer close(batches)
		for _, f := range files {
			err := im.read(ctx, f.path, func(b *history.Batch) error {
				select {
				case batches <- b:
					return nil
				case <-ctx.Done():
					return ctx.Err()
				}
			})
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				slog.Warn("transcript not imported", "path", f.path, "error", err)
				unreadable = ErrUnreadable.With("path", f.path).Wrap(err)
			}
			im.update(func(s *Status) { s.Done += f.size })
		}
		return nil
	})
	err := group.Wait()
	slog.Debug("transcripts imported", "files", len(files), "took", time.Since(started))
	return cmp.Or(err, unreadable)
}

// Rebuild translates and indexes the archive afresh. Names, pins, drafts and notes stay.
func (im *Importer) Rebuild(ctx context.Context) error {
	defer im.update(func(s *Status) { s.Done, s.Total = 0, 0 })
	return im.store.Rebuild(ctx, func(done, total int) {
		im.update(func(s *Status) { s.Done, s.Total = int64(done), int64(total) })
	})
}
