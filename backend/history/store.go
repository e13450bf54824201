// Package history keeps every chat in SQLite: a lossless archive of its
// transcripts, the items and the search index that derive from the archive,
// and what only the app knows.
package history

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"deskhand/backend/database"
	"deskhand/backend/event"
	"deskhand/backend/fault"
)

// Errors that users see.
var (
	ErrNoChat    = fault.New("history:noChat")
	ErrMediaGone = fault.New("history:mediaGone")
	ErrNoItem    = fault.New("history:noItem")
)

//go:embed migrations/*.sql
var migrations embed.FS

// Store is the history database: one writer and a pool of readers. Its methods
// are safe for concurrent use, and publish their events after they commit.
type Store struct {
	publish event.Publisher
	readers *database.DB

	// A bulk import makes way while anyone is waiting for mu, and after anyone wrote.
	wrote   atomic.Bool
	waiting atomic.Int32
	mu      sync.Mutex
	writer  *writer
}

const waitForLocks = "busy_timeout(3000)"

var format = database.Format{
	Layout:     `PRAGMA page_size = 8192`,
	Migrations: migrations,
	Salvage:    salvage,
}

// Open opens the database at path, which it creates, migrates or repairs if need be.
func Open(path string, publish event.Publisher) (*Store, error) {
	if err := format.Prepare(context.Background(), path); err != nil {
		return nil, err
	}
	return open(path, publish)
}

func open(path string, publish event.Publisher) (*Store, error) {
	db, err := database.Connect(path, waitForLocks, "synchronous(NORMAL)", "secure_delete(FAST)", "cache_size(-8192)", "journal_size_limit(8388608)")
	if err != nil {
		return nil, fmt.Errorf("open the history: %w", err)
	}
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(db.Explain(err), db.Close())
	}
	s := &Store{publish: publish, writer: &writer{db: db.DB, conn: conn, prepared: map[string]*sql.Stmt{}}}
	if s.readers, err = database.Connect(path, waitForLocks, database.ReadOnly); err != nil {
		return nil, errors.Join(err, s.writer.close())
	}
	s.readers.SetMaxOpenConns(4)
	s.readers.SetMaxIdleConns(4)
	return s, nil
}

// Close waits for the write in progress, and closes the database.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.readers.Close(), s.writer.close())
}

// read runs do on one snapshot of the database.
func (s *Store) read(ctx context.Context, do func(*tx)) error {
	snapshot, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return s.readers.Explain(err)
	}
	defer snapshot.Rollback()
	t := &tx{ctx: ctx, conn: snapshot}
	do(t)
	return s.readers.Explain(t.err)
}

// write commits what do did, unless a step failed, and then publishes its events.
// A write that has been asked for is made even if ctx ends.
func (s *Store) write(ctx context.Context, do func(*tx)) error {
	s.wrote.Store(true)
	return s.transact(ctx, do)
}

func (s *Store) transact(ctx context.Context, do func(*tx)) error {
	s.waiting.Add(1)
	s.mu.Lock()
	s.waiting.Add(-1)
	defer s.mu.Unlock()

	t := &tx{ctx: context.WithoutCancel(ctx), conn: s.writer}
	committed := false
	defer func() {
		if !committed {
			// SQLite has already rolled back after some errors, and then says so.
			_, _ = s.writer.ExecContext(t.ctx, "ROLLBACK")
		}
	}()
	t.exec("BEGIN IMMEDIATE")
	do(t)
	for _, id := range t.reloads {
		t.events = append(t.events, ItemsChanged{Chat: id, Total: t.view(id).total, Reload: true})
	}
	t.exec("COMMIT")
	if t.err != nil {
		return s.readers.Explain(t.err)
	}
	committed = true
	for _, e := range t.events {
		s.publish(e)
	}
	if len(t.chats) > 0 {
		s.publish(chatsChanged(t.chats))
	}
	return nil
}
