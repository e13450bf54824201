package history

import (
	"context"
	"database/sql"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deskhand/backend/event"
)

// tx is a transaction that remembers its first error. After that its methods
// do nothing and return zero values, so a run of steps needs only one check.
type tx struct {
	ctx  context.Context
	conn interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
	err error

	events []event.Event
	// chats lists those whose row in the sidebar has changed.
	chats []ChatID
	// reloads lists those whose items have changed too much to announce.
	reloads []ChatID
}

// ok records err, and reports whether all is still well.
func (t *tx) ok(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err == nil
}

// exec runs a statement and returns how many rows it changed.
func (t *tx) exec(query string, args ...any) int64 {
	return t.run(sql.Result.RowsAffected, query, args)
}

// insert runs a statement and returns the id of the row that it added.
func (t *tx) insert(query string, args ...any) int64 {
	return t.run(sql.Result.LastInsertId, query, args)
}

func (t *tx) run(outcome func(sql.Result) (int64, error), query string, args []any) int64 {
	if t.err != nil {
		return 0
	}
	result, err := t.conn.ExecContext(t.ctx, query, args...)
	if !t.ok(err) {
		return 0
	}
	n, err := outcome(result)
	t.ok(err)
	return n
}

// each scans every row into dest and calls visit, which must not run the same query.
func (t *tx) each(dest []any, visit func(), query string, args ...any) {
	if t.err != nil {
		return
	}
	rows, err := t.conn.QueryContext(t.ctx, query, args...)
	if !t.ok(err) {
		return
	}
	defer rows.Close()
	for rows.Next() && t.ok(rows.Scan(dest...)) {
		visit()
	}
	t.ok(rows.Err())
}

// get scans a query's only row into dest, and reports whether there was one.
func (t *tx) get(dest []any, query string, args ...any) (found bool) {
	t.each(dest, func() { found = true }, query, args...)
	return found
}

// into lists the destinations of a row's columns.
func into(dest ...any) []any { return dest }

// all returns a query's rows, each scanned into the fields of a T.
func all[T any](t *tx, fields func(*T) []any, query string, args ...any) []T {
	var row T
	var rows []T
	t.each(fields(&row), func() { rows = append(rows, row) }, query, args...)
	return rows
}

// column returns the rows of a query with one column.
func column[T any](t *tx, query string, args ...any) []T {
	return all(t, func(value *T) []any { return into(value) }, query, args...)
}

// Transcripts may hold broken characters; each is stored as U+FFFD.
var lenient = jsontext.AllowInvalidUTF8(true)

// json encodes a value for a column, or a list for json_each.
func (t *tx) json(value any) string {
	data, err := json.Marshal(value, lenient)
	t.ok(err)
	return string(data)
}

func chatsChanged(ids []ChatID) ChatsChanged {
	const maxListed = 100
	slices.Sort(ids)
	if ids = slices.Compact(ids); len(ids) > maxListed {
		return ChatsChanged{}
	}
	return ChatsChanged{IDs: ids}
}
