package checkpoint

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
)

// Actor is who may have changed a folder between two of a chat's checkpoints.
type Actor string

// The actors. The names are stored.
const (
	Own     Actor = "own"     // one of the chat's changing tools was running
	Unsure  Actor = "unsure"  // a background task, or a second chat as well
	Other   Actor = "other"   // the chat was doing nothing: a person or another chat
	Restore Actor = "restore" // a rewind
)

// Checkpoint is the state of one folder at one moment of a chat.
type Checkpoint struct {
	ID     int64
	Chat   string
	Turn   string
	Folder string
	Root   Entry
	AtNs   int64 // when its capture began
	Actor  Actor // from this checkpoint until the chat's next one of the folder
}

// rootColumn scans the one-entry listing that holds a checkpoint's root.
type rootColumn struct{ root *Entry }

func (c rootColumn) Scan(value any) error {
	data, _ := value.([]byte)
	listing, err := decodeListing(data)
	if err != nil || len(listing) != 1 {
		return ErrDamaged
	}
	*c.root = listing[0]
	return nil
}

func checkpointColumns(c *Checkpoint) []any {
	return []any{&c.ID, &c.Chat, &c.Turn, &c.Folder, rootColumn{&c.Root}, &c.AtNs, &c.Actor}
}

const selectCheckpoints = `SELECT id, chat, turn, folder, tree, at_ns, actor FROM checkpoints `

// record adds a checkpoint and closes the time since the one before.
func (s *Store) record(ctx context.Context, req Request, root *Entry, began time.Time) error {
	actor, how := Other, lazily
	if req.Busy {
		// A change is about to be let loose, and this is the only way back.
		actor, how = Unsure, durably
	}
	return s.write(ctx, how, func(tx *sql.Tx) error {
		var last Checkpoint
		const newest = selectCheckpoints + `WHERE chat = ? AND folder = ? ORDER BY id DESC LIMIT 1`
		err := tx.QueryRowContext(ctx, newest, req.Chat, req.Folder).Scan(checkpointColumns(&last)...)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		const setActor = `UPDATE checkpoints SET actor = ? WHERE id = ?`
		if (req.Turn == last.Turn || req.Turn == "") && last.Root.Kind == root.Kind && last.Root.Content == root.Content {
			_, err := tx.ExecContext(ctx, setActor, actor, last.ID)
			return err
		}
		if req.Ended != "" {
			if _, err := tx.ExecContext(ctx, setActor, req.Ended, last.ID); err != nil {
				return err
			}
		}
		const insert = `INSERT INTO checkpoints (chat, turn, folder, tree, at_ns, actor) VALUES (?, ?, ?, ?, ?, ?)`
		if _, err := tx.ExecContext(ctx, insert, req.Chat, req.Turn, req.Folder, encodeListing([]Entry{*root}), began.UnixNano(), actor); err != nil {
			return err
		}
		const begin = `INSERT OR IGNORE INTO turns (id, chat, first) SELECT ?1, ?2, last_insert_rowid() WHERE ?1 != ''`
		_, err = tx.ExecContext(ctx, begin, req.Turn, req.Chat)
		return err
	})
}

// inherited expands the second argument, a JSON list of turn ids.
const inherited = `(SELECT value FROM json_each(?2))`

func jsonList[T string | int64](values []T) string {
	list, _ := json.Marshal(values) // ids are always valid text
	return string(list)
}

// Checkpoints lists, oldest first and starting at the id since, the checkpoints
// of a chat and of the given turns, which a fork shares with its parent.
func (s *Store) Checkpoints(ctx context.Context, chat string, turns []string, since int64) ([]Checkpoint, error) {
	const query = selectCheckpoints + `WHERE (chat = ?1 OR turn IN ` + inherited + `) AND id >= ?3 ORDER BY id`
	return collect(ctx, s.readers, checkpointColumns, query, chat, jsonList(turns), since)
}

// Turn is a label under which checkpoints were taken.
type Turn struct {
	ID      string
	First   int64  // the id of its first checkpoint
	Gone    bool   // that checkpoint has been dropped
	Summary []byte // as given to Summarise
}

// Turns lists, oldest first, a chat's turns and those of the given ids.
func (s *Store) Turns(ctx context.Context, chat string, ids []string) ([]Turn, error) {
	const query = `SELECT id, first, first NOT IN (SELECT id FROM checkpoints), summary FROM turns
		WHERE chat = ?1 OR id IN ` + inherited + ` ORDER BY first`
	columns := func(t *Turn) []any { return []any{&t.ID, &t.First, &t.Gone, &t.Summary} }
	return collect(ctx, s.readers, columns, query, chat, jsonList(ids))
}

// Summarise keeps the caller's account of a turn, which outlives its checkpoints.
func (s *Store) Summarise(ctx context.Context, turn string, summary []byte) error {
	return s.exec(ctx, lazily, `UPDATE turns SET summary = ? WHERE id = ?`, summary, turn)
}

// Relocate makes a chat's checkpoints follow a folder that was moved.
func (s *Store) Relocate(ctx context.Context, chat, from, to string) error {
	return s.exec(ctx, lazily, `UPDATE checkpoints SET folder = ? WHERE chat = ? AND folder = ?`, to, chat, from)
}
