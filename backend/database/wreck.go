package database

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"log/slog"
	"os"
	"strings"

	codes "modernc.org/sqlite/lib"
)

// Wreck is a damaged database, open for reading.
type Wreck struct{ db *DB }

// openWreck reads the file itself if its list of tables is whole. If not, it
// reads a copy that has the first page of an empty database: the same
// migrations put each table's root on the same page.
func openWreck(ctx context.Context, path, empty, graft string) (*Wreck, error) {
	// With writable_schema, SQLite reads on in a file whose size or schema is wrong.
	pragmas := []string{"busy_timeout(3000)", ReadOnly, "writable_schema(1)"}
	db, err := Connect(path, pragmas...)
	if err != nil {
		return nil, err
	}
	if _, err = db.ExecContext(ctx, `SELECT count(sql) FROM sqlite_schema`); err == nil {
		return &Wreck{db}, nil
	}
	if err := errors.Join(db.Close(), graftFirstPage(path, empty, graft)); err != nil {
		return nil, err
	}
	db, err = Connect(graft, pragmas...)
	return &Wreck{db}, err
}

// graftFirstPage follows sqlite.org/fileformat.html, "The Database Header".
func graftFirstPage(damaged, empty, graft string) error {
	page, err := os.ReadFile(empty)
	if err != nil {
		return err
	}
	page = page[:int(page[16])<<8]
	clear(page[28:32]) // the number of pages, so that the file's size counts instead
	rest, err := os.Open(damaged)
	if err != nil {
		return err
	}
	defer rest.Close()
	file, err := os.OpenFile(graft, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, rest); err == nil {
		_, err = file.WriteAt(page, 0)
	}
	return errors.Join(err, file.Close())
}

// Writer is a connection or a transaction.
type Writer interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// Copy adds the readable rows of a table to the same table elsewhere, and
// reports whether that was all of them. Only a failure to write is an error.
func (w *Wreck) Copy(ctx context.Context, to Writer, table string) (whole bool, err error) {
	c := copier{from: w.db, to: to, table: table}
	if whole = c.copy(ctx, `SELECT 0, * FROM `+table); whole {
		return true, c.err
	}
	slog.Warn("part of a table cannot be read", "table", table)
	// Step over each damaged stretch, in strides that double until a row can be read.
	const longestStride = 1 << 32
	for after, stride := int64(0), int64(1); stride < longestStride && c.err == nil; {
		if c.copy(ctx, `SELECT rowid, * FROM `+table+` WHERE rowid > ? ORDER BY rowid`, after) {
			break
		}
		if c.last > after {
			after, stride = c.last, 1
		}
		after, stride = after+stride, 2*stride
	}
	// From the far end too, which is the only other way into a table without rowids.
	c.copy(ctx, `SELECT 0, * FROM `+table+` ORDER BY 2 DESC`)
	return false, c.err
}

type copier struct {
	from  *DB
	to    Writer
	table string
	last  int64 // the rowid of the last row read
	err   error // the first failure to write
}

// copy inserts a query's rows, less their first column, and reports whether it got to their end.
func (c *copier) copy(ctx context.Context, query string, args ...any) bool {
	rows, err := c.from.QueryContext(ctx, query, args...)
	if err != nil {
		return false
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return false
	}
	row, dest := make([]any, len(columns)-1), []any{&c.last}
	for i := range row {
		dest = append(dest, &row[i])
	}
	insert := `INSERT OR IGNORE INTO ` + c.table + ` ("` + strings.Join(columns[1:], `", "`) + `") VALUES (?` + strings.Repeat(", ?", len(row)-1) + `)`
	for c.err == nil && rows.Next() {
		if rows.Scan(dest...) != nil {
			return false
		}
		for i, value := range row {
			if blob, ok := value.([]byte); ok && blob == nil {
				row[i] = []byte{} // the driver reads an empty blob as nil, and writes nil as NULL
			}
		}
		switch _, err := c.to.ExecContext(ctx, insert, row...); code(err) {
		case codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH, codes.SQLITE_ERROR:
			// A garbled row that the table refuses is one more that cannot be read.
		default:
			c.err = err
		}
	}
	return rows.Err() == nil
}
