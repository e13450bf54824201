package database

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"deskhand/backend/aside"
	"deskhand/backend/foldertest"
)

const pageBytes, noteCount = 4096, 3000

var migrations = []string{
	`CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;`,
	`ALTER TABLE notes ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;`,
	`DELETE FROM notes; this is no statement;`,
}

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

func formatOf(version int) Format {
	files := fstest.MapFS{}
	for i, text := range migrations[:version] {
		files["migrations/"+string(rune('1'+i))+"_notes.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + text)}
	}
	return Format{Layout: `PRAGMA page_size = 4096`, Migrations: files, Salvage: func(ctx context.Context, damaged *Wreck, path string) error {
		db, err := Connect(path, "synchronous(OFF)")
		if err != nil {
			return err
		}
		_, err = damaged.Copy(ctx, db, "notes")
		return errors.Join(err, db.Close())
	}}
}

var must = foldertest.Must

func run(t *testing.T, path, statement string) *DB {
	t.Helper()
	db, err := Connect(path)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.ExecContext(t.Context(), statement)
	must(t, err)
	return db
}

// newNotes makes a full database of the first format.
func newNotes(t *testing.T) string {
	t.Helper()
	t.Parallel()
	path := filepath.Join(t.TempDir(), "notes.db")
	must(t, formatOf(1).Prepare(t.Context(), path))
	must(t, run(t, path, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
		INSERT INTO notes SELECT i, printf('%0100d', i) FROM n`).Close())
	return path
}

func countNotes(t *testing.T, path string) (n int) {
	t.Helper()
	db := run(t, path, `SELECT 1`)
	must(t, db.QueryRowContext(t.Context(), `SELECT count(*) FROM notes`).Scan(&n), db.Close())
	return n
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func TestACopyIsSetAsideBeforeAMigration(t *testing.T) {
	path := newNotes(t)
	copies := func() []string {
		found, err := filepath.Glob(filepath.Join(filepath.Dir(path), aside.Folder, "*.db"))
		must(t, err)
		return found
	}
	must(t, formatOf(1).Prepare(t.Context(), path), formatOf(2).Prepare(t.Context(), path), formatOf(2).Prepare(t.Context(), path))
	if found := copies(); len(found) != 1 || countNotes(t, found[0]) != noteCount || formatOf(1).Prepare(t.Context(), found[0]) != nil {
		t.Errorf("want one whole copy in the old format, got %q", found)
	}
	if err := formatOf(3).Prepare(t.Context(), path); err == nil || countNotes(t, path) != noteCount {
		t.Errorf("a failed migration gave %v and left %d notes", err, countNotes(t, path))
	}
}

func TestALockedOrNewerDatabaseIsLeftAloneEvenIfDamaged(t *testing.T) {
	for want, statement := range map[error]string{
		ErrLocked: `PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT`,
		ErrNewer:  `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`,
	} {
		for _, marker := range []string{".harmless", damagedSuffix} {
			t.Run(want.Error()+marker, func(t *testing.T) {
				path := newNotes(t)
				other := run(t, path, statement)
				must(t, os.WriteFile(path+marker, nil, 0o600))
				if err := formatOf(1).Prepare(t.Context(), path); !errors.Is(err, want) {
					t.Errorf("got %v", err)
				}
				must(t, other.Close())
				if countNotes(t, path) != noteCount || len(aside.Unseen(filepath.Dir(path))) > 0 {
					t.Error("it was replaced")
				}
			})
		}
	}
}

func TestARepairLosesLittleMoreThanTheDamagedPages(t *testing.T) {
	const lostPerPage = 2 * pageBytes / 100 // a stride can overshoot by as much as it skipped
	for name, c := range map[string]struct {
		pages []int
		keep  int
	}{
		"the first page":    {[]int{0}, noteCount},
		"three pages apart": {[]int{15, 40, 70}, noteCount - 3*lostPerPage},
		"both":              {[]int{0, 40}, noteCount - lostPerPage},
	} {
		t.Run(name, func(t *testing.T) {
			path := newNotes(t)
			damaged := read(t, path)
			for _, page := range c.pages {
				clear(damaged[page*pageBytes:][:pageBytes])
			}
			must(t, os.WriteFile(path, damaged, 0o600), os.WriteFile(path+damagedSuffix, nil, 0o600))
			must(t, formatOf(2).Prepare(t.Context(), path), formatOf(2).Prepare(t.Context(), path))
			if kept := aside.Unseen(filepath.Dir(path)); len(kept) != 1 || !bytes.Equal(read(t, kept[0].Path), damaged) {
				t.Errorf("set aside: %v", kept)
			}
			if n := countNotes(t, path); n < c.keep {
				t.Errorf("%d notes are left, want %d", n, c.keep)
			}
		})
	}
}

func TestARepairThatWasCutOffIsFinished(t *testing.T) {
	path := newNotes(t)
	must(t, os.Rename(path, path+repairedSuffix), os.WriteFile(path+damagedSuffix, nil, 0o600))
	must(t, formatOf(1).Prepare(t.Context(), path))
	if n := countNotes(t, path); n != noteCount {
		t.Errorf("%d notes are left", n)
	}
}

func TestARepairThatFailsLeavesTheDamagedFileInPlace(t *testing.T) {
	path, format := newNotes(t), formatOf(1)
	format.Salvage = func(context.Context, *Wreck, string) error { return ErrDiskFull }
	must(t, os.WriteFile(path+damagedSuffix, nil, 0o600))
	if err := format.Prepare(t.Context(), path); !errors.Is(err, ErrDiskFull) || countNotes(t, path) != noteCount {
		t.Errorf("got %v", err)
	}
}
