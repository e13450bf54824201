// Package checkpoint keeps copies of folders in a SQLite file of its own, and
// compares and restores them.
//
// A checkpoint is a Merkle tree: files and folder listings are cut into chunks
// named by their SHA-256, so what two checkpoints share is stored once and is
// skipped when they are compared. The package knows chats and turns only as
// labels; deciding whose change is whose belongs to package rewind.
package checkpoint

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"sync"

	"deskhand/backend/database"
)

//go:embed migrations/*.sql
var migrations embed.FS

var format = database.Format{
	// They take effect only in this order.
	Layout:     `PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL`,
	Migrations: migrations,
	Salvage:    salvage,
}

// Limits bound what one checkpoint covers. What does not fit becomes a Gap.
type Limits struct {
	FileBytes    int64
	Files        int
	FolderBytes  int64
	ReserveBytes int64 // disk space that a capture leaves free
}

// DefaultLimits are far above an ordinary folder of documents or code.
var DefaultLimits = Limits{FileBytes: 500e6, Files: 200_000, FolderBytes: 5e9, ReserveBytes: 2e9}

// Store is the checkpoint database. It is safe for concurrent use.
type Store struct {
	path    string
	limits  Limits
	writer  *database.DB
	readers *database.DB

	// sweeping is held for writing while chunks are deleted, and for reading
	// while chunks are in use that no checkpoint may refer to.
	sweeping sync.RWMutex
	folders  folderCache

	// step runs before each act that touches the disk. Tests fail or die there.
	step func(name string) error
}

// Open opens the database at path, which it creates, migrates or repairs if
// need be. Call Recover before restoring.
func Open(ctx context.Context, path string, limits Limits) (*Store, error) {
	if err := format.Prepare(ctx, path); err != nil {
		return nil, err
	}
	return open(path, limits)
}

func open(path string, limits Limits) (s *Store, err error) {
	pragmas := []string{
		"busy_timeout(10000)", "synchronous(NORMAL)", "secure_delete(FAST)", "wal_autocheckpoint(2048)", "journal_size_limit(50000000)",
	}
	s = &Store{path: path, limits: limits, step: func(string) error { return nil }}
	if s.writer, err = database.Connect(path, pragmas...); err != nil {
		return nil, fmt.Errorf("open checkpoints: %w", err)
	}
	if s.readers, err = database.Connect(path, pragmas...); err != nil {
		return nil, errors.Join(err, s.writer.Close())
	}
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(4)
	s.readers.SetMaxIdleConns(4)
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error {
	s.folders.forget()
	return errors.Join(s.readers.Close(), s.writer.Close())
}

// durability says whether a commit must survive a power cut.
type durability string

const (
	lazily  durability = "NORMAL"
	durably durability = "FULL" // also makes every earlier commit durable
)

// write runs fn in a transaction on the one writing connection.
func (s *Store) write(ctx context.Context, how durability, fn func(*sql.Tx) error) (err error) {
	defer func() { err = s.writer.Explain(err) }()
	if err := s.step("write database"); err != nil {
		return err
	}
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, "PRAGMA synchronous = "+string(how)); err != nil {
		return err
	}
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	if err := fn(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

// exec is write for a single statement.
func (s *Store) exec(ctx context.Context, how durability, query string, args ...any) error {
	return s.write(ctx, how, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, query, args...)
		return err
	})
}

// collect runs a query and scans each row into the fields that columns names.
func collect[T any](ctx context.Context, db *database.DB, columns func(*T) []any, query string, args ...any) (all []T, err error) {
	defer func() { err = db.Explain(err) }()
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var one T
		if err := rows.Scan(columns(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
