package history

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"

	"deskhand/backend/timeline"
)

// Branch moves a chat to a new session that holds everything before one of the
// user's messages. It returns the session that it left, which SwitchSession can go back to.
func (s *Store) Branch(ctx context.Context, id ChatID, before timeline.ItemID) (previousSession string, err error) {
	err = s.write(ctx, func(t *tx) {
		previousSession = t.chat(id).Session
		cut := t.cutBefore(id, before)
		var above string
		t.get(into(&above), `SELECT previous FROM sessions WHERE id = ?`, cut.session)
		t.addSession(id, t.copySession(cut), above, true)
		t.reload(id)
	})
	return previousSession, err
}

// Fork makes a new chat of everything before one of the user's messages, or of
// the whole chat if before is empty. It inherits what was kept under keys.
// A title that another chat has gets a number. The original does not change.
func (s *Store) Fork(ctx context.Context, id ChatID, before timeline.ItemID, title string, keys ...string) (fork Chat, err error) {
	err = s.write(ctx, func(t *tx) {
		original := t.chat(id)
		last := wholeOf(original.Session)
		if before != "" {
			last = t.cutBefore(id, before)
		}
		fork = Chat{ID: ChatID(uuid.NewString()), Folder: original.Folder, Practice: original.Practice, ForkedFrom: id}
		t.createChat(fork)
		t.entitle(fork.ID, t.unusedTitle(cmp.Or(title, original.Title)))
		above := ""
		for _, session := range column[string](t, `SELECT id FROM sessions WHERE chat = ? AND depth IS NOT NULL ORDER BY depth DESC`, id) {
			if session == last.session {
				break
			}
			copied := t.copySession(wholeOf(session))
			t.addSession(fork.ID, copied, above, true)
			above = copied
		}
		t.addSession(fork.ID, t.copySession(last), above, true)
		t.exec(`INSERT INTO notes (chat, id, anchor, kind, at_ms, body) SELECT ?1, id, anchor, kind, at_ms, body FROM notes
			WHERE chat = ?2 AND EXISTS (SELECT 1 FROM shown t CROSS JOIN places p INDEXED BY places_by_name
				ON p.transcript = t.id AND p.name = notes.anchor WHERE t.chat = ?1) ORDER BY rowid`, fork.ID, id)
		t.exec(`INSERT INTO kept (chat, key, value) SELECT ?, key, value FROM kept
			WHERE chat = ? AND key IN (SELECT j.value FROM json_each(?) j)`, fork.ID, id, t.json(keys))
		fork = t.chat(fork.ID)
	})
	return fork, err
}

// unusedTitle returns "text", or else the first of "text (2)", "text (3)"… that no chat has.
func (t *tx) unusedTitle(text string) timeline.Title {
	title := timeline.NewTitle(text, titleRenamed)
	text = title.Text // cut to length, so that the number is not
	taken := column[string](t, `SELECT title FROM chats WHERE NOT deleted AND title != '' AND instr(title, ?) = 1`, text)
	for n := 2; slices.Contains(taken, title.Text); n++ {
		title.Text = fmt.Sprintf("%s (%d)", text, n)
	}
	return title
}

// cut is the part of a session's main transcript that a copy keeps.
type cut struct {
	session string
	bytes   int64
	items   int
	// last is the uuid of the last line kept.
	last string
}

func wholeOf(session string) cut {
	return cut{session: session, bytes: math.MaxInt64, items: math.MaxInt32}
}

func (t *tx) cutBefore(id ChatID, prompt timeline.ItemID) cut {
	at := t.mustFind(t.view(id), prompt)
	c := cut{session: at.part.session}
	// A prompt that replaced an earlier one goes back to where that one began,
	// or the engine would go on from the end of the abandoned branch.
	if at.part.parent != "" || !t.get(into(&c.bytes, &c.items, &c.last), `SELECT first.cut, first.seq, first.follows FROM places p
		JOIN places first ON first.transcript = p.transcript AND first.kind = 'prompt' AND first.follows = p.follows
		WHERE p.transcript = ? AND p.seq = ? AND p.kind = 'prompt' AND (first.seq = p.seq OR EXISTS
			(SELECT 1 FROM places b WHERE b.transcript = p.transcript AND b.seq = p.seq - 1 AND b.name = p.name || ':branch'))
		ORDER BY first.seq LIMIT 1`, at.part.id, at.seq) {
		t.ok(ErrNoItem)
	}
	return c
}

// copySession copies the start of a session, with the subagents that ran in
// it, and returns the copy's id. Items are shared, not copied.
func (t *tx) copySession(c cut) string {
	session := uuid.NewString()
	type agent struct {
		name   string
		parent timeline.ItemID
	}
	left := all(t, func(a *agent) []any { return into(&a.name, &a.parent) },
		`SELECT agent, parent FROM transcripts WHERE session = ? AND parent != ''`, c.session)
	for copies := []int64{t.copyTranscript(c, "", session)}; len(copies) > 0; copies = copies[1:] {
		left = slices.DeleteFunc(left, func(a agent) (ran bool) {
			if t.get(into(&ran), `SELECT 1 FROM places INDEXED BY places_by_name WHERE transcript = ? AND name = ?`, copies[0], a.parent) {
				copies = append(copies, t.copyTranscript(wholeOf(c.session), a.name, session))
			}
			return ran
		})
	}
	return session
}

func (t *tx) copyTranscript(c cut, agent, session string) int64 {
	var from, size int64
	if !t.get(into(&from, &size), `SELECT id, size FROM transcripts WHERE session = ? AND agent = ?`, c.session, agent) {
		return 0
	}
	to := t.insert(`INSERT INTO transcripts (session, agent, parent, meta, size, length, reader)
		SELECT ?, agent, parent, meta, min(size, ?), min(length, ?), reader FROM transcripts WHERE id = ?`, session, c.bytes, c.items, from)
	t.exec(`INSERT INTO places SELECT ?, seq, item, name, kind, at_ms, line, cut, follows FROM places WHERE transcript = ? AND seq < ?`, to, from, c.items)
	t.exec(`INSERT INTO chunks SELECT ?, start, writer, data FROM chunks WHERE transcript = ? AND start < ?`, to, from, c.bytes)
	t.exec(`INSERT INTO sidecars SELECT ?, path, data FROM sidecars WHERE transcript = ?`, to, from)
	if c.bytes >= size {
		return to
	}
	t.exec(`UPDATE transcripts SET reader = ? WHERE id = ?`, t.json(progress{Last: c.last, End: c.bytes}), to)
	var start int64
	var data []byte
	if t.get(into(&start, &data), `SELECT start, data FROM chunks WHERE transcript = ? ORDER BY start DESC LIMIT 1`, to) {
		lines := t.decompress(data)
		t.exec(`UPDATE chunks SET data = ? WHERE transcript = ? AND start = ?`,
			compressor.EncodeAll(lines[:min(c.bytes-start, int64(len(lines)))], nil), to, start)
	}
	return to
}
