package history

import (
	"cmp"
	"context"
	"time"

	"deskhand/backend/fault"
	"deskhand/backend/timeline"
)

// ErrEmptyTitle refuses a name with nothing in it.
var ErrEmptyTitle = fault.New("history:emptyTitle")

// titleRenamed is the rank of a name given in Deskhand, which nothing in a transcript replaces.
const titleRenamed = timeline.TitleChosen + 1

const selectChats = `SELECT id, title, folder, session, updated_at_ms, practice, imported, pinned, archived, unread, forked_from
	FROM chats WHERE NOT deleted `

func chatFields(c *Chat) []any {
	return into(&c.ID, &c.Title, &c.Folder, &c.Session, &c.UpdatedAtMs, &c.Practice, &c.Imported, &c.Pinned, &c.Archived, &c.Unread, &c.ForkedFrom)
}

// CreateChat stores a chat with its first session. A repeat call changes nothing.
func (s *Store) CreateChat(ctx context.Context, chat Chat) error {
	return s.write(ctx, func(t *tx) {
		if t.createChat(chat) {
			t.entitle(chat.ID, timeline.NewTitle(chat.Title, timeline.TitlePrompt))
			t.addSession(chat.ID, chat.Session, "", !chat.Imported)
		}
	})
}

func (t *tx) createChat(c Chat) (created bool) {
	created = t.exec(`INSERT INTO chats (id, folder, session, updated_at_ms, practice, imported, forked_from)
		VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		c.ID, c.Folder, c.Session, cmp.Or(c.UpdatedAtMs, time.Now().UnixMilli()), c.Practice, c.Imported, c.ForkedFrom) > 0
	if created {
		t.chats = append(t.chats, c.ID)
	}
	return created
}

// Chat returns a chat, or ErrNoChat.
func (s *Store) Chat(ctx context.Context, id ChatID) (chat Chat, err error) {
	err = s.read(ctx, func(t *tx) { chat = t.chat(id) })
	return chat, err
}

func (t *tx) chat(id ChatID) (chat Chat) {
	if !t.get(chatFields(&chat), selectChats+`AND id = ?`, id) {
		t.ok(ErrNoChat)
	}
	return chat
}

// ChatIn returns the chat whose current session is the given one, or ErrNoChat.
func (s *Store) ChatIn(ctx context.Context, session string) (chat Chat, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(into(&chat.ID), `SELECT chat FROM sessions WHERE id = ? AND depth = 0`, session)
		chat = t.chat(chat.ID)
	})
	return chat, err
}

// Query selects chats: those with the given ids, or else the first Limit, or else all.
type Query struct {
	IDs   []ChatID `json:"ids,omitzero"`
	Limit int      `json:"limit,omitzero"`
}

// Chats lists chats, the pinned first and then the newest. Archived ones are included.
func (s *Store) Chats(ctx context.Context, q Query) (chats []Chat, err error) {
	const order = ` ORDER BY pinned DESC, updated_at_ms DESC LIMIT ?`
	err = s.read(ctx, func(t *tx) {
		if len(q.IDs) > 0 {
			chats = all(t, chatFields, selectChats+`AND id IN (SELECT value FROM json_each(?))`+order, t.json(q.IDs), -1)
		} else {
			chats = all(t, chatFields, selectChats+order, cmp.Or(q.Limit, -1))
		}
	})
	return chats, err
}

// SuggestTitle names a chat, unless the user has.
func (s *Store) SuggestTitle(ctx context.Context, id ChatID, title string) error {
	return s.write(ctx, func(t *tx) { t.entitle(id, timeline.NewTitle(title, timeline.TitleGenerated)) })
}

// Rename gives a chat the user's name for it.
func (s *Store) Rename(ctx context.Context, id ChatID, name string) error {
	title := timeline.NewTitle(name, titleRenamed)
	if title.Text == "" {
		return ErrEmptyTitle
	}
	return s.write(ctx, func(t *tx) { t.entitle(t.chat(id).ID, title) })
}

func (t *tx) entitle(id ChatID, title timeline.Title) {
	var old timeline.Title
	if title.Text != "" && t.get(into(&old.Text, &old.Rank), `SELECT title, title_rank FROM chats WHERE id = ?`, id) &&
		title.Beats(old.Rank) && title != old {
		t.exec(`UPDATE chats SET title = ?, title_rank = ?, title_words = ? WHERE id = ?`, title.Text, title.Rank, joinWords(title.Text), id)
		t.chats = append(t.chats, id)
	}
}

// MarkUnread sets or clears a chat's unread mark.
func (s *Store) MarkUnread(ctx context.Context, id ChatID, unread bool) error {
	return s.mark(ctx, `UPDATE chats SET unread = ?1 WHERE id = ?2 AND unread != ?1`, []ChatID{id}, unread)
}

// Pin keeps chats at the top of the list, or lets them go.
func (s *Store) Pin(ctx context.Context, ids []ChatID, pinned bool) error {
	return s.mark(ctx, `UPDATE chats SET pinned = ? WHERE id = ?`, ids, pinned)
}

// Archive puts chats out of the way, or brings them back. They stay searchable.
func (s *Store) Archive(ctx context.Context, ids []ChatID, archived bool) error {
	return s.mark(ctx, `UPDATE chats SET archived = ? WHERE id = ?`, ids, archived)
}

func (s *Store) mark(ctx context.Context, update string, ids []ChatID, on bool) error {
	return s.write(ctx, func(t *tx) {
		for _, id := range ids {
			if t.exec(update, on, id) > 0 {
				t.chats = append(t.chats, id)
			}
		}
	})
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
