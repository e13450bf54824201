package history

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"
	"strings"

	"deskhand/backend/timeline"
)

// Transcript describes a transcript that history knows of.
type Transcript struct {
	Cursor
	// Meta is a subagent's .meta.json.
	Meta string
}

// Transcripts lists a session's transcripts, the main one first.
func (s *Store) Transcripts(ctx context.Context, session string) (list []Transcript, err error) {
	err = s.read(ctx, func(t *tx) {
		list = all(t, func(tr *Transcript) []any { return into(&tr.Agent, &tr.Meta) },
			`SELECT agent, meta FROM transcripts WHERE session = ? AND (size > 0 OR path != '') ORDER BY agent`, session)
		for i := range list {
			list[i].Cursor = t.cursor(TranscriptID{session, list[i].Agent})
		}
	})
	return list, err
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

// WriteTranscript writes a transcript as the engine wrote it.
func (s *Store) WriteTranscript(ctx context.Context, id TranscriptID, w io.Writer) error {
	return s.read(ctx, func(t *tx) {
		var writer string
		var data []byte
		t.each(into(&writer, &data), func() {
			_, err := w.Write(t.openChunk(data, writer, id.Session))
			t.ok(err)
		}, `SELECT c.writer, c.data FROM transcripts t JOIN chunks c ON c.transcript = t.id
			WHERE t.session = ? AND t.agent = ? ORDER BY c.start`, id.Session, id.Agent)
	})
}

// openChunk returns a chunk's lines as those of session. Session ids have one
// length, so positions in the archive hold.
func (t *tx) openChunk(data []byte, writer, session string) []byte {
	lines := t.decompress(data)
	if writer == session || len(writer) != len(session) {
		return lines
	}
	return bytes.ReplaceAll(lines, []byte(`"sessionId":"`+writer+`"`), []byte(`"sessionId":"`+session+`"`))
}

// MediaURL is Media as a data URL.
func (s *Store) MediaURL(ctx context.Context, id ChatID, name timeline.ItemID, index int) (string, error) {
	source, err := s.Media(ctx, id, name, index)
	if err != nil {
		return "", err
	}
	return "data:" + source.MediaType + ";base64," + source.Base64, nil
}

// Media returns one of an item's images, sounds or documents, or ErrNoItem.
func (s *Store) Media(ctx context.Context, id ChatID, name timeline.ItemID, index int) (source timeline.Source, err error) {
	err = s.read(ctx, func(t *tx) {
		at := t.mustFind(t.view(id), name)
		var offset int
		var data []byte
		t.get(into(&offset, &data), `SELECT p.line - c.start, c.data FROM places p JOIN chunks c ON c.transcript = p.transcript AND c.start <= p.line
			WHERE p.transcript = ? AND p.seq = ? ORDER BY c.start DESC LIMIT 1`, at.part.id, at.seq)
		lines := t.decompress(data)
		line, _, _ := strings.Cut(string(lines[min(offset, len(lines)):]), "\n")
		sources := timeline.Sources(line, name)
		if index < 0 || index >= len(sources) {
			t.ok(ErrNoItem)
			return
		}
		if source = sources[index]; source.SavedAt != "" {
			source.Base64 = base64.StdEncoding.EncodeToString(t.sidecar(at.part.id, source.SavedAt))
		}
		if source.Base64 == "" {
			t.ok(ErrMediaGone)
		}
	})
	return source, err
}

func (t *tx) sidecar(transcript int64, path string) []byte {
	var data []byte
	if !t.get(into(&data), `SELECT data FROM sidecars WHERE transcript = ? AND path = ?`, transcript, path) {
		return nil
	}
	return t.decompress(data)
}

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
