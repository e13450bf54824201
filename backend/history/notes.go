package history

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-json-experiment/json"

	"deskhand/backend/timeline"
)

// AddNote stores a note, or replaces the one with its id, and publishes its
// item again. The item may also come later.
func (s *Store) AddNote(ctx context.Context, id ChatID, note timeline.Note) error {
	return s.write(ctx, func(t *tx) {
		anchors := column[timeline.ItemID](t, `SELECT anchor FROM notes WHERE chat = ? AND id = ? AND anchor != ?`, id, note.ID, note.Anchor)
		t.exec(`INSERT INTO notes (chat, id, anchor, kind, at_ms, body) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
			ON CONFLICT DO UPDATE SET anchor = ?3, kind = ?4, at_ms = ?5, body = ?6`,
			id, note.ID, note.Anchor, note.Kind, note.AtMs, t.json(note))
		t.announce(id, append(anchors, note.Anchor))
	})
}

// NoteQuery selects notes. A field left empty matches all.
type NoteQuery struct {
	Chat ChatID            `json:"chat,omitzero"`
	Kind timeline.NoteKind `json:"kind,omitzero"`
	// Text is looked for in a decision's subject and note, and in a notice's text.
	Text string `json:"text,omitzero"`
}

// Notes returns the notes that match, newest first.
func (s *Store) Notes(ctx context.Context, q NoteQuery) (notes []timeline.Note, err error) {
	err = s.read(ctx, func(t *tx) {
		const order = ` ORDER BY at_ms DESC, rowid DESC`
		if q.Chat != "" {
			notes = t.notes(`SELECT body FROM notes WHERE chat = ?1 AND ?2 IN ('', kind)`+order, q.Chat, q.Kind)
		} else {
			notes = t.notes(`SELECT body FROM notes WHERE ? IN ('', kind)`+order, q.Kind)
		}
	})
	want, matching := strings.ToLower(strings.TrimSpace(q.Text)), notes[:0]
	for _, note := range notes {
		decision, notice := cmp.Or(note.Decision, &timeline.Decision{}), cmp.Or(note.Notice, &timeline.Notice{})
		if strings.Contains(strings.ToLower(decision.Subject+"\n"+decision.Note+"\n"+notice.Text), want) {
			matching = append(matching, note)
		}
	}
	return matching, err
}

func (t *tx) notes(query string, args ...any) []timeline.Note {
	bodies := column[[]byte](t, query, args...)
	notes := make([]timeline.Note, len(bodies))
	for i, body := range bodies {
		t.ok(json.Unmarshal(body, &notes[i]))
	}
	return notes
}

func (t *tx) attachNotes(id ChatID, items []timeline.Item) {
	names := make([]timeline.ItemID, len(items))
	for i, item := range items {
		names[i] = item.ID
	}
	anchored := map[timeline.ItemID][]timeline.Note{}
	for _, note := range t.notes(`SELECT body FROM notes WHERE chat = ? AND anchor IN (SELECT value FROM json_each(?))
		ORDER BY at_ms, rowid`, id, t.json(names)) {
		anchored[note.Anchor] = append(anchored[note.Anchor], note)
	}
	for i := range items {
		items[i].Notes = anchored[items[i].ID]
	}
}
