// Package database is what Deskhand's SQLite files have in common: opening and
// migrating one, naming its failures, and repairing it without losing it.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"deskhand/backend/aside"
	"deskhand/backend/fault"
)

// What can be wrong with a database.
var (
	ErrNewer    = fault.New("storage:newer")
	ErrLocked   = fault.New("storage:locked")
	ErrDamaged  = fault.New("storage:damaged")
	ErrDiskFull = fault.New("storage:diskFull")
)

// ReadOnly is the pragma for a pool of readers.
const ReadOnly = "query_only(1)"

// DB is a pool of connections to one file.
type DB struct {
	*sql.DB

	Path string
}

// Connect returns a pool whose connections each run the pragmas, written as
// "name(value)". The driver sorts them by name. No file is touched before the first query.
func Connect(path string, pragmas ...string) (*DB, error) {
	lock := "immediate" // a writer that waits at BEGIN cannot be refused halfway
	if slices.Contains(pragmas, ReadOnly) {
		lock = "deferred"
	}
	// On macOS a plain sync leaves the data in the drive's cache, where a power cut can reorder it.
	pragmas = append(slices.Clip(pragmas), "fullfsync(1)")
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_pragma": pragmas, "_txlock": {lock}}.Encode(),
	}
	db, err := sql.Open("sqlite", address.String())
	return &DB{DB: db, Path: path}, err
}

// Explain names a failure of the database, and has damage repaired at the next start.
func (db *DB) Explain(err error) error {
	if err = classify(err); errors.Is(err, ErrDamaged) {
		return errors.Join(err, os.WriteFile(db.Path+damagedSuffix, nil, 0o600))
	}
	return err
}

func classify(err error) error {
	switch code(err) {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return ErrLocked.Wrap(err)
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return ErrDamaged.Wrap(err)
	case codes.SQLITE_FULL:
		return ErrDiskFull.Wrap(err)
	}
	if fault.IsDiskFull(err) {
		return ErrDiskFull.Wrap(err)
	}
	return err
}

// code returns SQLite's primary result code, or 0 for an error that is not SQLite's.
func code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// Snapshot writes a consistent copy of the database to a new file.
func (db *DB) Snapshot(ctx context.Context, path string) error {
	_, err := db.ExecContext(ctx, `VACUUM INTO ?`, path)
	return db.Explain(err)
}

const useLog = `PRAGMA journal_mode = WAL`

// Format describes one kind of database.
type Format struct {
	// Layout is the pragmas that shape a new file.
	Layout string
	// Migrations holds goose's files, in a folder named "migrations".
	Migrations fs.FS
	// Salvage fills a new database from a damaged one.
	Salvage func(ctx context.Context, damaged *Wreck, path string) error
}

// Prepare makes the database at path, in the data folder, ready for use. One
// that is locked, or comes from a newer Deskhand, is refused and left as it is.
// One that is damaged is set aside whole, and what can be read of it starts a new one.
func (f Format) Prepare(ctx context.Context, path string) error {
	err := finishRepair(path)
	if err == nil {
		err = f.migrateUnlessDamaged(ctx, path)
	}
	if errors.Is(err, ErrDamaged) {
		err = f.repair(ctx, path, err)
	}
	if err != nil {
		return fmt.Errorf("open %s: %w", path, err)
	}
	return nil
}

func (f Format) migrateUnlessDamaged(ctx context.Context, path string) error {
	if _, err := os.Stat(path + damagedSuffix); err != nil {
		return f.Migrate(ctx, path)
	}
	// A repair would drop whatever a newer format holds, and cannot read past a lock.
	if err := f.connected(ctx, path, func(*DB, *goose.Provider, int64) error { return nil }); errors.Is(err, ErrNewer) || errors.Is(err, ErrLocked) {
		return err
	}
	return ErrDamaged
}

// Migrate creates the database, or brings it up to date after setting a copy aside.
func (f Format) Migrate(ctx context.Context, path string) error {
	return f.connected(ctx, path, func(db *DB, migrations *goose.Provider, version int64) error {
		// A snapshot comes without a log.
		if _, err := db.ExecContext(ctx, useLog); err != nil || version == int64(len(migrations.ListSources())) {
			return err
		}
		if version > 0 {
			place, err := aside.Place(filepath.Dir(path), fmt.Sprintf("format %d %s", version, filepath.Base(path)))
			if err != nil {
				return err
			}
			if err := db.Snapshot(ctx, place); err != nil {
				return errors.Join(err, os.RemoveAll(place))
			}
		}
		_, err := migrations.Up(ctx)
		return err
	})
}

// connected runs do on a database whose format is not newer than ours.
func (f Format) connected(ctx context.Context, path string, do func(*DB, *goose.Provider, int64) error) (err error) {
	// It holds the user's words or files, so it is theirs alone to read. Closing
	// a database that is in use would drop this process's locks, hence O_EXCL.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_ = file.Close() // nothing was written
	}
	db, err := Connect(path, "busy_timeout(3000)")
	if err != nil {
		return err
	}
	defer func() { err = classify(errors.Join(err, db.Close())) }()
	db.SetMaxOpenConns(1)
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		if _, err := db.ExecContext(ctx, f.Layout+`; `+useLog); err != nil {
			return err
		}
	}
	// Goose would try a locked or damaged file again and again before saying so.
	if _, err := db.ExecContext(ctx, `SELECT count(*) FROM sqlite_schema`); err != nil {
		return err
	}
	files, err := fs.Sub(f.Migrations, "migrations")
	if err != nil {
		return err
	}
	migrations, err := goose.NewProvider(goose.DialectSQLite3, db.DB, files)
	if err != nil {
		return err
	}
	version, latest, err := migrations.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case version > latest:
		return ErrNewer
	default:
		return do(db, migrations, version)
	}
}
