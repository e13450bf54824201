package history

import (
	"context"
)

// Rebuild translates and indexes the whole archive afresh, a transcript at a
// time, so chats stay usable. It reports its progress after each.
func (s *Store) Rebuild(ctx context.Context, report func(done, total int)) error {
	var ids []TranscriptID
	if err := s.read(ctx, func(t *tx) {
		ids = all(t, func(id *TranscriptID) []any { return into(&id.Session, &id.Agent) }, `SELECT session, agent FROM transcripts WHERE size > 0 ORDER BY id`)
	}); err != nil {
		return err
	}
	for done, id := range ids {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.write(ctx, func(t *tx) { t.replay(id) }); err != nil {
			return err
		}
		report(done+1, len(ids))
	}
	return s.ApplySummaries(ctx)
}

func (t *tx) replay(id TranscriptID) {
	threads := t.json(column[int64](t, `SELECT id FROM transcripts WHERE session = ?1 AND (agent = ?2 OR ?2 = '' AND agent LIKE ?3)`,
		id.Session, id.Agent, inlineAgent+"%"))
	old := column[itemKey](t, `DELETE FROM places WHERE transcript IN (SELECT value FROM json_each(?)) RETURNING item`, threads)
	if t.exec(`UPDATE transcripts SET length = 0 WHERE id IN (SELECT value FROM json_each(?))`, threads) == 0 {
		return // deleted meanwhile
	}
	t.dropUnplaced(old)
	p := t.newPlacer(id)
	p.overwrite = true
	cursor := Cursor{TranscriptID: id}
	for _, start := range column[int64](t, `SELECT start FROM chunks WHERE transcript = ? ORDER BY start`, p.own.id) {
		var data []byte
		t.get(into(&data), `SELECT data FROM chunks WHERE transcript = ? AND start = ?`, p.own.id, start)
		cursor.Size = start
		b, err := translate(cursor, t.decompress(data), func(path string) []byte { return t.sidecar(p.own.id, path) })
		if !t.ok(err) {
			return
		}
		p.place(b)
		if id.Agent == "" && b.atMs > 0 { // a repair may have lost the chat
			t.list(Sighting{Session: id.Session, Folder: b.folder, AtMs: b.atMs, Title: b.title})
		}
		cursor = b.Next
	}
	for _, chat := range column[ChatID](t, `SELECT chat FROM shown WHERE session = ? AND agent = ?`, id.Session, id.Agent) {
		t.reload(chat)
	}
}

// dropUnplaced removes those of the items that no transcript shows any more.
func (t *tx) dropUnplaced(items []itemKey) {
	for _, id := range column[int64](t, `DELETE FROM items WHERE id IN (SELECT value FROM json_each(?))
		AND NOT EXISTS (SELECT 1 FROM places WHERE item = items.id) RETURNING id`, t.json(items)) {
		t.exec(`DELETE FROM search WHERE rowid = ?`, id)
	}
}
