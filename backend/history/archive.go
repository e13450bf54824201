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
