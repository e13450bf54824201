package history

import (
	"context"
	"errors"
	"time"
)

// ErrOvertaken means that someone else added to the transcript since the batch's cursor was read.
var ErrOvertaken = errors.New("the transcript has moved on")

// Cursor returns the end of a transcript's archive, which may be empty.
func (s *Store) Cursor(ctx context.Context, id TranscriptID) (cursor Cursor, err error) {
	err = s.read(ctx, func(t *tx) { cursor = t.cursor(id) })
	return cursor, err
}

func (t *tx) cursor(id TranscriptID) Cursor {
	c := Cursor{TranscriptID: id}
	t.get(into(&c.Size, &c.reader, &c.File.Path, &c.File.Consumed, &c.File.Seam, &c.File.Stamp),
		`SELECT size, reader, path, consumed, seam, stamp FROM transcripts WHERE session = ? AND agent = ?`, id.Session, id.Agent)
	t.get(into(&c.Deleted), `SELECT 1 FROM tombstones WHERE session = ?`, id.Session)
	return c
}

// Append archives a batch and stores its items, or returns ErrOvertaken.
func (s *Store) Append(ctx context.Context, b *Batch) error {
	return s.write(ctx, func(t *tx) {
		if !t.append(b, false) {
			t.ok(ErrOvertaken)
		}
	})
}

// AppendAll is Append for a bulk import, until batches is closed. It shares a
// transaction among batches, and ends it as soon as anyone else wants to write.
// It drops a batch that was overtaken.
func (s *Store) AppendAll(ctx context.Context, batches <-chan *Batch) error {
	const maxTransactionBytes, patience = 16 << 20, 5 * time.Millisecond
	for b := range batches {
		s.awaitLull()
		err := s.transact(ctx, func(t *tx) {
			for size := int64(0); b != nil; {
				t.append(b, true)
				if size += b.Next.Size - b.from.Size; size > maxTransactionBytes || t.err != nil || s.waiting.Load() > 0 {
					return
				}
				select {
				case b = <-batches:
				case <-time.After(patience):
					return
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// awaitLull holds a bulk import back while others write. A live chat writes in
// bursts, and only the first write of each then waits for the import.
func (s *Store) awaitLull() {
	const lull, longestWait = 100 * time.Millisecond, 500 * time.Millisecond
	for waited := time.Duration(0); waited < longestWait && s.wrote.Swap(false); waited += lull {
		time.Sleep(lull)
	}
}

func (t *tx) append(b *Batch, bulk bool) bool {
	id, file := b.from.TranscriptID, b.Next.File
	if now := t.cursor(id); now.Deleted || now.Size != b.from.Size || now.File.Consumed != b.from.File.Consumed {
		return false
	}
	p := t.newPlacer(id)
	t.addChunk(p.own.id, b)
	for path, data := range b.sidecars {
		t.exec(`INSERT OR REPLACE INTO sidecars (transcript, path, data) VALUES (?, ?, ?)`, p.own.id, path, data)
	}
	t.exec(`UPDATE transcripts SET size = ?, path = ?, consumed = ?, seam = coalesce(?, x''), stamp = ?, meta = coalesce(nullif(?, ''), meta)
		WHERE id = ?`, b.Next.Size, file.Path, file.Consumed, file.Seam, file.Stamp, b.Meta, p.own.id)
	p.link(id.Agent, b.Parent)
	p.place(b)

	if id.Agent == "" && b.atMs > 0 {
		t.list(Sighting{Session: id.Session, Folder: b.folder, AtMs: b.atMs})
	}
	var chat ChatID
	if !t.get(into(&chat), `SELECT chat FROM sessions WHERE id = ? AND depth IS NOT NULL`, id.Session) {
		return true
	}
	if id.Agent == "" {
		t.entitle(chat, b.title)
		t.touch(chat, b.atMs, p.prompted)
	}
	if p.linked || len(p.changed) > maxAnnounced || len(p.changed) > 0 && bulk {
		t.reload(chat)
	} else {
		t.announce(chat, p.changed)
	}
	return true
}

// touch moves a chat up the list: at a prompt, and otherwise once a minute, so
// that the sidebar does not redraw for every line. A date in the future, from a
// clock that has been put right since, would hold it at the top, and gives way.
func (t *tx) touch(chat ChatID, atMs int64, prompted bool) {
	staleMs := atMs - time.Minute.Milliseconds()
	if prompted {
		staleMs = atMs
	}
	if atMs > 0 && t.exec(`UPDATE chats SET updated_at_ms = ? WHERE id = ? AND updated_at_ms NOT BETWEEN ? AND ?`,
		atMs, chat, staleMs, max(atMs, time.Now().UnixMilli())) > 0 {
		t.chats = append(t.chats, chat)
	}
}

// addChunk archives a batch's lines. It joins small chunks, which compress badly.
func (t *tx) addChunk(transcript int64, b *Batch) {
	const smallBytes = 64 << 10
	if b.chunk == nil {
		return
	}
	start, data := b.from.Size, b.chunk
	var last []byte
	if start > 0 && t.get(into(&start, &last), `SELECT start, data FROM chunks WHERE transcript = ? AND start > ? AND writer = ?
		AND start = (SELECT max(start) FROM chunks WHERE transcript = ?1)`, transcript, b.Next.Size-smallBytes, b.from.Session) {
		data = compressor.EncodeAll(append(t.decompress(last), t.decompress(data)...), nil)
	}
	t.exec(`INSERT OR REPLACE INTO chunks (transcript, start, writer, data) VALUES (?, ?, ?, ?)`, transcript, start, b.from.Session, data)
}
