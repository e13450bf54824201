package checkpoint

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"runtime"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"deskhand/backend/fault"
)

// Why a restore did not happen. But for ErrStuck, nothing has changed.
var (
	ErrStale      = fault.New("undo:stale")      // a file changed after it was planned for
	ErrInUse      = fault.New("undo:inUse")      // another program has a file open
	ErrDiskFull   = fault.New("undo:diskFull")   // also returned by Capture
	ErrNotAllowed = fault.New("undo:notAllowed") // the system refused to change a file
	ErrNoFolder   = fault.New("undo:noFolder")   // the folder is gone, or is now a link
	// ErrStuck reports that files could not all be put back after a failure.
	// They are safe in a working folder, and Recover tries again.
	ErrStuck = fault.New("undo:stuck")
)

// Job is a restore to carry out.
type Job struct {
	ID   string // unique, and fit for a file name
	Chat string
	Note []byte // the caller's own record, returned by Restores and Recover
	// Changes lists, by folder, what each path must hold now (Before) and is to
	// hold (After). The caller has just captured every Before.
	Changes map[string][]Change
	// Commit, if set, runs once the files are in place. If it fails they go back.
	Commit func() error
}

// Restore makes all of a job's changes or none, even across a crash.
//
// New contents are written aside first. From there on it only renames, never
// over anything and never through a link, so going back needs no disk space.
func (s *Store) Restore(ctx context.Context, job Job) error {
	s.sweeping.RLock()
	defer s.sweeping.RUnlock()

	var swaps []*swap
	for folder, changes := range job.Changes {
		w, err := newSwap(folder, job.ID, changes)
		if err != nil {
			return err
		}
		swaps = append(swaps, w)
	}
	var journal bytes.Buffer
	if err := gob.NewEncoder(&journal).Encode(swaps); err != nil {
		return err
	}
	const begin = `INSERT INTO restores (id, chat, note, journal) VALUES (?, ?, ?, ?)`
	if err := s.exec(ctx, durably, begin, job.ID, job.Chat, job.Note, journal.Bytes()); err != nil {
		return explain(err, "")
	}

	err := s.carryOut(ctx, job, swaps)
	if cleanUp := s.conclude(context.WithoutCancel(ctx), job.ID, swaps, err == nil); cleanUp != nil {
		// The caller learns of a failure now. By the time that Recover runs, the
		// chat may have moved on, and must not be reverted.
		forgotten := s.exec(context.WithoutCancel(ctx), lazily, `UPDATE restores SET note = NULL WHERE id = ? AND NOT done`, job.ID)
		if errors.Is(cleanUp, ErrStuck) {
			return errors.Join(cleanUp, err, forgotten)
		}
		slog.Warn("restore left its journal for the next start", "error", errors.Join(cleanUp, forgotten))
	}
	return explain(err, "")
}

func (s *Store) carryOut(ctx context.Context, job Job, swaps []*swap) error {
	for _, phase := range []func(*workspace, context.Context) error{(*workspace).stage, (*workspace).exchange} {
		for _, w := range swaps {
			if err := s.inWorkspace(w, func(ws *workspace) error { return phase(ws, ctx) }); err != nil {
				return err
			}
		}
	}
	if job.Commit != nil {
		if err := job.Commit(); err != nil {
			return err
		}
	}
	return s.exec(context.WithoutCancel(ctx), durably, `UPDATE restores SET done = 1 WHERE id = ?`, job.ID)
}

// conclude rolls an unfinished restore back, and clears up after any restore.
// It can be repeated after an interruption at any point.
func (s *Store) conclude(ctx context.Context, id string, swaps []*swap, done bool) error {
	var failures []error
	for _, w := range swaps {
		failures = append(failures, s.inWorkspace(w, func(ws *workspace) error {
			if !done {
				if err := ws.rollBack(); err != nil {
					return ErrStuck.With("folder", path.Join(w.Folder, w.Work)).Wrap(err)
				}
			}
			return ws.clear()
		}))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	if done {
		return s.exec(ctx, lazily, `UPDATE restores SET journal = NULL WHERE id = ?`, id)
	}
	return s.exec(ctx, lazily, `DELETE FROM restores WHERE id = ?`, id)
}

// Record is a restore as the store remembers it.
type Record struct {
	ID   string
	Chat string
	Note []byte
}

// Restores lists a chat's completed restores, oldest first.
func (s *Store) Restores(ctx context.Context, chat string) ([]Record, error) {
	columns := func(r *Record) []any { return []any{&r.ID, &r.Chat, &r.Note} }
	return collect(ctx, s.readers, columns, `SELECT id, chat, note FROM restores WHERE chat = ? AND done ORDER BY seq`, chat)
}

// Recover finishes or rolls back the restores that a crash interrupted. For
// each that it rolls back it first calls revert, to take back what Commit may
// have done, unless the chat has completed another since. A folder that is out
// of reach is left for the next call.
func (s *Store) Recover(ctx context.Context, revert func(Record) error) error {
	type interrupted struct {
		Record
		done, latest bool
		journal      []byte
	}
	columns := func(r *interrupted) []any { return []any{&r.ID, &r.Chat, &r.Note, &r.done, &r.latest, &r.journal} }
	const query = `SELECT id, chat, note, done, NOT EXISTS (SELECT 1 FROM restores later WHERE chat = r.chat AND seq > r.seq AND done), journal
		FROM restores r WHERE journal IS NOT NULL ORDER BY seq DESC`
	all, err := collect(ctx, s.readers, columns, query)
	failures := []error{err}
	for _, r := range all {
		var swaps []*swap
		if err := gob.NewDecoder(bytes.NewReader(r.journal)).Decode(&swaps); err != nil {
			failures = append(failures, fmt.Errorf("read journal %s: %w", r.ID, err))
			continue
		}
		if !r.done && r.latest && r.Note != nil {
			// The note goes once it is acted on, so that a later call cannot act again.
			if err = revert(r.Record); err == nil {
				err = s.exec(ctx, lazily, `UPDATE restores SET note = NULL WHERE id = ?`, r.ID)
			}
			failures = append(failures, err)
		}
		failures = append(failures, s.conclude(ctx, r.ID, swaps, r.done))
	}
	return errors.Join(failures...)
}

// explain names the failures that the user can do something about. The name of
// the file in question may be empty.
func explain(err error, name string) error { return explainOn(runtime.GOOS, err, name) }

func explainOn(system string, err error, name string) error {
	database, _ := errors.AsType[*sqlite.Error](err)
	switch {
	case errors.Is(err, ErrDiskFull):
		return err
	case fault.IsDiskFull(err), database != nil && database.Code() == sqlite3.SQLITE_FULL:
		return ErrDiskFull.Wrap(err)
	case name == "":
		return err
	case isBusy(system, err):
		return ErrInUse.With("name", path.Base(name)).Wrap(err)
	case errors.Is(err, fs.ErrPermission):
		return ErrNotAllowed.With("name", name).Wrap(err)
	case errors.Is(err, fs.ErrExist), errors.Is(err, fs.ErrNotExist):
		return ErrStale.Wrap(err)
	default:
		return err
	}
}
