package history

import (
	"context"

	"deskhand/backend/timeline"
)

// Sighting is what a glance at a main transcript shows.
type Sighting struct {
	Session string
	Path    string
	Folder  string
	Title   timeline.Title
	AtMs    int64
}

// List makes a chat for each session that has none, ahead of its import.
func (s *Store) List(ctx context.Context, sightings []Sighting) error {
	return s.transact(ctx, func(t *tx) {
		for _, seen := range sightings {
			if t.list(seen) {
				t.exec(`INSERT INTO transcripts (session, agent, path) VALUES (?, '', ?) ON CONFLICT DO NOTHING`, seen.Session, seen.Path)
			}
		}
	})
}

func (t *tx) list(seen Sighting) (added bool) {
	// Not an INSERT … SELECT: that opens a savepoint, at which FTS5 writes out all that it has buffered.
	if t.get(into(new(int)), `SELECT 1 FROM sessions WHERE id = ?1 UNION ALL SELECT 1 FROM tombstones WHERE session = ?1`, seen.Session) {
		return false
	}
	t.exec(`INSERT INTO sessions (id, chat, depth, ours) VALUES (?1, ?1, 0, 0)`, seen.Session)
	t.exec(`INSERT INTO chats (id, session, folder, updated_at_ms, imported, title, title_rank, title_words)
		VALUES (?1, ?1, ?2, ?3, 1, ?4, ?5, ?6) ON CONFLICT DO NOTHING`,
		seen.Session, seen.Folder, seen.AtMs, seen.Title.Text, seen.Title.Rank, joinWords(seen.Title.Text))
	t.chats = append(t.chats, ChatID(seen.Session))
	return true
}

// Stamps returns each known file's [File.Stamp] by path, and the sessions that were deleted.
func (s *Store) Stamps(ctx context.Context) (stamps map[string]string, deleted map[string]bool, err error) {
	stamps, deleted = map[string]string{}, map[string]bool{}
	err = s.read(ctx, func(t *tx) {
		var key, stamp string
		t.each(into(&key, &stamp), func() { stamps[key] = stamp }, `SELECT path, stamp FROM transcripts WHERE path != ''`)
		t.each(into(&key), func() { deleted[key] = true }, `SELECT session FROM tombstones`)
	})
	return stamps, deleted, err
}

// ApplySummaries names chats by the summaries that other transcripts hold of them.
func (s *Store) ApplySummaries(ctx context.Context) error {
	type summary struct {
		chat  ChatID
		title string
	}
	return s.write(ctx, func(t *tx) {
		for _, found := range all(t, func(f *summary) []any { return into(&f.chat, &f.title) },
			`SELECT c.id, m.title FROM summaries m CROSS JOIN items i ON i.origin = m.leaf CROSS JOIN places p ON p.item = i.id
			JOIN shown t ON t.id = p.transcript AND t.agent = '' JOIN chats c ON c.id = t.chat
			WHERE c.title_rank < ? ORDER BY p.at_ms`, timeline.TitleSummary) {
			t.entitle(found.chat, timeline.NewTitle(found.title, timeline.TitleSummary))
		}
	})
}
