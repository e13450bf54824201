package history

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"deskhand/backend/timeline"
)

// Scope says which parts of chats a search looks in.
type Scope string

// The scopes.
const (
	ScopeAll     Scope = "all"
	ScopeTitles  Scope = "titles"
	ScopePrompts Scope = "prompt"
	ScopeAnswers Scope = "answer"
	ScopeTools   Scope = "tool"
)

// Search is a query with its filters. A filter left empty lets everything through.
type Search struct {
	Text   string `json:"text"`
	Scope  Scope  `json:"scope,omitzero"`
	Folder string `json:"folder,omitzero"`
	// SinceMs and UntilMs bound when a thing was said; for a title, when its chat was last used.
	SinceMs int64 `json:"sinceMs,omitzero"`
	UntilMs int64 `json:"untilMs,omitzero"`
}

// Results is a page of the chats that match: those whose title does, and then the newest.
type Results struct {
	Groups []Group `json:"groups"`
	// Total counts the chats on all pages.
	Total int `json:"total"`
}

// Group is a chat with its first few hits.
type Group struct {
	Chat  Chat   `json:"chat"`
	Title []Span `json:"title"`
	Hits  []Hit  `json:"hits"`
	// Count counts all of its hits.
	Count int `json:"count"`
}

// Hit is an item that matches.
type Hit struct {
	Item    timeline.ItemID `json:"item"`
	Kind    timeline.Kind   `json:"kind"`
	AtMs    int64           `json:"atMs"`
	Snippet []Span          `json:"snippet"`
	// Match is the first match, as the item spells it.
	Match string `json:"match"`
}

const (
	groupsPerPage = 12
	hitsPerGroup  = 3
	hitsPerPage   = 30
)

// candidate is a chat that matches, before any of its items has been read.
type candidate struct {
	chat        ChatID
	updatedAtMs int64
	titled      bool
	hits        []spot
}

// spot is a hit's row in places.
type spot struct {
	item, transcript int64
	seq              int
}

// Search returns the chats that match, from an offset on. What forks share is
// found once, in the chat that had it first.
func (s *Store) Search(ctx context.Context, q Search, offset int) (results Results, err error) {
	wanted := parseQuery(q.Text)
	err = s.read(ctx, func(t *tx) {
		ranked := slices.SortedFunc(maps.Values(t.candidates(q, wanted)), func(a, b *candidate) int {
			if a.titled != b.titled {
				if a.titled {
					return -1
				}
				return 1
			}
			return cmp.Or(cmp.Compare(b.updatedAtMs, a.updatedAtMs), cmp.Compare(a.chat, b.chat))
		})
		results.Total = len(ranked)
		for _, c := range window(ranked, offset, groupsPerPage) {
			group := Group{Chat: t.chat(c.chat), Hits: t.hits(window(c.hits, 0, hitsPerGroup), wanted), Count: len(c.hits)}
			group.Title, _ = wanted.snippet(group.Chat.Title, len(group.Chat.Title), len(group.Chat.Title))
			results.Groups = append(results.Groups, group)
		}
	})
	return results, err
}

// Hits returns more of one chat's hits, from an offset on.
func (s *Store) Hits(ctx context.Context, q Search, chat ChatID, offset int) (hits []Hit, err error) {
	wanted := parseQuery(q.Text)
	err = s.read(ctx, func(t *tx) {
		if c := t.candidates(q, wanted)[chat]; c != nil {
			hits = t.hits(window(c.hits, offset, hitsPerPage), wanted)
		}
	})
	return hits, err
}

func window[T any](list []T, offset, limit int) []T {
	offset = min(max(offset, 0), len(list))
	return list[offset:min(offset+limit, len(list))]
}

func (t *tx) candidates(q Search, wanted terms) map[ChatID]*candidate {
	found := map[ChatID]*candidate{}
	if len(wanted) == 0 {
		return found
	}
	var row candidate
	current := func() *candidate {
		if found[row.chat] == nil {
			found[row.chat] = new(row)
		}
		return found[row.chat]
	}
	scope, untilMs := cmp.Or(q.Scope, ScopeAll), cmp.Or(q.UntilMs, math.MaxInt64)
	if scope == ScopeAll || scope == ScopeTitles {
		t.each(into(&row.chat, &row.updatedAtMs), func() { current().titled = true },
			`SELECT id, updated_at_ms FROM chats WHERE instr(title_words, ?1) AND NOT deleted AND ?2 IN ('', folder) AND updated_at_ms BETWEEN ?3 AND ?4
			AND NOT EXISTS (SELECT 1 FROM json_each(?5) WHERE NOT instr(title_words || ' ', value))`,
			wanted[0].words[0], q.Folder, q.SinceMs, untilMs, t.json(wanted.patterns()))
	}
	if scope == ScopeTitles {
		return found
	}

	spots := t.spots(wanted, scope, q.SinceMs, untilMs)
	owners := map[int64]*candidate{}
	for _, at := range spots {
		owners[at.transcript] = nil
	}
	var transcript int64
	t.each(into(&transcript, &row.chat, &row.updatedAtMs), func() { owners[transcript] = current() },
		`SELECT t.id, c.id, c.updated_at_ms FROM shown t JOIN chats c ON c.id = t.chat
		WHERE t.id IN (SELECT value FROM json_each(?1)) AND NOT c.deleted AND ?2 IN ('', c.folder)`,
		t.json(slices.Collect(maps.Keys(owners))), q.Folder)
	var last int64
	for _, at := range spots {
		if owner := owners[at.transcript]; owner != nil && at.item != last {
			owner.hits, last = append(owner.hits, at), at.item
		}
	}
	maps.DeleteFunc(found, func(_ ChatID, c *candidate) bool { return !c.titled && len(c.hits) == 0 })
	return found
}

// spots returns every place that matches, in order of item and then of transcript.
func (t *tx) spots(wanted terms, scope Scope, sinceMs, untilMs int64) []spot {
	return all(t, func(s *spot) []any { return into(&s.item, &s.transcript, &s.seq) },
		`SELECT p.item, p.transcript, p.seq FROM search CROSS JOIN places p ON p.item = search.rowid
		WHERE search MATCH ?1 AND (?2 = 'all' OR p.kind = ?2) AND p.at_ms BETWEEN ?3 AND ?4`, wanted.expression(), scope, sinceMs, untilMs)
}

func (t *tx) hits(spots []spot, wanted terms) []Hit {
	const before, after = 24, 120
	hits := make([]Hit, len(spots))
	for i, at := range spots {
		item := t.itemAt(place{part{id: at.transcript}, at.seq}, wholeItems)
		hits[i] = Hit{Item: item.ID, Kind: item.Kind, AtMs: item.AtMs}
		hits[i].Snippet, hits[i].Match = wanted.snippet(item.Words(), before, after)
	}
	return hits
}
