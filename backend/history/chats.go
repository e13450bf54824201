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
