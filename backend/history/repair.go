package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"deskhand/backend/event"
	"deskhand/backend/fault"
)

// What can be wrong with the database itself.
var (
	ErrNewer    = fault.New("history:newer")
	ErrLocked   = fault.New("history:locked")
	ErrDamaged  = fault.New("history:damaged")
	ErrDiskFull = fault.New("history:diskFull")
)

// Open opens the database at path, creating it if need be. One that is locked,
// or comes from a newer Deskhand, is refused and left as it is. One that is
// damaged is set aside whole, and what can be read of it starts a new one.
func Open(path string, publish event.Publisher) (*Store, error) {
	s, err := open(path, publish)
	err = classify(err)
	if _, unmarked := os.Stat(suspectPath(path)); err == nil && unmarked == nil {
		if err = s.check(); err != nil {
			err = errors.Join(err, s.Close())
		}
	}
	switch {
	case errors.Is(err, ErrDamaged):
		slog.Error("the history is damaged", "error", err)
		return repair(path, publish)
	case err != nil:
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

// SetAside returns where Open put a damaged database, or "" if it found none.
func (s *Store) SetAside() string { return s.setAside }

// suspectPath is a file whose presence has the next Open check the whole database.
func suspectPath(path string) string { return path + ".suspect" }

func classify(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch failure.Code() & 0xff {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return ErrLocked.Wrap(err)
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return ErrDamaged.Wrap(err)
	case codes.SQLITE_FULL:
		return ErrDiskFull.Wrap(err)
	default:
		return err
	}
}

// explain names a failure of the database, and has damage repaired at the next start.
func (s *Store) explain(err error) error {
	if err = classify(err); errors.Is(err, ErrDamaged) {
		return errors.Join(err, os.WriteFile(suspectPath(s.path), nil, 0o600))
	}
	return err
}

// check looks at the database's structure, and at the archive's own checksums.
func (s *Store) check() error {
	if err := s.read(context.Background(), func(t *tx) {
		var verdict string
		if t.get(into(&verdict), `PRAGMA quick_check(1)`) && verdict != "ok" {
			t.ok(ErrDamaged.Wrap(errors.New(verdict)))
		}
		var data []byte
		t.each(into(&data), func() { t.decompress(data) }, `SELECT data FROM chunks UNION ALL SELECT data FROM sidecars`)
		t.each(into(&data), func() { t.decodeItem(data) }, `SELECT body FROM items UNION ALL SELECT whole FROM items WHERE whole IS NOT NULL`)
	}); err != nil {
		return err
	}
	return os.Remove(suspectPath(s.path))
}

// A database is its file and these two, which must move with it.
var companions = []string{"-wal", "-shm", ""}

func repair(path string, publish event.Publisher) (*Store, error) {
	fresh, aside := path+".repair", path+".damaged-"+time.Now().Format("20060102-150405.000")
	for _, suffix := range companions {
		if err := os.RemoveAll(fresh + suffix); err != nil {
			return nil, fmt.Errorf("clear an unfinished repair: %w", err)
		}
	}
	if err := salvage(path, fresh); err != nil {
		return nil, fmt.Errorf("repair the history: %w", err)
	}
	for _, move := range [][2]string{{path, aside}, {fresh, path}} {
		for _, suffix := range companions {
			if err := os.Rename(move[0]+suffix, move[1]+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, fmt.Errorf("set the damaged history aside: %w", err)
			}
		}
	}
	if err := os.RemoveAll(suspectPath(path)); err != nil {
		return nil, err
	}
	s, err := open(path, publish)
	if err == nil {
		s.setAside = aside
	}
	return s, err
}

// salvage fills a new database with the rows that can still be read, and rebuilds the rest.
func salvage(from, to string) (err error) {
	ctx := context.Background()
	// With writable_schema, SQLite reads on in a file whose size or schema is wrong.
	damaged, err := sql.Open("sqlite", address(from, "query_only(1)", "writable_schema(1)"))
	if err != nil {
		return err
	}
	defer damaged.Close()
	s, err := open(to, func(event.Event) {})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.write(ctx, func(t *tx) {
		for _, table := range []string{"chats", "sessions", "tombstones", "kept", "notes", "usage", "transcripts", "chunks", "sidecars"} {
			t.copyRows(damaged, table)
		}
		t.mend()
	}); err != nil {
		return err
	}
	return s.Rebuild(ctx, func(int, int) {})
}

// copyRows reads a table from both ends, each as far as the damage.
func (t *tx) copyRows(damaged *sql.DB, table string) {
	row := make([]any, len(column[string](t, `SELECT name FROM pragma_table_info(?)`, table)))
	dest := make([]any, len(row))
	for i := range row {
		dest[i] = &row[i]
	}
	insert := `INSERT OR IGNORE INTO ` + table + ` VALUES (?` + strings.Repeat(", ?", len(row)-1) + `)`
	for _, order := range []string{"", " ORDER BY 1 DESC"} {
		source := &tx{ctx: t.ctx, conn: damaged}
		source.each(dest, func() {
			for i, value := range row {
				if blob, ok := value.([]byte); ok && blob == nil {
					row[i] = []byte{} // the driver reads an empty blob as nil, and writes nil as NULL
				}
			}
			// A garbled row that the table refuses is one more that cannot be read.
			_, _ = t.conn.ExecContext(t.ctx, insert, row...)
		}, `SELECT * FROM `+table+order)
		if source.err == nil {
			return
		}
		slog.Warn("part of the history cannot be read", "table", table, "error", source.err)
	}
}

// mend makes the salvaged rows agree with each other. An archive with a gap
// ends there, and the importer reads its file again.
func (t *tx) mend() {
	t.exec(`DELETE FROM sessions WHERE chat NOT IN (SELECT id FROM chats)`)
	t.exec(`INSERT OR IGNORE INTO sessions (id, chat, depth, ours) SELECT session, id, 0, NOT imported FROM chats`)
	t.exec(`DELETE FROM chunks WHERE transcript NOT IN (SELECT id FROM transcripts)`)
	t.exec(`DELETE FROM sidecars WHERE transcript NOT IN (SELECT id FROM transcripts)`)
	for _, id := range column[int64](t, `SELECT rowid FROM sidecars`) {
		var data []byte
		t.get(into(&data), `SELECT data FROM sidecars WHERE rowid = ?`, id)
		if _, err := decompressor.DecodeAll(data, nil); err != nil {
			t.exec(`DELETE FROM sidecars WHERE rowid = ?`, id)
		}
	}
	t.exec(`UPDATE transcripts SET length = 0, reader = '{}'`)
	for _, id := range column[int64](t, `SELECT id FROM transcripts`) {
		var start, size int64
		var data []byte
		t.each(into(&start, &data), func() {
			if lines, err := decompressor.DecodeAll(data, nil); err == nil && start == size {
				size += int64(len(lines))
			}
		}, `SELECT start, data FROM chunks WHERE transcript = ? ORDER BY start`, id)
		t.exec(`DELETE FROM chunks WHERE transcript = ? AND start >= ?`, id, size)
		t.exec(`UPDATE transcripts SET size = ?1, consumed = 0, seam = x'', stamp = '' WHERE id = ?2 AND size != ?1`, size, id)
	}
}
