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
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the database driver

	"deskhand/backend/fault"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Why the database cannot be used. It is left untouched.
var (
	ErrNewer    = fault.New("undo:newerStore")
	ErrUnusable = fault.New("undo:unusableStore")
)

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
	writer  *sql.DB
	readers *sql.DB

	// sweeping is held for writing while chunks are deleted, and for reading
	// while chunks are in use that no checkpoint may refer to.
	sweeping sync.RWMutex
	folders  folderCache

	// step runs before each act that touches the disk. Tests fail or die there.
	step func(name string) error
}

// Open opens or creates the database at path. Call Recover before restoring.
func Open(ctx context.Context, path string, limits Limits) (*Store, error) {
	// Checkpoints hold the user's files, so the database is theirs alone to read.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open checkpoints: %w", err)
	}
	_ = file.Close()

	s := &Store{path: path, limits: limits, step: func(string) error { return nil }}
	if s.writer, err = sql.Open("sqlite", address(path)); err != nil {
		return nil, fmt.Errorf("open checkpoints: %w", err)
	}
	s.writer.SetMaxOpenConns(1)
	if s.readers, err = sql.Open("sqlite", address(path)); err == nil {
		err = s.migrate(ctx)
	}
	if err != nil {
		_ = s.writer.Close()
		if errors.Is(err, ErrNewer) {
			return nil, err
		}
		return nil, ErrUnusable.With("path", path).Wrap(err)
	}
	s.readers.SetMaxOpenConns(4)
	s.readers.SetMaxIdleConns(4)
	return s, nil
}

func address(path string) string {
	query := url.Values{"_txlock": {"immediate"}, "_pragma": {
		"busy_timeout(10000)", "synchronous(NORMAL)", "secure_delete(FAST)",
		"wal_autocheckpoint(2048)", "journal_size_limit(50000000)",
	}}
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: rooted, RawQuery: query.Encode()}).String()
}

func (s *Store) migrate(ctx context.Context) error {
	// The first two take effect only in an empty file, and only in this order.
	const layout = `PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL`
	if _, err := s.writer.ExecContext(ctx, layout); err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return ErrNewer
	}
	_, err = provider.Up(ctx)
	return err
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
func (s *Store) write(ctx context.Context, how durability, fn func(*sql.Tx) error) error {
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
func collect[T any](ctx context.Context, db *sql.DB, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var one T
		if err := rows.Scan(columns(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
