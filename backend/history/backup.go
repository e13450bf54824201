package history

import (
	"context"
	"errors"
	"fmt"

	"deskhand/backend/database"
)

// Snapshot writes a consistent copy of the database to a new file, while chats go on.
func (s *Store) Snapshot(ctx context.Context, path string) error {
	// The readers may not write, even to another file.
	db, err := database.Connect(s.readers.Path, waitForLocks)
	if err != nil {
		return err
	}
	return errors.Join(db.Snapshot(ctx, path), db.Close())
}

// Merged counts what [Store.Merge] did with a snapshot's chats.
type Merged struct {
	Added int `json:"added"`
	// Kept counts the chats that were here already, and were left as they are.
	Kept int `json:"kept"`
}

// Merge adds the chats and the usage of a snapshot, whose file it may change.
// It removes nothing, and commits chat by chat, so it can be run again after a failure.
func (s *Store) Merge(ctx context.Context, path string) (merged Merged, err error) {
	if err := format.Migrate(ctx, path); err != nil {
		return merged, err
	}
	if err := s.outsideTransaction(ctx, `ATTACH ? AS snapshot`, path); err != nil {
		return merged, fmt.Errorf("open the snapshot: %w", err)
	}
	defer func() { err = errors.Join(err, s.outsideTransaction(context.WithoutCancel(ctx), `DETACH snapshot`)) }()

	var ids []ChatID
	err = s.write(ctx, func(t *tx) {
		ids = column[ChatID](t, `SELECT id FROM snapshot.chats WHERE NOT deleted ORDER BY updated_at_ms`)
		t.exec(`INSERT OR IGNORE INTO usage SELECT * FROM snapshot.usage`)
		t.exec(`INSERT OR IGNORE INTO summaries SELECT * FROM snapshot.summaries`)
		t.events = append(t.events, UsageChanged{})
	})
	for _, id := range ids {
		if err != nil {
			break
		}
		err = s.write(ctx, func(t *tx) {
			if t.mergeChat(id) {
				merged.Added++
			} else {
				merged.Kept++
			}
		})
	}
	return merged, err
}

func (s *Store) outsideTransaction(ctx context.Context, query string, args ...any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.writer.conn.ExecContext(ctx, query, args...)
	return err
}

// mergeChat copies a chat's own tables and its archive, and derives its items afresh.
func (t *tx) mergeChat(id ChatID) (added bool) {
	const sessions = `(SELECT id FROM snapshot.sessions WHERE chat = ?1)`
	t.chats = append(t.chats, id)
	if t.exec(`UPDATE chats SET deleted = 0 WHERE id = ? AND deleted`, id) > 0 {
		return true
	}
	if t.exec(`INSERT OR IGNORE INTO chats SELECT * FROM snapshot.chats
		WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM main.sessions WHERE id IN `+sessions+`)`, id) == 0 {
		return false
	}
	t.exec(`DELETE FROM tombstones WHERE session IN `+sessions, id)
	t.exec(`INSERT INTO sessions SELECT * FROM snapshot.sessions WHERE chat = ?`, id)
	t.exec(`INSERT OR IGNORE INTO kept SELECT * FROM snapshot.kept WHERE chat = ?`, id)
	t.exec(`INSERT OR IGNORE INTO notes SELECT * FROM snapshot.notes WHERE chat = ?`, id)
	// Where a transcript's file was, and how far it had been read, is true only of the other computer.
	t.exec(`INSERT OR IGNORE INTO transcripts (session, agent, parent, meta, size, reader)
		SELECT session, agent, parent, meta, size, reader FROM snapshot.transcripts WHERE session IN `+sessions+` ORDER BY id`, id)
	for table, columns := range map[string]string{"chunks": "c.start, c.writer, c.data", "sidecars": "c.path, c.data"} {
		t.exec(`INSERT OR IGNORE INTO `+table+` SELECT ours.id, `+columns+`
			FROM snapshot.transcripts theirs
			JOIN snapshot.`+table+` c ON c.transcript = theirs.id
			JOIN main.transcripts ours ON ours.session = theirs.session AND ours.agent = theirs.agent AND ours.size = theirs.size
			WHERE theirs.session IN `+sessions, id)
	}
	for _, transcript := range all(t, func(id *TranscriptID) []any { return into(&id.Session, &id.Agent) },
		`SELECT session, agent FROM main.transcripts WHERE size > 0 AND session IN `+sessions+` ORDER BY id`, id) {
		t.replay(transcript)
	}
	return true
}
