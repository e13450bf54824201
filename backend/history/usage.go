package history

import "context"

// Spending is what one model used in one chat within a quarter of an hour,
// the longest span that lies within one day in every time zone.
type Spending struct {
	Usage
	// Chat and Title are empty once the chat has been deleted.
	Title, Folder string
}

// UsageChanged reports that a turn's usage has been stored.
type UsageChanged struct{}

// EventName implements event.Event.
func (UsageChanged) EventName() string { return "usage.changed" }

// Spending lists the usage from one time until another, oldest first.
func (s *Store) Spending(ctx context.Context, fromMs, untilMs int64) (rows []Spending, err error) {
	fields := func(r *Spending) []any {
		return into(&r.AtMs, &r.Model, &r.Chat, &r.Title, &r.Folder, &r.CostUnknown, &r.CostUSD,
			&r.InputTokens, &r.OutputTokens, &r.CacheReadTokens, &r.CacheWriteTokens, &r.WebSearches)
	}
	err = s.read(ctx, func(t *tx) {
		rows = all(t, fields, `
			SELECT min(u.at_ms), u.model, coalesce(c.id, ''), coalesce(c.title, ''), coalesce(c.folder, u.folder),
				u.cost_unknown, sum(u.cost_usd), sum(u.input_tokens), sum(u.output_tokens),
				sum(u.cache_read_tokens), sum(u.cache_write_tokens), sum(u.web_searches)
			FROM usage u LEFT JOIN chats c ON c.id = u.chat AND NOT c.deleted
			WHERE u.at_ms >= ? AND u.at_ms < ?
			GROUP BY u.at_ms / 900000, u.chat, u.model, u.cost_unknown
			ORDER BY 1`, fromMs, untilMs)
	})
	return rows, err
}

// Cost adds up the cost from one time until another. For a model with no known price it
// counts the engine's guess, so that such a model cannot run past a limit unseen.
func (s *Store) Cost(ctx context.Context, fromMs, untilMs int64) (cost float64, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(into(&cost), `SELECT total(cost_usd) FROM usage WHERE at_ms >= ? AND at_ms < ?`, fromMs, untilMs)
	})
	return cost, err
}

// AddUsage records what turns used. A turn and model reported again count once.
func (s *Store) AddUsage(ctx context.Context, usage []Usage) error {
	return s.write(ctx, func(t *tx) {
		for _, u := range usage {
			t.exec(`INSERT OR REPLACE INTO usage (turn_id, model, chat, folder, at_ms, input_tokens, output_tokens,
					cache_read_tokens, cache_write_tokens, web_searches, cost_usd, cost_unknown)
				VALUES (?1, ?2, ?3, coalesce((SELECT folder FROM chats WHERE id = ?3), ''), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)`,
				u.TurnID, u.Model, u.Chat, u.AtMs, u.InputTokens, u.OutputTokens,
				u.CacheReadTokens, u.CacheWriteTokens, u.WebSearches, u.CostUSD, u.CostUnknown)
		}
		t.events = append(t.events, UsageChanged{})
	})
}

// Usage is what one model used in one turn.
type Usage struct {
	// TurnID makes a repeated report count once.
	TurnID           string
	Chat             ChatID
	AtMs             int64
	Model            string
	InputTokens      int64
	OutputTokens     int64
	CacheReadTokens  int64
	CacheWriteTokens int64
	WebSearches      int64
	CostUSD          float64
	CostUnknown      bool
}
