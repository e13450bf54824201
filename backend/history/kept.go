package history

import (
	"context"

	"github.com/go-json-experiment/json"
)

// Keep saves a value of the app's own with a chat, which need not be stored yet.
func (s *Store) Keep(ctx context.Context, id ChatID, key string, value any) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`INSERT OR REPLACE INTO kept (chat, key, value) VALUES (?, ?, ?)`, id, key, t.json(value))
	})
}

// Recall reads what Keep saved. If there is nothing, it leaves value alone.
func (s *Store) Recall(ctx context.Context, id ChatID, key string, value any) error {
	return s.read(ctx, func(t *tx) {
		var data []byte
		if t.get(into(&data), `SELECT value FROM kept WHERE chat = ? AND key = ?`, id, key) {
			t.ok(json.Unmarshal(data, value))
		}
	})
}
