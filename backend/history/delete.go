package history

import "context"

// Delete hides chats until [Store.Purge] removes them, or brings them back.
func (s *Store) Delete(ctx context.Context, ids []ChatID, deleted bool) error {
	return s.mark(ctx, `UPDATE chats SET deleted = ? WHERE id = ?`, ids, deleted)
}

// Deleted lists the chats that wait to be purged.
func (s *Store) Deleted(ctx context.Context) (ids []ChatID, err error) {
	err = s.read(ctx, func(t *tx) { ids = column[ChatID](t, `SELECT id FROM chats WHERE deleted`) })
	return ids, err
}

// DeletedSessions lists the sessions that Deskhand started for those of the chats that are deleted.
func (s *Store) DeletedSessions(ctx context.Context, ids []ChatID) (sessions []string, err error) {
	err = s.read(ctx, func(t *tx) {
		sessions = column[string](t, `SELECT s.id FROM chats c JOIN sessions s ON s.chat = c.id
			WHERE c.id IN (SELECT value FROM json_each(?)) AND c.deleted AND s.ours`, t.json(ids))
	})
	return sessions, err
}

// Purge removes for good those of the chats that are deleted. What their forks
// share with them stays, and so does their usage.
func (s *Store) Purge(ctx context.Context, ids []ChatID) error {
	var purged []ChatID
	defer func() {
		if len(purged) > 0 {
			s.publish(ChatsDeleted{IDs: purged})
		}
	}()
	// A transaction for each, so that live chats can write in between.
	for _, id := range ids {
		var gone bool
		if err := s.write(ctx, func(t *tx) { gone = t.purge(id) }); err != nil {
			return err
		}
		if gone {
			purged = append(purged, id)
		}
	}
	return nil
}

func (t *tx) purge(id ChatID) bool {
	var origin ChatID
	if !t.get(into(&origin), `DELETE FROM chats WHERE id = ? AND deleted RETURNING forked_from`, id) {
		return false
	}
	t.chats = column[ChatID](t, `UPDATE chats SET forked_from = ? WHERE forked_from = ? RETURNING id`, origin, id)
	t.exec(`DELETE FROM kept WHERE chat = ?`, id)
	t.exec(`DELETE FROM notes WHERE chat = ?`, id)
	for _, session := range column[string](t, `DELETE FROM sessions WHERE chat = ? RETURNING id`, id) {
		t.exec(`INSERT OR IGNORE INTO tombstones (session) VALUES (?)`, session)
		for _, transcript := range column[int64](t, `DELETE FROM transcripts WHERE session = ? RETURNING id`, session) {
			t.exec(`DELETE FROM chunks WHERE transcript = ?`, transcript)
			t.exec(`DELETE FROM sidecars WHERE transcript = ?`, transcript)
			t.dropUnplaced(column[itemKey](t, `DELETE FROM places WHERE transcript = ? RETURNING item`, transcript))
		}
	}
	return true
}
