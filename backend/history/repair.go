package history

import (
	"context"
	"errors"

	"deskhand/backend/database"
	"deskhand/backend/event"
)

// salvage fills a new database with the rows that can still be read, and rebuilds the rest.
func salvage(ctx context.Context, damaged *database.Wreck, path string) (err error) {
	s, err := open(path, func(event.Event) {})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.write(ctx, func(t *tx) {
		for _, table := range []string{"chats", "sessions", "tombstones", "kept", "notes", "usage", "transcripts", "chunks", "sidecars"} {
			if t.err == nil {
				_, t.err = damaged.Copy(t.ctx, t.conn, table)
			}
		}
		t.mend()
	}); err != nil {
		return err
	}
	return s.Rebuild(ctx, func(int, int) {})
}

// mend makes the salvaged rows agree with each other. An archive with a gap
// ends there, and the importer reads its file again.
func (t *tx) mend() {
	t.exec(`DELETE FROM sessions WHERE chat NOT IN (SELECT id FROM chats)`)
	t.exec(`INSERT OR IGNORE INTO sessions (id, chat, depth, ours) SELECT session, id, 0, NOT imported FROM chats`)
	t.exec(`DELETE FROM kept WHERE NOT json_valid(value)`)
	t.exec(`DELETE FROM notes WHERE NOT json_valid(body)`)
	// A chunk names its session, whose first transcript is the main one.
	t.exec(`INSERT OR IGNORE INTO transcripts (id, session, agent)
		SELECT transcript, writer, '' FROM (SELECT transcript, writer, max(start) FROM chunks GROUP BY transcript) ORDER BY transcript`)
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
