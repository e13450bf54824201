package history

import (
	"context"
)

// ChatIn returns the chat whose current session is the given one, or ErrNoChat.
func (s *Store) ChatIn(ctx context.Context, session string) (chat Chat, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(into(&chat.ID), `SELECT chat FROM sessions WHERE id = ? AND depth = 0`, session)
		chat = t.chat(chat.ID)
	})
	return chat, err
}

// AddSession makes session the chat's current one, as after /clear. What the
// chat showed stays above it.
func (s *Store) AddSession(ctx context.Context, id ChatID, session string) error {
	return s.write(ctx, func(t *tx) {
		if chat := t.chat(id); chat.Session != session {
			t.addSession(id, session, chat.Session, true)
			t.reload(id)
		}
	})
}

// SwitchSession makes one of the chat's earlier sessions current again.
func (s *Store) SwitchSession(ctx context.Context, id ChatID, session string) error {
	return s.write(ctx, func(t *tx) {
		if !t.get(into(&session), `SELECT id FROM sessions WHERE id = ? AND chat = ?`, session, id) {
			t.ok(ErrNoChat)
		}
		t.switchSession(id, session)
		t.reload(id)
	})
}

func (t *tx) addSession(id ChatID, session, previous string, ours bool) {
	// The importer may have seen the transcript first, and made a chat of it.
	if ours && t.exec(`DELETE FROM chats WHERE id = ?1 AND id != ?2 AND imported AND session = ?1`, session, id) > 0 {
		t.chats = append(t.chats, ChatID(session))
	}
	t.exec(`INSERT INTO sessions (id, chat, previous, ours) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET chat = ?2, previous = ?3, ours = ?4 WHERE chat != ?2`, session, id, previous, ours)
	t.switchSession(id, session)
}

func (t *tx) switchSession(id ChatID, session string) {
	t.exec(`UPDATE chats SET session = ? WHERE id = ?`, session, id)
	t.exec(`UPDATE sessions SET depth = NULL WHERE chat = ?`, id)
	for depth := 0; session != ""; depth++ {
		if !t.get(into(&session), `UPDATE sessions SET depth = ? WHERE id = ? AND depth IS NULL RETURNING previous`, depth, session) {
			break
		}
	}
	t.chats = append(t.chats, id)
}

// Sessions lists the sessions that a chat shows, the current one first.
func (s *Store) Sessions(ctx context.Context, id ChatID) (sessions []string, err error) {
	err = s.read(ctx, func(t *tx) {
		sessions = column[string](t, `SELECT id FROM sessions WHERE chat = ? AND depth IS NOT NULL ORDER BY depth`, t.chat(id).ID)
	})
	return sessions, err
}

// Resumable reports whether a session holds anything that the engine can go on from.
func (s *Store) Resumable(ctx context.Context, session string) (resumable bool, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(into(&resumable), `SELECT length > 0 FROM transcripts WHERE session = ? AND agent = ''`, session)
	})
	return resumable, err
}

// StartedHere lists the chats that have a session which Deskhand started.
func (s *Store) StartedHere(ctx context.Context) (ids []ChatID, err error) {
	err = s.read(ctx, func(t *tx) { ids = column[ChatID](t, `SELECT DISTINCT chat FROM sessions WHERE ours`) })
	return ids, err
}
