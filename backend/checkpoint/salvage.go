package checkpoint

import (
	"context"
	"database/sql"
	"errors"

	"deskhand/backend/database"
)

// salvage fills a new database with what can still be read. A checkpoint that
// has lost a chunk still restores every other file.
func salvage(ctx context.Context, damaged *database.Wreck, path string) (err error) {
	s, err := open(path, Limits{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	for _, table := range []string{"restores", "turns", "checkpoints", "chunks"} {
		whole, err := damaged.Copy(ctx, s.writer, table)
		if err == nil && !whole && table == "checkpoints" {
			// The checkpoint that ended a tool's time may be among the lost.
			err = s.exec(ctx, lazily, `UPDATE checkpoints SET actor = ? WHERE actor = ?`, Unsure, Own)
		}
		if err != nil {
			return err
		}
	}
	garbledChunks, err := s.garbled(ctx, `SELECT id, hash, data FROM chunks`, func(sum, packed []byte) bool {
		buffer := buffers.Get().(*[chunkBytes]byte)
		defer buffers.Put(buffer)
		_, ok := unpack(buffer, packed, sum)
		return ok
	})
	if err != nil {
		return err
	}
	garbledRoots, err := s.garbled(ctx, `SELECT id, x'', tree FROM checkpoints`, func(_, tree []byte) bool {
		return rootColumn{new(Entry)}.Scan(tree) == nil
	})
	if err != nil {
		return err
	}
	return s.write(ctx, durably, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			DELETE FROM chunks WHERE id IN (SELECT value FROM json_each(?1));
			DELETE FROM checkpoints WHERE id IN (SELECT value FROM json_each(?2));
			UPDATE checkpoints SET salvaged = 1;
			-- A new checkpoint must not take the id of a lost one that a turn names.
			DELETE FROM sqlite_sequence WHERE name = 'checkpoints';
			INSERT INTO sqlite_sequence SELECT 'checkpoints', coalesce(max(id), 0)
			FROM (SELECT id FROM checkpoints UNION ALL SELECT first FROM turns)`,
			jsonList(garbledChunks), jsonList(garbledRoots))
		return err
	})
}

// garbled lists the ids of the rows, each an id, a hash and data, that are not sound.
func (s *Store) garbled(ctx context.Context, query string, sound func(sum, data []byte) bool) (ids []int64, err error) {
	rows, err := s.readers.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id int64
		var sum, data sql.RawBytes
		if err := rows.Scan(&id, &sum, &data); err != nil {
			return nil, err
		}
		if !sound(sum, data) {
			ids = append(ids, id)
		}
	}
	return ids, rows.Err()
}
