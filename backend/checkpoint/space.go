package checkpoint

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
)

// UsedBytes is the disk space that the store takes.
func (s *Store) UsedBytes() int64 {
	var total int64
	for _, name := range []string{s.path, s.path + "-wal"} {
		if info, err := os.Stat(name); err == nil {
			total += info.Size()
		}
	}
	return total
}

// Chats lists the chats that have anything in the store.
func (s *Store) Chats(ctx context.Context) ([]string, error) {
	const query = `SELECT chat FROM turns UNION SELECT chat FROM checkpoints UNION SELECT chat FROM restores`
	return collect(ctx, s.readers, func(chat *string) []any { return []any{chat} }, query)
}

// Forget removes the checkpoints of chats, and the content only they held.
func (s *Store) Forget(ctx context.Context, chats ...string) error {
	err := s.write(ctx, lazily, func(tx *sql.Tx) error {
		for _, statement := range []string{
			`DELETE FROM checkpoints WHERE chat IN (SELECT value FROM json_each(?))`,
			`DELETE FROM turns WHERE chat IN (SELECT value FROM json_each(?))`,
			`DELETE FROM restores WHERE chat IN (SELECT value FROM json_each(?)) AND journal IS NULL`,
		} {
			if _, err := tx.ExecContext(ctx, statement, jsonList(chats)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("forget checkpoints: %w", err)
	}
	return s.Trim(ctx, math.MaxInt64, nil)
}

// Trim drops the oldest checkpoints until the rest fit in budgetBytes, deletes
// the content that none refers to, and gives the space back to the disk. The
// checkpoints of the turns to keep, and all later ones, stay whatever they take.
func (s *Store) Trim(ctx context.Context, budgetBytes int64, keep []string) error {
	if err := s.sweep(ctx, budgetBytes, keep); err != nil {
		return fmt.Errorf("trim checkpoints: %w", err)
	}
	// In steps, so that the log stays small and a capture can get in between.
	for free := 1; free > 0; {
		if _, err := collect(ctx, s.writer, func(*struct{}) []any { return nil }, `PRAGMA incremental_vacuum(1024)`); err != nil {
			return fmt.Errorf("shrink checkpoints: %w", err)
		}
		if err := s.writer.QueryRowContext(ctx, `PRAGMA freelist_count`).Scan(&free); err != nil {
			return fmt.Errorf("shrink checkpoints: %w", err)
		}
	}
	_, err := s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

// storedChunk is a chunk's row. Rows cost a little beyond their data.
type storedChunk struct {
	hash      []byte
	id, bytes int64
}

const rowOverheadBytes = 100

// marker finds the chunks that checkpoints refer to.
type marker struct {
	store    *Store
	unmarked map[hash]storedChunk
	visited  map[Content]bool
	marked   []storedChunk
	bytes    int64
}

func (m *marker) mark(ctx context.Context, e Entry) error {
	for sum := range e.Content.hashes() {
		if chunk, ok := m.unmarked[sum]; ok {
			delete(m.unmarked, sum)
			m.marked, m.bytes = append(m.marked, chunk), m.bytes+chunk.bytes+rowOverheadBytes
		}
	}
	if e.Kind != Dir || m.visited[e.Content] {
		return nil
	}
	m.visited[e.Content] = true
	listing, err := m.store.listing(ctx, e.Content)
	if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrGone) {
		return err
	}
	for _, child := range listing {
		if err := m.mark(ctx, child); err != nil {
			return err
		}
	}
	return nil
}

// sweep marks from the newest checkpoint backwards until the budget is spent.
func (s *Store) sweep(ctx context.Context, budgetBytes int64, keep []string) error {
	s.sweeping.Lock()
	defer s.sweeping.Unlock()
	s.folders.forget()

	columns := func(c *storedChunk) []any { return []any{&c.hash, &c.id, &c.bytes} }
	chunks, err := collect(ctx, s.readers, columns, `SELECT hash, id, length(data) FROM chunks`)
	if err != nil {
		return err
	}
	m := marker{store: s, unmarked: make(map[hash]storedChunk, len(chunks)), visited: map[Content]bool{}}
	for _, chunk := range chunks {
		m.unmarked[hash(chunk.hash)] = chunk
	}
	checkpoints, err := collect(ctx, s.readers, checkpointColumns, selectCheckpoints+`ORDER BY id`)
	if err != nil {
		return err
	}
	firstKept := slices.IndexFunc(checkpoints, func(c Checkpoint) bool { return slices.Contains(keep, c.Turn) })
	var dead []int64
	for i, checkpoint := range slices.Backward(checkpoints) {
		m.marked = m.marked[:0]
		if err := m.mark(ctx, checkpoint.Root); err != nil {
			return err
		}
		if m.bytes > budgetBytes && (firstKept < 0 || i < firstKept) {
			// Durably and first: no checkpoint may outlive a chunk that it needs.
			if err := s.exec(ctx, durably, `DELETE FROM checkpoints WHERE id <= ?`, checkpoint.ID); err != nil {
				return err
			}
			for _, chunk := range m.marked {
				dead = append(dead, chunk.id)
			}
			break
		}
	}
	for _, chunk := range m.unmarked {
		dead = append(dead, chunk.id)
	}
	slices.Sort(dead)
	for ids := range slices.Chunk(dead, 2000) {
		if err := s.exec(ctx, lazily, `DELETE FROM chunks WHERE id IN (SELECT value FROM json_each(?))`, jsonList(ids)); err != nil {
			return err
		}
	}
	return nil
}
